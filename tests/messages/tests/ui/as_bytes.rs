use gpu_layout::prelude::*;

#[derive(GpuLayout, Default)]
#[repr(C)]
struct Light {
    power: f32,
    color: Vector<f32, 3>,
}

#[derive(GpuLayout, Default)]
#[repr(C)]
struct Gap {
    kind: u8,
    index: u32,
}

#[derive(GpuLayout, Default)]
#[repr(C)]
struct Cached {
    index: u32,
    #[gpu(skip)]
    _age: u16,
    #[gpu(pad)]
    _pad: u16,
}

fn main() {
    Std430::as_bytes(&Cached::default());
    Std430::as_bytes(&Light::default());
    Std430::as_bytes(&Gap::default());
    Std140::as_bytes(&[1_u32, 2][..]);
}
