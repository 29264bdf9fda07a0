#import common

struct Particle {
    position: vec3<f32>,
    mass: f32,
    color: vec4<f32>,
}

struct Params {
    bounds: Bounds,
    steps: array<vec4<u32>, STEPS>,
#ifdef WEBGL
    unused: vec4<u32>,
#endif
}

struct Counters {
    alive: atomic<u32>,
    dead: atomic<u32>,
    filler: vec2<u32>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(1) @binding(0) var<storage, read> counts: array<u32>;

@compute @workgroup_size(64)
fn main() {
    syntax that only the engine's own preprocessor knows
}
