//! `::gpu_layout` is some other crate here, so any path that ignores `crate =` fails.

extern crate core as gpu_layout;
extern crate gpu_layout as renamed;

use renamed::{GpuBindings, GpuLayout, Rules, Soa, Std430, Vector};

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
#[gpu(crate = renamed, dispatch, annotate(1_u8))]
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

#[derive(Clone, Copy, GpuLayout)]
#[gpu(crate = renamed, soa)]
#[gpu_assert(under(Std430, shader("shaders/sim.wgsl", name = "Counters", ignore(filler))))]
struct Counters {
    alive: u32,
    dead: u32,
}

#[derive(GpuBindings)]
#[gpu(crate = renamed, workgroup_size(64), annotate(2_u8))]
#[gpu_assert(shader("shaders/count.wgsl"))]
struct Resources<B> {
    #[gpu(binding = 0, storage([u32]))]
    counts: B,
}

fn main() {
    assert_eq!(Soa::from(&[Counters { alive: 1, dead: 2 }][..]).columns().dead, [2]);
    assert_eq!(renamed::dispatch!((const N: Mode = Mode::On) => N), 7);
    assert_eq!(Resources::<()>::grid(65), Ok([2, 1, 1]));

    let light = Light { color: [0.0; 3].into(), _pad: 0, _host: (), mode: Mode::On };
    assert_eq!(Std430::to_vec(&light)[renamed::field!(Light, Std430, mode).range(0).unwrap()][0], 7);
}
