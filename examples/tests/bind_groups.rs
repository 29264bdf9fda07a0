//! wgpu's layout entries and bind groups from a struct. Only the ignored test needs a driver.

use gpu_layout::bindings::GridLimits;
use gpu_layout::prelude::*;
use gpu_layout::wgpu::{bind_group_entries, immediate_size, layout_entries};
use gpu_layout::{DynamicBuffer, Error};
use gpu_layout_examples::Gpu;
use std::num::NonZero;
use wgpu::util::DeviceExt;
use wgpu::{
    BindingType, BufferBindingType, BufferUsages, ShaderStages as Stage, TextureFormat as Format,
    TextureUsages, TextureViewDimension as View,
};

#[derive(GpuLayout)]
struct Tint {
    column: u32,
    scale: Vector<f32, 3>,
}

#[derive(GpuBindings)]
struct Scene<H> {
    #[gpu(binding = 0, uniform(Tint))]
    uniform: H,
    #[gpu(binding = 1, uniform(Tint), dynamic_offset, stages(vertex))]
    dynamic_uniform: H,
    #[gpu(push_constants(Tint))]
    _immediates: H,
    #[gpu(binding = 7, storage([Vector<f32, 3>]), readonly, count = 3, stages(task, mesh))]
    read_only: H,
    #[gpu(binding = 4, storage([u32]), dynamic_offset)]
    writable: H,
    #[gpu(binding = 5, acceleration_structure, stages(ray_generation, any_hit))]
    world: H,
    #[gpu(binding = 6, sampler, count = 1, stages(closest_hit, miss))]
    samplers: H,

    #[gpu(group = 1, binding = 0, texture(1d, unfilterable))]
    line: H,
    #[gpu(group = 1, binding = 1, texture(2d, f32, multisampled))]
    samples: H,
    #[gpu(group = 1, binding = 2, texture(2d_array, u32))]
    layers: H,
    #[gpu(group = 1, binding = 3, texture(cube, f32))]
    sky: H,
    #[gpu(group = 1, binding = 4, texture(cube_array, depth))]
    shadows: H,
    #[gpu(group = 1, binding = 5, texture(3d, i32))]
    volume: H,

    #[gpu(group = 2, binding = 0, storage_texture(2d, rgba8unorm), writeonly)]
    target: H,
    #[gpu(group = 2, binding = 1, storage_texture(3d, rg16sint), readonly)]
    source: H,
    #[gpu(group = 2, binding = 2, storage_texture(2d_array, r32float))]
    both: H,
    #[gpu(group = 2, binding = 3, sampler(non_filtering))]
    nearest: H,
    #[gpu(group = 2, binding = 4, sampler(comparison))]
    comparison: H,
}

const WRITERS: Stage = Stage::FRAGMENT.union(Stage::COMPUTE);
const READERS: Stage = WRITERS.union(Stage::VERTEX);

fn entry(binding: u32, visibility: Stage, ty: BindingType) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
}

#[test]
fn entries_have_their_stages_counts_sizes_and_dynamic_offsets() {
    use BufferBindingType::{Storage, Uniform};
    let buffer = |ty, has_dynamic_offset, size| BindingType::Buffer {
        ty,
        has_dynamic_offset,
        min_binding_size: NonZero::new(size),
    };
    let array = |count, entry| wgpu::BindGroupLayoutEntry { count: NonZero::new(count), ..entry };
    let read_only = buffer(Storage { read_only: true }, false, 16);
    let world = BindingType::AccelerationStructure { vertex_return: false };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    assert_eq!(
        layout_entries::<Scene<()>>(0),
        [
            entry(0, READERS, buffer(Uniform, false, 32)),
            entry(1, Stage::VERTEX, buffer(Uniform, true, 32)),
            array(3, entry(7, Stage::TASK | Stage::MESH, read_only)),
            entry(4, WRITERS, buffer(Storage { read_only: false }, true, 4)),
            entry(5, Stage::RAY_GENERATION | Stage::ANY_HIT, world),
            array(1, entry(6, Stage::CLOSEST_HIT | Stage::MISS, sampler)),
        ]
    );
}

#[test]
fn textures_have_their_dimension_and_sample_type() {
    use wgpu::TextureSampleType::{Depth, Float, Sint, Uint};
    let texture = |binding, view_dimension, sample_type, multisampled| {
        entry(binding, READERS, BindingType::Texture { sample_type, view_dimension, multisampled })
    };
    assert_eq!(
        layout_entries::<Scene<()>>(1),
        [
            texture(0, View::D1, Float { filterable: false }, false),
            texture(1, View::D2, Float { filterable: false }, true),
            texture(2, View::D2Array, Uint, false),
            texture(3, View::Cube, Float { filterable: true }, false),
            texture(4, View::CubeArray, Depth, false),
            texture(5, View::D3, Sint, false),
        ]
    );
}

#[test]
fn storage_textures_and_samplers_have_their_options() {
    use wgpu::SamplerBindingType::{Comparison, NonFiltering};
    use wgpu::StorageTextureAccess::{ReadOnly, ReadWrite, WriteOnly};
    let image = |view_dimension, format, access| BindingType::StorageTexture {
        access,
        format,
        view_dimension,
    };
    assert_eq!(
        layout_entries::<Scene<()>>(2),
        [
            entry(0, WRITERS, image(View::D2, Format::Rgba8Unorm, WriteOnly)),
            entry(1, READERS, image(View::D3, Format::Rg16Sint, ReadOnly)),
            entry(2, WRITERS, image(View::D2Array, Format::R32Float, ReadWrite)),
            entry(3, READERS, BindingType::Sampler(NonFiltering)),
            entry(4, READERS, BindingType::Sampler(Comparison)),
        ]
    );
}

#[test]
fn immediates_have_a_size_and_are_in_no_group() {
    assert_eq!((immediate_size::<Scene<()>>(), immediate_size::<MaterialBindings>()), (32, 0));
    assert_eq!(layout_entries::<Scene<()>>(u32::MAX), []);
}

#[test]
fn wgpus_default_limits_are_those_of_webgpu() {
    assert_eq!(GridLimits::from(&wgpu::Limits::default()), GridLimits::WEBGPU);
}

#[derive(GpuBindings)]
#[gpu(group = 1, workgroup_size(1))]
#[gpu_assert(shader("tests/shaders/material.wgsl"))]
struct Material<'a> {
    #[gpu(binding = 5, storage_texture(2d, rgba32float), writeonly)]
    image: wgpu::TextureView,
    #[gpu(group = 0, binding = 0, uniform(Tint), dynamic_offset)]
    tint: &'a wgpu::Buffer,
    #[gpu(binding = 0, texture(2d, f32))]
    colors: wgpu::TextureView,
    #[gpu(binding = 1, texture(2d_array, u32))]
    ids: wgpu::TextureView,
    #[gpu(binding = 2, sampler)]
    blending: wgpu::Sampler,
    #[gpu(binding = 3, sampler(non_filtering))]
    nearest: wgpu::Sampler,
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_shader_reads_textures_samplers_and_a_dynamic_uniform() -> Result<(), Error> {
    let gpu = Gpu::get();
    let device = &gpu.device;
    let alignment = device.limits().min_uniform_buffer_offset_alignment;
    let mut tints = DynamicBuffer::<WgslUniform>::new(alignment as usize)?;
    let offsets = [
        tints.push(&Tint { column: 1, scale: [4.0, 2.0, 3.0].into() })?,
        tints.push(&Tint { column: 0, scale: [8.0, 5.0, 10.0].into() })?,
    ];

    let sampler = |filter| {
        let (mag_filter, min_filter) = (filter, filter);
        let descriptor = wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() };
        device.create_sampler(&descriptor)
    };
    let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
    let (sampled, stored) = (TextureUsages::TEXTURE_BINDING, TextureUsages::STORAGE_BINDING);
    let image = texture(Format::Rgba32Float, [2, 1], stored, &[0; 32]);
    let material = Material {
        image: view(&image),
        tint: &gpu.buffer(BufferUsages::UNIFORM, tints.as_bytes()),
        colors: view(&texture(Format::R8Unorm, [2, 1], sampled, &[0, 255])),
        ids: view(&texture(Format::R8Uint, [1, 2], sampled, &[6, 7])),
        blending: sampler(wgpu::FilterMode::Linear),
        nearest: sampler(wgpu::FilterMode::Nearest),
    };

    let layouts = [0, 1].map(|set| {
        let entries = &layout_entries::<Material>(set);
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    });
    let groups = [0, 1].map(|set| {
        let (layout, entries) = (&layouts[set as usize], &bind_group_entries(&material, set));
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &layouts.each_ref().map(Some),
        immediate_size: immediate_size::<Material>(),
    });
    gpu.pass(&gpu.pipeline(include_str!("shaders/material.wgsl"), Some(&layout)), |pass| {
        pass.set_bind_group(1, &groups[1], &[]);
        for offset in offsets {
            pass.set_bind_group(0, &groups[0], &[offset]);
            pass.dispatch_workgroups(1, 1, 1);
        }
    });

    let texels = gpu.buffer(BufferUsages::empty(), &[0; 32]);
    let destination = wgpu::TexelCopyBufferInfo { buffer: &texels, layout: Default::default() };
    gpu.submit(|it| it.copy_texture_to_buffer(image.as_image_copy(), destination, image.size()));
    // Unscaled, each texel is (0.75, 1, 7, 1). Devices filter with few bits, hence the rounding.
    let texels: [f32; 8] = Packed::read(&gpu.read(&texels))?;
    assert_eq!(texels.map(f32::round), [6.0, 5.0, 70.0, 1.0, 3.0, 2.0, 21.0, 1.0]);
    Ok(())
}

/// Returns a texture that is one texel high.
fn texture(
    format: Format,
    [width, layers]: [u32; 2],
    usage: TextureUsages,
    bytes: &[u8],
) -> wgpu::Texture {
    let gpu = Gpu::get();
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height: 1, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), bytes)
}
