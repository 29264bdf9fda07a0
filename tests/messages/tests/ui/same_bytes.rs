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
struct Clock {
    time: f32,
}

const _: () = assert_layout!(Scene, same_bytes(Std140, HlslCbuffer));
const _: () = assert_layout!(Light, same_bytes(Std430, Packed));
const _: () = assert_layout!(Clock, same_bytes(Std140, Std430));
const _: () = assert_layout!([f32; 8], same_bytes(Std140, Std430));
const _: () = assert_layout!(bool, same_bytes(Std430, Cuda));

fn main() {}
