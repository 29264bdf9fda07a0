use gpu_layout_reflect::Scalar;

use super::*;

/// The example in the specification's section "Structure Member Layout".
const SPEC: &str = "struct A { u: f32, v: f32, w: vec2<f32>, x: f32 }
struct S {
    a: vec2<f32>,
    b: vec3<f32>,
    c: f32,
    d: f32,
    e: A,
    f: vec3<f32>,
    g: array<A, 3>,
    h: i32,
}
";

#[test]
fn implicit_layout_matches_the_specification() {
    assert_eq!(offsets(read(SPEC, &[])), [0, 16, 28, 32, 40, 64, 80, 152]);
}

#[test]
fn size_and_align_match_the_specification() {
    let text = SPEC.replace("x: f32", "@size(16) x: f32").replace("e: A", "@align(4 * 4) e: A");
    assert_eq!(offsets(read(&text, &[])), [0, 16, 28, 32, 48, 80, 96, 192]);
}

#[test]
fn types_are_described_once_each() {
    let text = "alias Word = u32;
        struct S { a: atomic<u32>, b: Word, c: vec3h, d: mat2x3f, e: f64, f: array<u32> }";
    let found = read(text, &[]).unwrap();
    let types: Vec<_> = members(&found).iter().map(|member| member.ty).collect();
    assert_eq!(types[0], types[1]);
    assert_eq!(found.types[types[2]], Type::Lanes(Scalar::F16, 3));
    let matrix =
        Type::Matrix { scalar: Scalar::F32, columns: 2, rows: 3, row_major: None, stride: 16 };
    assert_eq!(found.types[types[3]], matrix);
    assert_eq!(found.types[types[5]], Type::Array { element: types[0], len: None, stride: 4 });
    assert_eq!(offsets(Ok(found)), [0, 4, 8, 16, 48, 56]);
}

#[test]
fn lengths_are_constant_expressions_in_any_order() {
    let text = "struct S { a: array<u32, u32(K) / 2>, b: array<u32, (1 << 2)>,
        c: array<u32, V.y>, d: u32 }
        const K = L * 4; const L: i32 = 3; const V = vec2(1, 2);";
    assert_eq!(offsets(read(text, &[])), [0, 24, 40, 48]);
}

#[test]
fn the_rest_of_the_shader_does_not_matter() {
    let text = "enable nothing; $$ ?? \"\n fn f( { let x = '}\n struct Bad { a: Unknown }
        fn g() { const N = 9; { { }\n struct S { @location(#{X}) a: array<u32, N>, b: u32 };
        const N = 2;";
    assert_eq!(offsets(read(text, &[])), [0, 8]);
}

#[test]
fn spelling_does_not_change_the_result() {
    let expected = read(SPEC, &[]).unwrap();
    for text in [
        format!("\u{feff}{SPEC}"),
        SPEC.replace('\n', "\r\n"),
        SPEC.replace('\n', "\r"),
        SPEC.replace(' ', "\t\u{a0}"),
        SPEC.replace(": ", ":").replace(", ", ","),
        SPEC.replace('<', " /* a /* struct S { */ é */ < "),
        SPEC.replace('\n', " // } \"\n"),
    ] {
        assert_eq!(read(&text, &[]).unwrap(), expected, "{text:?}");
    }
}

#[test]
fn members_have_their_own_lines() {
    let found = read(&format!("/*\n*/ {SPEC}"), &[]).unwrap();
    let lines: Vec<_> =
        members(&found).iter().map(|member| member.location.line.unwrap()).collect();
    assert_eq!(lines, [4, 5, 6, 7, 8, 9, 10, 11]);
}

#[test]
fn strides_come_from_arrays_anywhere_outside_functions() {
    let strides = |rest: &str| {
        let found = read(&format!("struct S {{ a: vec3f, b: vec2f }}\n{rest}"), &[]).unwrap();
        found.strides.iter().map(|(stride, at)| (*stride, at.line.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(strides("@group(0) @binding(0) var<uniform> one: S;"), []);
    assert_eq!(strides("@group(0) @binding(0) var<storage> all: binding_array<S>;"), []);
    assert_eq!(strides("@group(#{G}) @binding(0) var<storage> all: array<S>;"), [(32, 2)]);
    assert_eq!(strides("struct T { a: Unknown,\n b: array<array<S, N>, 2> }"), [(32, 3)]);
    assert_eq!(strides("alias A = B; alias B = S;\nalias C = array<A, 2>;"), [(32, 3)]);
}

#[test]
fn mistakes_name_their_place() {
    assert_refused(
        read("struct A { a: u32 } struct B { b: u32 }", &[]),
        &["no struct `S`", "`A`, `B`"],
    );
    assert_refused(read("struct S {\n a: Nope }", &[]), &["main.wgsl:2", "`Nope` is not declared"]);
    assert_refused(read("struct S {\n\n on: bool }", &[]), &["main.wgsl:3", "`on`", "u32"]);
    assert_refused(
        read("struct S { a: u32,\n @align(3) b: u32 }", &[]),
        &["main.wgsl:2", "power of 2"],
    );
    assert_refused(
        read("struct S { a: u32 }\nstruct S { a: u32 }", &[]),
        &["main.wgsl:1", "main.wgsl:2"],
    );
    assert_refused(read("struct S { a: u32", &[]), &["braces"]);
    assert_refused(ask(&memory(SPEC, &[]), Query::Root), &["not a reference layout"]);
}
