use gpu_layout::prelude::*;

#[derive(GpuBindings)]
struct Repeated<B> {
    #[gpu(set = 1, binding = 2, uniform(f32))]
    time: B,
    #[gpu(group = 1, binding = 2, sampler)]
    sampler: B,
}

#[derive(GpuLayout)]
struct Blur {
    weights: [f32; 5],
}

#[derive(GpuBindings)]
struct NoUniform {
    #[gpu(binding = 0, uniform(Blur))]
    blur: (),
}

#[derive(GpuBindings)]
struct Unbounded {
    #[gpu(binding = 0, uniform([Vector<f32, 4>]))]
    colors: (),
}

#[derive(GpuBindings)]
struct OverBudget {
    #[gpu(push_constants([Matrix<f32, 4, 4>; 3]), rules = Std430)]
    bones: (),
}

#[derive(GpuBindings)]
struct TwoBlocks {
    #[gpu(push_constants(f32))]
    time: (),
    #[gpu(push_constants(u32))]
    frame: (),
}

#[derive(GpuBindings)]
struct Format {
    #[gpu(binding = 0, storage_texture(2d, rgba8))]
    target: (),
}

#[derive(GpuBindings)]
struct NoTextures {
    #[gpu(binding = 0, texture, count = 0)]
    textures: (),
}

#[derive(GpuBindings)]
#[gpu(workgroup_size(8, 0))]
struct EmptyWorkgroup {}

fn main() {}
