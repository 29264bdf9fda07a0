//! Every format of a storage texture reaches SPIR-V as itself.

use super::*;

macro_rules! formats {
    ($($binding:literal $format:ident $spirv:ident,)+) => {
        #[derive(GpuBindings)]
        struct Images {
            $(#[gpu(binding = $binding, storage_texture(2d, $format))] $format: (),)+
        }
        const FORMATS: &[(&str, &str)] = &[$((stringify!($format), stringify!($spirv))),+];
    };
}

// From the Vulkan specification's table of SPIR-V image formats and their Vulkan formats.
formats! {
    0 r8unorm R8, 1 r8snorm R8Snorm, 2 r8uint R8ui, 3 r8sint R8i,
    4 r16unorm R16, 5 r16snorm R16Snorm, 6 r16uint R16ui, 7 r16sint R16i, 8 r16float R16f,
    9 r32uint R32ui, 10 r32sint R32i, 11 r32float R32f,
    12 rg8unorm Rg8, 13 rg8snorm Rg8Snorm, 14 rg8uint Rg8ui, 15 rg8sint Rg8i,
    16 rg16unorm Rg16, 17 rg16snorm Rg16Snorm, 18 rg16uint Rg16ui, 19 rg16sint Rg16i, 20 rg16float Rg16f,
    21 rg32uint Rg32ui, 22 rg32sint Rg32i, 23 rg32float Rg32f,
    24 rgba8unorm Rgba8, 25 rgba8snorm Rgba8Snorm, 26 rgba8uint Rgba8ui, 27 rgba8sint Rgba8i,
    28 rgba16unorm Rgba16, 29 rgba16snorm Rgba16Snorm, 30 rgba16uint Rgba16ui, 31 rgba16sint Rgba16i,
    32 rgba16float Rgba16f, 33 rgba32uint Rgba32ui, 34 rgba32sint Rgba32i, 35 rgba32float Rgba32f,
    36 rgb10a2uint Rgb10a2ui, 37 rgb10a2unorm Rgb10A2, 38 rg11b10ufloat R11fG11fB10f,
    39 bgra8unorm Unknown,
}

/// Returns `statement` for each image, with its name in place of `IMAGE`.
fn for_each<R: Rules>(statement: &str) -> String {
    FORMATS.iter().map(|(name, _)| statement.replace("IMAGE", &global::<R>(name))).collect()
}

#[track_caller]
fn assert_formats(module: &Spirv) {
    let text = module.disassembly();
    let last_word = |id: &str| {
        let line = text.lines().find(|line| line.trim_start().starts_with(&format!("{id} = ")));
        let words = line.unwrap().split_whitespace();
        words.rev().find(|&word| word != "UniformConstant").unwrap()
    };
    for (name, expected) in FORMATS {
        // From the variable to its pointer, to its image, to the format.
        assert_eq!(last_word(last_word(last_word(&format!("%{name}")))), *expected, "{name}");
    }
    module.assert_matches::<Images>();
}

#[test]
fn in_wgsl() {
    let uses =
        for_each::<WgslStorage>("textureStore(IMAGE, vec2(0), textureLoad(IMAGE, vec2(1)));");
    let main = format!("@compute @workgroup_size(1) fn main() {{ {uses} }}");
    valid_wgsl(&(declared::<Images, WgslStorage>() + &main)).check_bindings::<Images>().unwrap();
}

#[test]
#[ignore = "needs glslangValidator and spirv-tools"]
fn in_glsl() {
    let uses = for_each::<Std430>("imageStore(IMAGE, ivec2(0), imageLoad(IMAGE, ivec2(1)));");
    assert_formats(&Spirv::of_glsl(&format!(
        "{}void main() {{ {uses} }}",
        declared::<Images, Std430>()
    )));
}

#[test]
#[ignore = "needs slangc and spirv-tools"]
fn in_hlsl() {
    let uses = for_each::<HlslStructured>("IMAGE[int2(0, 0)] = IMAGE[int2(1, 1)];");
    let main = format!("[numthreads(1, 1, 1)] void main() {{ {uses} }}");
    assert_formats(&Spirv::of_hlsl(&(declared::<Images, HlslStructured>() + &main), ""));
}
