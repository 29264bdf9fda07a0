use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[gpu_assert(size = 4)]
struct HostTypes<'a> {
    count: usize,
    steps: [isize; 8],
    borrowed: &'a f32,
    pointer: *const f32,
    callback: fn(),
}

#[derive(GpuLayout)]
union Either {
    float: f32,
    bits: u32,
}

#[derive(GpuLayout)]
enum Shape {
    Point,
    Circle(f32),
}

#[derive(GpuLayout)]
enum NoRepr {
    A,
}

#[derive(GpuLayout)]
#[repr(usize)]
enum PointerSized {
    A,
}

#[derive(GpuLayout)]
#[repr(u32, align(16))]
enum Aligned {
    A,
}

// A type whose derive failed adds no error where it is used.
#[derive(GpuLayout)]
#[gpu_assert(exact(Std430), no_padding)]
struct User {
    shape: Shape,
}

fn main() {}
