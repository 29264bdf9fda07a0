use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Clock {
    seconds: f64,
}

#[derive(GpuLayout)]
struct Frame {
    clocks: [Clock; 2],
}

#[derive(GpuLayout)]
#[repr(u8)]
enum Small {
    A,
}

#[derive(GpuLayout)]
struct Nothing {}

#[derive(GpuLayout)]
struct Samples {
    values: Vec<Vector<f32, 4>>,
}

#[derive(GpuLayout)]
struct Nested {
    samples: Samples,
}

const _: () = assert_layout!(Frame, under(Msl));
const _: () = assert_layout!(u64, under(WgslStorage));
const _: () = assert_layout!(Matrix<f64, 2, 2>, under(WgslStorage));
const _: () = assert_layout!(Vector<u8, 3>, under(HlslStructured));
const _: () = assert_layout!(Small, under(WgslStorage));
const _: () = assert_layout!(Vector<bool, 2>, under(Cuda));
const _: () = assert_layout!(Vector<f32, 5>, under(Std430));
const _: () = assert_layout!(Nothing, under(Std430));
const _: () = assert_layout!(Samples, under(WgslUniform));
const _: () = assert_layout!(Nested, under(Std430));

fn main() {}
