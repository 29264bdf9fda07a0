//! Builds a Vulkan pipeline from one struct, and sums tiles of every size and element type with it.
//!
//! Run it with `cargo run --example vulkan --features vulkan`. It needs a driver (lavapipe will do)
//! and the Khronos validation layer, and fails on any warning or error from that layer.

use ash::vk;
use gpu_layout::ash::{Specialization, pool_sizes, push_constant_ranges, set_layout_bindings};
use gpu_layout::prelude::*;
use gpu_layout_examples::{Buffer, Vulkan};
use std::{error::Error, fmt::Debug, io::Cursor, iter::Sum, ops::Mul};

#[derive(Clone, Copy, Debug, GpuLayout)]
#[repr(u32)]
#[gpu(dispatch)]
enum Tile {
    T4 = 4,
    T16 = 16,
    T64 = 64,
}

#[derive(Clone, Copy, Debug, GpuLayout)]
#[repr(u32)]
#[gpu(dispatch)]
enum Dtype {
    #[gpu(ty = f32)]
    F32 = 0,
    #[gpu(ty = i32)]
    I32 = 1,
}

#[derive(GpuLayout)]
struct Parameters {
    len: u32,
    scale: i32,
}

/// The specialization constants 0 and 1.
#[derive(GpuLayout)]
struct Constants {
    tile: u32,
    dtype: Dtype,
}

// The buffers hold words, which the shader casts to the element type.
#[derive(GpuBindings)]
#[gpu(language = glsl, workgroup_size(64))]
#[gpu_assert(shader("shaders/vulkan.spv"))]
struct Resources<B> {
    #[gpu(binding = 0, storage([u32]), readonly)]
    values: B,
    #[gpu(binding = 1, storage([u32]))]
    sums: B,
    #[gpu(push_constants(Parameters))]
    parameters: Parameters,
}

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Vulkan::open()?;
    for &tile in Tile::VARIANTS {
        for &dtype in Dtype::VARIANTS {
            dispatch!((const N: Tile = tile, type T: Dtype = dtype) => check::<N, T>(&gpu, dtype))?;
            println!("{tile:?}, {dtype:?}: the sums match the CPU");
        }
    }
    gpu.close()?;
    println!("the validation layer had no message");
    Ok(())
}

/// Sums each `N` values of the type `T`, on the device and on the CPU.
fn check<const N: u32, T>(gpu: &Vulkan, dtype: Dtype) -> Result<(), Box<dyn Error>>
where
    T: GpuLayout + Copy + Debug + PartialEq + From<i16> + Sum + Mul<Output = T>,
{
    const SCALE: i16 = -3;
    let values: Vec<T> = (-2000..3001).map(T::from).collect();
    let sum = |tile: &[T]| tile.iter().copied().sum::<T>() * SCALE.into();
    let expected: Vec<T> = values.chunks(N as usize).map(sum).collect();

    let resources = Resources {
        values: gpu.buffer(&Std430::to_vec(&values))?,
        sums: gpu.buffer(&vec![0; Std430::byte_len(&expected)])?,
        parameters: Parameters { len: values.len().try_into()?, scale: SCALE.into() },
    };
    run(gpu, &resources, &Constants { tile: N, dtype }, expected.len())?;

    assert_eq!(Std430::read::<Vec<T>>(&resources.sums.read()?)?, expected);
    Ok(())
}

/// Runs one invocation for each tile. Every slot, size and count comes from `Resources`.
fn run(
    gpu: &Vulkan,
    resources: &Resources<Buffer<'_>>,
    constants: &Constants,
    tiles: usize,
) -> Result<(), Box<dyn Error>> {
    let bindings = set_layout_bindings::<ResourcesBindings>(0);
    let sizes = pool_sizes::<ResourcesBindings>(1)?;
    let ranges = push_constant_ranges::<ResourcesBindings>();
    let [x, y, z] = ResourcesBindings::grid_within(tiles, &gpu.limits)?;
    let specialization = Specialization::new(constants);
    let specialization = specialization.info();
    let pushed = Std430::push_constants(&resources.parameters);
    let code = ash::util::read_spv(&mut Cursor::new(include_bytes!("shaders/vulkan.spv")))?;
    let (device, compute) = (&gpu.device, vk::PipelineBindPoint::COMPUTE);

    // SAFETY: every handle is of `device`, and is destroyed only after `submit` has waited. The
    // build has checked the layouts against the shader, which stays within `len` values.
    unsafe {
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let set_layouts = [device.create_descriptor_set_layout(&info, None)?];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&set_layouts)
            .push_constant_ranges(&ranges);
        let layout = device.create_pipeline_layout(&info, None)?;

        let info = vk::ShaderModuleCreateInfo::default().code(&code);
        let module = device.create_shader_module(&info, None)?;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module)
            .name(c"main")
            .specialization_info(&specialization);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        let pipelines = device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
        let pipeline = pipelines.map_err(|(_, error)| error)?[0];

        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = device.create_descriptor_pool(&info, None)?;
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool)
            .set_layouts(&set_layouts);
        let sets = device.allocate_descriptor_sets(&info)?;
        for (binding, buffer) in bindings.iter().zip([&resources.values, &resources.sums]) {
            let whole = [buffer.descriptor()];
            let write = vk::WriteDescriptorSet::default()
                .dst_set(sets[0])
                .dst_binding(binding.binding)
                .descriptor_type(binding.descriptor_type)
                .buffer_info(&whole);
            device.update_descriptor_sets(&[write], &[]);
        }

        gpu.submit(|commands| {
            device.cmd_bind_pipeline(commands, compute, pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, layout, 0, &sets, &[]);
            device.cmd_push_constants(commands, layout, ranges[0].stage_flags, 0, &pushed);
            device.cmd_dispatch(commands, x, y, z);
        })?;

        device.destroy_descriptor_pool(pool, None);
        device.destroy_pipeline(pipeline, None);
        device.destroy_shader_module(module, None);
        device.destroy_pipeline_layout(layout, None);
        device.destroy_descriptor_set_layout(set_layouts[0], None);
    }
    Ok(())
}
