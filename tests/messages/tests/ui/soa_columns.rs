use gpu_layout::prelude::*;

use gpu_layout::soa::Column;

#[derive(Clone, Copy, GpuLayout)]
#[gpu(soa)]
struct Motion {
    speed: f32,
}

#[derive(Clone, Copy, GpuLayout)]
#[gpu(soa)]
struct Particle {
    mass: f32,
    #[gpu(soa)]
    motion: Motion,
    #[gpu(skip)]
    note: u32,
}

const MISSPELT: Column<Particle> = Column::named("speed");
const HOST_ONLY: Column<Particle> = Column::named("note");

#[derive(GpuLayout)]
#[gpu(soa)]
struct Guard {
    id: u32,
}

impl Drop for Guard {
    fn drop(&mut self) {}
}

fn main() {}
