use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct NotCopy {
    a: u32,
}

#[derive(GpuLayout)]
#[gpu(soa)]
struct Holder {
    inner: NotCopy,
}

#[derive(GpuLayout)]
#[gpu(soa)]
struct Named {
    id: u32,
    #[gpu(skip)]
    name: String,
}

#[derive(Clone, Copy, GpuLayout)]
struct Motion {
    speed: f32,
}

#[derive(Clone, Copy, GpuLayout)]
#[gpu(soa)]
struct Particle {
    #[gpu(soa)]
    motion: Motion,
}

fn main() {}
