use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct View {
    view: Matrix<f32, 4, 4>,
    z_near: f32,
    depth: f32,
}

const _: () = assert_layout!(View, under(Std140, shader("shaders/graph.spv", name = "View")));
const _: () = assert_layout!(View, under(Std140, shader("shaders/stripped.spv", set = 0, binding = 0)));
const _: () = assert_layout!(View, under(Std140, shader("shaders/graph.spv", name = "View", ignore(dpeth))));
const _: () = assert_layout!(View, under(Std140, shader("shaders/graph.spv", name = "View", define(TPAS = 8))));
const _: () = assert_layout!([f32; 8], under(Std430, shader("shaders/graph.spv", name = "Filter")));

#[derive(GpuLayout)]
#[repr(u32)]
enum Mode {
    Off,
    On = 2,
}

#[derive(GpuLayout)]
struct Inner {
    mode: Mode,
}

const _: () = assert_layout!(Inner, shader("shaders/modes.wgsl", name = "Inner"));

#[derive(GpuLayout)]
struct Outer {
    count: u32,
    inner: Inner,
}

#[derive(GpuBindings)]
struct Nested {
    #[gpu(binding = 0, uniform(Outer))]
    outer: (),
}

fn main() {}
