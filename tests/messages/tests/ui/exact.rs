use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[repr(C)]
struct Light {
    power: f32,
    color: Vector<f32, 3>,
}

#[derive(GpuLayout)]
#[repr(C)]
struct Scene {
    lights: [Light; 4],
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(exact(Std430, Msl))]
struct Sphere {
    center: Vector<f32, 3>,
    radius: f32,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(exact(HlslCbuffer))]
struct Crossing {
    uv: Vector<f32, 2>,
    normal: Vector<f32, 3>,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(exact(Std140))]
struct Short {
    time: f32,
}

#[derive(GpuLayout)]
#[gpu_assert(exact(Std430))]
struct Unordered {
    kind: u8,
    index: u32,
}

#[derive(GpuLayout)]
#[gpu_assert(exact(Std430))]
struct Switch {
    on: bool,
}

#[derive(GpuLayout)]
#[gpu_assert(exact(Std430))]
struct Transposed {
    #[gpu(row_major)]
    model: Matrix<f32, 4, 4>,
}

#[derive(GpuLayout)]
#[gpu_assert(exact(Std430))]
struct Growing {
    values: Vec<f32>,
}

const _: () = assert_layout!(Scene, exact(Std430));
const _: () = assert_layout!([f32; 8], exact(Std140));
const _: () = assert_layout!(Matrix<f32, 3, 3>, exact(Std430));

fn main() {}
