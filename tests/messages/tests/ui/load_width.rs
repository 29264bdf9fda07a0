use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[repr(C)]
struct Rgba {
    r: f32,
    g: f32,
    b: f32,
    a: f32,
}

const _: () = assert_layout!(Rgba, under(Cuda, load_width = 16));
const _: () = assert_layout!(Rgba, under(Cuda, load_width = 128));
const _: () = assert_layout!(Rgba, load_width = 16);

fn main() {}
