//! Compiles the resources that `declare_bindings` gives, and checks the result against the table.

use gpu_layout::Shader;
use gpu_layout::prelude::*;
use gpu_layout_compiler_tests::Scratch;
use naga::valid::{Capabilities, ValidationFlags, Validator};

#[derive(GpuLayout)]
struct Light {
    direction: Vector<f32, 3>,
    lumens: f32,
    basis: Matrix<f32, 3, 3>,
}

#[derive(GpuLayout)]
struct Frame {
    sun: Light,
    time: f32,
}

#[derive(GpuLayout)]
struct Draw {
    tint: Vector<f32, 4>,
    index: u32,
}

#[derive(GpuLayout)]
struct Hits {
    count: u32,
    distances: Vec<f32>,
}

macro_rules! resources {
    ($name:ident, $language:ident, { $($more:tt)* }) => {
        #[derive(GpuBindings)]
        #[gpu(language = $language, workgroup_size(8, 4))]
        struct $name {
            /// `Light` is needed under two rule sets.
            #[gpu(set = 0, binding = 0, uniform(Frame))]
            frame: (),
            #[gpu(set = 0, binding = 1, storage([Light]), readonly)]
            lights: (),
            #[gpu(set = 0, binding = 2, storage([Matrix<f32, 4, 4>]))]
            bones: (),
            #[gpu(set = 0, binding = 3, uniform(Vector<f32, 4>))]
            fog: (),
            #[gpu(set = 1, binding = 0, texture(2d, f32))]
            albedo: (),
            #[gpu(set = 1, binding = 1, texture(2d_array, u32), count = 3)]
            masks: (),
            #[gpu(set = 1, binding = 2, texture(2d, f32, multisampled))]
            samples: (),
            #[gpu(set = 1, binding = 3, storage_texture(2d, rgba8unorm))]
            picture: (),
            #[gpu(set = 1, binding = 4, storage_texture(3d, r32uint))]
            voxels: (),
            #[gpu(set = 1, binding = 5, sampler)]
            smooth_sampler: (),
            #[gpu(set = 1, binding = 6, sampler(comparison))]
            shadows: (),
            #[gpu(push_constants(Draw))]
            draw: (),
            $($more)*
        }
    };
}

resources!(InWgsl, wgsl, {
    #[gpu(set = 2, binding = 0, storage(Hits))]
    hits: (),
    #[gpu(set = 2, binding = 1, texture(cube, depth))]
    depths: (),
    #[gpu(set = 2, binding = 2, storage_texture(2d, rgba16float), writeonly)]
    result: (),
});
resources!(InGlsl, glsl, {
    #[gpu(set = 2, binding = 0, storage(Hits))]
    hits: (),
    #[gpu(set = 2, binding = 1, texture(cube, f32, combined))]
    sky: (),
    #[gpu(set = 2, binding = 2, storage([f32]), readonly, count = 2)]
    weights: (),
    #[gpu(set = 2, binding = 3, acceleration_structure)]
    scene: (),
    #[gpu(set = 2, binding = 4, storage_texture(2d, rgba16float), writeonly)]
    result: (),
});
resources!(InHlsl, hlsl, {});

#[test]
fn wgsl_resources_compile_and_match_their_table() {
    let text = ShaderFile::<WgslStorage>::new().bindings::<InWgsl>().build().unwrap()
        + "@compute @workgroup_size(WORKGROUP_SIZE_X, WORKGROUP_SIZE_Y) fn main() {}\n";
    assert_eq!(text.matches("struct Light").count(), 1);
    let module = naga::front::wgsl::parse_str(&text).unwrap();
    Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
    Shader::from_source("a.wgsl", text).check_bindings::<InWgsl>().unwrap();
}

#[test]
#[ignore = "needs glslangValidator"]
fn glsl_resources_compile_and_match_their_table() {
    let text = ShaderFile::<Std430>::new().bindings::<InGlsl>().build().unwrap();
    assert_eq!(text.matches("struct Light").count(), 1);
    let main = "layout(local_size_x = WORKGROUP_SIZE_X, local_size_y = WORKGROUP_SIZE_Y) in;\nvoid main() {}";
    let scratch = Scratch::with("a.comp", &format!("#version 460\n{text}{main}\n"));
    scratch.run("glslangValidator -V --target-env vulkan1.2 a.comp -o a.spv").unwrap();
    Shader::from_file(scratch.path("a.spv")).check_bindings::<InGlsl>().unwrap();
}

#[test]
#[ignore = "needs slangc"]
fn hlsl_resources_compile_and_match_their_table() {
    let text = ShaderFile::<HlslStructured>::new().bindings::<InHlsl>().build().unwrap();
    let main = "[numthreads(WORKGROUP_SIZE_X, WORKGROUP_SIZE_Y, 1)] void main() {}";
    let scratch = Scratch::with("a.hlsl", &format!("{text}{main}\n"));
    scratch
        .run("slangc a.hlsl -entry main -stage compute -target spirv -O0 -fvk-use-dx-layout -preserve-params -o a.spv")
        .unwrap();
    Shader::from_file(scratch.path("a.spv")).check_bindings::<InHlsl>().unwrap();
}

#[test]
fn a_table_of_another_language_is_refused() {
    let error = ShaderFile::<Std430>::new().bindings::<InWgsl>().build().unwrap_err();
    assert!(error.to_string().starts_with("`frame` is under WgslUniform"), "{error}");
}

#[test]
fn a_struct_whose_text_differs_between_its_uses_is_refused() {
    #[derive(GpuLayout)]
    struct Counter {
        #[gpu(atomic)]
        count: u32,
    }
    #[derive(GpuBindings)]
    struct Both {
        #[gpu(binding = 0, uniform(Counter))]
        before: (),
        #[gpu(binding = 1, storage(Counter))]
        after: (),
    }
    let error = ShaderFile::<WgslStorage>::new().bindings::<Both>().build().unwrap_err();
    assert!(error.to_string().starts_with("`Counter` needs one declaration under"), "{error}");
}
