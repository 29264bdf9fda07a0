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
struct Unordered {
    #[gpu_assert(offset = 4)]
    weights: [f32; 4],
}

const _: () = assert_layout!(Light, offsets(color = 16));
const _: () = assert_layout!(Light, offsets(color = 6));
const _: () = assert_layout!(Scene, under(Std430, offsets(lights[1].color = 32)));
const _: () = assert_layout!(Light, offsets(colour = 4));
const _: () = assert_layout!(Scene, offsets(lights[1].colour = 20));
const _: () = assert_layout!(Scene, offsets(lights[4].color = 68));
const _: () = assert_layout!(Unordered, offsets(weights[1] = 4));

fn main() {}
