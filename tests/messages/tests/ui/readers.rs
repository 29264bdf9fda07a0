use gpu_layout::prelude::*;

enum Never {}

#[derive(GpuLayout)]
struct In {
    a: u32,
}

#[derive(GpuLayout)]
#[repr(transparent)]
struct W(In, #[gpu(skip)] Never);

#[derive(GpuLayout)]
struct Out {
    #[gpu(flatten)]
    w: W,
}

fn main() {
    // Reading this would make a value of a type that has none.
    let _ = Std430::read::<Out>(&[0; 4]);
    let _ = Std430::read_count::<In>(&[0; 4], 1);
}
