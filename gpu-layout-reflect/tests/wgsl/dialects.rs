//! Expected branches and values are those of `cpp` and of naga_oil 0.23, to which the package
//! `tests/preprocessors` compares the reader.

use super::*;

const ONLY_C: &str = "#pragma once\n";
const ONLY_OIL: &str = "#define_import_path game::main\n";
const SIZED: &str = "struct S { a: array<u32, #{N}>, b: u32 }";

fn under(condition: &str) -> String {
    format!("struct S {{\n{condition}\n a: u32,\n#endif\n b: u32 }}")
}

#[track_caller]
fn last(text: &str, defines: &[(&str, &str)]) -> u64 {
    *offsets(read(text, defines)).last().unwrap()
}

#[test]
fn a_name_that_the_shader_defines_as_false_is_defined() {
    for start in ["", ONLY_C, ONLY_OIL] {
        let text = |condition| format!("{start}#define FOG false\n{}", under(condition));
        assert_eq!(last(&text("#ifdef FOG"), &[]), 4);
        assert_eq!(last(&text("#if FOG == true"), &[]), 0);
    }
}

#[test]
fn a_default_is_refused_where_the_host_gives_another_value() {
    let text = format!("#ifndef N\n#define N 4\n#endif\n{SIZED}");
    let both =
        ["main.wgsl:2", "`N` is `8` to C's preprocessor and `4` to naga_oil", "#pragma once"];
    assert_refused(read(&text, &[("N", "8")]), &both);
    assert_refused(read(&text.replace("#{N}", "N"), &[("N", "8")]), &both);
    assert_eq!(last(&text, &[("N", "4")]), 16);
    assert_eq!(last(&text, &[("N", "false")]), 16);
    assert_eq!(last(&format!("{ONLY_C}{text}"), &[("N", "8")]), 32);
    assert_eq!(last(&format!("{ONLY_OIL}{text}"), &[("N", "8")]), 16);
}

#[test]
fn a_define_in_a_branch_that_is_not_taken_is_refused() {
    let text = format!("#ifdef A\n#define N 2\n#else\n#define N 3\n#endif\n{SIZED}");
    assert_refused(read(&text, &[("A", "true")]), &["`2` to C's preprocessor and `3` to naga_oil"]);
    assert_eq!(last(&text, &[("A", "false")]), 12);
    assert_eq!(last(&format!("{text}\n#undef OTHER"), &[("A", "true")]), 8);
    assert_eq!(last(&format!("{text}\n#import game::f"), &[]), 12);
    let text = format!("#ifdef A\n#define FOG\n#endif\n{}", under("#ifdef FOG"));
    let parts =
        ["main.wgsl:5", "naga_oil takes the branch", "C's preprocessor skips", "last `#define`"];
    assert_refused(read(&text, &[("A", "false"), ("FOG", "false")]), &parts);
    assert_eq!(last(&text, &[("A", "true")]), 4);
}

#[test]
fn a_define_after_its_use_is_refused() {
    let text = format!("{}\n#define FOG", under("#ifdef FOG"));
    assert_refused(read(&text, &[("FOG", "false")]), &["naga_oil takes the branch"]);
    assert_eq!(last(&text, &[("FOG", "true")]), 4);
    let text = format!("{SIZED}\n#define N 3");
    assert_refused(read(&text, &[("N", "2")]), &["main.wgsl:2", "changes its value"]);
    assert_refused(read(&text, &[]), &["main.wgsl:2", "changes its value"]);
    assert_eq!(last(&format!("{ONLY_OIL}{text}"), &[("N", "2")]), 12);
    assert_eq!(last(&format!("#define N 3\n{SIZED}"), &[("N", "2")]), 12);
}

#[test]
fn a_condition_that_naga_oil_reads_in_part_is_refused_where_the_rest_counts() {
    let text = under("#if A == 1 && B == 1");
    for start in ["", ONLY_OIL] {
        let parts = ["naga_oil takes the branch", "C's preprocessor skips", "nest one `#if`"];
        assert_refused(read(&format!("{start}{text}"), &[("A", "1"), ("B", "0")]), &parts);
    }
    assert_eq!(last(&text, &[("A", "1"), ("B", "1")]), 4);
    assert_eq!(last(&text, &[("A", "0")]), 0);
    assert_eq!(last(&under("#if (A == 1) && B == 1"), &[("A", "1"), ("B", "0")]), 0);
    for condition in ["#if A == 2 || B == 0", "#if A == 1 + 1", "#if A == 010"] {
        let value = if condition.ends_with("010") { "8" } else { "1" };
        assert_refused(read(&under(condition), &[("A", value), ("B", "0")]), &["naga_oil"]);
    }
}

#[test]
fn an_elif_is_refused_where_naga_oil_would_skip_it_in_silence() {
    let text = "struct S {\n#if Q == 1\n a: u32,\n#elif Q == 2\n a: vec2u,\n#else\n a: vec4u,\n#endif\n b: u32 }";
    assert_eq!(last(text, &[("Q", "1")]), 4);
    assert_refused(read(text, &[("Q", "2")]), &["main.wgsl:4", "naga_oil has no `#elif`"]);
    assert_eq!(last(text, &[("Q", "3")]), 16);
    assert_eq!(last(&format!("{ONLY_C}{text}"), &[("Q", "2")]), 8);
    assert_eq!(last(&text.replace("#elif", "#else if"), &[("Q", "2")]), 8);
}

#[test]
fn a_value_that_naga_oil_reads_in_part_is_refused_where_it_would_replace_it() {
    let text = format!("#define N 2 * 2\n{SIZED}");
    assert_refused(read(&text, &[]), &["`2 * 2` to C's preprocessor and `2` to naga_oil"]);
    assert_eq!(last(&text.replace("#{N}", "N"), &[]), 16);
    let text = format!("#define N 2 * 2\n{}", under("#if N == 4"));
    assert_refused(read(&text, &[]), &["C's preprocessor takes", "one decimal number"]);
    assert_eq!(last(&text.replace("2 * 2", "4u"), &[]), 4);
}

#[test]
fn a_define_of_a_name_with_a_meaning_of_its_own_is_refused() {
    let text = "#define f32 f16\nstruct S { a: f32, b: u16 }";
    assert_refused(read(text, &[]), &["main.wgsl:2", "replaces `f32` here and naga_oil does not"]);
    assert_eq!(last(&format!("{ONLY_C}{text}"), &[]), 2);
    assert_eq!(last(&format!("{ONLY_OIL}{text}"), &[]), 4);
    assert_eq!(last("struct S { a: f32, b: u16 }\n#define f32 f16", &[]), 4);
    let unknown = "#pragma once\n#ifdef HALF\n#define f32 f16\n#endif\nstruct S { a: f32 }";
    assert_refused(read(unknown, &[]), &["`HALF` has no value"]);
    for text in [
        "const N = 2;\n#define N 4\nstruct S { a: array<u32, N> }",
        "#define N other\nstruct S { N: u32 }",
    ] {
        assert_refused(read(text, &[]), &["`N` is both declared", "rename one"]);
    }
}

#[test]
fn an_include_guard_shows_that_the_file_is_not_for_naga_oil() {
    let text =
        format!("#ifndef G\n#define G\n#ifndef N\n#define N 4\n#endif\n{SIZED}\n#endif // G");
    assert_eq!(last(&text, &[("N", "8")]), 32);
    assert_eq!(last(&text.replace("#define G", "#define G 1"), &[("N", "8"), ("G", "false")]), 32);
}

#[test]
fn a_disagreement_elsewhere_does_not_matter() {
    let text = "#ifdef A\n#define N 2\n#endif\nfn f() {\n#if N == 2 || A\n}\n#else\n}\n#endif\nstruct S { a: u32, b: u32 }";
    assert_eq!(last(text, &[("A", "false"), ("N", "1")]), 4);
}

#[test]
fn modules_see_the_defines_of_naga_oil_and_included_files_those_of_c() {
    let main = "#ifdef A\n#define N 2\n#else\n#define N 3\n#endif\n";
    let lib = format!("#define_import_path game::lib\n{SIZED}");
    for (line, expected) in [("#import game::lib::S", 12), ("#include \"lib.wgsl\"", 8)] {
        let project = Project::new(&[("main.wgsl", &format!("{main}{line}")), ("lib.wgsl", &lib)]);
        assert_eq!(offsets(project.folder(".").define("A", "true").named("S")), [0, expected]);
    }
}
