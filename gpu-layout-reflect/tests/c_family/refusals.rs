//! What the reader does not fully understand is an error with a place and a way out.

use gpu_layout_reflect::{ErrorKind, Query};

use crate::project::{Project, ask, assert_refused, offsets};

/// Each source's `S` is refused at `line`, by a message that has `part`.
#[track_caller]
fn check(file: &str, cases: &[(u32, &str, &str)]) {
    let mut failures = Vec::new();
    for &(line, part, source) in cases {
        match Project::new(&[(file, source)]).named("S") {
            Err(error) if error.line() == Some(line) && error.message().contains(part) => {
                let is_doubt = error.kind() == ErrorKind::Undecided;
                assert!(error.message().contains("\nfix: ") || is_doubt, "{error}");
            }
            Err(error) => failures.push(format!("{source}\n{error}")),
            Ok(_) => failures.push(format!("{source}\nis read")),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn an_alignment_that_the_hosts_spell_to_different_effect() {
    let either = |gcc: &str, rest: &str| {
        format!(
            "#ifdef _MSC_VER\n#define A(n) __declspec(align(n))\n#else\n#define A(n) {gcc}\n#endif\n{rest}"
        )
    };
    let (gcc, plain) = ("__attribute__((aligned(n)))", "struct A(16) S { int a; };");
    check(
        "a.cu",
        &[
            (6, "after the body", &either(gcc, "struct S { int a; } A(16);")),
            (1, "`_MSC_VER`", &either("", plain)),
            (1, "`_MSC_VER`", &either("__attribute__((aligned(8)))", plain)),
            (1, "`_MSC_VER`", &either(gcc, &format!("#define __attribute__(x)\n{plain}"))),
        ],
    );
}

#[test]
fn a_branch_for_another_language_is_blamed_on_its_condition() {
    let source = "#ifdef __HLSL_VERSION\n#define ALIGN\n#else\n#define ALIGN alignas(16)\n#endif
        struct ALIGN S { int a; };";
    check("a.hlsl", &[(1, "`__HLSL_VERSION`", source)]);
}

#[test]
#[rustfmt::skip]
fn what_depends_on_the_host() {
    check("a.cu", &[
        (2, "`long`", "struct S {\nunsigned long a; };"),
        (1, "`long`", "struct S { long2 a; };"),
        (1, "`long`", "struct S { char a[(1L << 31) > 0 ? 1 : 2]; };"),
        (1, "`long`", "enum E : long { A }; struct S { E a; };"),
        (1, "`long double`", "struct S { long double a; };"),
        (1, "`wchar_t`", "struct S { wchar_t a; };"),
        (1, "size of this enum", "enum E { A = 1LL << 40 }; struct S { E a; };"),
        (1, "place of this bit field", "struct S { unsigned char a : 4; unsigned b : 4; };"),
        (1, "place of this bit field", "struct S { char a; unsigned b : 4; };"),
        (1, "what follows", "struct S { unsigned a : 4; char b; };"),
        (1, "without a name", "struct S { char a[4]; int : 32; };"),
        (1, "plain `char`", "struct S { char a : 4; };"),
        (1, "in a union", "union S { int a : 4; char b; };"),
        (2, "lowers the alignment", "#pragma pack(4)\nstruct S { float4 a; };"),
        (3, "lowers the alignment", "struct A { alignas(8) int a; };\n#pragma pack(4)\nstruct S { A a; };"),
        (2, "own alignment", "#pragma pack(4)\nstruct S { alignas(16) char a; };"),
        (2, "own alignment", "#pragma pack(2)\nstruct S { int a __attribute__((aligned(2))); };"),
        (2, "packed twice", "#pragma pack(8)\nstruct __attribute__((packed)) S { int a : 32; };"),
        (1, "without data", "struct S { char : 0; };"),
        (1, "after the body", "typedef struct { float a[3]; } __align__(16) S;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn classes_that_compilers_place_differently() {
    check("a.cu", &[
        (2, "virtual method", "struct S { int a;\nvirtual ~S(); };"),
        (1, "virtual method", "struct A { virtual void f() = 0; };\nstruct S : A { int a; };"),
        (1, "virtual base", "struct A { int a; }; struct S : public virtual A { int b; };"),
        (1, "padding", "struct A { A(); int a; char b; }; struct S : A { char c; };"),
        (1, "padding", "struct A { int a = 0; char b; }; struct S : A { char c; };"),
        (1, "padding", "class A { int a; char b; }; struct S : A { char c; };"),
        (1, "padding", "struct A { half h; char b; }; struct S : A { char c; };"),
        (1, "padding", "struct alignas(16) A { int a; }; struct S : A { int b; };"),
        (1, "padding", "struct A { int a; }; struct B : A { char b; }; struct C : B {}; struct S : C { char c; };"),
        (1, "empty", "struct A {}; struct B {}; struct S : A, B { int a; };"),
        (1, "empty", "struct A {}; struct S : A { A a; int b; };"),
        (1, "constructors", "struct __attribute__((packed)) S { char a; half b; };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn attributes_and_macros_that_are_not_known() {
    check("a.cu", &[
        (1, "`mode`", "struct S { int a __attribute__((mode(QI))); };"),
        (1, "`no_unique_address`", "struct E {}; struct S { [[no_unique_address]] E e; int a; };"),
        (1, "`aligned`", "struct S { int a __attribute__((aligned)); };"),
        (1, "`vector_size`", "typedef int V __attribute__((vector_size(16))); struct S { V a; };"),
        (1, "applies to", "__align__(16) struct S { int a; };"),
        (1, "applies to", "typedef struct { char a; int b; } S __attribute__((packed));"),
        (1, "applies to", "struct alignas(16) S; struct S { int a; };"),
        (1, "lower", "typedef int I __attribute__((aligned(1))); struct S { char a; I b; };"),
        (1, "power of two", "struct alignas(12) S { int a; };"),
        (1, "`PACKED`", "struct S { char a; int b; } PACKED;"),
        (1, "`__packed`", "struct S { char a; int b; } __packed;"),
        (1, "`ALIGN`", "struct S { int a; } ALIGN(16);"),
        (1, "`ALIGN`", "struct ALIGN(16) S { int a; };"),
        (1, "`API`", "struct API S { int a; };"),
        (1, "`PACKED`", "typedef struct { int a; } PACKED S;"),
        (1, "`RESTRICT`", "struct S { float *RESTRICT a; };"),
        (1, "library's class", "struct S { std::vector<int> a; };"),
        (1, "this pragma", "#pragma ms_struct on\nstruct S { char a; int b; };"),
        (1, "`FIELDS`", "struct S { int a; FIELDS; };"),
        (1, "`FIELDS`", "struct S { int a; FIELDS(b) };"),
        (1, "`FIELDS`", "struct S { int a; FIELDS(b); };"),
        (1, "`FIELDS`", "struct S { int a; FIELDS(float, b); };"),
        (1, "`FIELDS`", "struct S { int a; FIELDS S(); };"),
        (1, "`FIELDS`", "struct S { int a; FIELDS operator int(); };"),
        (1, "`(`", "struct S { int a; int (b); };"),
        (1, "`(`", "struct A; struct S { int a; int (A::*b)(); };"),
        (1, "`WIDE`", "struct S { float4 a WIDE; };"),
        (1, "`PACK`", "PACK(1);\nstruct S { char a; int b; };"),
        (1, "`PACK`", "PACK;\nstruct S { char a; int b; };"),
        (1, "`WIDE`", "struct S { int a; float WIDE(b); };"),
        (1, "`HD`", "struct S { int a; HD void f(); };"),
        (1, "`PACK_BEGIN`", "PACK_BEGIN\nstruct A { int a; };\nstruct S { char a; int b; };"),
        (1, "this pragma", "#pragma pack(push, PACKING)\nstruct S { char a; int b; };"),
        (1, "this pragma", "#pragma pack(pop)\nstruct S { char a; int b; };"),
        (3, "within a struct", "struct S { char a;\n#pragma pack(1)\nint b; };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_name_in_doubt_never_means_one_further_out() {
    check("a.cu", &[
        (2, "`X`", "typedef int T; namespace n {\n#ifdef X\ntypedef char T;\n#endif\nstruct S { T a; }; }"),
        (1, "`DECLARE`", "typedef int T; namespace n { DECLARE(T) void f(); struct S { T a; }; }"),
        (1, "`?`", "typedef int T; namespace n { typedef ? T; struct S { T a; }; }"),
        (2, "gone.h", "typedef int T; namespace n {\n#include \"gone.h\"\nstruct S { T a; }; }"),
        (2, "`X`", "namespace m { typedef char uint; }\n#ifdef X\nusing namespace m;\n#endif\nstruct S { uint a; };"),
        (1, "`X`", "#ifdef X\ntypedef short uint32_t;\n#endif\nstruct S { uint32_t a; };"),
        (2, "`X`", "struct S { int a;\n#ifdef X\nint b;\n#endif\n};"),
        (2, "`X`", "struct S { int a;\n#ifdef X\nvirtual\n#endif\nvoid f(); };"),
        (1, "`X`", "#ifdef X\n#define MORE int b;\n#else\n#define MORE void f();\n#endif\nstruct S { int a; MORE };"),
        (2, "`X`", "enum { A,\n#ifdef X\nB,\n#endif\nCOUNT }; struct S { int a[COUNT]; };"),
        (1, "`X`", "#ifdef X\n#pragma pack(1)\n#endif\nstruct S { char a; int b; };"),
        (2, "`X`", "template <class T> struct V { T a; };\n#ifdef X\ntemplate <> struct V<int> { char c; };\n#endif\nstruct S { V<int> a; };"),
        (1, "two scopes", "namespace a { using T = int; } namespace b { using T = char; } using namespace a; using namespace b; struct S { T t; };"),
        (1, "base class of a template", "using T = int; template <class U> struct B { using T = char; }; template <class U> struct D : B<U> { T t; }; struct S { D<int> d; };"),
        (2, "twice", "struct S { int a; };\nstruct S { char a; };"),
        (2, "twice", "typedef int T;\ntypedef char T; struct S { T a; };"),
        (1, "`T` is not declared", "struct S { T a; }; typedef int T;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn templates_and_constants_that_cannot_be_worked_out() {
    check("a.cu", &[
        (1, "specialisation", "template <class T> struct V { char c; }; template <> struct V<long long> { int i; }; struct S { V<int64_t> a; };"),
        (1, "specialisation", "template <class T> struct V { char c; }; template <class T> struct V<const T> { int i; }; struct S { V<const int> a; };"),
        (1, "outside of its scope", "namespace n { template <class T> struct V { char c; }; } template <> struct n::V<int> { int i; }; struct S { n::V<int> a; };"),
        (1, "outside of its scope", "template <class T> struct O { struct I { char c; }; }; template <> struct O<int>::I { int i; }; struct S { O<int>::I a; };"),
        (1, "outside of its scope", "inline namespace v { template <class T> struct V { char c; }; } template <> struct V<int> { int i; }; struct S { v::V<int> a; };"),
        (1, "specialisation", "template <class T> struct V { char c; }; template <Integral T> struct V<T> { int i; }; struct S { V<float> a; };"),
        (1, "cannot read", "template <class T> struct V { char c; }; template <class T> requires (sizeof(T) > 1) struct V<T> { int i; }; struct S { V<int> a; };"),
        (1, "outside of its scope", "template <class T> struct V { static constexpr int n() { return 1; } }; template <> constexpr int V<char>::n() { return 5; } struct S { char a[V<char>::n()]; };"),
        (1, "outside of its scope", "namespace m { template <class T> constexpr int n = 1; } template <> constexpr int m::n<char> = 5; struct S { char a[m::n<char>]; };"),
        (1, "specialisation", "template <class T> struct V { int a; }; template <> struct V<int &> { char c; }; struct S { V<int &&> a; };"),
        (1, "specialisation", "template <auto N> struct V { int a; }; template <> struct V<1> { char c; }; struct S { V<1u> a; };"),
        (1, "`enum`", "const int N = 2; enum class K { N = 7 }; namespace n { using enum K; struct S { char a[int(N)]; }; }"),
        (1, "packs", "template <class... T> struct V { char c; }; struct S { V<int> a; };"),
        (1, "is a template", "template <class T> struct V { T c; }; struct S { V a; };"),
        (1, "argument 2", "template <class T, int N> struct V { T c; }; struct S { V<int> a; };"),
        (1, "`n`", "int n = 3; struct S { int a[n]; };"),
        (1, "`1.5`", "struct S { int a[int(1.5)]; };"),
        (1, "by zero", "struct S { int a[1 / 0]; };"),
        (1, "overflows", "struct S { int a[2147483647 + 2]; };"),
        (1, "not written", "const int all[] = {1, 2}; struct S { int a[1 + sizeof(all)]; };"),
        (1, "no elements", "const int N = 0; struct S { int n, a[N]; };"),
        (2, "no elements", "#define N 0\nstruct S { int n, a[N]; };"),
        (2, "`X`", "struct O { struct I; };\n#ifdef X\nstruct O::I { int a; };\n#endif\nstruct S { O::I a; };"),
        (1, "not defined", "struct A; struct A::A { int a; }; struct S { A a; };"),
        (1, "is -1", "struct S { int a[-1]; };"),
        (1, "twice", "constexpr int f(int) { return 1; } constexpr int f(char) { return 2; } struct S { int a[f('a')]; };"),
        (1, "without a length", "struct S { int a[]; int b; };"),
        (1, "not defined", "struct A; struct S { A a; };"),
        (1, "on themselves", "struct S { S a; };"),
        (1, "never closed", "struct S { int a;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_has_no_bytes_on_the_host() {
    check("a.metal", &[
        (1, "`texture2d`", "struct S { metal::texture2d<float, metal::access::read> t; };"),
        (1, "`device` or `constant`", "struct S { threadgroup float *p; };"),
        (1, "`position`", "struct S { float4 p [[position]]; };"),
        (1, "`f64`", "struct S { double d; };"),
    ]);
    check("a.cl", &[
        (1, "`__global`", "struct S { __local float *p; };"),
        (1, "`__global`", "struct S { float *p; };"),
        (1, "without data", "struct S { };"),
    ]);
}

#[test]
fn trouble_elsewhere_is_no_error() {
    let source = "
        #include \"gone.h\"
        #ifdef __CUDACC_RTC__
        typedef unsigned int uint32_t;
        #endif
        API void f(uint32_t a, Unknown b) { struct S { double local; }; }
        template <class T> API void g(uint32_t a) {}
        TEST(Suite, Name) { ? }
        template <template <class> class... T> struct Odd : T<int>... { virtual void f(); };
        template <class T> struct Wrap { T inner; };
        #ifdef HAS_BF16
        template <> struct Wrap<__nv_bfloat16> { double wide; };
        #endif
        struct Other { std::vector<int> all; long n; };
        struct S {
            Wrap<char> a;
        #ifdef DEBUG
            void print() const { printf(\"%d\", b); }
        #endif
            void step() {
        #if FAST
                return;
        #endif
            }
            uint32_t b = DEFAULT;
            Unknown *c;
        };";
    assert_eq!(offsets(Project::new(&[("a.cu", source)]).named("S")), [0, 4, 8]);
}

#[test]
fn push_constants_that_are_no_block_are_refused() {
    let project = Project::new(&[("a.comp", "#version 450\nlayout(push_constant) uniform T x;")]);
    assert_refused(ask(&project.0, Query::PushConstants), &["a.comp:2", "into a block"]);
}

#[test]
fn nvcc_alone_lowers_the_alignment_of_a_packed_struct() {
    let text = "struct S { char a; alignas(8) double b; } __attribute__((packed, aligned(4)));";
    let answer = Project::new(&[("a.cu", text)]).named("S");
    assert_refused(answer, &["a.cu:1", "nvcc"]);
}
