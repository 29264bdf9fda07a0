use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[gpu_assert(under(Std430))]
struct LowAlign {
    #[gpu(align = 4)]
    color: Vector<f32, 4>,
}

#[derive(GpuLayout)]
#[gpu_assert(under(Std430))]
struct LowSize {
    #[gpu(size = 8)]
    color: Vector<f32, 4>,
}

#[derive(GpuLayout)]
#[gpu(size = 20)]
#[gpu_assert(under(Std430))]
struct OddSize {
    color: Vector<f32, 4>,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(under(Std430))]
struct ShortPad {
    power: f32,
    #[gpu(pad)]
    _pad: [u8; 4],
    color: Vector<f32, 4>,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(under(Std140))]
struct ShortLastPad {
    power: f32,
    #[gpu(pad)]
    _pad: [u8; 4],
}

fn main() {}
