//! Input that would take too much time, memory or stack is refused.

use std::fs::File;

use gpu_layout_reflect::ErrorKind;

use crate::project::{Project, assert_refused, offsets};

const S: &str = "\nstruct S { char a; int b; };\n";

#[track_caller]
fn assert_over_limit(project: &Project, part: &str) {
    assert_eq!(project.named("S").unwrap_err().kind(), ErrorKind::Limit);
    assert_refused(project.named("S"), &[part]);
}

fn alone(text: String) -> Project {
    Project::new(&[("a.cu", &(text + S))])
}

#[test]
fn macros_that_double_are_refused() {
    let chain = |first: &str| {
        let links: String = (1..64).map(|n| format!("#define A{n} A{0} A{0}\n", n - 1)).collect();
        format!("#define A0 {first}\n{links}A63")
    };
    let nested = |body: &str| {
        let calls = format!("{}a{}", "G(".repeat(40), ")".repeat(40));
        format!("#define F(x) {body}\n#define G(x) F(x)\n{calls}")
    };
    for text in [chain(""), chain("__LINE__"), nested("x x"), nested("#x #x")] {
        assert_over_limit(&alone(text), "expand to over");
    }
    assert_over_limit(&alone(nested("x ## x")), "1024 bytes");
}

#[test]
fn includes_that_circle_or_double_are_refused() {
    assert_over_limit(&alone("#include \"a.cu\"".into()), "#pragma once");
    let project = alone("#include \"0.h\"".into());
    for level in 0..30 {
        project.write(&format!("{level}.h"), format!("#include \"{}.h\"\n", level + 1).repeat(2));
    }
    project.write("30.h", "");
    assert_over_limit(&project, "expand to over");
}

#[test]
fn deep_nesting_is_read_up_to_the_limit_and_then_refused() {
    let conditions = |n| "#ifdef U\n#define A\n".repeat(n) + &"#endif\n".repeat(n);
    let calls = |n| format!("#define F(x) x\n{};{}", "F(".repeat(n), ")".repeat(n));
    for text in [conditions(64), calls(64)] {
        assert_eq!(offsets(alone(text).named("S")), [0, 4]);
    }
    for text in [conditions(65), calls(65)] {
        assert_over_limit(&alone(text), "64 levels");
    }
    for open in ["(", "!", "1 ? 1 : ", "1 || 1 && 1 | 1 + ("] {
        let text = format!("#if {}1\n#define int short\n#endif", open.repeat(20_000));
        assert_refused(alone(text).named("S"), &["cannot evaluate"]);
    }
}

#[test]
fn a_long_chain_of_macros_needs_no_stack() {
    let links: String = (0..20_000).map(|n| format!("#define A{n} A{}\n", n + 1)).collect();
    assert_eq!(offsets(alone(links + "#define A20000 short\n#define int A0").named("S")), [0, 2]);
}

#[test]
fn the_files_together_have_at_most_16_mib() {
    let project = alone("#include \"large.h\"".into());
    File::create(project.0.base.join("large.h")).unwrap().set_len((16 << 20) - 8).unwrap();
    assert_over_limit(&project, "16 MiB");
}
