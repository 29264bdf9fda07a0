//! GLSL, HLSL and Slang, whose source leaves some layouts to the compiler.

use crate::support::{V2, V3, kinds, structs};
use gpu_layout::DifferenceKind::{Offset, Size, Stride, Type, Value, WorkgroupSize};
use gpu_layout::prelude::*;
use gpu_layout::{Select, Shader, ShaderError};

structs! {
    #[gpu_assert(under(RelaxedStd430, shader("tests/shaders/source/mesh.hlsl", name = "Vertex")))]
    #[gpu_assert(shader("tests/shaders/source/mesh.hlsl", name = "Vertex", rules = HlslStructured))]
    Vertex { weight: f32, normal: V3, uv: V2 }

    #[gpu_assert(under(Std140, shader("tests/shaders/source/fade.comp", name = "Fade")))]
    Fade { #[gpu(array)] weights: [f32; 2] }
}

#[derive(GpuBindings)]
#[gpu(language = glsl, workgroup_size(8, 8))]
#[gpu_assert(shader("tests/shaders/source/fade.comp"))]
struct Fading {
    #[gpu(binding = 0, uniform(Fade))]
    _fade: (),
    #[gpu(binding = 1, storage([f32]))]
    _levels: (),
}

#[derive(GpuBindings)]
#[gpu(language = hlsl_vulkan, workgroup_size(64))]
#[gpu_assert(shader("tests/shaders/source/mesh.hlsl"))]
struct Moving {
    #[gpu(binding = 0, storage([Vertex]), readonly)]
    _vertices: (),
    // Its elements are 24 bytes apart, and those above 32.
    #[gpu(binding = 1, storage([Vertex]), rules = HlslStructured)]
    _moved: (),
}

const VERTEX: Select<'_> = Select::Name("Vertex");

/// A file of the tests, with one text in it replaced.
fn edited(name: &str, from: &str, to: &str) -> Shader {
    let source = std::fs::read_to_string(format!("tests/shaders/source/{name}")).unwrap();
    assert!(source.contains(from));
    Shader::from_source(name, source.replace(from, to))
}

#[test]
fn a_struct_with_no_layout_needs_rules_and_then_has_their_size() {
    let hlsl = || {
        Shader::from_source("s.hlsl", "struct Vertex { float weight; float3 normal; float2 uv; };")
    };
    let (memory, tight) = (layout::<Vertex, Host>(), layout::<Vertex, HlslStructured>());
    assert!(matches!(hlsl().check(memory, VERTEX), Err(ShaderError::Unreadable(_))));
    assert_eq!(hlsl().check(tight, VERTEX), Ok(()));
    assert_eq!(hlsl().rules(HlslStructured).check(memory, VERTEX), Ok(()));
    assert_eq!(kinds(hlsl().rules(RelaxedStd430).check(memory, VERTEX)), [Size]);
    assert_eq!(kinds(hlsl().rules(Std430).check(tight, VERTEX)), [Offset]);
}

#[test]
fn a_block_has_its_own_layout_whatever_rust_is_under() {
    let mut shader = Shader::from_file("tests/shaders/source/fade.comp");
    assert_eq!(kinds(shader.check(layout::<Fade, Std430>(), Select::Name("Fade"))), [Stride]);
}

#[test]
fn a_table_is_compared_with_source() {
    let glsl = |from, to| kinds(edited("fade.comp", from, to).check_bindings::<Fading>());
    assert_eq!(glsl("", ""), []);
    assert_eq!(glsl("binding = 1", "binding = 1, std140"), [Stride]);
    assert_eq!(glsl("local_size_y = 8", "local_size_y = 4"), [WorkgroupSize]);

    let hlsl = |from, to| kinds(edited("mesh.hlsl", from, to).check_bindings::<Moving>());
    assert_eq!(hlsl("", ""), []);
    assert_eq!(hlsl("RWStructuredBuffer", "ConstantBuffer")[0], Type);
    assert!(!hlsl("float2 uv", "float2 uv; float more").is_empty());
}

#[test]
fn a_tables_language_and_a_bindings_rules_lay_out_the_shaders_buffers() {
    structs! { Lanes { weight: f32, #[gpu(array)] normal: [f32; 3], #[gpu(array)] uv: [f32; 2] } }
    macro_rules! outcome {
        ($($language:ident)?; $($rules:ident)?) => {{
            #[derive(GpuBindings)]
            $(#[gpu(language = $language)])?
            struct Table {
                #[gpu(binding = 0, storage([Lanes]), readonly $(, rules = $rules)?)]
                _vertices: (),
            }
            Shader::from_file("tests/shaders/source/mesh.hlsl").ignore("moved").check_bindings::<Table>()
        }};
    }
    // `Lanes` is 24 bytes under every one of these.
    assert_eq!(kinds(outcome!(hlsl_dx_layout;)), []);
    assert_eq!(kinds(outcome!(hlsl_vulkan;)), [Stride]);
    assert_eq!(kinds(outcome!(hlsl_vulkan; HlslStructured)), []);
    assert_eq!(kinds(outcome!(hlsl_dx_layout; RelaxedStd430)), [Stride]);
    assert_eq!(kinds(outcome!(hlsl_vulkan; Host)), [Stride]);
    assert!(matches!(outcome!(;), Err(ShaderError::Unreadable(_))));
}

#[test]
fn a_uniforms_rules_do_not_reach_another_kind_in_its_slot() {
    #[derive(GpuBindings)]
    #[gpu(language = hlsl_dx_layout)]
    struct Table {
        #[gpu(binding = 0, uniform(V3))]
        _points: (),
    }
    let source = "RWStructuredBuffer<float3> points : register(u0);";
    assert_eq!(kinds(Shader::from_source("s.hlsl", source).check_bindings::<Table>())[0], Type);
}

#[test]
fn small_fields_in_words_are_no_bit_fields() {
    #[derive(GpuLayout)]
    struct Halves {
        #[gpu(words)]
        low: u16,
        #[gpu(words)]
        high: u16,
    }
    let check = |members: &str| {
        Shader::from_source("a.hlsl", format!("struct Halves {{ {members} }};"))
            .check(layout::<Halves, HlslStructured>(), Select::Name("Halves"))
    };
    check("uint both;").unwrap();
    let error = check("uint low : 4; uint high : 28;").unwrap_err();
    assert!(error.to_string().contains("one integer of their whole word"), "{error}");
}

#[test]
fn a_table_says_why_registers_and_formats_differ() {
    #[derive(GpuBindings)]
    #[gpu(language = hlsl_vulkan)]
    struct Blit<B> {
        #[gpu(binding = 0, texture(2d, f32))]
        from: B,
        #[gpu(binding = 1, storage_texture(2d, rgba8unorm))]
        to: B,
    }
    let check = |before: &str, register: &str| {
        let text = format!(
            "Texture2D from : register(t0); {before} RWTexture2D<float4> to : register({register});"
        );
        let mut shader = Shader::from_source("a.hlsl", text);
        shader.check_bindings::<Blit<()>>().map_err(|error| error.to_string())
    };
    let format = "[[vk::image_format(\"rgba8\")]]";
    assert!(check("", "u1").unwrap_err().contains("vk::image_format"));
    assert!(check(format, "u0").unwrap_err().contains("a number of its own"));
    check(format, "u1").unwrap();
    check(&format!("{format} [[vk::binding(1)]]"), "u0").unwrap();
}

#[test]
fn an_enum_has_the_values_of_constants_that_are_named_after_it() {
    #[derive(Clone, Copy, GpuLayout)]
    #[repr(u32)]
    enum Mode {
        Off,
        On,
    }
    #[derive(GpuLayout)]
    struct Switch {
        mode: Mode,
    }
    for (file, start) in
        [("a.glsl", "const"), ("a.hlsl", "static const"), ("a.slang", "static const")]
    {
        let check = |before: &str, on: &str| {
            let text = format!(
                "{start} float PI = 3.14; {start} uint MODE_OFF = 0;\n{before}\n\
                 {start} uint MODE_ON = {on}; struct Switch {{ uint mode; }};"
            );
            kinds(
                Shader::from_source(file, text)
                    .check(layout::<Switch, Std430>(), Select::Name("Switch")),
            )
        };
        assert_eq!(check("", "MODE_OFF + 1u"), [], "{file}");
        assert_eq!(check("", "2"), [Value], "{file}");
        assert_eq!(
            check("#ifdef X\n#define N 1\n#else\n#define N 2\n#endif", "N"),
            [Value],
            "{file}"
        );
    }
}
