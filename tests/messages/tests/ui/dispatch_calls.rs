use gpu_layout::prelude::*;

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
#[gpu(dispatch)]
enum Tile {
    T64 = 64,
    T128 = 128,
}

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
#[gpu(dispatch)]
enum HalfTyped {
    #[gpu(ty = f32)]
    F32,
    F64,
}

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
enum TypedOnly {
    #[gpu(ty = f32)]
    F32,
}

fn calls(tile: Tile, dtype: HalfTyped) {
    dispatch!((const N: Tile = tile) except [T256] => N);
    dispatch!((const N: Tile = tile) except [(T64, _)] => N);
    dispatch!((type T: Tile = tile) => size_of::<T>());
    dispatch!((N: Tile = tile) => N);
    dispatch!((const N: Tile) => N);
    dispatch!((const N: Tile = tile) unless [T64] => N);
    dispatch!(() => 0);
    kernel_names!((Tile) => gemm);
    // The enum's own mistake is reported once.
    dispatch!((type T: HalfTyped = dtype) => size_of::<T>());
}

fn main() {}
