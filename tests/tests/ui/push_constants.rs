use gpu_layout::prelude::*;

#[derive(GpuLayout, Default)]
struct Draw {
    bones: [Matrix<f32, 4, 4>; 3],
}

fn main() {
    Std430::push_constants(&Draw::default());
    Std430::push_constants(&vec![0_u32]);
    gpu_layout::PushConstants::<64>::new(Std430, &Draw::default());
}
