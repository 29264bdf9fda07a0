use gpu_layout::prelude::*;

trait Anything {
    const LAYOUT: &'static gpu_layout::Layout = layout::<u64, Std430>();
}

impl<T> Anything for T {}

type Reference = &'static u8;

#[derive(GpuLayout)]
#[repr(C)]
struct Padded {
    #[gpu(pad)]
    reference: Reference,
}

#[derive(GpuLayout)]
struct Qualified {
    reference: <Option<Reference> as IntoIterator>::Item,
}

fn main() {}
