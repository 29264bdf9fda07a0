use gpu_layout::prelude::*;

#[derive(GpuBindings)]
#[gpu(language = glsl)]
#[gpu_assert(shader("shaders/draw.spv", ignore(draw, Blur, textures)))]
struct Format {
    #[gpu(binding = 1, storage_texture(2d, r32float), writeonly)]
    target: (),
}

#[derive(GpuBindings)]
#[gpu_assert(shader("shaders/count.wgsl"))]
struct Moved {
    #[gpu(binding = 1, storage([u32]))]
    counts: (),
}

#[derive(GpuBindings)]
#[gpu_assert(shader("shaders/count.wgsl"))]
struct Access {
    #[gpu(binding = 0, storage([u32]), readonly)]
    counts: (),
}

#[derive(GpuBindings)]
#[gpu_assert(shader("shaders/count.wgsl"))]
struct Retyped {
    #[gpu(binding = 0, storage([f32]))]
    counts: (),
}

#[derive(GpuBindings)]
#[gpu_assert(shader("shaders/count.wgsl"))]
struct Missing {}

#[derive(GpuBindings)]
#[gpu(workgroup_size(256))]
#[gpu_assert(shader("shaders/count.wgsl"))]
struct Workgroup {
    #[gpu(binding = 0, storage([u32]))]
    counts: (),
}

fn main() {}
