use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(shader("shaders/source/kernels.cu", name = "Particle"))]
struct Particle {
    position: Vector<f32, 3>,
    mass: f32,
    age: f32,
}

#[derive(GpuLayout)]
#[gpu_assert(under(Cuda, shader("shaders/source/kernels.cu", name = "Hit")))]
struct Hit {
    index: u32,
}

#[derive(GpuLayout)]
#[gpu_assert(under(Cuda, shader("shaders/source/kernels.cu", kernel = "step")))]
struct Step {
    particles: u64,
    count: u32,
    #[gpu(align = 8)]
    wind_x: f32,
    wind_y: f32,
}

type Params = (Vector<f32, 3>, f32);
type Metal = Msl;

mod renamed {
    pub use gpu_layout::Hip as Cuda;
}

const _: () = assert_layout!(Params, shader("shaders/source/shared.h", name = "Params"));
const _: () = assert_layout!(Params, under(Metal, shader("shaders/source/shared.h", name = "Params")));
const _: () = assert_layout!(Params, shader("shaders/source/shared.h", name = "Params", rules = Metal));
const _: () = assert_layout!(Params, under(renamed::Cuda, shader("shaders/source/shared.h", name = "Params")));
const _: () = assert_layout!(Params, shader("shaders/source/shared.h", name = "Params", rules = renamed::Cuda));
const _: () = assert_layout!(Params, shader("shaders/source/shared.h", name = "Params", language = msl));
const _: () = assert_layout!(Params, shader("shaders/source/kernels.cu", name = "Particle", rules = Cuda));

fn main() {}
