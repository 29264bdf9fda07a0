use super::*;

/// Whether `condition` keeps a member.
fn holds(condition: &str, defines: &[(&str, &str)]) -> Result<bool, Error> {
    let text = format!("struct S {{\n{condition}\n a: u32,\n#endif\n b: u32 }}");
    read(&text, defines).map(|found| members(&found).len() == 2)
}

#[test]
fn directives_evaluate_their_conditions() {
    let defines = [("ON", "true"), ("OFF", "false"), ("N", "4u"), ("ZERO", "0")];
    for (condition, expected) in [
        ("#ifdef ON", true),
        ("#ifdef OFF", false),
        ("#ifdef ZERO", true),
        ("#ifndef OFF", true),
        ("#  if N >= 4 // comment", true),
        ("#if N * 2 - 1 == 0x7", true),
        ("#if ON == false", false),
        ("#if defined(OFF) || !defined ON", false),
        ("#if (ZERO || ON) && \\\n !OFF", true),
        ("#if (N == 4) && 010 == 8", true),
        ("#if OFF && UNKNOWN", false),
        ("#if UNKNOWN || ON", true),
    ] {
        assert_eq!(holds(condition, &defines), Ok(expected), "{condition}");
    }
}

#[test]
fn only_the_first_true_branch_is_taken() {
    let text =
        "struct S {\n#ifdef A\n a: u32,\n#else ifdef B\n b: vec2u,\n#else if C > 1\n c: vec3u,
        #else\n d: vec4u,\n#endif\n end: u32 }";
    let end = |defines| offsets(read(text, defines))[1];
    assert_eq!(end(&[("A", "true")]), 4);
    assert_eq!(end(&[("A", "false"), ("B", "true")]), 8);
    assert_eq!(end(&[("A", "false"), ("B", "false"), ("C", "2")]), 12);
    assert_eq!(end(&[("A", "false"), ("B", "false"), ("C", "1")]), 16);
    assert_refused(read(text, &[("A", "false")]), &["main.wgsl:4", "`B` has no value"]);
}

#[test]
fn wesl_attributes_select_members_and_declarations() {
    let text = "@if(A) alias T = u32; @elif(B && !A) alias T = vec2u; @else alias T = vec4u;
        struct S { @if(A) @size(8) a: T, @else a: T, end: u32 }";
    assert_eq!(offsets(read(text, &[("A", "true")])), [0, 8]);
    assert_eq!(offsets(read(text, &[("A", "false"), ("B", "false")])), [0, 16]);
    assert_refused(read(text, &[("A", "false")]), &["`B` has no value"]);
}

#[test]
fn wesl_attributes_select_blocks_of_declarations() {
    let text = "@if(A) { fn f() { } @if(B) { alias T = u32; } @else { alias T = vec2u; } }
        @else { import a::{b}; struct T { a: vec4u } }
        struct S { a: T, end: u32 } struct Free { a: u32 }";
    assert_eq!(offsets(read(text, &[("A", "true"), ("B", "false")])), [0, 8]);
    assert_eq!(offsets(read(text, &[("A", "false")])), [0, 16]);
    assert_refused(read(text, &[("A", "true")]), &["`B` has no value"]);
    assert!(ask(&memory(text, &[]), Query::Named("Free".into())).is_ok());
}

#[test]
fn an_unknown_condition_fails_wherever_the_struct_depends_on_it() {
    for text in [
        "struct S { a: u32,\n#ifdef X\n b: u32\n#endif\n}",
        "struct S { a: u32,\n#ifndef X\n#else\n b: u32\n#endif\n}",
        "struct S { a: u32, @if(X) b: u32 }",
        "#ifdef X\nstruct S { a: u32 }\n#endif",
        "@if(!X) struct S { a: u32 }",
        "#if X\nconst N = 1;\n#else\nconst N = 2;\n#endif\nstruct S { a: array<u32, N> }",
        "#define N 1\n#ifdef X\n#define N 2\n#endif\nstruct S { a: array<u32, #{N}> }",
        "#ifndef X\n#define X 4\n#endif\nstruct S { a: array<u32, X> }",
        "#ifdef X\n#define Y\n#endif\nstruct S { a: u32,\n#ifdef Y\n b: u32\n#endif\n}",
    ] {
        assert_refused(read(text, &[]), &["main.wgsl:", "`X` has no value"]);
    }
}

#[test]
fn an_unknown_condition_elsewhere_does_not_matter() {
    let text = "#ifdef X\nfn f(a: u32) {\n#else\nfn f() {\n#endif\n const N = 1; }
        struct T { @if(Y) a: u32 } const N = 3; struct S { a: array<u32, N>, b: u32 }";
    assert_eq!(offsets(read(text, &[])), [0, 12]);
}

#[test]
fn values_reach_every_spelling() {
    for len in ["N", "#N", "#{N}", "#{ N }u", "constants::N", "M", "K", "u32(#{N})"] {
        let text = format!(
            "import constants::N as K; const M: u32 = #{{N}}u;
            struct S {{ a: array<u32, {len} * 2>, b: u32 }}"
        );
        assert_eq!(offsets(read(&text, &[("N", "1 + 2")])), [0, 24], "{len}");
        assert_refused(read(&text, &[]), &["`N`", "defines"]);
    }
}

#[test]
fn the_shader_can_define_values_and_types() {
    let text = "#define N 3\n#define T vec2f\nconst N = #{N};\nstruct S { a: array<T, N>, b: f16 }";
    assert_eq!(offsets(read(text, &[("f16", "true")])), [0, 24]);
    let changing = "#define N 1\nstruct S { a: array<u32, N> }\n#define N 2";
    assert_refused(read(changing, &[]), &["main.wgsl:3", "changes its value"]);
}

#[test]
fn the_default_of_an_override_is_not_trusted() {
    let text = "override N: u32 = 4; struct S { a: array<u32, N>, b: u32 }";
    assert_refused(read(text, &[]), &["override `N`"]);
    assert_eq!(offsets(read(text, &[("N", "2")])), [0, 8]);
}

#[test]
fn directives_must_pair_up() {
    assert_refused(read("\n#ifdef A\nstruct S { a: u32 }", &[]), &["main.wgsl:2", "no `#endif`"]);
    assert_refused(read("struct S { a: u32 }\n#endif", &[]), &["main.wgsl:2", "no `#if`"]);
}

#[test]
fn directives_must_start_their_line_and_be_spelt_right() {
    let text = "struct S {\n#ifdef A\n a: u32, #else\n b: u32\n#endif\n}";
    assert_refused(read(text, &[("A", "false")]), &["main.wgsl:3", "start of its line"]);
    let text = "struct S {\n#ifdef A\n a: u32,\n#elseif B\n b: u32,\n#endif\n c: u32 }";
    assert_refused(read(text, &[("A", "false")]), &["main.wgsl:4", "`#elseif`", "`#else if`"]);
    assert_eq!(holds("// a \\\n#ifdef A", &[("A", "false")]), Ok(false));
}

#[test]
fn a_define_is_replaced_as_text_and_a_given_value_as_a_whole() {
    assert_eq!(holds("#define N 1 + 2\n#if N * 2 == 5", &[]), Ok(true));
    assert_eq!(holds("#if N * 2 == 6", &[("N", "1 + 2")]), Ok(true));
    assert_eq!(holds("#if !N", &[("N", "2 == 1")]), Ok(true));
    assert!(holds("#if (N > -1)", &[("N", "4u")]).unwrap_err().to_string().contains("unsigned"));
}

#[test]
fn unlisted_conditions_can_be_false() {
    let read = |text: &str, defines| {
        let shader = Shader { undefined_is_false: true, ..memory(text, defines) };
        ask(&shader, Query::Named("S".into()))
    };
    let text = "struct S {\n#ifdef A\n a: u32,\n#endif\n#ifndef B\n b: vec2u,\n#endif
        #if N > 0\n c: u32,\n#endif\n @if(D) d: u32, @else e: vec4u }";
    assert_eq!(offsets(read(text, &[])), [0, 16]);
    assert_eq!(offsets(read(text, &[("A", "true"), ("D", "true")])), [0, 8, 16]);
    for len in ["N", "#{N}", "constants::N"] {
        assert_refused(read(&format!("struct S {{ a: array<u32, {len}> }}"), &[]), &["`N`"]);
    }
}

#[test]
fn a_feature_with_the_value_zero_is_refused() {
    let text = "struct S { @if(N) a: u32, b: u32 }";
    assert_eq!(offsets(read(text, &[("N", "2")])), [0, 4]);
    assert_refused(read(text, &[("N", "0")]), &["`N` is 0", "`true` or `false`"]);
}

#[test]
fn wesl_attributes_reach_past_visibility_and_assertions() {
    let text = "@if(A) public alias T = u32; @else private alias T = vec2u;
        @if(A) const_assert true; @else const N = 2; @if(A) struct U { a: u32 }; @else alias U = T;
        struct S { a: array<U, N>, b: u32 }";
    assert_eq!(offsets(read(text, &[("A", "false")])), [0, 16]);
    assert_refused(read("@if(A) public struct S { a: u32 }", &[]), &["`A` has no value"]);
    assert_refused(read("struct S { a: u32, @else b: u32 }", &[]), &["no `@if`"]);
}
