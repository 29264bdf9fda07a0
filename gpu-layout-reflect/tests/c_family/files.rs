//! Which language a file is read as, and files as people save them.

use gpu_layout_model::rules::sets::{self, Row};
use gpu_layout_reflect::{Dialect, Query, Reader};

use crate::project::{Project, assert_refused, members, offsets};

const TEXT: &str =
    "#define FIELDS \\\n  char a; \\\n  int b;\n// size\nstruct S {\n  FIELDS\n  float c;\n};";

fn saved_as(bytes: impl AsRef<[u8]>) -> [Project; 2] {
    let alone = Project::new(&[("a.cu", "")]);
    alone.write("a.cu", &bytes);
    let included = Project::new(&[("a.cu", "#include \"s.h\"")]);
    included.write("s.h", &bytes);
    [alone, included]
}

#[test]
fn line_ends_a_bom_and_latin_1_change_nothing() {
    let latin: Vec<_> = TEXT.replace("size", "Größe").chars().map(|letter| letter as u8).collect();
    let texts =
        [TEXT.replace('\n', "\r\n"), TEXT.replace('\n', "\r"), format!("\u{feff}{TEXT}\x1a")];
    for project in texts.map(String::into_bytes).into_iter().chain([latin]).flat_map(saved_as) {
        let found = project.named("S").unwrap();
        let facts: Vec<_> =
            members(&found).iter().map(|it| (it.offset, it.location.line)).collect();
        assert_eq!(facts, [(0, Some(6)), (4, Some(6)), (8, Some(7))]);
    }
}

#[test]
fn a_space_of_unicode_is_a_space() {
    let text = "#define Ä 1\n#if defined Ä \nstruct S { char a;  int b; };\n#endif";
    for space in ["\u{a0}", "\u{2003}", "\u{3000}"] {
        for project in saved_as(text.replace(' ', space)) {
            assert_eq!(offsets(project.named("S")), [0, 4]);
        }
    }
}

#[test]
fn other_encodings_are_named() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let name = b"#define \xc4 4\n#define \xd6 8\nstruct S { int a[\xc4]; };".to_vec();
    for project in
        [wide(TEXT), wide(&format!("\u{feff}{TEXT}")), name].into_iter().flat_map(saved_as)
    {
        assert_refused(project.named("S"), &["as UTF-8"]);
    }
}

#[test]
fn a_header_is_read_as_its_language_or_as_that_of_its_rules() {
    let text = "#ifdef __METAL_VERSION__\nstruct S { char a; float3 b; };\n\
                #else\nstruct S { char a; short b; };\n#endif";
    let mut project = Project::new(&[("shared.h", text)]);
    assert_refused(project.named("S"), &["shared.h", "give `language`"]);
    project.0.rules = Some(sets::Msl::RULES);
    assert_eq!(offsets(project.named("S")), [0, 16]);
    (project.0.language, project.0.rules) = (Some(Dialect::Cuda), None);
    assert_eq!(offsets(project.named("S")), [0, 2]);
}

#[test]
fn a_reader_sees_an_included_file_change_or_appear() {
    let project = Project::new(&[("a.cu", "#include \"t.h\"\nstruct S { char a; T b; };")]);
    let mut reader = Reader::default();
    let mut read = || reader.read(&project.0, &Query::Named("S".into()));
    assert_refused(read(), &["t.h"]);
    project.write("t.h", "#define T short");
    assert_eq!(offsets(read()), [0, 2]);
    project.write("t.h", "#define T float");
    assert_eq!(read().unwrap().files.len(), 2);
    assert_eq!(offsets(read()), [0, 4]);
}
