use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[gpu_assert(size = 8)]
struct Generic<T, const N: usize> {
    values: [T; N],
}

#[derive(GpuLayout)]
#[repr(u32)]
enum Mode {
    #[gpu_assert(size = 4)]
    Off,
}

#[derive(GpuLayout)]
#[gpu_assert(no_pading, size, exact, same_bytes(Std140))]
#[gpu_assert(offsets(mass), same_as(f32, u32))]
struct Body {
    #[gpu_assert(size = 4)]
    mass: f32,
}

const _: () = assert_layout!(f32);

fn main() {}
