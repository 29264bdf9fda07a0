// Reads every resource into one texel of `image`. Only a linear sampler blends the two colors.

struct Tint {
    column: u32,
    scale: vec3f,
}

@group(0) @binding(0) var<uniform> tint: Tint;
@group(1) @binding(0) var colors: texture_2d<f32>;
@group(1) @binding(1) var ids: texture_2d_array<u32>;
@group(1) @binding(2) var blending: sampler;
@group(1) @binding(3) var nearest: sampler;
@group(1) @binding(5) var image: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(1)
fn main() {
    let blended = textureSampleLevel(colors, blending, vec2f(0.625, 0.5), 0).r;
    let picked = textureSampleLevel(colors, nearest, vec2f(0.625, 0.5), 0).r;
    let id = f32(textureLoad(ids, vec2u(0), 1, 0).r);
    textureStore(image, vec2u(tint.column, 0), vec4f(vec3f(blended, picked, id) * tint.scale, 1));
}
