//! What Slang adds to HLSL. The numbers are those of `slangc -target spirv`.

use gpu_layout_model::rules::sets::{HlslStructured, Std140, Std430};

use crate::buffers::{orders, source};
use crate::project::{Project, assert_refused, offsets};

fn slang(text: &str) -> Project {
    source("a.slang", text).under::<Std430>()
}

#[test]
fn its_own_declarations_are_read_or_skipped() {
    let project = slang(
        "module a;
        [__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { float most; }
        interface IShape { associatedtype Hit; float area(); }
        public struct S : IShape, IDefaultInitializable {
            [Range(1.0)] public float a = 1;
            var b : Pair<float2>;
            private Later.Inner c;
            float d[Count.Three];
            Atomic<uint> e;
            typealias Hit = int;
            property float twice { get { return a * 2; } [mutating] set { a = newValue; } }
            property old : float { get; }
            __init(float x) { a = x; }
            __subscript(int i) -> float { get { return d[i]; } }
            func area() -> float { return 0; }
            static T first<T : IShape>(T x) where T.Hit == int { return x; }
        }
        typealias Pair<T : IFloat> = Many<T, 2>;
        struct Many<T : IArithmetic, let N : int = 1> where T : IFloat { T items[N]; }
        namespace Later { struct Inner { float3 v; }; }
        enum Count { Two = 2, Three }
        extension S { void g() {} }
        __generic<T : IFloat> extension Many<T> { void h() {} }",
    );
    assert_eq!(offsets(project.named("S")), [0, 8, 32, 48, 60]);
    assert_eq!(offsets(project.named("Later.Inner")), [0]);
    assert!(project.resources().unwrap().resources.is_empty());
}

#[test]
fn an_enum_is_a_scope() {
    let text = "enum E { N = 1 } static const int N = 4; struct S { float a[N]; float b; }";
    assert_eq!(offsets(slang(text).named("S")), [0, 16]);
}

#[test]
fn a_flag_is_twice_the_one_before_it() {
    let flags = "[Flags] enum E { A, B, C, D = 3, F, G = 0, H, I = 1 << 30, J }";
    let after =
        |name| slang(&format!("{flags}\nstruct S {{ float a[E.{name}]; float b; }}")).named("S");
    for (name, value) in [("A", 1), ("B", 2), ("C", 4), ("F", 6), ("H", 1)] {
        assert_eq!(offsets(after(name)), [0, 4 * value]);
    }
    assert_refused(after("J"), &["no bit"]);
    let member = "[Flags] enum E : uint8_t { A, B }\nstruct S { E a; E b; }";
    assert_eq!(offsets(slang(member).named("S")), [0, 1]);
}

#[test]
fn a_static_variable_needs_no_type_and_is_a_length_only_if_const() {
    let text = "static const let N = 3; struct S { static let scale = 2.0; float a[N]; float b; }";
    assert_eq!(offsets(slang(text).named("S")), [0, 12]);
    assert!(slang(text).resources().unwrap().resources.is_empty());
    assert_refused(slang("static let N = 3; struct S { float a[N]; }").named("S"), &["`N`"]);
    assert_refused(slang("struct S { let a = 3; float b; }").named("S"), &["cannot read"]);
}

#[test]
fn imported_types_and_resources_count() {
    let project = Project::new(&[
        ("a.slang", "import lib.my_types;\nstruct S { Light light; float a; }"),
        (
            "lib/my-types.slang",
            "module my_types;\npublic struct Light { float3 v; }\n[vk::binding(2)] public SamplerState s;",
        ),
    ]);
    let project = project.under::<Std430>();
    assert_eq!(offsets(project.named("S")), [0, 16]);
    assert_eq!(project.resources().unwrap().resources[0].slot, Some((0, 2)));
}

#[test]
fn layout_arguments_and_pointers_fix_the_layout() {
    for holder in
        ["StructuredBuffer<S, ScalarDataLayout> b;", "struct P { S *s; } ConstantBuffer<P> b;"]
    {
        let project = slang(&format!("struct S {{ float a; float3 b; }}\n{holder}"));
        let reflection = project.under::<Std140>().named("S").unwrap();
        assert!(!reflection.needs_rules);
        assert_eq!(offsets(Ok(reflection)), [0, 4]);
    }
}

#[test]
fn uniform_parameters_are_push_constants() {
    let project = slang(
        "struct A { float a; float3 b; }
        [shader(\"compute\")] [numthreads(1, 2)]
        void run(uint3 id : SV_DispatchThreadID, uniform float k, uniform A a, float z[2]) {}
        void helper(int other) {}",
    );
    assert_eq!(offsets(project.push_constants()), [0, 16, 48]);
}

#[test]
fn matrices_have_the_order_of_slangc() {
    let text =
        "#pragma pack_matrix(row_major)\nstruct S { float2x3 a; row_major float2x3 b; half c; }";
    assert_eq!(orders(slang(text).named("S")), [false, true]);
    let through_api = slang(text).define("SLANG_MATRIX_LAYOUT_ROW_MAJOR", "true");
    assert_eq!(orders(through_api.named("S")), [true, true]);
}

#[test]
fn what_has_no_one_layout_is_refused() {
    for (text, cause) in [
        ("struct S { row_major float2x3 a[2]; }", "before an array"),
        ("typedef row_major float2x3 M[2]; struct S { M a; }", "before an array"),
        ("interface I {} struct S { I a; }", "no bytes"),
        ("class S { float a; }", "no bytes"),
        ("import missing; struct S : IMaybe { float a; }", "`IMaybe`"),
        ("extern static const int N = 2; struct S { float a[N]; }", "`N`"),
        ("struct G<each T> { float a; } struct S { G<int> g; }", "packs"),
        ("struct S { bool a; }", "`bool`"),
        ("layout(std430) cbuffer S { float a; }", "qualifier of GLSL"),
        ("extern struct S { float a; }", "linker"),
    ] {
        assert_refused(
            slang(text).under::<HlslStructured>().named("S"),
            &["a.slang:1", cause, "fix:"],
        );
    }
}
