use gpu_layout::prelude::*;

#[derive(GpuBindings)]
#[gpu(language = msl, workgroup_size())]
struct Resources<B> {
    /// It has no attribute.
    forgotten: B,
    #[gpu(binding = 0)]
    no_kind: B,
    #[gpu(uniform(f32))]
    no_slot: B,
    #[gpu(binding = 1, uniform(f32), storage(f32))]
    two_kinds: B,
    #[gpu(binding = 2, storage([f32]), readonly, writeonly)]
    write_only_buffer: B,
    #[gpu(binding = 3, storage_texture(2d, r32float), readonly, writeonly)]
    no_access: B,
    #[gpu(binding = 4, uniform(f32), count = 2, dynamic_offset)]
    dynamic_array: B,
    #[gpu(binding = 5, push_constants(f32))]
    slotted_constants: B,
    #[gpu(binding = 6, texture(3d, multisampled))]
    volume: B,
    #[gpu(binding = 7, sampler(linear))]
    sampler: B,
    #[gpu(binding = 8, sampler, stages(pixel))]
    stage: B,
}

#[derive(GpuBindings)]
#[gpu_assert(shader("shaders/sim.wgsl"))]
struct Open<T: GpuLayout> {
    #[gpu(binding = 0, storage([T]))]
    items: Vec<T>,
}

#[derive(GpuBindings)]
enum NotAStruct {}

// Uses of a refused struct add no errors.
const COUNT: usize = ResourcesBindings::BINDINGS.len();

fn main() {}
