use super::*;

#[test]
fn a_reader_notices_edits_and_new_files() {
    let project =
        Project::new(&[("main.wgsl", "#import t\nstruct S { a: T, b: u32 }")]).folder("lib");
    project.write("lib/other.wgsl", "");
    let mut reader = Reader::default();
    let mut read = || reader.read(&project.0, &Query::Named("S".into()));
    assert_refused(read(), &["cannot import `t`"]);
    project.write("lib/t.wgsl", "alias T = vec2f;");
    assert_eq!(offsets(read()), [0, 8]);
    project.write("lib/t.wgsl", "alias T = vec3f;");
    assert_eq!(offsets(read()), [0, 12]);
    project.write("t.wgsl", "alias T = vec4f;");
    assert_eq!(offsets(read()), [0, 16]);
    project.write("main.wgsl", "#import t\nstruct S { a: u32, b: T }");
    assert_eq!(members(&read().unwrap())[1].offset, 16);
    fs::remove_file(project.0.base.join("main.wgsl")).unwrap();
    assert_refused(read(), &["cannot read `main.wgsl`"]);
}

#[test]
fn missing_and_unreadable_inputs_are_refused() {
    let project = || Project::new(&[("main.wgsl", "struct S { a: u32 }")]);
    assert_refused(project().file("gone.wgsl").named("S"), &["cannot read `gone.wgsl`"]);
    assert_refused(project().folder("gone").named("S"), &["no import folder"]);
    assert_refused(project().file(".").named("S"), &["not a regular file"]);
    let project = project();
    project.write("main.wgsl", b"\xff\xfes\0");
    assert_refused(project.named("S"), &["save it as UTF-8"]);
}

#[test]
fn a_byte_that_is_not_utf8_is_reported_with_its_line() {
    let project = Project::new(&[("main.wgsl", "#include \"lib.wgsl\"")]);
    for end in ["\n", "\r\n", "\r"] {
        project.write("lib.wgsl", [format!("// é{end}{end}").as_bytes(), b"\xe9\n"].concat());
        assert_refused(project.named("S"), &["lib.wgsl:3:", "0xe9", "save it as UTF-8"]);
    }
    project.write("main.wgsl", b"struct S { a: u32 }\n// caf\xe9");
    assert_refused(project.named("S"), &["main.wgsl:2:"]);
}

#[test]
#[cfg(not(feature = "c-family"))]
fn other_languages_name_their_feature() {
    for name in ["a.comp", "a.HLSL", "a.metal", "a.cu"] {
        assert_refused(Project::new(&[(name, "")]).named("S"), &[name, "the `c-family` feature"]);
    }
}

#[test]
#[cfg(not(feature = "spirv"))]
fn spirv_names_its_feature() {
    assert_refused(read("\x03\x02\x23\x07", &[]), &["the `spirv` feature of gpu-layout"]);
}

#[test]
fn an_error_has_its_kind_its_place_and_its_cause() {
    use gpu_layout_reflect::ErrorKind;
    use std::error::Error as _;

    let project = Project::new(&[
        ("main.wgsl", "#include \"s.wgsl\"\n"),
        ("s.wgsl", "\n#ifdef A\nstruct S { a: f32 }\n#endif\n"),
    ]);
    let facts = |error: Error| (error.kind(), error.file().map(str::to_owned), error.line());
    let (own, other) = (Some("main.wgsl".to_owned()), Some("s.wgsl".to_owned()));
    assert_eq!(facts(project.named("S").unwrap_err()), (ErrorKind::Undecided, other, Some(2)));
    assert_eq!(facts(project.named("T").unwrap_err()), (ErrorKind::NotFound, own.clone(), None));
    assert!(project.named("T").unwrap_err().source().is_none());

    fs::remove_file(project.0.base.join("main.wgsl")).unwrap();
    let error = project.named("S").unwrap_err();
    let cause = error.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(cause.kind(), std::io::ErrorKind::NotFound);
    assert_eq!(error, error.clone());
    assert_eq!(facts(error), (ErrorKind::Io, own, None));
}
