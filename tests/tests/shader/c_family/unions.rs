//! Unions, and anonymous members.

use super::support::{cuda, differences, message, with};
use crate::support::{V3, kinds, structs};
use gpu_layout::DifferenceKind::{Limit, Name, Offset, Size, Type, Value};
use gpu_layout::Select;
use gpu_layout::prelude::*;

structs! {
    AsFloat { f: f32 }
    AsInt { i: i32 }
    Xyz { x: f32, y: f32, z: f32 }
}

#[test]
fn any_largest_alternative_agrees_and_no_smaller_one() {
    const BOTH: &str = "union { float f; int i; };";
    assert_eq!(with::<AsFloat>(BOTH), []);
    assert_eq!(with::<AsInt>(BOTH), []);
    assert_eq!(differences::<AsInt>("union S { float f; int i; };"), []);
    assert_eq!(differences::<i32>("union S { float f; int i; };"), []);
    assert_eq!(differences::<u32>("union S { float f; int i; };"), [Type]);
    assert_eq!(with::<AsFloat>("union { int f; float i; };"), [Type]);
    assert_eq!(with::<AsFloat>("union { float f; double d; };"), [Type]);
    assert_eq!(with::<(u32, f32)>("unsigned a; union { float f; int i; }; int b;").len(), 1);
    assert_eq!(with::<(u32,)>("unsigned a; union { float f; int i; };"), [Type]);
    assert_eq!(with::<(f32, u32)>(BOTH).len(), 1);
}

#[test]
fn a_named_union_has_its_own_name_or_its_alternatives() {
    structs! { Own { value: i32 } Joined { value_i: i32 } Other { other: i32 } Nested { value: AsInt } }
    const NAMED: &str = "union { float f; int i; } value;";
    assert_eq!(with::<Own>(NAMED), []);
    assert_eq!(with::<AsInt>(NAMED), []);
    assert_eq!(with::<Joined>(NAMED), []);
    assert_eq!(with::<Nested>(NAMED), []);
    assert_eq!(with::<Other>(NAMED), [Type]);
}

#[test]
fn each_use_of_a_union_chooses_for_itself() {
    structs! { S { a: f32, b: i32, many: [AsInt; 3] } Bad { a: f32, b: u32, many: [AsInt; 3] } }
    const SOURCE: &str = "union U { float f; int i; }; struct S { U a, b, many[3]; };";
    assert_eq!(differences::<S>(SOURCE), []);
    assert_eq!(differences::<Bad>(SOURCE), [Type]);
    assert_eq!(differences::<(f32, i32, [i32; 3])>(SOURCE), []);
    assert_eq!(differences::<(f32, i32, [u32; 3])>(SOURCE), [Type]);
    const FIVE: &str = "union { float f; int i; } a, b, c, d, e;";
    assert_eq!(with::<[f32; 5]>(FIVE), []);
    assert!(!with::<[u32; 5]>(FIVE).is_empty());
}

#[test]
fn an_alternative_without_names_does_not_hide_a_swap() {
    structs! { Yxz { y: f32, x: f32, z: f32 } Two { p: Yxz, q: Yxz } Right { p: Xyz, q: V3 } }
    const LANES: &str = "{ struct { float x, y, z; }; float v[3]; }";
    for holder in [format!("struct S {{ union {LANES}; }};"), format!("union S {LANES};")] {
        assert_eq!(differences::<Xyz>(&holder), []);
        assert_eq!(differences::<V3>(&holder), []);
        assert_eq!(differences::<Yxz>(&holder).len(), 1, "{holder}");
    }
    let twice = format!("union U {LANES}; struct S {{ U p, q; }};");
    assert_eq!(differences::<Right>(&twice), []);
    assert!(!differences::<Two>(&twice).is_empty());
}

#[test]
fn unions_nest_and_may_end_in_padding() {
    structs! {
        Wide { d: f64, n: i32 }
        S { tag: u64, wide: Wide, after: u64 }
        Flat { tag: u64, d: f64, n: i32, after: u64 }
    }
    const SOURCE: &str = "struct W { double d; union { float f; int n; }; };
        struct S { uint64_t tag; union { char raw[16]; W wide; }; uint64_t after; };";
    assert_eq!(differences::<S>(SOURCE), []);
    assert_eq!(differences::<Flat>(SOURCE), []);
    assert_eq!(differences::<(u64, [i8; 16], u64)>(SOURCE), []);
    assert_eq!(differences::<(u64, f64, u32, u64)>(SOURCE), [Type]);
}

#[test]
fn unions_nest_eight_deep() {
    let nested = |levels: usize| {
        let opened =
            (0..levels).map(|level| format!("union {{ float f{level}; ")).collect::<String>();
        with::<AsInt>(&format!("{opened} int i; {}", "};".repeat(levels)))
    };
    assert_eq!(nested(8), []);
    assert_eq!(nested(9), [Limit]);
}

#[test]
fn what_one_alternative_fails_on_counts_in_the_next() {
    #[derive(GpuLayout)]
    #[repr(u32)]
    #[allow(dead_code)]
    enum E {
        A,
        B,
    }
    let enums =
        |values| format!("enum E {{ {values} }}; struct S {{ union {{ E x, y; }}; E z; }};");
    assert_eq!(differences::<(E, E)>(&enums("A, B")), []);
    assert_eq!(differences::<(E, u32)>(&enums("B, A")), [Type]);
    assert_eq!(differences::<(u32, E)>(&enums("B, A")), [Value]);
}

#[test]
fn pointees_choose_among_pointers() {
    const POINTERS: &str = "union { float* f; int* i; } data;";
    assert_eq!(with::<(DevicePtr<f32>,)>(POINTERS), []);
    assert_eq!(with::<(DevicePtr<[i32]>,)>(POINTERS), []);
    assert_eq!(with::<(DevicePtr<u32>,)>(POINTERS), [Type]);

    structs! { List { next: DevicePtr<List>, value: f64 } Bad { next: DevicePtr<Bad>, value: i64 } }
    const CYCLE: &str = "union { int* end; S* link; } next; double value;";
    assert_eq!(with::<List>(CYCLE), []);
    assert!(!with::<Bad>(CYCLE).is_empty());
}

#[test]
fn the_message_has_each_alternatives_reason_and_a_fix_that_works() {
    const SOURCE: &str = "struct S { union {\nfloat f;\ndouble d;\nint2 pair;\n}; };";
    let text = message::<AsFloat>(SOURCE);
    assert!(text.contains("alternative `d`: ") && text.contains("`double`"), "{text}");
    assert!(text.contains("alternative `pair`: ") && text.contains("(s.cu:4)"), "{text}");

    structs! { Padded { f: f32, #[gpu(pad)] _rest: [u8; 4] } }
    let mut shader = cuda(SOURCE).ignore("d").ignore("pair");
    assert_eq!(shader.check(layout::<Padded, Host>(), Select::Name("S")), Ok(()));
    assert_eq!(kinds(shader.check(layout::<AsFloat, Host>(), Select::Name("S"))), [Size]);
}

#[test]
fn the_members_of_an_anonymous_struct_count_as_the_holders() {
    structs! { Yxz { y: f32, x: f32, z: f32 } Xwz { x: f32, w: f32, z: f32 } Xz { x: f32, #[gpu(pad)] _gap: f32, z: f32 } }
    const MEMBERS: &str = "struct { float x, y; }; float z;";
    assert_eq!(with::<Xyz>(MEMBERS), []);
    assert_eq!(with::<Yxz>(MEMBERS), [Offset]);
    assert_eq!(with::<Xwz>(MEMBERS), [Name]);
    let source = format!("struct S {{ {MEMBERS} }};");
    assert!(message::<Xz>(&source).contains("`ignore(y)`"));
    assert_eq!(cuda(&source).ignore("y").check(layout::<Xz, Host>(), Select::Name("S")), Ok(()));
}
