use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(shader("shaders/sim.wgsl", name = "Particle"))]
struct Swapped {
    mass: f32,
    position: Vector<f32, 3>,
    color: Vector<f32, 4>,
}

#[derive(GpuLayout)]
#[gpu_assert(under(WgslStorage, shader("shaders/sim.wgsl", name = "Particle")))]
struct Retyped {
    position: Vector<f32, 3>,
    mass: u32,
    color: Vector<f32, 4>,
}

#[derive(GpuLayout)]
#[gpu_assert(under(WgslStorage, shader("shaders/sim.wgsl", name = "Particle")))]
struct Shorter {
    position: Vector<f32, 3>,
    mass: f32,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(shader("shaders/sim.wgsl", name = "Particle"))]
struct WiderStride {
    position: Vector<f32, 3>,
    mass: f32,
    color: Vector<f32, 4>,
    #[gpu(pad)]
    _tail: [u32; 4],
}

/// The shader's struct is in an imported file.
#[derive(GpuLayout)]
#[gpu_assert(under(WgslStorage, shader("shaders/sim.wgsl", name = "Bounds", include("shaders/lib"))))]
struct Longer {
    low: Vector<f32, 3>,
    radius: f32,
    high: Vector<f32, 3>,
}

#[derive(GpuLayout)]
struct Blur {
    #[gpu(array)]
    weights: [f32; 4],
    basis: Matrix<f32, 3, 3>,
}

const _: () = assert_layout!(Blur, reference("shaders/blur.layout"));
const _: () = assert_layout!(Blur, under(Std430, shader("shaders/draw.spv", set = 0, binding = 0)));

fn main() {}
