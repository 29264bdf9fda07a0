//! Text that depends on the build. `U` and `V` are names that nothing defines.

use super::show::{shader, show, show_as};
use crate::dialect::Dialect;
use crate::request::Shader;

fn holds(dialect: Dialect, condition: &str) -> Option<bool> {
    let shader = Shader { undefined_is_false: true, ..shader() };
    match &*show_as(&shader, dialect, &format!("#if {condition}\na\n#endif")) {
        "a?" => None,
        text => Some(text == "a"),
    }
}

#[test]
fn every_branch_that_may_be_taken_has_a_doubt() {
    assert_eq!(show("a\n#if U\nb\n#elif 0\nc\n#elif 1\nd\n#else\ne\n#endif\nf"), "a b? d? f");
    assert_eq!(show("#if 0 && U\na\n#elif U || 1\nb\n#endif"), "b");
    assert_eq!(show("#if (1 ? -1 : U) < 0\na\n#endif"), "a?");
    assert_eq!(show("#if U\n#error\n#endif\na"), "a");
}

#[test]
fn a_macro_is_doubtful_where_the_branches_disagree() {
    let either = |one, other| show(&format!("#ifdef U\n{one}\n#else\n{other}\n#endif\nA"));
    assert_eq!(either("#define A 1", "#define A 2"), "2?");
    assert_eq!(either("#define A 1", "#define A  1"), "1");
    assert_eq!(either("#define A 1", ""), "A?");
    assert_eq!(either("#undef A", ""), "A");
    assert_eq!(either("#define A alignas(8)", "#define A"), "?");
    assert_eq!(either("#define A __host__ __device__", "#define A"), "");
    assert_eq!(either("#define A __declspec(dllexport) inline", "#define A"), "");
    assert_eq!(either("#define A inline __attribute__((packed))", "#define A"), "?");
    assert_eq!(either("#define A static inline", "#define A inline"), "inline?");
    assert_eq!(show("#ifndef A\n#define A 4\n#endif\nA"), "4?");
    assert_eq!(show("#ifndef A\n#define A\n#endif\nA"), "?");
}

#[test]
fn a_branch_with_an_error_gives_no_macro_its_meaning() {
    assert_eq!(show("#if U\n#define A 1\n#else\n#error\n#endif\nA"), "1");
    assert_eq!(show("#if U\n#define A 1\n#error\n#endif\nA"), "A");
    assert_eq!(show("#if U\n#error\n#elif V\n#define A 1\n#else\n#define A 2\n#endif\nA"), "2?");
    assert_eq!(show("#if U\n#define A 1\n#if V\n#error\n#endif\n#endif\nA"), "A?");
    assert_eq!(show("#if U\n#error\n#else\n#error\n#endif\na"), "a");
}

#[test]
fn a_doubt_survives_whatever_a_macro_does_with_it() {
    let head = "#if U\n#define A 1,\n#else\n#define A\n#endif\n#define I(...) __VA_ARGS__\n";
    for (body, expected) in [("b", "b?"), ("p ## x", "p?"), ("#x", "\"\"?"), ("", "?")] {
        let text = format!("{head}#define F(x) {body}\n#define G(x) F(x)\nG(A)");
        assert_eq!(show(&text), expected);
    }
    assert_eq!(show(&format!("{head}#define F(...) a __VA_OPT__(b)\nF(A)")), "a? b?");
    assert_eq!(show(&format!("{head}#if A 1\na\n#endif")), "a?");
    assert_eq!(show("#if U\n__COUNTER__\n#endif\n__COUNTER__"), "0? 1?");
}

#[test]
fn brackets_pair_as_in_the_plain_build() {
    assert_eq!(show("#if U\nf(a) {\n#else\ng() {\n#endif\n}"), "? g? (? )? {? }");
    assert_eq!(
        show("#if U\n{\n#pragma pack(1)\n#endif\na\n#if U\n}\n#endif"),
        "<pack ( 1 )>? ? a ?"
    );
    let call = "#define F(a, b) a b\n";
    assert_eq!(show(&format!("{call}#if U\nF(1,\n#else\nF(2,\n#endif\n3) z")), "? 2? 3? z");
    assert_eq!(show(&format!("{call}F(1,\n#if U\n2)\n#else\n3)\n#endif\nz")), "1? 3? z");
}

#[test]
fn a_version_is_known_only_by_its_least_value() {
    for (condition, expected) in [
        ("__CUDA_ARCH__", Some(true)),
        ("defined(__CUDA_ARCH__) && __CUDA_ARCH__ > 0", Some(true)),
        ("0 == __CUDA_ARCH__", Some(false)),
        ("__CUDA_ARCH__ >= 800", None),
        ("800 > __CUDA_ARCH__", None),
        ("__CUDA_ARCH__ == 100", None),
        ("-__CUDA_ARCH__ > -200", None),
        ("defined(_MSC_VER)", None),
        ("defined(__HIPCC__) || defined(__METAL_VERSION__) || U", Some(false)),
        ("__has_include(<stdint.h>)", Some(true)),
        ("__has_include(<other.h>)", None),
        ("__has_attribute(packed)", None),
    ] {
        assert_eq!(holds(Dialect::Cuda, condition), expected, "{condition}");
    }
}

#[test]
fn each_language_knows_that_it_is_not_another() {
    use Dialect::{Cuda, Glsl, Hip, Hlsl, Metal, OpenCl, Slang};
    let names = [
        "__cplusplus",
        "__CUDACC__",
        "__HIPCC__",
        "__METAL_VERSION__",
        "__OPENCL_VERSION__",
        "__SLANG__",
    ];
    let text = names.map(|name| format!("#ifdef {name}\n\"{name}\"\n#endif\n")).concat();
    let own: [(_, &[usize]); 7] = [
        (Cuda, &[0, 1]),
        (Hip, &[0, 2]),
        (Metal, &[0, 3]),
        (OpenCl, &[4]),
        (Slang, &[5]),
        (Glsl, &[]),
        (Hlsl, &[]),
    ];
    for (dialect, own) in own {
        let expected: Vec<_> = own.iter().map(|&index| format!("\"{}\"", names[index])).collect();
        assert_eq!(show_as(&shader(), dialect, &text), expected.join(" "));
    }
    let text = "#version 310 es\n#if GL_ES && __VERSION__ == 310\na\n#endif";
    assert_eq!(show_as(&shader(), Glsl, text), "<version 310 es> a");
}

#[test]
fn a_missing_file_may_define_any_name() {
    let shader = Shader { undefined_is_false: true, ..shader() };
    let after =
        |file| show_as(&shader, Dialect::Cuda, &format!("#include {file}\n#if U\na\n#endif"));
    assert_eq!(after("<cuda_fp16.h>"), "");
    assert_eq!(after("\"config.h\""), "<unread>? a?");
    assert_eq!(after("<pshpack2.h>"), "<pack ( 1 )>? a?");
}

/// nvcc ignores such a pragma when g++ preprocesses for it.
#[test]
fn a_macro_in_the_pack_of_cuda_is_a_doubt() {
    let text = "#define N 2\n#pragma pack(N)\n#pragma pack(2)";
    assert_eq!(show_as(&shader(), Dialect::Cuda, text), "<pack ( 2 )>? <pack ( 2 )>");
}
