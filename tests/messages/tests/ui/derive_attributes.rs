use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[gpu(pad)]
struct Spelling {
    #[gpu(vectr)]
    misspelt: [f32; 3],
    #[gpu(uniform)]
    unknown: f32,
    #[gpu(vector, vector)]
    twice: [f32; 3],
    #[gpu(align)]
    no_value: f32,
    #[gpu(array = true)]
    stray_value: [f32; 3],
    #[gpu(align = 12)]
    odd_align: f32,
    #[gpu(rename = "2d")]
    bad_name: f32,
}

#[derive(GpuLayout)]
struct Conflicts {
    #[gpu(vector, array)]
    both: [f32; 3],
    #[gpu(skip, align = 16)]
    skipped: f32,
    #[gpu(pad)]
    without_repr_c: u32,
    #[gpu(rename = "both")]
    namesake: f32,
}

#[derive(GpuLayout)]
#[repr(transparent)]
#[gpu(size = 16)]
struct Newtype(f32);

fn main() {}
