//! Which resources a function reaches, under WESL's conditions and WGSL's scopes.

use super::*;

const LIB: &str =
    "@group(0) @binding(0) var<uniform> a: u32; @group(0) @binding(1) var<uniform> b: u32;
    @if(FOG) @group(0) @binding(2) var<uniform> fog: u32; fn get_b() -> u32 { return b; }";

fn project(function: &str) -> Project {
    let main = format!("import super::lib; import super::lib::{{a, b, get_b}};\n{function}");
    Project::new(&[("main.wesl", &main), ("lib.wesl", LIB)])
}

#[test]
fn a_disabled_name_need_not_resolve() {
    let function = "fn f() -> u32 { @if(FOG) return lib::fog; @else return a; }";
    assert_eq!(names(project(function).define("FOG", "false").resources()), "a");
    assert_eq!(names(project(function).define("FOG", "true").resources()), "fog");
    assert_refused(project(function).resources(), &["`FOG` has no value"]);
    let function = "fn f(@if(X) x: gone::T<u32, 2>, y: u32) { @if(X) gone::f(); _ = a; }";
    assert_eq!(names(project(function).define("X", "false").resources()), "a");
    assert_refused(project(function).define("X", "true").resources(), &["cannot import `gone"]);
    assert_refused(project(function).resources(), &["`X` has no value"]);
}

#[test]
fn a_condition_covers_its_whole_node_and_no_more() {
    for body in [
        "@if(X) _ = b; _ = a;",
        "@if(X) { _ = 1; _ = b; } _ = a;",
        "@if(X) if true { } else if b > 0 { } else { _ = b; } _ = a;",
        "@if(X) if true @diagnostic(off, x) { _ = b; }; @else (a)++;",
        "@if(X) for (var i = 0; i < b; i++) { _ = b; } _ = a;",
        "@if(X) while true { _ = b; } @elif(true) _ = a; @else _ = b;",
        "@if(X) switch b { default { } } _ = a;",
        "switch 1 { @if(X) case 1, 2: { _ = b; } default { _ = a; } }",
        "switch 1 { @if(X) default: { _ = b; } case 1 { _ = a; } }",
        "loop { @if(X) continuing { _ = b; } } _ = a;",
        "loop { continuing { @if(X) break if b > 0; } } _ = a;",
        "@if(X) { @if(true) _ = get_b(); } @else { @if(false) _ = b; @else _ = a; }",
        "\n#ifdef X\n_ = b;\n#endif\n_ = a;",
    ] {
        let project = || project(&format!("fn f() {{ {body} }}"));
        assert_eq!(names(project().define("X", "false").resources()), "a", "{body}");
        assert!(names(project().define("X", "true").resources()).contains('b'), "{body}");
        assert_refused(project().resources(), &["`X` has no value"]);
    }
}

#[test]
fn an_unknown_condition_matters_only_for_what_nothing_else_reaches() {
    let both = project("fn f() { @if(X) _ = get_b(); _ = b; @if(Y) _ = 1; }");
    assert_eq!(names(both.resources()), "b");
    let one = project("@if(X) fn f() { _ = get_b(); } fn g() { _ = a; }");
    assert_refused(one.resources(), &["`X` has no value"]);
    assert_refused(ask(&one.0, Query::Binding(0, 1)), &["`X` has no value"]);
    assert!(ask(&one.0, Query::Binding(0, 0)).is_ok());
}

#[test]
fn a_local_name_hides_a_resource_within_its_scope() {
    for (function, expected) in [
        ("fn f(a: u32) { _ = a + b; }", "b"),
        ("fn f() { let a = b; { _ = a; } }", "b"),
        ("fn f() { var<function> a: u32; const b = 1; _ = a + b; }", ""),
        ("fn f() { let a = a; }", "a"),
        ("fn f() { _ = a; let a = 1; }", "a"),
        ("fn f() { { let a = 1; } _ = a; }", "a"),
        ("fn f() { for (var a = 0; a < 1; a++) { _ = a; } }", ""),
        ("fn f() { for (var a = 0; ; ) { } _ = a; }", "a"),
        ("fn f(a: u32) { _ = lib::a; }", "a"),
        ("fn f(@builtin(a) x: T) { _ = x.b; } struct T { b: u32 }", ""),
        ("fn f(@if(false) a: u32) { @if(false) let b = 1; _ = a + b; }", "a b"),
    ] {
        assert_eq!(names(project(function).resources()), expected, "{function}");
    }
    assert_refused(
        project("fn f() { @if(X) let a = 1; _ = a; }").resources(),
        &["`X` has no value"],
    );
}

#[test]
fn braces_under_an_unknown_directive_leave_every_scope_in_doubt() {
    let opening = "\n#ifdef X\nif true {\n#else\nif false {\n#endif\n";
    for body in [format!("{{ let a = 1; {opening} }} }}"), format!("@if(false) {{ {opening} }} }}")]
    {
        assert_refused(
            project(&format!("fn f() {{ {body} _ = a; }}")).resources(),
            &["`X` has no value"],
        );
    }
}
