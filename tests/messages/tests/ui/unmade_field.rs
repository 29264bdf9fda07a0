use gpu_layout::prelude::*;

enum Never {}

#[derive(GpuLayout)]
#[repr(C)]
struct Lanes(f32, f32);

#[derive(GpuLayout)]
#[repr(transparent)]
struct Impossible(Lanes, #[gpu(skip)] Never);

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(vector)]
struct Pair(#[gpu(flatten)] Impossible);

fn main() {
    _ = Std430::read::<Pair>(&[0; 8]);
}
