//! Includes, guards, defines and modules.

use gpu_layout_model::rules::sets::{self, Row};

use crate::project::{Answer, Project, assert_refused, offsets};

const S: &str = "struct S { char a; T b; };\n";

/// Reads `S` after `head`, with `header` as the file `h.h`.
fn after(head: &str, header: &str) -> Answer {
    Project::new(&[("a.cu", &format!("{head}\n{S}")), ("h.h", header)]).named("S")
}

#[test]
fn quotes_look_beside_the_file_and_brackets_only_in_the_folders() {
    for (name, offset) in [("\"t.h\"", 2), ("<t.h>", 4), ("NAME", 4), ("\"lib\\t.h\"", 4)] {
        let main = format!("#define NAME <t.h>\n#include {name}\n{S}");
        let files = [("a.cu", &*main), ("t.h", "#define T short"), ("lib/t.h", "#define T int")];
        assert_eq!(offsets(Project::new(&files).folder("lib").named("S")), [0, offset], "{name}");
    }
}

#[test]
fn a_guard_needs_no_define() {
    let body = "#include \"h.h\"\nstruct T { int x; };\n";
    for header in [
        format!("#pragma once\n{body}"),
        format!("_Pragma(\"once\")\n{body}"),
        format!("// licence\n#ifndef H\n#define H\n{body}#endif // H\n"),
        format!("#pragma once\n#if !defined(H)\n#define H 1\n{body}#endif"),
    ] {
        for first in ["#include \"./h.h\"", "#ifdef U\n#include \"h.h\"\n#endif"] {
            assert_eq!(offsets(after(&format!("{first}\n#include \"h.h\""), &header)), [0, 4]);
        }
    }
}

#[test]
fn a_default_is_no_guard() {
    for header in [
        "#ifndef T\n#define T int\n#endif",
        "#define T int\n#ifndef U\n#define U\n#define T short\n#endif",
        "#ifndef U\n#define U\n#define T int\n#else\n#define T short\n#endif",
    ] {
        assert_refused(after("#include \"h.h\"", header), &["h.h:", "has no value"]);
    }
}

#[test]
fn a_guarded_file_that_may_have_been_read_with_other_macros_is_in_doubt() {
    let head = "#ifdef U\n#define E short\n#include \"h.h\"\n#undef E\n#endif\n\
                #define E int\n#include \"h.h\"";
    assert_refused(after(head, "#pragma once\nstruct T { E x; };"), &["`U`"]);
}

#[test]
fn a_file_without_a_guard_counts_each_time() {
    let head =
        "struct T {\n#define E x\n#include \"h.h\"\n#undef E\n#define E y\n#include \"h.h\"\n};";
    let found = after(head, "int E;").unwrap();
    assert_eq!(found.types[found.root.unwrap()].size(), 12);
}

#[test]
fn a_missing_file_matters_only_where_it_could() {
    assert_eq!(offsets(after("#include \"gone.h\"\n#define T int", "")), [0, 4]);
    for head in [
        "#include \"gone.h\"",
        "struct T { int x;\n#include \"gone.h\"\n};",
        "#include \"gone/pack_begin.h\"\n#define T int",
    ] {
        assert_refused(after(head, ""), &["cannot find `gone", "include(..)"]);
    }
}

#[test]
fn a_toolkits_own_header_is_not_read() {
    let main = format!("#include <cuda_fp16.h>\n#include <cstdint>\n#define T __half\n{S}");
    let project = Project::new(&[("a.cu", &main), ("sdk/cuda_fp16.h", "#error")]).folder("sdk");
    assert_eq!(offsets(project.named("S")), [0, 2]);
}

#[test]
fn a_projects_file_is_not_taken_for_a_known_header() {
    let main = format!("#include <vector_types.h>\n{S}");
    let project = Project::new(&[("a.cu", &main), ("lib/vector_types.h", "#define T short")]);
    assert_eq!(offsets(project.folder("lib").named("S")), [0, 2]);
    assert_refused(after("#include \"metal_types.h\"", ""), &["cannot find `metal_types.h`"]);
}

#[test]
fn defines_and_given_files_come_first() {
    let main = format!("#if WIDE && !defined(OFF)\n#define T PICK(short, int)\n#endif\n{S}");
    let project = || Project::new(&[("a.cu", &main), ("pick.h", "#define PICK(a, b) b")]);
    let known = || project().define("WIDE", "true").define("OFF", "false");
    assert_eq!(offsets(known().file("pick.h").named("S")), [0, 4]);
    assert_eq!(offsets(known().define("PICK(a, b)", "a").named("S")), [0, 2]);
    assert_refused(project().file("pick.h").named("S"), &["a.cu:1", "`WIDE`"]);
    assert_refused(project().define("1", "2").named("S"), &["`1` cannot be defined"]);
}

#[test]
fn a_module_of_slang_is_read_once_with_macros_of_its_own() {
    let mut project = Project::new(&[
        (
            "a.slang",
            "#define N 3\nimport lib.my_types;\nimport \"lib/my-types.slang\";\nstruct S { T a; int b[N]; int c; }",
        ),
        ("lib/my-types.slang", "import a;\n#ifndef N\n#define N 2\n#endif\nstruct T { int x[N]; }"),
    ]);
    (project.0.rules, project.0.undefined_is_false) = (Some(sets::Std430::RULES), true);
    assert_eq!(offsets(project.named("S")), [0, 8, 20]);
}

#[test]
fn broken_directives_are_named_with_their_line() {
    for (head, part) in [
        ("\n#if 1", "`#if` has no `#endif`"),
        ("\n#endif", "`#endif` has no `#if`"),
        ("\n#error wrong target", "wrong target"),
        ("\n#inclde <a>", "`#inclde`"),
        ("\n#define", "name of a macro"),
        ("\n/* open", "`*/`"),
        ("#define F(x) x\nF(", "no `)`"),
        ("\n#define T(x,) int", "parameters"),
        ("\n#if 1 +\n#define T int\n#endif", "cannot evaluate"),
    ] {
        assert_refused(after(head, ""), &["a.cu:2", part]);
    }
    assert_refused(after("#if 1\n#include \"h.h\"", "#endif"), &["h.h:1", "no `#if`"]);
}

#[test]
fn a_macro_that_packs_in_another_build_leaves_the_packing_unknown() {
    let either = |one: &str, other: &str| {
        let head = format!("#ifdef U\n#define P {one}\n#else\n#define P {other}\n#endif");
        after(&format!("{head}\nP\nstruct T {{ int x; }};\n#define T int"), "")
    };
    for other in ["", "_Pragma(\"unroll\")", "_Pragma(\"pack(4)\")"] {
        assert_refused(either("_Pragma(\"pack(1)\")", other), &["`U`"]);
    }
    assert_eq!(offsets(either("_Pragma(\"nounroll\")", "_Pragma(\"unroll\")")), [0, 4]);
}

#[test]
fn the_hosts_compiler_is_unknown_until_a_define_names_the_host() {
    let main = format!("#ifdef _MSC_VER\n#define T short\n#else\n#define T int\n#endif\n{S}");
    let mut project = Project::new(&[("a.cu", &main)]);
    project.0.undefined_is_false = true;
    assert_refused(project.named("S"), &["`_MSC_VER`"]);
    assert_eq!(offsets(project.define("__linux__", "true").named("S")), [0, 4]);
}
