//! A struct's `sizeof`.

use super::support::{cuda, in_memory, message, with};
use crate::support::{V3, V4, kinds, structs};
use gpu_layout::DifferenceKind::{Size, Stride};
use gpu_layout::prelude::*;
use gpu_layout::{Select, Shader};

const ALIGNED: &str = "struct alignas(16) S { float3 at; };";

structs! {
    Short { at: V3 }
    Tail { a: V4, b: f32 }
    Padded { at: V3, #[gpu(pad)] _tail: [u8; 4] }
}

#[test]
fn tail_padding_counts_and_alignment_alone_does_not() {
    assert_eq!(in_memory::<Short>(ALIGNED), [Size]);
    assert_eq!(in_memory::<Padded>(ALIGNED), []);
    assert_eq!(with::<Short>("float3 at;"), []);
    assert_eq!(with::<Padded>("float3 at;"), [Size]);
    assert_eq!(in_memory::<Tail>("struct S { float4 a; float b; };"), [Size]);
    assert_eq!(with::<Tail>("float4 a; float b;"), []);
    assert_eq!(with::<Tail>("float a[4], b;"), [Size]);
}

#[test]
fn the_fixes_for_a_size_work() {
    structs! { #[gpu(size = 16)] Sized { at: V3 } }
    assert!(message::<Short>(ALIGNED).ends_with("`#[gpu(pad)] _tail: [u8; 4]`"));
    let error = cuda(ALIGNED).check(layout::<Short, Cuda>(), Select::Name("S")).unwrap_err();
    assert!(error.to_string().ends_with("add `#[gpu(size = 16)]` to `Short`"), "{error}");
    assert_eq!(cuda(ALIGNED).check(layout::<Sized, Cuda>(), Select::Name("S")), Ok(()));
    assert_eq!(with::<Padded>("float3 at; char _gpu_pad[4];"), []);
}

#[test]
fn a_packed_struct_needs_a_packed_one() {
    structs! { Loose { a: u32, b: u8 } #[repr(packed)] Tight { a: u32, b: u8 } }
    const PACKED: &str = "struct __attribute__((packed)) S { unsigned a; uint8_t b; };";
    assert_eq!(in_memory::<Loose>(PACKED), [Size]);
    assert_eq!(in_memory::<Tight>(PACKED), []);
}

#[test]
fn a_nested_structs_size_counts_through_strides() {
    let holder =
        |members| format!("struct alignas(16) P {{ float3 at; }}; struct S {{ {members} }};");
    structs! { One { p: Short, #[gpu(pad)] _gap: u32, q: V4 } Many { p: [Short; 4] } }
    assert_eq!(in_memory::<One>(&holder("P p; float4 q;")), []);
    assert_eq!(in_memory::<Many>(&holder("P p[4];")), [Stride]);
}

#[test]
fn a_vector_has_the_size_of_its_language() {
    let check = |rust, ty: &str| {
        let mut shader = Shader::from_source("s.metal", format!("typedef {ty} S;"));
        kinds(shader.check(rust, Select::Name("S")))
    };
    assert_eq!(check(layout::<V3, Host>(), "packed_float3"), []);
    assert_eq!(check(layout::<V3, Host>(), "float3"), [Size]);
    assert_eq!(check(layout::<V3, Msl>(), "float3"), []);
    assert_eq!(check(layout::<V3, Msl>(), "packed_float3"), [Size]);
}

#[test]
fn a_flexible_array_has_no_size() {
    structs! { List { len: u32, items: Vec<f32> } }
    let mut shader = cuda("struct S { unsigned len; float items[]; };");
    assert_eq!(kinds(shader.check(layout::<List, Cuda>(), Select::Name("S"))), []);
    assert_eq!(kinds(shader.check(layout::<(u32, [f32; 9]), Cuda>(), Select::Name("S"))), []);
}
