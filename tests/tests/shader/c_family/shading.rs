//! GLSL, HLSL and Slang, whose source leaves some layouts to the compiler.

use crate::support::{V2, V3, kinds, structs};
use gpu_layout::DifferenceKind::{Offset, Size, Stride, Type, WorkgroupSize};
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
