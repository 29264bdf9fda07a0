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
#[gpu_assert(no_padding)]
struct Between {
    kind: u8,
    index: u16,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(no_padding)]
struct AtTheEnd(u32, u8);

#[derive(GpuLayout)]
#[gpu_assert(no_padding)]
struct Unordered {
    index: u32,
    kind: u8,
}

#[derive(GpuLayout)]
#[gpu_assert(under(Std430, no_padding))]
struct Inside {
    basis: Matrix<f32, 3, 3>,
}

const _: () = assert_layout!(Scene, under(Std430, no_padding));

fn main() {}
