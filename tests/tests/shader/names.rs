//! The rules for names, `any_names`, `ignore`, and the values of enums.

use crate::support::*;
use gpu_layout::DifferenceKind::*;
use gpu_layout::prelude::*;
use gpu_layout::{Select, Shader};

structs! {
    Fog { near: f32, density: f32 }
    Camera { far: f32, fov: f32 }
    Scene { fog: Fog, camera: Camera }
}

#[test]
fn a_field_has_the_name_of_its_member() {
    structs! {
        Surface { base_roughness: f32, ior: f32 }
        Renamed { base_roughness: f32, #[gpu(rename = "metallic")] ior: f32 }
    }
    const METALLIC: &str = "struct S { baseRoughness: f32, metallic: f32 }";
    assert_eq!(named::<Surface>(METALLIC), [Name]);
    assert_eq!(named::<Renamed>(METALLIC), []);
    assert_eq!(unnamed::<Surface>(METALLIC), []);
    assert_eq!(named::<(f32, f32)>(METALLIC), []);
    assert_eq!(named::<Renamed>("struct S { base_roughness: f32, ior: f32 }"), [Name]);
    assert_eq!(named::<Surface>("struct S { both: vec2f }"), []);
    assert!(
        message(layout::<Surface, WgslStorage>(), METALLIC)
            .contains("`#[gpu(rename = \"metallic\")]`")
    );
    assert_eq!(named::<Scene>("struct S { mist: vec2f, camera: vec2f }"), [Name]);
}

#[test]
fn a_name_that_each_side_has_once_is_at_the_same_bytes_with_any_names_too() {
    let crossed = "struct F { near: f32, fov: f32 } struct C { far: f32, density: f32 } struct S { fog: F, camera: C }";
    assert_ne!(named::<Scene>(crossed), []);
    assert_eq!(unnamed::<Scene>(crossed), [Offset]);
    assert_eq!(unnamed::<Scene>("struct S { camera: vec2f, fog: vec2f }"), [Offset]);
    assert_eq!(unnamed::<Scene>("struct S { a: f32, near: f32, b: vec2f }"), [Offset]);
    assert_eq!(unnamed::<Scene>("struct S { fog: vec3f, b: f32 }"), [Offset]);
    // A struct that is used twice has its names once in each use.
    assert_eq!(
        unnamed::<(Fog, Fog)>("struct F { density: f32, near: f32 } struct S { a: F, b: F }"),
        [Offset]
    );
    assert_eq!(unnamed::<Scene>("struct S { a: f32, b: u32, c: vec2f }"), [Type]);
}

#[test]
fn an_exact_match_wins() {
    structs! { Masses { m: f32, M: f32 } }
    assert_eq!(named::<Masses>("struct S { m: f32, M: f32 }"), []);
    assert_eq!(named::<Masses>("struct S { M: f32, m: f32 }"), [Offset]);
    assert_eq!(unnamed::<Masses>("struct S { M: f32, other: f32 }"), [Offset]);
}

#[test]
fn a_joined_path_and_a_wrapper_give_names_too() {
    structs! {
        Meters { value: f32 }
        Row { value: f32, #[gpu(pad)] _pad: [u32; 3] }
        Wrapped { width: Meters }
        Flattened { #[gpu(flatten)] width: Row, #[gpu(flatten)] fog: Fog }
        Flat { fog_near: f32, fog_density: f32 }
        Two { fog: Fog, mist: Fog }
    }
    assert_eq!(
        named::<Scene>("struct S { fog_near: f32, fogDensity: f32, far: f32, fov: f32 }"),
        []
    );
    assert_eq!(
        named::<Scene>("struct S { fog_near: f32, mist_density: f32, far: f32, fov: f32 }"),
        [Name]
    );
    assert_eq!(named::<Flat>("struct F { near: f32, density: f32 } struct S { fog: F }"), []);
    assert_eq!(
        named::<Flattened>("struct S { @size(16) width: f32, fog_near: f32, density: f32 }"),
        []
    );
    assert_eq!(
        named::<Flattened>("struct S { @size(16) width: f32, fog: f32, density: f32 }"),
        [Name]
    );
    // What one use of a struct owes to its path does not hold for the next.
    assert_eq!(
        named::<Two>("struct F { fog_near: f32, density: f32 } struct S { fog: F, mist: F }"),
        [Name]
    );

    assert_eq!(named::<Wrapped>("struct S { width: f32 }"), []);
    assert_eq!(named::<Wrapped>("struct S { value: f32 }"), []);
    assert_eq!(named::<Meters>("struct W { raw: f32 } struct S { value: W }"), []);
    assert_eq!(named::<Wrapped>("struct S { height: f32 }"), [Name]);
    assert_eq!(named::<Wrapped>("struct W { other: f32 } struct S { width: W }"), [Name]);
    assert_eq!(named::<Wrapped>("struct W { value: f32 } struct S { height: W }"), [Name]);
}

#[test]
fn a_module_without_names_needs_any_names() {
    structs! { View { view: Matrix<f32, 4, 4>, z_far: f32, z_near: f32 } }
    let check =
        |mut shader: Shader| kinds(shader.check(layout::<View, Std140>(), Select::Binding(0, 0)));
    assert_eq!(check(Shader::from_file("tests/shaders/stripped.spv")), [Name]);
    assert_eq!(check(Shader::from_file("tests/shaders/stripped.spv").any_names()), []);
    assert_eq!(check(Shader::from_file("tests/shaders/graph.spv").any_names()), [Offset]);
}

#[test]
fn ignore_names_one_member_by_its_path() {
    let source = "struct F { near: f32, density: u32 } struct C { far: f32, fov: u32 } struct S { fog: F, camera: C }";
    let check = |paths: &[&str]| {
        let mut shader = paths.iter().fold(wgsl(source), |shader, path| shader.ignore(path));
        kinds(shader.check(layout::<Scene, WgslStorage>(), Select::Name("S")))
    };
    assert_eq!(check(&["fog.density", "camera"]), []);
    assert_eq!(check(&["fog.density"]), [Type]);
    assert_eq!(check(&["density", "camera"]), [Ignore, Type]);
    assert_eq!(check(&["fog", "camera", "fog.nothing"]), [Ignore]);

    // Only the one use of a struct loses the member, and an array is passed through.
    structs! { Uses { a: [Fog; 2], b: Fog } }
    let mut shader = wgsl("struct F { near: f32, density: u32 } struct S { a: array<F, 2>, b: F }")
        .ignore("a.density");
    let error = shader.check(layout::<Uses, WgslStorage>(), Select::Name("S")).unwrap_err();
    assert!(
        matches!(error.differences(), [only] if only.starts_with("`Uses::b.density`")),
        "{error}"
    );
}

#[derive(GpuLayout)]
#[repr(u32)]
#[allow(dead_code)]
enum BlendMode {
    Off,
    AlphaTest = 5,
}

structs! { Blended { mode: BlendMode } }

#[test]
fn an_enum_has_the_values_of_the_constants_named_after_it() {
    let check =
        |constants: &str| named::<Blended>(&format!("{constants} struct S {{ mode: u32 }}"));
    assert_eq!(check(""), []);
    assert_eq!(
        check(
            "const BLEND_MODE_OFF = 0u; const BlendMode_AlphaTest = 2 + 3; const OFF = 9; const PI = 3.14;"
        ),
        []
    );
    assert_eq!(check("const BLEND_MODE_ALPHA_TEST: u32 = 1 << 2;"), [Value]);
    assert_eq!(check("const BROKEN = nothing; const BLEND_MODE_OFF = 0xFFFFFFFF;"), [Value]);
    assert_eq!(check("const BLEND_MODE_OFF = #{UNKNOWN};"), [Value]);
    let list = "const BLEND_MODE_OFF = 1; struct S { modes: array<u32, 6> }";
    assert_eq!(named::<([Blended; 6],)>(list), [Value]);
}

#[test]
fn an_enum_has_the_values_that_a_reference_lists() {
    let check = |variants: &str, any_names: bool| {
        let variants: String = variants.split(' ').map(|it| format!("E.{it}\n")).collect();
        let text = format!(
            "gpu-layout reference 1\nrules Std430\nroot S\nenum E: u32\n{variants}\
             struct S: size 4, align 4\nS.mode: offset 0, size 4, E"
        );
        let shader = Shader::from_source("s.layout", text);
        kinds(
            if any_names { shader.any_names() } else { shader }
                .check(layout::<Blended, Std430>(), Select::Root),
        )
    };
    assert_eq!(check("Off=0 AlphaTest=5", false), []);
    assert_eq!(check("None=0 AlphaTest=5", true), []);
    assert_eq!(check("None=0 AlphaTest=5", false), [Value]);
    for variants in [
        "Off=0 AlphaTest=4",
        "Off=5 AlphaTest=0",
        "Off=0",
        "Off=0 AlphaTest=5 Add=6",
        "None=1 AlphaTest=5",
    ] {
        assert_eq!(
            (check(variants, false), check(variants, true)),
            (vec![Value], vec![Value]),
            "{variants}"
        );
    }
}

#[test]
fn a_reference_has_rusts_own_names() {
    structs! { Renamed { #[gpu(rename = "other")] own: f32, #[gpu(flatten)] fog: Fog, pair: (u32, f32) } }
    let text = "gpu-layout reference 1\nrules Std430\nroot Renamed\n\
        struct Tuple: size 8, align 4\nTuple.0: offset 0, size 4, u32\nTuple.1: offset 4, size 4, f32\n\
        struct Renamed: size 20, align 4\nRenamed.own: offset 0, size 4, f32\n\
        Renamed.fog.near: offset 4, size 4, f32\nRenamed.fog.density: offset 8, size 4, f32\n\
        Renamed.pair: offset 12, size 8, Tuple\n";
    let check = |text: &str| {
        kinds(
            Shader::from_source("s.layout", text).check(layout::<Renamed, Std430>(), Select::Root),
        )
    };
    assert_eq!(check(text), []);
    assert_eq!(check(&text.replace(".own", ".third")), [Name]);
}

#[test]
fn a_reference_agrees_with_a_struct_whose_names_are_swapped_by_rename() {
    structs! { Swapped { #[gpu(rename = "b")] a: f32, #[gpu(rename = "a")] b: u32 } }
    let text = "gpu-layout reference 1\nrules Std430\nroot S\nstruct S: size 8, align 4\n\
        S.a: offset 0, size 4, f32\nS.b: offset 4, size 4, u32\n";
    let mut shader = Shader::from_source("s.layout", text);
    assert_eq!(kinds(shader.check(layout::<Swapped, Std430>(), Select::Root)), []);
}

#[test]
fn names_count_against_an_array_without_a_length() {
    structs! {
        Counted { count: u32, data: [u32; 64] }
        Weights { weights: [f32; 8] }
        Lights { lights: [V4; 2] }
        Row { cells: [V4; 2] }
    }
    assert_eq!(named::<Counted>("struct S { data: array<u32> }"), [Offset]);
    assert_eq!(named::<Weights>("struct S { data: array<f32> }"), [Name]);
    assert_eq!(named::<Weights>("struct S { weights: array<f32> }"), []);
    assert_eq!(named::<Lights>("struct S { shadows: array<vec4f> }"), [Name]);
    assert_eq!(unnamed::<Lights>("struct S { shadows: array<vec4f> }"), []);
    assert_eq!(bound(layout::<Lights, WgslStorage>(), "array<vec4f>", ""), []);
    let rows = |len: u32| {
        let row = format!("struct Row {{ cells: array<vec4f, {len}> }}");
        bound(layout::<Row, WgslStorage>(), "array<Row>", &row)
    };
    assert_eq!((rows(2), rows(1)), (vec![], vec![Length]));
}

#[test]
fn a_small_field_that_is_alone_in_its_word_has_its_name() {
    structs! {
        Id { #[gpu(words)] value: u16 }
        Counts { #[gpu(words)] clips: u16, id: Id, total: u32 }
    }
    for id in ["id", "value", "id_value"] {
        assert_eq!(
            named::<Counts>(&format!("struct S {{ clips: u32, {id}: u32, total: u32 }}")),
            []
        );
    }
    assert_eq!(named::<Counts>("struct S { paths: u32, id: u32, total: u32 }"), [Name]);
    assert_eq!(named::<Counts>("struct S { clips: u32, key: u32, total: u32 }"), [Name]);
    assert_eq!(unnamed::<Counts>("struct S { paths: u32, key: u32, total: u32 }"), []);
}

#[test]
fn a_struct_that_starts_with_padding_has_its_name() {
    structs! {
        Inner { #[gpu(pad)] spare: u32, x: f32, y: f32 }
        Outer { inner: Inner, z: f32 }
    }
    let check = |name: &str| {
        named::<Outer>(&format!(
            "struct I {{ spare: u32, x: f32, y: f32 }} struct S {{ {name}: I, z: f32 }}"
        ))
    };
    assert_eq!((check("inner"), check("other")), (vec![], vec![Name]));
}

#[test]
fn ignore_takes_a_raw_name() {
    structs! { Typed { r#type: u32, x: f32 } }
    let mut shader = wgsl("struct S { _gpu_pad0: u32, x: f32 }").ignore("r#type");
    assert_eq!(kinds(shader.check(layout::<Typed, WgslStorage>(), Select::Name("S"))), []);
}

#[test]
fn any_names_sees_a_swap_of_names_that_recur_and_takes_a_new_name_in_a_wrapper() {
    structs! {
        Range { low: f32, high: f32 }
        Outer { low: f32, inner: Range, high: f32 }
        Wrapper { low: Range }
    }
    let outer = |first: &str, last: &str| {
        unnamed::<Outer>(&format!(
            "struct R {{ low: f32, high: f32 }} struct S {{ {first}: f32, inner: R, {last}: f32 }}"
        ))
    };
    assert_eq!(outer("min", "max"), []);
    assert_eq!(outer("high", "low"), [Offset]);
    let source = "struct R { min: f32, high: f32 } struct W { low: R } struct S { value: W }";
    assert_eq!(unnamed::<Wrapper>(source), []);
}
