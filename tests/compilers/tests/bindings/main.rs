//! Compiles shaders that use the resources of `declare_bindings`, and checks them against the table.

mod formats;
mod languages;
mod names;

use gpu_layout::prelude::*;
use gpu_layout_compiler_tests::{Spirv, valid_wgsl};

fn declared<B: GpuBindings, R: Rules>() -> String {
    ShaderFile::<R>::new().bindings::<B>().build().unwrap()
}

/// Returns the identifier that `name` gets at file scope.
fn global<R: Rules>(name: &str) -> String {
    let text = ShaderFile::<R>::new().constant(name, 1_u32).build().unwrap();
    let head = text.split(['=', ':']).next().unwrap();
    head.split_whitespace().last().unwrap().into()
}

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
    #[gpu(set = 2, binding = 3, storage([f32]), readonly, count = 2)]
    weights: (),
    #[gpu(set = 2, binding = 4, acceleration_structure)]
    scene: (),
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
    #[gpu(set = 2, binding = 5, texture(2d, depth))]
    depths: (),
});
resources!(InHlsl, hlsl_dx_layout, {});
resources!(InSlang, slang, {});
resources!(ForDxc, hlsl_vulkan, {});

#[test]
fn wgsl_resources_can_be_used_and_match_their_table() {
    let text = declared::<InWgsl, WgslStorage>();
    assert_eq!(text.matches("struct Light").count(), 1);
    let main = "@compute @workgroup_size(WORKGROUP_SIZE_X, WORKGROUP_SIZE_Y) fn main() {
        let at = vec2(draw.index);
        var light = frame.sun;
        light = lights[textureLoad(masks[1], at, 0, 0).x];
        var query: ray_query;
        rayQueryInitialize(&query, scene, RayDesc(0u, 255u, 0.0, 1.0, fog.xyz, light.direction));
        let color = textureSampleLevel(albedo, smooth_sampler, fog.xy, 0.0) + textureLoad(samples, at, 1)
            + textureSampleCompareLevel(depths, shadows, light.basis[0], frame.time);
        bones[0][1] = draw.tint * weights[1].items[2];
        hits.distances[hits.count] = light.lumens;
        textureStore(picture, at, color + textureLoad(picture, at));
        textureStore(voxels, at.xxy, textureLoad(voxels, at.xyy));
        textureStore(result, at, color);
    }";
    valid_wgsl(&(text + main)).check_bindings::<InWgsl>().unwrap();
}

#[test]
#[ignore = "needs glslangValidator and spirv-tools"]
fn glsl_resources_can_be_used_and_match_their_table() {
    let text = declared::<InGlsl, Std430>();
    assert_eq!(text.matches("struct Light").count(), 1);
    let main = "layout(local_size_x = WORKGROUP_SIZE_X, local_size_y = WORKGROUP_SIZE_Y) in;
    void main() {
        ivec2 at = ivec2(draw.index);
        Light light = frame.sun;
        light = lights[texelFetch(usampler2DArray(masks[1], smooth_sampler), at.xxy, 0).x];
        rayQueryEXT query;
        rayQueryInitializeEXT(query, scene, 0, 255, fog.xyz, 0.0, light.direction, 1.0);
        vec4 color = texelFetch(sampler2DMS(samples, smooth_sampler), at, 1) + texture(sky, light.basis[0])
            + textureLod(sampler2DShadow(depths, shadows), fog.xyz, frame.time)
            + textureLod(sampler2D(albedo, smooth_sampler), fog.xy, 0.0);
        bones[0][1] = draw.tint * weights[1].items[2];
        hits.distances[hits.count] = light.lumens;
        imageStore(picture, at, color + imageLoad(picture, at));
        imageAtomicAdd(voxels, at.xxy, 1u);
        imageStore(result, at, color);
    }";
    Spirv::of_glsl(&(text + main)).assert_matches::<InGlsl>();
}

const HLSL_MAIN: &str = "[numthreads(WORKGROUP_SIZE_X, WORKGROUP_SIZE_Y, 1)] void main() {
    uint2 at = draw.index;
    Light light = frame.sun;
    light = lights[masks[1].Load(int4(at, 0, 0)).x];
    float4 color = albedo.SampleLevel(smooth_sampler, fog.value.xy, 0) + samples.Load(at, 1)
        + albedo.SampleCmpLevelZero(shadows, light.basis[0].xy, frame.time);
    bones[0].value[1] = draw.tint * light.lumens;
    picture[at] += color;
    InterlockedAdd(voxels[at.xxy], 1);
}";

#[test]
#[ignore = "needs slangc and spirv-tools"]
fn hlsl_resources_can_be_used_and_match_their_table() {
    let text = declared::<InHlsl, HlslStructured>() + HLSL_MAIN;
    assert!(text.contains("// For SPIR-V, compile with -fvk-use-dx-layout.\n"));
    Spirv::of_hlsl(&text, "-fvk-use-dx-layout").assert_matches::<InHlsl>();
}

#[test]
#[ignore = "needs slangc and spirv-tools"]
fn slang_resources_can_be_used_and_match_their_table() {
    let text = declared::<InSlang, HlslStructured>() + HLSL_MAIN;
    assert!(text.contains("// For SPIR-V, compile with Slang and no layout flag.\n"));
    Spirv::of_hlsl(&text, "").assert_matches::<InSlang>();
}

/// No vector of these structs follows a scalar, so Slang's default stands in for DXC's.
#[test]
#[ignore = "needs slangc and spirv-tools"]
fn resources_for_dxc_can_be_used_and_match_their_table() {
    let text = declared::<ForDxc, RelaxedStd430>() + HLSL_MAIN;
    assert!(text.contains("// For SPIR-V, compile with DXC and no layout flag.\n"));
    Spirv::of_hlsl(&text, "").assert_matches::<ForDxc>();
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

#[test]
fn a_wgsl_struct_with_gaps_has_one_text_unless_opengl_needs_two() {
    #[derive(GpuLayout)]
    struct Pair(f32, #[gpu(align = 16)] f32);
    #[derive(GpuLayout)]
    struct AfterStruct((f32,), #[gpu(align = 16)] f32);
    #[derive(GpuBindings)]
    struct Both<T: GpuLayout> {
        #[gpu(binding = 0, uniform(T))]
        before: (),
        #[gpu(binding = 1, storage(T))]
        after: T,
    }
    valid_wgsl(&declared::<Both<Pair>, WgslStorage>()).check_bindings::<Both<Pair>>().unwrap();
    let error =
        ShaderFile::<WgslStorage>::new().bindings::<Both<AfterStruct>>().build().unwrap_err();
    assert!(error.to_string().starts_with("`AfterStruct` needs one declaration under"), "{error}");
}
