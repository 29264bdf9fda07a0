use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[repr(C)]
struct Body {
    mass: f32,
    #[gpu(pad)]
    _pad: u32,
}

#[derive(GpuLayout)]
struct Regrouped {
    #[gpu(words)]
    bytes: [u8; 8],
    #[gpu(pod = [u32; 2], array)]
    halves: [u16; 4],
}

fn main() {
    field!(Body, Std430, weight);
    field!(Body, Std430, _pad);
    field!(Regrouped, Std430, bytes[1]);
    field!(Regrouped, Std430, halves[1]);
}
