//! What the model is told of unions, bit fields, enums, pointers and kernels.

use gpu_layout_model::rules::sets::{Row, Std430};
use gpu_layout_reflect::{ErrorKind, Format, Query, Reflection, Scalar, Type};

use crate::project::{Answer, Project, ask, assert_refused, members, offsets};

fn read(file: &str, source: &str) -> Reflection {
    Project::new(&[(file, source)]).named("S").unwrap()
}

fn types(reflection: &Reflection) -> Vec<&Type> {
    members(reflection).iter().map(|member| &reflection.types[member.ty]).collect()
}

fn kernel(file: &str, source: &str, name: &str) -> Answer {
    ask(&Project::new(&[(file, source)]).0, Query::Kernel(name.into()))
}

#[test]
fn numbers_keep_their_kinds() {
    let found =
        read("a.cu", "struct S { char a; int8_t b; bool c; half2 d; nv_bfloat16 e; size_t f; };");
    let lanes =
        [(Scalar::I8, 1), (Scalar::U8, 1), (Scalar::F16, 2), (Scalar::BF16, 1), (Scalar::U64, 1)];
    assert_eq!(types(&found)[0], &Type::Char);
    assert_eq!(types(&found)[1..], lanes.map(|(it, count)| Type::Lanes(it, count)).each_ref());
    assert_eq!(
        (found.format, found.rules.as_deref(), found.needs_rules),
        (Format::Cuda, Some("Cuda"), false)
    );

    let found =
        read("a.metal", "struct S { char a; packed_half3 b; matrix_float4x3 c; atomic_uint d; };");
    let matrix =
        Type::Matrix { scalar: Scalar::F32, columns: 4, rows: 3, row_major: None, stride: 16 };
    let expected = [
        Type::Lanes(Scalar::I8, 1),
        Type::Lanes(Scalar::F16, 3),
        matrix,
        Type::Lanes(Scalar::U32, 1),
    ];
    assert_eq!(types(&found), expected.each_ref());
}

#[test]
fn bit_fields_are_grouped_by_their_integer() {
    let found = read(
        "a.cu",
        "struct S { unsigned a : 20, : 4; int b : 8; unsigned c : 32; uint16_t d : 3; };",
    );
    let words = types(&found).into_iter().map(|ty| {
        let Type::Bits { storage, fields } = ty else { panic!("{ty:?}") };
        let fields = fields.iter().map(|it| {
            format!("{}:{}+{}{}", it.name, it.first, it.width, if it.is_signed { "s" } else { "" })
        });
        format!("{} {}", storage.name(), fields.collect::<Vec<_>>().join(" "))
    });
    assert_eq!(words.collect::<Vec<_>>(), ["u32 a:0+20 b:24+8s", "u32 c:0+32", "u16 d:0+3"]);
    assert_eq!(offsets(Ok(found)), [0, 4, 8]);
}

#[test]
fn an_enum_has_its_values() {
    let found =
        read("a.cu", "enum class E : uint16_t { A = 3, B,\nC = UNKNOWN }; struct S { E e; };");
    let [Type::Enum(Scalar::U16, values)] = types(&found)[..] else { panic!("{found:?}") };
    let mut values: Vec<_> =
        (0..values.len()).map(|it| values.get(it)).map(|it| (it.name, it.value, it.line)).collect();
    values.sort_unstable();
    assert_eq!(values, [("A", Some(3), 1), ("B", Some(4), 1), ("C", None, 2)]);
}

#[test]
fn pointers_keep_their_pointees() {
    let source = "struct Hidden; struct Bad { long a; };
        struct S { S *own; struct Later *later; void *any; Hidden *hidden; Bad *bad; Unknown *unknown; };
        struct Later { float3 a[2]; };";
    let found = read("a.cu", source);
    let pointees = types(&found).into_iter().map(|ty| {
        let &Type::Pointer { pointee, stride } = ty else { panic!("{ty:?}") };
        match pointee.map(|it| &found.types[it]) {
            Some(Type::Struct { name, .. }) => format!("{name}/{}", stride.unwrap()),
            Some(Type::Unread(message)) => message.split(' ').take(3).collect::<Vec<_>>().join(" "),
            other => format!("{other:?}"),
        }
    });
    let expected = ["S/48", "Later/24", "None", "None", "a.cu:1: a `long`", "a.cu:2: `Unknown` is"];
    assert_eq!(pointees.collect::<Vec<_>>(), expected);
}

#[test]
fn a_pointee_that_may_be_defined_out_of_sight_is_not_opaque() {
    for source in [
        "#include \"gone.h\"\nstruct A; struct S { A *a; };",
        "struct A; struct S { A *a; };\n#ifdef X\nstruct A { int a; };\n#endif",
        "struct S { struct A; A *a; }; struct Unknown::A { int a; };",
    ] {
        let found = read("a.cu", source);
        assert!(found.types.iter().any(|ty| matches!(ty, Type::Unread(_))), "{source}");
    }
}

#[test]
fn an_array_without_a_length_counts_one_element() {
    for length in ["", "0"] {
        let found = read("a.cl", &format!("struct S {{ int n; float2 rest[{length}]; }};"));
        assert!(matches!(types(&found)[1], Type::Array { len: None, stride: 8, .. }));
        assert_eq!(found.types[found.root.unwrap()].size(), 16);
    }
}

#[test]
fn a_query_may_leave_out_the_only_namespace() {
    let source = "namespace a { struct S { int x; }; struct One { char c; short s; }; } namespace b { struct S {}; }";
    let project = Project::new(&[("a.cu", source)]);
    assert_eq!(offsets(project.named("One")), [0, 2]);
    assert_refused(project.named("S"), &["`a::S`, `b::S`"]);
    assert_refused(project.named("Two"), &["no struct `Two`", "`a::One`"]);
    assert_refused(project.named("a b"), &["`b`"]);
    assert_refused(project.named(""), &["not a name"]);
}

/// The offsets are those of the `.param` list in nvcc's PTX.
#[test]
fn a_kernel_is_a_struct_of_its_parameters() {
    let source = r#"struct P { double d; char c; };
        extern "C" __global__ void step(char, const float *, P, float4, int[4]);
        extern "C" __global__ void __launch_bounds__(64) step(char flag, const float *__restrict__ in,
            const __grid_constant__ P p, float4 v, int out[4]) {}
        __global__ void none(void) {}
        __global__ void vague(Unknown *); __global__ void vague(Unknown *p) {}
        __device__ void helper(int a) {}"#;
    let found = kernel("a.cu", source, "step").unwrap();
    assert!(found.is_kernel && matches!(types(&found)[4], Type::Pointer { stride: Some(4), .. }));
    assert_eq!(
        members(&found).iter().map(|it| &*it.name).collect::<Vec<_>>(),
        ["flag", "in", "p", "v", "out"]
    );
    assert_eq!(offsets(Ok(found)), [0, 8, 16, 32, 48]);
    assert_eq!(offsets(kernel("a.cu", source, "none")), []);
    assert_eq!(offsets(kernel("a.cu", source, "vague")), [0]);
    assert_refused(kernel("a.cu", source, "helper"), &["no kernel `helper`", "`none`, `step`"]);
}

#[test]
fn overloads_and_templates_of_kernels_need_a_choice() {
    let source =
        "namespace n { template <class T, int N = 2> __global__ void fill(char a, T b) {} }
        __global__ void add(int a, int b) {}\n__global__ void add(int a, double *b) {}";
    assert_eq!(offsets(kernel("a.hip", source, "fill<short>")), [0, 2]);
    assert_eq!(offsets(kernel("a.hip", source, "n::fill<double4, 1>")), [0, 32]);
    assert_refused(kernel("a.hip", source, "fill"), &["a.hip:1", "argument 1"]);
    assert_refused(kernel("a.hip", source, "add"), &["a.hip:2, a.hip:3"]);
    assert_eq!(offsets(kernel("a.hip", source, "add(int, double *)")), [0, 8]);
    assert_refused(kernel("a.hip", source, "add(int)"), &["no kernel"]);
}

#[test]
fn only_doubts_about_the_parameters_matter_to_a_kernel() {
    let source = "#ifdef X\nSIZE_64\n#endif\nkernel void a(global float *p, float3 v, uint n) {}
        kernel void b(int n\n#ifdef X\n, int m\n#endif\n) {}
        #ifdef X\nkernel void c(int n) {}\n#endif
        kernel void e(int n) {}";
    assert_eq!(offsets(kernel("a.cl", source, "a")), [0, 16, 32]);
    assert_refused(Project::new(&[("a.cl", source)]).named("e"), &["`kernel = \"e\"`"]);
    for (name, part) in [("b", "`X`"), ("c", "`X`")] {
        assert_refused(kernel("a.cl", source, name), &[part]);
    }
    assert_refused(kernel("a.metal", "kernel void a() {}", "a"), &["name a struct"]);
}

#[test]
fn parameters_without_bytes_are_passed_over() {
    let source = "typedef __local float Row[4];
        kernel void k(local float *a, int n, Row *b, __local int c[], read_only image2d_t d,
            sampler_t e, read_only pipe int f, global float *p) {}
        kernel void private_memory(float *p) {}";
    let found = kernel("a.cl", source, "k").unwrap();
    assert_eq!(members(&found).iter().map(|it| &*it.name).collect::<Vec<_>>(), ["n", "p"]);
    assert_eq!(offsets(Ok(found)), [0, 8]);
    assert_refused(kernel("a.cl", source, "private_memory"), &["`__global`"]);
}

#[test]
fn integer_constants_come_with_their_values() {
    let listed = |file: &str, source: &str| {
        let mut project = Project::new(&[(file, &format!("{source}\nstruct S {{ int a; }};"))]);
        project.0.rules = (!file.ends_with("cu")).then_some(Std430::RULES);
        let constants = project.named("S").unwrap().constants;
        let all = (0..constants.len()).map(|it| constants.get(it));
        let mut all: Vec<_> = all.map(|it| format!("{}={:?}", it.name, it.value)).collect();
        all.sort_unstable();
        all.join(" ")
    };
    let source = "const unsigned A = 1, B = A + 1; namespace n { constexpr auto C = 3u; }
        enum { D = 4 }; enum class E { Scoped }; int variable = 1; const float real = 1;
        const int list[] = {1}; constexpr int f() { return 1; }
        #ifdef X\nconst int F = 5;\n#endif\nconst Unknown G = 6;";
    let expected = "A=Some(1) B=Some(2) C=Some(3) D=Some(4) F=None G=None";
    assert_eq!(listed("a.cu", source), expected);
    let source = "#version 450\nconst uint A = 1u; layout(constant_id = 0) const uint B = 2u;";
    assert_eq!(listed("a.comp", source), "A=Some(1)");
    assert_eq!(listed("a.hlsl", "static const uint A = 1; const uint B = 2;"), "A=Some(1)");
}

#[test]
fn nesting_is_read_to_the_limit_and_never_overflows_the_stack() {
    let chain = |first: &str, link: &dyn Fn(usize) -> String, count: usize, last: &str| {
        let links: String = (1..count).map(link).collect();
        format!("{first}{links}{}", last.replace('#', &(count - 1).to_string()))
    };
    let structs = |count| {
        chain(
            "struct A0 { int a; };",
            &|n| format!("struct A{n} {{ const A{} a; }};", n - 1),
            count,
            "typedef A# S;",
        )
    };
    assert_eq!(offsets(Project::new(&[("a.cu", &structs(32))]).named("S")), [0]);
    let deep = |open: &str, core: &str, close: &str| {
        format!("{}{core}{}", open.repeat(3000), close.repeat(3000))
    };
    for source in [
        structs(33),
        structs(3000),
        chain("struct A0 { int a; };", &|n| format!("struct B{n} : A{0} {{}}; struct C{n} : A{0} {{}}; struct A{n} : B{n}, C{n} {{}};", n - 1), 28, "typedef A# S;"),
        chain("struct A0 { int a; };", &|n| format!("struct A{n} : A{} {{ T t; }};", n - 1), 3000, "typedef A# S;"),
        chain("typedef int A0;", &|n| format!("typedef A{} A{n};", n - 1), 3000, "struct S { A# a; };"),
        chain("const int A0 = 1;", &|n| format!("const int A{n} = A{};", n - 1), 3000, "struct S { int a[A#]; };"),
        chain("enum { A0 };", &|n| format!("enum {{ A{n} = A{} }};", n - 1), 3000, "struct S { int a[A#]; };"),
        chain("struct A0 { int a; };", &|n| format!("struct A{n} {{ char a[sizeof(A{})]; }};", n - 1), 3000, "typedef A# S;"),
        chain("struct A0 { int a; };", &|n| format!("struct alignas(A{}) A{n} {{ }};", n - 1), 3000, "typedef A# S;"),
        format!("struct S {{ {} }};", deep("struct { ", "int a;", " };")),
        format!("struct S {{ int a[{}]; }};", deep("(", "1", ")")),
        format!("struct S {{ int a[{}]; }};", deep("-", "1", "").replace("--", "- -")),
        format!("struct S {{ int {}; }};", deep("(*", "a", ")")),
        format!("struct S {{ int a{}; }};", deep("[1]", "", "")),
        format!("template <class T> struct V {{ T t; }}; struct S {{ {} a; }};", deep("V<", "int", ">")),
        deep("namespace n { ", "struct S { int a; };", " }"),
        "template <int N> struct V : V<N + 1> { int a; }; struct S { V<0> a; };".into(),
        "template <int N> struct V { using T = typename V<N + 1>::T; }; struct S { V<0>::T a; };".into(),
        "template <class T> using A = A<T>; template <class T = V<>> struct V {}; struct S { A<int> a; };".into(),
        "constexpr int f(int n) { return n ? f(n - 1) + f(n - 1) : 1; } struct S { int a[f(20)]; };".into(),
    ] {
        let error = Project::new(&[("a.cu", &source)]).named("S").unwrap_err();
        assert!(error.line().is_some() && error.kind() != ErrorKind::Io, "{error}");
    }
}

#[test]
fn pointees_without_end_are_cut_off() {
    let source = "template <int N> struct L { L<N + 1> *next; }; struct S { L<0> a; };";
    let is_cut = |ty: &Type| matches!(ty, Type::Unread(message) if message.contains("recursion"));
    assert!(read("a.cu", source).types.iter().any(is_cut));
}

/// Apple's templates for Xcode share enums with the host in this way.
#[test]
fn an_enum_may_be_declared_by_ns_enum() {
    let source = "#define NS_ENUM(_type, _name) enum _name : _type _name; enum _name : _type
        typedef NS_ENUM(metal::int16_t, Index) { IndexMesh = 0 };
        typedef struct { Index index; vector_float2 at; } S;";
    assert!(matches!(types(&read("a.metal", source))[0], Type::Enum(Scalar::I16, _)));
}
