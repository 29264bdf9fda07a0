use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[repr(C)]
struct Body {
    mass: f32,
    #[gpu(pad)]
    _pad: u32,
}

fn main() {
    field!(Body, Std430, weight);
    field!(Body, Std430, _pad);
}
