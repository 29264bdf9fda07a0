use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Undecided {
    color: [u8; 4],
}

#[derive(GpuLayout)]
struct NormalizedFloat(#[gpu(normalized)] f32);

#[derive(GpuLayout)]
struct Misaligned(#[gpu(integer)] u8, f32);

#[derive(GpuLayout)]
struct SameLocation {
    u: f32,
    #[gpu(location = 0)]
    v: f32,
}

#[derive(GpuLayout)]
struct OddStride(#[gpu(integer)] u16);

#[derive(GpuLayout)]
struct MisalignedDouble(f32, f64);

#[derive(GpuLayout)]
struct StrideOfDouble(f64, f32);

#[derive(GpuLayout)]
struct Transposed(#[gpu(row_major)] Matrix<f32, 2, 2>);

#[derive(GpuLayout)]
struct Inner(#[gpu(location = 2)] f32);

#[derive(GpuLayout)]
struct Outer {
    #[gpu(location = 5)]
    inner: Inner,
}

fn main() {
    vertex_layout::<Undecided, Host>();
    vertex_layout::<NormalizedFloat, Host>();
    vertex_layout::<Misaligned, Packed>();
    vertex_layout::<SameLocation, Packed>();
    vertex_layout::<OddStride, Packed>();
    vertex_layout::<[f32; 33], Packed>();
    vertex_layout::<Vec<f32>, Packed>();
    vertex_layout::<MisalignedDouble, Packed>();
    vertex_layout::<StrideOfDouble, Packed>();
    vertex_layout::<Transposed, Host>();
    vertex_layout::<Outer, Host>();
}
