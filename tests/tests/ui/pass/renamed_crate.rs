//! `::gpu_layout` is some other crate here, so any path that ignores `crate =` fails.

extern crate core as gpu_layout;
extern crate gpu_layout as renamed;

use renamed::{GpuLayout, Rules, Std430, Vector};

#[derive(GpuLayout)]
#[repr(u32)]
#[gpu(crate = renamed)]
enum Mode {
    On = 7,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(crate = renamed)]
#[gpu_assert(exact(Std430))]
struct Light {
    #[gpu(flatten)]
    color: Vector<f32, 3>,
    #[gpu(pad)]
    _pad: u32,
    #[gpu(skip)]
    _host: (),
    #[gpu_assert(offset = 16)]
    mode: Mode,
}

const _: () = renamed::assert_layout!(Light, size = 20);

fn main() {
    let light = Light { color: [0.0; 3].into(), _pad: 0, _host: (), mode: Mode::On };
    assert_eq!(Std430::to_vec(&light)[renamed::field!(Light, Std430, mode).range(0).unwrap()][0], 7);
}
