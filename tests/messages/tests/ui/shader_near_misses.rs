use gpu_layout::prelude::*;

/// The shader has `STEPS` steps.
#[derive(GpuLayout)]
#[gpu_assert(under(
    WgslUniform,
    shader("shaders/sim.wgsl", name = "Params", include("shaders/lib"), define(STEPS = 3, WEBGL = false))
))]
struct LongerArray {
    low: Vector<f32, 3>,
    high: Vector<f32, 3>,
    steps: [Vector<u32, 4>; 8],
}

#[derive(GpuLayout)]
#[gpu_assert(shader("shaders/sim.wgsl", name = "Bounds", include("shaders/lib")))]
struct WithoutUnder {
    low: Vector<f32, 3>,
    high: Vector<f32, 3>,
}

#[derive(GpuLayout)]
#[gpu(shader("shaders/sim.wgsl", name = "Counters"))]
struct WrongAttribute(u32);

fn main() {}
