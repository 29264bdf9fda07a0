//! Scalars, matrices, arrays and their grouping.

use crate::support::*;
use gpu_layout::DifferenceKind::*;
use gpu_layout::prelude::*;
use gpu_layout::{Select, ShaderError};

const PARTICLE: &str = "struct P { position: vec4f, velocity: vec4f }";

#[test]
fn an_array_of_structs_needs_the_whole_element() {
    structs! {
        Half { position: V4 }
        Whole { position: V4, velocity: V4 }
        Twice { position: V4, velocity: V4, a: V4, b: V4 }
        List { len: u32, items: Vec<Half> }
    }
    assert_eq!(bound(layout::<Vec<Whole>, WgslStorage>(), "array<P>", PARTICLE), []);
    assert_eq!(bound(layout::<Whole, WgslStorage>(), "array<P>", PARTICLE), []);
    assert_eq!(bound(layout::<[Whole; 7], WgslStorage>(), "array<P>", PARTICLE), []);
    assert_eq!(bound(layout::<Vec<Half>, WgslStorage>(), "array<P>", PARTICLE), [OnlyInShader]);
    assert_eq!(bound(layout::<Half, WgslStorage>(), "array<P>", PARTICLE), [OnlyInShader]);
    assert_eq!(bound(layout::<Twice, WgslStorage>(), "array<P>", PARTICLE), [OnlyInRust; 2]);
    assert_eq!(bound(layout::<[Half; 8], WgslStorage>(), "array<P, 4>", PARTICLE), [OnlyInShader]);
    assert_eq!(bound(layout::<Vec<Whole>, WgslStorage>(), "array<P, 4>", PARTICLE), [Length]);
    assert_ne!(bound(layout::<Vec<Whole>, WgslStorage>(), "P", PARTICLE), []);
    assert_eq!(
        named::<List>(&format!("{PARTICLE} struct S {{ len: u32, items: array<P> }}")),
        [OnlyInShader]
    );
}

#[test]
fn bare_scalars_stand_against_any_array_without_gaps() {
    assert_eq!(bound(layout::<Vec<f32>, WgslStorage>(), "array<P>", PARTICLE), []);
    assert_eq!(bound(layout::<[f32; 32], WgslStorage>(), "array<P, 4>", PARTICLE), []);
    assert_eq!(bound(layout::<[[f32; 6]; 4], WgslStorage>(), "array<f32, 24>", ""), []);
    assert_eq!(bound(layout::<Vec<V4>, WgslStorage>(), "array<f32>", ""), []);
    assert_ne!(bound(layout::<[f32; 24], WgslStorage>(), "array<P, 4>", PARTICLE), []);
    assert_ne!(bound(layout::<[f32; 6], WgslStorage>(), "array<vec4f>", ""), []);
    assert_ne!(bound(layout::<Vec<f32>, WgslStorage>(), "array<vec3f>", ""), []);
    assert_ne!(bound(layout::<Vec<u32>, WgslStorage>(), "array<P>", PARTICLE), []);
    assert_ne!(
        bound(layout::<Vec<f32>, WgslStorage>(), "array<M>", "struct M { a: f32, b: u32 }"),
        []
    );
    assert_ne!(bound(layout::<[V2; 8], WgslStorage>(), "array<vec4f, 4>", ""), []);
    assert_ne!(bound(layout::<[[f32; 6]; 5], WgslStorage>(), "array<array<f32, 5>, 6>", ""), []);
}

#[test]
fn two_arrays_start_at_the_same_byte() {
    structs! {
        Open { n: u32, capacity: u32, items: Vec<u32> }
        Closed { n: u32, capacity: u32, items: [u32; 7] }
    }
    assert_ne!(unnamed::<Open>("struct S { n: u32, data: array<u32> }"), []);
    assert_ne!(unnamed::<Closed>("struct S { n: u32, data: array<u32, 8> }"), []);
    assert_ne!(unnamed::<Closed>("struct S { n: u32, data: array<u32> }"), []);
    assert_ne!(
        unnamed::<Closed>("struct S { n: u32, c: u32, a: array<u32, 5>, b: array<u32, 2> }"),
        []
    );
    assert_eq!(unnamed::<Closed>("struct S { n: u32, c: u32, data: array<u32> }"), []);
}

#[test]
fn a_matrix_has_one_shape() {
    structs! {
        Tall { m: Matrix<f32, 2, 4> }
        Rows { #[gpu(row_major)] m: Matrix<f32, 4, 2> }
        Square { m: Matrix<f32, 2, 2> }
        Bare { m: [[f32; 4]; 2] }
    }
    assert_eq!(named::<Tall>("struct S { m: mat2x4f }"), []);
    assert_eq!(named::<Tall>("struct S { m: mat4x2f }"), [Type]);
    assert_eq!(named::<Bare>("struct S { m: mat4x2f }"), [Type]);
    assert_eq!(named::<Tall>("struct S { m: array<vec2f, 4> }"), [Type]);
    assert_eq!(named::<Square>("struct S { m: vec4f }"), [Type]);
    assert_ne!(named::<Tall>("struct S { a: mat2x2f, b: mat2x2f }"), []);
    // WGSL has no matrices by rows, and `declare` gives it the transpose.
    assert_eq!(named::<Rows>("struct S { m: mat2x4f }"), []);
    assert_eq!(named::<Rows>("struct S { m: mat4x2f }"), [Type]);
}

#[test]
fn grouping_may_differ() {
    structs! {
        Range { near: f32, far: f32 }
        Rust { basis: Matrix<f32, 2, 4>, color: V4, ranges: [Range; 2] }
    }
    for members in [
        "basis: array<vec4f, 2>, color: array<f32, 4>, ranges: array<vec2f, 2>",
        "x: vec4f, y: vec4f, rgb: vec3f, alpha: f32, a: R, b: R",
        "basis: array<f32, 8>, r: f32, g: f32, ba: vec2f, ranges: array<f32, 4>",
        "basis: mat2x4f, color: vec4f, ranges_0_near: f32, ranges_0_far: f32, last: vec2f",
    ] {
        assert_eq!(
            named::<Rust>(&format!("struct R {{ near: f32, far: f32 }} struct S {{ {members} }}")),
            [],
            "{members}"
        );
    }
    // A vector holds whole fields.
    let straddled = "struct S { a: f32, b: array<f32, 2>, c: f32 }";
    assert_ne!(unnamed::<(V2, V2)>(straddled), []);
}

#[test]
fn small_fields_stand_against_their_words() {
    structs! {
        Rust { #[gpu(words)] mode: u8, #[gpu(words)] tags: [u8; 5], #[gpu(words)] id: u16, count: u32 }
    }
    assert_eq!(named::<Rust>("struct S { a: u32, b: i32, count: u32 }"), []);
    assert_eq!(named::<Rust>("struct S { packed: array<u32, 3> }"), []);
    assert_eq!(named::<Rust>("struct S { mode: u32, id: u32, count: u32 }"), []);
    assert_eq!(named::<Rust>("struct S { id: u32, mode: u32, count: u32 }"), [Offset]);
    assert_ne!(named::<Rust>("struct S { a: u32, count: u32 }"), []);
    assert_ne!(named::<Rust>("struct S { a: u32, b: f32, count: u32 }"), []);
    assert_ne!(named::<Rust>("struct S { packed: vec4u }"), []);
}

#[test]
fn a_long_run_of_small_fields_takes_a_few_steps() {
    structs! { Text { #[gpu(words)] kind: u8, #[gpu(words)] letters: [u8; 400_003], end: f32 } }
    let check =
        |len: u32| named::<Text>(&format!("struct S {{ words: array<u32, {len}>, end: f32 }}"));
    assert_eq!(check(100_001), []);
    for len in [100_000, 100_002] {
        assert!(matches!(check(len)[..], [first, ..] if first != Limit));
    }
}

#[test]
fn the_advice_on_words_is_true() {
    structs! {
        Normal { position: V3, #[gpu(words)] normal: u32 }
        Key { #[gpu(words)] key: u64 }
        Plain { key: u64 }
    }
    for text in [
        message(layout::<Normal, WgslStorage>(), "struct S { data: vec4f }"),
        message(layout::<Key, WgslStorage>(), "struct S { key: u64 }"),
    ] {
        assert!(text.contains("remove `words`") && !text.contains("add `#[gpu(words)]`"), "{text}");
    }
    assert!(
        message(layout::<Plain, Std430>(), "struct S { key: vec2u }")
            .contains("add `#[gpu(words)]`")
    );
}

#[test]
fn a_member_is_padding_only_under_a_pad_of_its_name() {
    structs! {
        Inner { a: f32, #[gpu(pad)] _spare: [u32; 3] }
        Rust { inner: Inner, b: f32 }
    }
    let check = |inner: &str| {
        named::<Rust>(&format!("struct I {{ a: f32, {inner} }} struct S {{ inner: I, b: f32 }}"))
    };
    assert_eq!(check("spare: array<u32, 3>"), []);
    assert_eq!(check("_gpu_pad0: array<u32, 3>"), []);
    assert_eq!(check("other: array<u32, 3>"), [OnlyInShader]);
    assert_ne!(check("spare: array<u32, 4>"), []);
    assert_eq!(named::<Rust>("struct S { a: f32, spare: array<f32, 3>, b: f32 }"), []);
    assert_eq!(
        named::<Rust>("struct I { a: f32, spare: array<u32, 3> } struct S { other: I, b: f32 }"),
        [Name]
    );
}

#[test]
fn a_buffer_is_as_long_as_wgpu_demands() {
    structs! {
        Short { a: [f32; 4], b: f32 }
        Padded { a: [f32; 4], b: f32, #[gpu(pad)] _pad: [u8; 12] }
    }
    const S: &str = "struct S { a: vec4f, b: f32 }";
    assert_eq!(bound(layout::<Short, Host>(), "S", S), [Size]);
    assert_eq!(bound(layout::<Padded, Host>(), "S", S), []);
    assert_eq!(kinds(wgsl(S).check(layout::<Short, Host>(), Select::Name("S"))), []);
    let mut immediate = wgsl(&format!("{S} var<immediate> s: S;"));
    let error = immediate.check(layout::<Short, Host>(), Select::PushConstants).unwrap_err();
    assert!(error.to_string().contains("`#[gpu(pad)] _pad: [u8; 12]`"), "{error}");
}

#[test]
fn webgl_needs_a_multiple_of_16_and_no_attributes() {
    structs! {
        #[gpu(size = 16)] Fade { fade: f32 }
        Apart { a: f32, #[gpu(align = 16)] b: f32 }
    }
    let fade = layout::<Fade, WebGl2>();
    assert_eq!(bound(fade, "S", "struct S { fade: f32 }"), [Refused]);
    assert_eq!(bound(fade, "S", "struct S { fade: f32, _gpu_pad0: u32, _gpu_pad1: vec2u }"), []);
    assert_eq!(bound(fade, "S", "struct S { @size(16) fade: f32 }"), []);

    let apart = layout::<Apart, WebGl2>();
    assert_eq!(bound(apart, "S", "struct S { a: f32, @align(16) b: f32 }"), [Refused]);
    assert_eq!(bound(apart, "S", "struct S { @size(16) a: f32, @size(16) b: f32 }"), [Refused]);
    assert_eq!(
        bound(
            apart,
            "S",
            "struct S { a: f32, _gpu_pad0: u32, _gpu_pad1: vec2u, @size(16) b: f32 }"
        ),
        []
    );
    assert_eq!(
        bound(layout::<Apart, WgslUniform>(), "S", "struct S { a: f32, @align(16) b: f32 }"),
        []
    );
}

#[test]
fn a_type_that_naga_and_the_specification_lay_out_differently_is_refused() {
    structs! {
        Inner { #[gpu(align = 16)] x: f32 }
        Rust { a: f32, inner: Inner }
    }
    let check = |outer: &str| {
        let source = format!("const A = 16; struct I {{ @align(A) x: f32 }}\n{outer}");
        wgsl(&source).check(layout::<Rust, WgslStorage>(), Select::Name("S"))
    };
    assert_eq!(check("struct S { a: f32, @align(16) inner: I }"), Ok(()));
    for (outer, expected) in [
        (
            "struct S { a: f32, inner: I }",
            "s.wgsl:2: naga puts `inner` at byte 4, but the WGSL specification at byte 16",
        ),
        ("struct S { a: f32, inner: array<I, 2> }", "`@align(16) inner`"),
        (
            "struct M { i: I, b: f32 } struct S { m: M, c: f32 }",
            "`c` at byte 20, but the WGSL specification at byte 32",
        ),
        (
            "struct M { i: I, b: f32 } struct S { m: array<M, 2> }",
            "20 bytes apart, but the WGSL specification 32",
        ),
    ] {
        let outcome = check(outer);
        assert!(
            matches!(&outcome, Err(ShaderError::Unreadable(error)) if error.message().contains(expected)),
            "{outcome:?}"
        );
    }
}

#[test]
fn one_cause_is_one_difference() {
    structs! {
        Inner { x: f32, y: u32 }
        Element { a: f32, b: V4, c: f32, d: f32, e: f32, f: f32, g: Inner, h: V3, i: u32, j: Matrix<f32, 3, 3>, k: Inner, l: V2 }
    }
    let members = "a:f32 b:vec4f c:f32 d:f32 e:f32 f:f32 g:I h:vec3f i:u32 j:mat3x3f k:I l:vec2f";
    let members: Vec<_> = members.split(' ').collect();
    let check = |members: &[&str], inner: &str| {
        let declarations = format!("struct I {{ {inner} }} struct E {{ {} }}", members.join(", "));
        bound(layout::<Vec<Element>, WgslStorage>(), "array<E>", &declarations)
    };
    const INNER: &str = "x: f32, y: u32";
    assert_eq!(check(&members, INNER), []);
    assert_eq!(check(&members, "y: u32"), [OnlyInRust]);
    assert_eq!(check(&members, "x: f32, y: u32, z: vec4f"), [OnlyInShader]);
    for at in 0..members.len() {
        let edited = |edit: &dyn Fn(&mut Vec<&str>)| {
            let mut members = members.clone();
            edit(&mut members);
            check(&members, INNER)
        };
        assert_eq!(edited(&|all| _ = all.remove(at)), [OnlyInRust], "{at}");
        for added in ["z: f32", "z: vec4f", "z: I"] {
            assert_eq!(edited(&|all| all.insert(at, added)), [OnlyInShader], "{at} {added}");
        }
        for other in 0..at {
            assert_eq!(edited(&|all| all.swap(at, other)), [Offset], "{at} {other}");
        }
    }
}

#[test]
fn a_difference_has_its_kind_both_sides_and_its_place() {
    structs! {
        Light { power: f32, color: V3 }
        Scene { time: f32, lights: [Light; 2] }
    }
    let source =
        "struct L {\npower: f32,\ncolor: vec3u }\nstruct S { time: f32, lights: array<L, 2> }";
    let error = wgsl(source).check(layout::<Scene, WgslStorage>(), Select::Name("S")).unwrap_err();
    let [found] = error.differences() else { panic!("{error}") };
    let sides = [&found.rust, &found.shader]
        .map(|side| side.as_ref().map(|it| (&*it.path, &*it.ty, it.offset)));
    assert_eq!((found.kind, &*found.file, found.line), (Type, "s.wgsl", Some(3)));
    assert_eq!(
        sides,
        [
            Some(("Scene::lights[0].color", "vec3<f32>", Some(32))),
            Some(("S::lights[0].color", "vec3<u32>", Some(32)))
        ]
    );
}
