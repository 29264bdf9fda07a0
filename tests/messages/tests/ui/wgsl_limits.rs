use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Lights {
    colors: [Vector<f32, 4>; 1280],
}

const _: () = assert_layout!(Lights, under(WebGl2));
const _: () = assert_layout!(Vector<half::f16, 4>, under(WebGl2));

#[derive(GpuLayout, Default)]
struct Blur {
    weights: [f32; 5],
}

#[derive(GpuLayout)]
struct Draw {
    #[gpu(atomic)]
    count: u32,
}

#[derive(GpuLayout)]
struct Huge {
    #[gpu(size = 260)]
    time: f32,
}

#[derive(GpuBindings)]
struct WithArray(#[gpu(push_constants((u32, Blur)))] ());

#[derive(GpuBindings)]
struct WithAtomic(#[gpu(push_constants(Draw))] ());

#[derive(GpuBindings)]
struct TooLarge(#[gpu(push_constants(Huge), budget = 512)] ());

fn main() {}
