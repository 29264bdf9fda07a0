//! C's scalars, bit fields, enums, vectors, matrices and pointers.

use super::support::{cuda, differences, in_memory, message, with};
use crate::support::{V3, V4, kinds, structs};
use gpu_layout::DifferenceKind::{Name, OnlyInShader, Refused, Size, Type, Value};
use gpu_layout::prelude::*;
use gpu_layout::{Select, Shader};

#[test]
fn only_plain_char_has_either_sign() {
    assert_eq!(with::<(i8, u8, [i8; 5], [u8; 5])>("char a, b, c[5], d[5];"), []);
    assert_eq!(with::<Vector<i8, 4>>("char a, b[3];"), []);
    assert_eq!(with::<(u8,)>("signed char a;"), [Type]);
    assert_eq!(with::<([i8; 5],)>("unsigned char a[5];"), [Type]);
    assert_eq!(with::<([i16; 5],)>("char a[10];"), [Type]);
}

#[test]
fn a_bool_is_one_byte() {
    assert_eq!(with::<(bool, u8)>("bool a, b;"), []);
    assert_eq!(with::<(u32,)>("bool a;"), [Type]);
    assert_eq!(with::<(bool,)>("int a;"), [Type]);
}

#[test]
fn bit_fields_agree_with_the_integer_of_their_word() {
    structs! { Bits { packed: u32 } Flag { flag: u32 } }
    const TWO: &str = "uint32_t index : 24, mask : 8;";
    assert_eq!(with::<Bits>(TWO), []);
    assert_eq!(with::<(i32,)>(TWO), []);
    assert_eq!(with::<(f32,)>(TWO), [Type]);
    assert_eq!(with::<(u64,)>(TWO), [Type]);
    assert_eq!(with::<(u16, u16)>(TWO)[0], Type);
    assert_eq!(with::<Flag>("uint32_t flag : 1;"), []);
    assert_eq!(with::<Bits>("uint32_t flag : 1;"), [Name]);
    let text = message::<(f32,)>(&format!("struct S {{ {TWO} }};"));
    assert!(text.contains("`unsigned int index : 24, mask : 8`"), "{text}");
}

#[test]
fn enums_agree_by_names_and_values_after_one_prefix() {
    #[derive(GpuLayout)]
    #[repr(u32)]
    #[allow(dead_code)]
    enum Mode {
        Off,
        On,
        NotOn,
    }
    let source = |values: &str| format!("enum E {{ {values} }}; struct S {{ E a[2]; }};");
    let check = |values: &str| differences::<([Mode; 2],)>(&source(values));
    for same in [
        "Off, On, NotOn",
        "MODE_OFF, MODE_ON, MODE_NOT_ON",
        "kNotOn = 2, kOff = 0, kOn, kDefault = kOn",
    ] {
        assert_eq!(check(same), [], "{same}");
    }
    for other in [
        "MODE_ON, MODE_OFF, MODE_NOT_ON",
        "MODE_OFF, MODE_ON",
        "MODE_OFF, MODE_ON, MODE_NOT_ON = 3",
        "MODE_OFF, MODE_ON, MODE_NOT_ON, MODE_COUNT",
        "MODE_OFF, MODE_ON, OTHER_NOT_ON",
        "A, B, C",
    ] {
        assert_eq!(check(other), [Value], "{other}");
    }
    let unnamed = |values: &str| {
        let rust = layout::<([Mode; 2],), Host>();
        kinds(cuda(&source(values)).any_names().check(rust, Select::Name("S")))
    };
    assert_eq!(unnamed("A, B, C"), []);
    assert_eq!(unnamed("A, B, C = B"), [Value]);

    assert_eq!(differences::<(i32, u32)>(&source("A, B")), []);
    assert_eq!(differences::<(i32, u32)>(&source("A = -1, B")), [Type]);
    assert_eq!(with::<(u32,)>("enum class E : uint8_t { A } a;"), [Type]);
}

#[test]
fn enums_agree_with_the_constants_that_are_named_after_them() {
    #[derive(GpuLayout)]
    #[repr(u32)]
    #[allow(dead_code)]
    enum Mode {
        Off,
        On,
    }
    for (constants, expected) in [
        ("const unsigned MODE_OFF = 0, MODE_ON = MODE_OFF + 1, OTHER_ON = 7;", &[][..]),
        ("namespace n { constexpr int ModeOn = 2; }", &[Value]),
        ("enum { MODE_ON };", &[Value]),
        ("#ifdef X\nconst int MODE_ON = 1;\n#endif\n", &[Value]),
    ] {
        let source = |member| format!("{constants} struct S {{ unsigned {member}; }};");
        assert_eq!(differences::<(Mode,)>(&source("mode")), expected, "{constants}");
        assert_eq!(differences::<(DevicePtr<Mode>,)>(&source("*mode")), expected, "{constants}");
        assert_eq!(differences::<(u32,)>(&source("mode")), []);
    }
}

#[test]
fn a_wrong_pointee_is_told_by_its_pointer() {
    let said = message::<(DevicePtr<[f32]>, DevicePtr<[f32]>)>("struct S { float *x; int *y; };");
    assert!(said.contains("the shader's `*y` is `int`"), "{said}");
}

#[test]
fn vectors_and_matrices_agree_with_what_c_writes_for_them() {
    structs! { S { at: V3, model: Matrix<f32, 4, 3> } }
    for members in [
        "struct { float x, y, z; } at; float3 model[4];",
        "float at[3], model[4][3];",
        "float3 at; float model[12];",
        "float3 at; struct { float3 columns[4]; } model;",
    ] {
        assert_eq!(with::<S>(members), [], "{members}");
    }
    for members in [
        "struct { float x, y; int z; } at; float3 model[4];",
        "float at[3], model[3][4];",
        "float at[3], model[4][4];",
        "float at[4], model[11];",
    ] {
        assert!(!with::<S>(members).is_empty(), "{members}");
    }
}

#[test]
fn the_fixes_for_another_alignment_work() {
    structs! {
        Native { at: V3, mass: f32 }
        Packed { #[gpu(array)] at: [f32; 3], mass: f32 }
        Aligned { at: V3, #[gpu(align = 32)] mass: f32 }
    }
    let check = |rust, members: &str| {
        let mut shader = Shader::from_source("s.metal", format!("struct S {{ {members} }};"));
        shader.check(rust, Select::Name("S")).map_err(|error| error.to_string())
    };
    const PACKED: &str = "packed_float3 at; float mass;";
    assert!(check(layout::<Native, Msl>(), PACKED).unwrap_err().contains("#[gpu(array)]"));
    assert_eq!(check(layout::<Packed, Msl>(), PACKED), Ok(()));

    let text = check(layout::<Native, Host>(), "float3 at; float mass;").unwrap_err();
    assert!(text.contains("`packed_float3`"), "{text}");
    assert_eq!(check(layout::<Native, Host>(), PACKED), Ok(()));

    const ALIGNED: &str = "float3 at; alignas(32) float mass;";
    assert!(check(layout::<Native, Msl>(), ALIGNED).unwrap_err().contains("#[gpu(align = N)]"));
    assert_eq!(check(layout::<Aligned, Msl>(), ALIGNED), Ok(()));
}

#[test]
fn a_padding_member_needs_a_pad_of_its_name() {
    structs! { Named { a: f32, #[gpu(pad)] _pad0: f32, b: f64 } Gap { a: f32, b: f64 } }
    assert_eq!(with::<Named>("float a, _pad0; double b;"), []);
    assert_eq!(with::<Named>("float a; char pad0[4]; double b;"), []);
    assert_eq!(with::<Named>("float a; double b;"), []);
    assert_eq!(with::<Named>("float a, used; double b;"), [OnlyInShader]);
    assert_eq!(with::<Gap>("float a, _pad0; double b;"), [OnlyInShader]);
    assert_eq!(with::<Gap>("float a, _gpu_pad0; double b;"), []);
}

#[test]
fn pointees_agree_under_the_languages_layout() {
    structs! { Light { power: f32, color: V4 } Short { at: V3 } }
    const LIGHTS: &str = "struct L { float power; float4 color; }; struct S { const L* lights; };";
    assert_eq!(differences::<(DevicePtr<Light>,)>(LIGHTS), []);
    assert_eq!(in_memory::<(DevicePtr<Light>,)>(LIGHTS), []);
    assert_eq!(differences::<(DevicePtr<[Light]>,)>(LIGHTS), []);
    assert!(!differences::<(DevicePtr<[V4]>,)>(LIGHTS).is_empty());
    assert_eq!(with::<(DevicePtr<DevicePtr<f32>>,)>("float** rows;"), []);
    assert_eq!(with::<(DevicePtr<DevicePtr<f32>>,)>("int** rows;"), [Type]);
    assert_eq!(with::<(DevicePtr<[Short]>,)>("struct alignas(16) { float3 at; }* all;"), [Size]);

    // Only Rust's own memory has this layout, and `Cuda` would not write it.
    let loose = LIGHTS.replace("float4 color", "float color[4]");
    assert_eq!(in_memory::<(DevicePtr<Light>,)>(&loose), []);
    assert!(!differences::<(DevicePtr<Light>,)>(&loose).is_empty());

    let mut metal = Shader::from_source("s.metal", "struct S { device packed_float3* at; };");
    let vectors = layout::<(DevicePtr<[V3]>,), Msl>();
    assert_eq!(kinds(metal.check(vectors, Select::Name("S"))), [Size]);
}

#[test]
fn an_unread_pointee_fails_where_rust_names_one() {
    const UNREAD: &str = "struct V { virtual void f(); }; struct S { V* p; };";
    assert_eq!(differences::<(DevicePtr<f32>,)>(UNREAD), [Refused]);
    assert!(message::<(DevicePtr<f32>,)>(UNREAD).contains("virtual"));
    assert_eq!(differences::<(DevicePtr<()>,)>(UNREAD), []);
    assert_eq!(differences::<(u64,)>(UNREAD), []);
    assert_eq!(with::<(DevicePtr<f32>,)>("void* p;"), []);
    assert_eq!(with::<(u32,)>("void* p;"), [Type]);
}

#[test]
fn messages_spell_the_shaders_types_in_its_language() {
    for ty in ["unsigned int", "uint2", "float[4][3]", "double**", "__half"] {
        let source = format!("using T = {ty};\nstruct S {{ T a; }};");
        let text = message::<(i8,)>(&source);
        assert!(text.contains(&format!("`{ty}` (s.cu:2)")), "{text}");
    }
}
