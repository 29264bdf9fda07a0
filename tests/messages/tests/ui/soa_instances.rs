use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[gpu(soa)]
struct Guard<T> {
    id: T,
}

impl<T> Drop for Guard<T> {
    fn drop(&mut self) {}
}

#[derive(Clone, Copy, GpuLayout)]
#[gpu(soa)]
struct Cell {
    heat: f32,
    state: u8,
}

#[derive(Clone, Copy, GpuLayout)]
#[gpu(soa)]
struct Flat {
    #[gpu(flatten)]
    cell: Cell,
}

fn main() {
    Soa::new().push(Guard { id: 1_u32 });
    let _ = SoaLayout::<Cell, WgslStorage>::new(1, 256);
    let _ = SoaLayout::<Flat, Cuda>::new(1, 256);
}
