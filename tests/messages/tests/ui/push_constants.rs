use gpu_layout::prelude::*;

#[derive(GpuLayout, Default)]
struct Draw {
    bones: [Matrix<f32, 4, 4>; 3],
}

fn main() {
    Std430::push_constants(&Draw::default());
    Std430::push_constants(&vec![0_u32]);
    WgslStorage::push_constants(&[Vector::from([0.0_f32; 4]); 2]);
    gpu_layout::PushConstants::<64>::new(Std430, &Draw::default());
}
