use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Fog {
    density: f32,
}

#[derive(GpuLayout)]
struct Weights {
    values: [f32; 8],
}

#[derive(GpuLayout)]
struct Layers {
    fogs: [Fog; 8],
}

#[derive(GpuLayout)]
struct StructSecond {
    time: f32,
    fog: Fog,
}

#[derive(GpuLayout)]
struct StructFirst {
    fog: Fog,
    time: f32,
}

#[derive(GpuLayout)]
struct Spin {
    rotation: Matrix<f32, 2, 2>,
}

#[derive(GpuLayout)]
struct HalfSpin {
    rotation: Matrix<half::f16, 2, 2>,
    scale: half::f16,
}

const _: () = assert_layout!(Weights, under(WgslUniform));
const _: () = assert_layout!(Layers, under(WgslUniform));
const _: () = assert_layout!(StructSecond, under(WgslUniform));
const _: () = assert_layout!(StructFirst, under(WgslUniform));
const _: () = assert_layout!(Spin, under(WebGl2));
const _: () = assert_layout!(Fog, under(WebGl2));
const _: () = assert_layout!(HalfSpin, under(HlslCbuffer));

fn main() {}
