use gpu_layout::prelude::*;

struct Plain;

#[derive(GpuLayout)]
struct Holder {
    plain: Plain,
}

fn main() {}
