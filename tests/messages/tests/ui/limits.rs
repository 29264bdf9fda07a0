use gpu_layout::prelude::*;

type Four<T> = [[[[T; 1]; 1]; 1]; 1];
type Sixteen<T> = Four<Four<Four<Four<T>>>>;

#[derive(GpuLayout)]
#[gpu_assert(under(Std430))]
struct TooDeep(Sixteen<Sixteen<f32>>);

#[derive(GpuLayout)]
#[gpu_assert(under(Std430))]
struct TooLarge(#[gpu(size = 1 << 61)] u8, #[gpu(size = 1 << 61)] u8);

/// Declares a struct of bytes, doubling their number for each `x`, and adds the `extra` fields.
macro_rules! bytes {
    ($name:ident [] [$($field:tt)*] $($extra:tt)*) => {
        #[derive(GpuLayout)]
        struct $name($($field)* $($extra)*);
    };
    ($name:ident [x $($x:tt)*] [$($field:tt)*] $($extra:tt)*) => {
        bytes!($name [$($x)*] [$($field)* $($field)*] $($extra)*);
    };
}

bytes!(Full [x x x x x x x x x x] [u8,]);
bytes!(TooMany [x x x x x x x x x x] [u8,] u8);

#[derive(GpuLayout)]
#[gpu_assert(under(Std430))]
struct TooManyOnceFlat(#[gpu(flatten)] Full, u8);

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(vector)]
#[gpu_assert(under(Std430))]
struct TooManyLanes(f32, f32, #[gpu(flatten)] Full);

fn main() {}
