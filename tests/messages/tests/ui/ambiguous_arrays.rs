use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Light {
    power: f32,
    color: [f32; 3],
}

#[derive(GpuLayout)]
struct Point {
    position: [f32; 3],
}

#[derive(GpuLayout)]
struct Path {
    points: [Point; 8],
}

#[derive(GpuLayout)]
struct Basis {
    axes: [[f32; 3]; 3],
}

const _: () = assert_layout!(Light, under(Std430));
const _: () = assert_layout!(Point, under(Std430));
const _: () = assert_layout!(Point, under(Std140));
const _: () = assert_layout!(Path, under(Std430));
const _: () = assert_layout!(Basis, under(Std430));

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(under(Std430))]
struct UnmarkedFiller {
    power: f32,
    _pad: [u32; 3],
}

const _: () = assert_layout!([u32; 3], under(Std430));

// As a vector it may not cross byte 16.
const _: () = assert_layout!((Vector<f32, 2>, [f32; 3]), under(RelaxedStd430));

fn main() {}
