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

const _: () = assert_layout!(Light, size = 32);
const _: () = assert_layout!(Light, under(Std430, size = 48));
const _: () = assert_layout!(Light, under(Std430, size = 36));
const _: () = assert_layout!(Scene, under(Std430, max_size = 64));
const _: () = assert_layout!(Light, align = 16);
const _: () = assert_layout!(Light, under(Std430, align = 32));
const _: () = assert_layout!(Light, under(Packed, align = 4));
const _: () = assert_layout!(u8, under(Std430, size = 4));

fn main() {}
