//! Builds a wgpu pipeline from one struct, and sums tiles of every size and element type with it.
//!
//! Run it with `cargo run --example variants --features gpu`. It needs a driver; lavapipe will do.

use gpu_layout::prelude::*;
use gpu_layout::wgpu::{bind_group_entries, immediate_size, layout_entries};
use gpu_layout_examples::Gpu;
use std::{error::Error, fmt::Debug, iter::Sum, ops::Mul};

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

// The buffers hold words, which the shader casts to the element type.
#[derive(GpuBindings)]
#[gpu(workgroup_size(64))]
#[gpu_assert(shader("shaders/variants.wgsl"))]
struct Resources {
    #[gpu(binding = 0, storage([u32]), readonly)]
    values: wgpu::Buffer,
    #[gpu(binding = 1, storage([u32]))]
    sums: wgpu::Buffer,
    #[gpu(push_constants(Parameters))]
    parameters: Parameters,
}

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::get();
    for &tile in Tile::VARIANTS {
        for &dtype in Dtype::VARIANTS {
            dispatch!((const N: Tile = tile, type T: Dtype = dtype) => check::<N, T>(gpu, dtype))?;
            println!("{tile:?}, {dtype:?}: the sums match the CPU");
        }
    }
    Ok(())
}

/// Sums each `N` values of the type `T`, on the device and on the CPU.
fn check<const N: u32, T>(gpu: &Gpu, dtype: Dtype) -> Result<(), Box<dyn Error>>
where
    T: GpuLayout + Copy + Debug + PartialEq + From<i16> + Sum + Mul<Output = T>,
{
    const SCALE: i16 = -3;
    let values: Vec<T> = (-2000..3001).map(T::from).collect();
    let sum = |tile: &[T]| tile.iter().copied().sum::<T>() * SCALE.into();
    let expected: Vec<T> = values.chunks(N as usize).map(sum).collect();

    let storage = |bytes: &[u8]| gpu.buffer(wgpu::BufferUsages::STORAGE, bytes);
    let resources = Resources {
        values: storage(&WgslStorage::to_vec(&values)),
        sums: storage(&vec![0; WgslStorage::byte_len(&expected)]),
        parameters: Parameters { len: values.len().try_into()?, scale: SCALE.into() },
    };
    run(gpu, &resources, &[("TILE", N.into()), ("DTYPE", (dtype as u32).into())], expected.len())?;

    assert_eq!(WgslStorage::read::<Vec<T>>(&gpu.read(&resources.sums))?, expected);
    Ok(())
}

/// Runs one invocation for each tile. Every slot, size and count comes from `Resources`.
fn run(
    gpu: &Gpu,
    resources: &Resources,
    constants: &[(&str, f64)],
    tiles: usize,
) -> Result<(), Box<dyn Error>> {
    let group_layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &layout_entries::<Resources>(0),
    });
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &[Some(&group_layout)],
        immediate_size: immediate_size::<Resources>(),
    });
    let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &gpu.shader(include_str!("shaders/variants.wgsl")),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
        cache: None,
    });
    let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &group_layout,
        entries: &bind_group_entries(resources, 0),
    });

    let [x, y, z] = Resources::grid_within(tiles, &gpu.device.limits())?;
    gpu.pass(&pipeline, |pass| {
        pass.set_bind_group(0, &group, &[]);
        pass.set_immediates(0, &WgslStorage::push_constants(&resources.parameters));
        pass.dispatch_workgroups(x, y, z);
    });
    Ok(())
}
