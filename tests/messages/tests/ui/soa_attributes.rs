use gpu_layout::prelude::*;

#[derive(Clone, Copy, GpuLayout)]
#[gpu(soa)]
struct Motion {
    speed: f32,
}

#[derive(Clone, Copy, GpuLayout)]
struct SplitWithoutColumns {
    #[gpu(soa)]
    motion: Motion,
}

#[derive(GpuLayout)]
#[gpu(soa)]
struct NoData {
    #[gpu(skip)]
    note: u32,
}

#[derive(GpuLayout)]
#[gpu(soa, vector)]
struct AlsoAVector {
    x: f32,
    y: f32,
}

#[derive(GpuLayout)]
#[repr(u32)]
#[gpu(soa)]
enum NotAStruct {
    A,
}

#[derive(Clone, Copy, GpuLayout)]
#[gpu(soa)]
struct Particle {
    #[gpu(soa, words)]
    motion: Motion,
    index: usize,
}

// Uses of a refused struct add no errors.
fn first(soa: &Soa<Particle>, ptrs: ParticlePtrs) -> (usize, u64) {
    (soa.columns().index[0], ptrs.index.address())
}

fn main() {}
