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

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Xy {
    x: u32,
    y: u32,
}

#[derive(GpuLayout)]
#[repr(C)]
struct Yx {
    y: u32,
    x: u32,
}

#[derive(GpuLayout)]
#[repr(transparent)]
struct Swapped(#[gpu(pod = Yx)] Xy);

#[derive(GpuLayout)]
struct Flat {
    #[gpu(pod = Yx, flatten)]
    point: Xy,
}

#[derive(GpuLayout)]
#[repr(transparent)]
struct Pair((u32, u32));

#[derive(GpuLayout)]
struct Relabelled {
    #[gpu(pod = Yx)]
    one: Xy,
    #[gpu(pod = [Yx; 2])]
    two: [Xy; 2],
    newtypes: [Swapped; 2],
    #[gpu(flatten)]
    flat: Flat,
    pair: Pair,
}

fn main() {
    field!(Body, Std430, weight);
    field!(Body, Std430, _pad);
    field!(Regrouped, Std430, bytes[1]);
    field!(Regrouped, Std430, halves[1]);
    field!(Relabelled, Std430, one.x);
    field!(Relabelled, Std430, two[1].x);
    field!(Relabelled, Std430, newtypes[1].x);
    field!(Relabelled, Std430, flat.point.x);
    field!(Relabelled, Std430, pair.0);
}
