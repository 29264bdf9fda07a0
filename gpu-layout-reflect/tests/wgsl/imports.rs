use std::path::Path;

use super::*;

const SMALL: &str = "struct Light { a: u32 }";
const LARGE: &str = "struct Light { a: vec4f }";

#[test]
fn files_are_pasted_once_in_every_dialect() {
    for line in ["#include \"lib/light.wgsl\"", "#import <./lib/light.wgsl>", "#import light"] {
        let main = format!("{line}\n{line}\nstruct S {{ a: Light, b: u32 }}");
        let project =
            Project::new(&[("main.wgsl", &main), ("lib/light.wgsl", LARGE)]).folder("lib");
        assert_eq!(offsets(project.named("S")), [0, 16], "{line}");
        let light = project.named("Light").unwrap();
        assert!(members(&light)[0].location.file.ends_with("light.wgsl"));
        assert_eq!(
            light.files.iter().map(|file| Path::new(file.get())).collect::<Vec<_>>(),
            ["main.wgsl", "lib/light.wgsl"].map(|file| project.0.base.join(file))
        );
    }
}

#[test]
fn includes_can_be_mutual_guarded_and_within_a_struct() {
    let project = Project::new(&[
        ("a.wgsl", "#include \"b.wgsl\"\nstruct S {\n#include \"members.inc\"\n z: u32 }"),
        ("b.wgsl", "#ifndef B_H\n#define B_H\n#include \"a.wgsl\"\n#define N 3\n#endif"),
        ("members.inc", "\n\na: array<u32, N>,"),
    ]);
    let found = project.named("S").unwrap();
    let first = &members(&found)[0].location;
    assert_eq!((&*first.file, first.line), ("members.inc", Some(3)));
    assert_eq!(offsets(Ok(found)), [0, 12]);
}

#[test]
fn naga_oil_modules_keep_their_own_names() {
    let main =
        "#import game::{\n  small::Light as Small,\n  large,\n}\n#import \"lib/c.wgsl\"::Pair
        struct Light { a: vec2f }
        struct S { a: Small, b: Light, c: large::Light, d: Pair, e: game::small::Light, f: u32 }";
    let project = Project::new(&[
        ("main.wgsl", main),
        ("lib/a.wgsl", &format!("#define_import_path game::small\n{SMALL}")),
        ("lib/deep/b.wgsl", &format!("#define_import_path game::large\n{LARGE}")),
        ("lib/c.wgsl", "#import game::large::Light\nstruct Pair { a: array<Light, 2> }"),
    ])
    .folder("lib");
    assert_eq!(offsets(project.named("S")), [0, 8, 16, 32, 64, 68]);
    assert!(project.named("Light").unwrap().strides.is_empty());
    assert_eq!(project.named("large::Light").unwrap().strides[0].0, 16);
}

#[test]
fn a_whole_module_can_be_imported() {
    for line in ["import super::lib::*;", "#import game::lib", "#import game::lib Light, N"] {
        let project = Project::new(&[
            ("main.wgsl", &format!("{line}\nstruct S {{ a: array<Light, N>, b: u32 }}")),
            ("lib.wgsl", &format!("#define_import_path game::lib\n{LARGE} const N = 2;")),
        ]);
        assert_eq!(offsets(project.folder(".").named("S")), [0, 32], "{line}");
    }
}

#[test]
fn wesl_paths_follow_folders() {
    let main = "import package::lights::Light; import super::{near::{N}}; import dep::util;
        struct S { a: Light, b: array<u32, N>, c: util::Light,
            d: super::super::lights::Light, e: u32 }";
    let project = Project::new(&[
        ("shaders/passes/main.wesl", main),
        ("shaders/passes/near.wesl", "import super::main::S; const N = package::lights::M;"),
        ("shaders/lights.wesl", &format!("{LARGE} const M = 2;")),
        ("dep-0.1.0/src/util.wgsl", SMALL),
    ])
    .folder("dep-0.1.0/src");
    assert_eq!(offsets(project.named("S")), [0, 16, 24, 32, 48]);
}

#[test]
fn conditional_imports_need_their_condition() {
    let main = "@if(BIG) import super::large::Light; @else import super::small::Light;
        struct S { a: Light, b: u32 }";
    let mut project =
        Project::new(&[("main.wesl", main), ("small.wesl", SMALL), ("large.wesl", LARGE)]);
    assert_refused(project.named("S"), &["`BIG` has no value"]);
    project.0.defines.push(("BIG".into(), "false".into()));
    assert_eq!(offsets(project.named("S")), [0, 4]);
}

#[test]
fn given_files_need_no_import() {
    let project = Project::new(&[
        ("main.wgsl", "const N = 2; struct S { a: Table, b: u32 }"),
        ("common.wgsl", "struct Table { a: array<u32, N> }"),
    ]);
    assert_eq!(offsets(project.file("common.wgsl").named("S")), [0, 8]);
}

#[test]
fn two_candidates_are_both_named() {
    let with =
        |main| Project::new(&[("main.wgsl", main), ("x/a.wgsl", SMALL), ("y/b.wgsl", LARGE)]);
    let both = ["a.wgsl:1", "b.wgsl:1"];
    assert_refused(with("#import <x/a.wgsl>\n#import <y/b.wgsl>").named("Light"), &both);
    assert_refused(with("import super::{x::a, y::b};").named("Light"), &both);
    assert_refused(with("").file("x/a.wgsl").file("y/b.wgsl").named("Light"), &both);
    assert_refused(with(SMALL).file("y/b.wgsl").named("Light"), &["main.wgsl:1", "b.wgsl:1"]);
    let project = with("#import a").folder("x").folder("y");
    project.write("y/a.wgsl", LARGE);
    assert_refused(project.named("Light"), &["matches both"]);
}

#[test]
fn an_unresolved_import_matters_only_when_it_is_needed() {
    for line in ["#import gone::Light", "import gone::Light;", "#import gone", "#include <gone>"] {
        assert_eq!(offsets(read(&format!("{line}\nstruct S {{ a: u32 }}"), &[])), [0]);
        let needed = read(&format!("{line}\nstruct S {{ a: Light }}"), &[]);
        assert_refused(needed, &["main.wgsl:1", "cannot import `gone"]);
    }
    assert_refused(read("struct S { a: u32,\n#include <gone>\n}", &[]), &["cannot import `gone`"]);
}

#[test]
fn a_cycle_of_imports_without_a_declaration_is_refused() {
    let project = Project::new(&[
        ("a.wesl", "import super::b::T; struct S { a: T }"),
        ("b.wesl", "import super::a::T;"),
    ]);
    assert_refused(project.named("S"), &["cycle"]);
}

#[test]
fn super_is_the_module_of_the_folder() {
    let main = "import super::Light; struct S { a: Light, b: super::super::Light, c: u32 }";
    let project = Project::new(&[("a/b.wesl", main), ("a.wesl", LARGE), ("package.wesl", SMALL)]);
    assert_eq!(offsets(project.named("S")), [0, 16, 20]);
    project.write("a/package.wesl", SMALL);
    assert_refused(project.named("S"), &["matches both", "a.wesl", "package.wesl"]);
    let main = "struct S { a: super::super::Light, b: u32 }";
    let project = Project::new(&[("a.v2/b/c.wesl", main), ("a.v2.wgsl", LARGE)]);
    assert_eq!(offsets(project.named("S")), [0, 16]);
}

#[test]
fn a_module_is_the_wesl_file_if_there_are_both() {
    for path in ["super::t", "package::t", "t"] {
        let main = format!("import {path}::Light; struct S {{ a: Light, b: u32 }}");
        let project = Project::new(&[("main.wesl", &main), ("t.wgsl", SMALL)]);
        let mut reader = Reader::default();
        let mut read = || reader.read(&project.0, &Query::Named("S".into()));
        assert_eq!(offsets(read()), [0, 4], "{path}");
        project.write("t.wesl", LARGE);
        assert_eq!(offsets(read()), [0, 16], "{path}");
    }
}

#[test]
fn a_given_file_settles_a_path_that_two_declare() {
    let [small, large] =
        [SMALL, LARGE].map(|text| format!("#define_import_path game::light\n{text}"));
    let main = "#import game::light::Light\nstruct S { a: Light, b: u32 }";
    let project =
        Project::new(&[("main.wgsl", main), ("x.wgsl", &small), ("y.wgsl", &large)]).folder(".");
    assert_refused(project.named("S"), &["matches both"]);
    assert_eq!(offsets(project.file("y.wgsl").named("S")), [0, 16]);
}

#[test]
fn members_are_pasted_into_every_struct_that_includes_them() {
    let main = "struct T {\n#include \"head.inc\"\n}\nstruct S {\n#include \"head.inc\"\n z: u32 }";
    let project = Project::new(&[("main.wgsl", main), ("head.inc", "a: vec2u,")]);
    assert_eq!(offsets(project.named("S")), [0, 8]);
}
