//! Bind group layouts from a table of bindings.

use crate::bindings::table::{settled, storage_formats};
use crate::bindings::{
    Binding, BindingKind, Dimension, GpuBindings, GridLimits, SampleType, SamplerKind, Stages,
};
use crate::layout::text::fail;
use alloc::vec::Vec;
use core::num::NonZero;
use wgpu_types as wgpu;

const STAGES: [(Stages, wgpu::ShaderStages); 9] = [
    (Stages::VERTEX, wgpu::ShaderStages::VERTEX),
    (Stages::FRAGMENT, wgpu::ShaderStages::FRAGMENT),
    (Stages::COMPUTE, wgpu::ShaderStages::COMPUTE),
    (Stages::TASK, wgpu::ShaderStages::TASK),
    (Stages::MESH, wgpu::ShaderStages::MESH),
    (Stages::RAY_GENERATION, wgpu::ShaderStages::RAY_GENERATION),
    (Stages::ANY_HIT, wgpu::ShaderStages::ANY_HIT),
    (Stages::CLOSEST_HIT, wgpu::ShaderStages::CLOSEST_HIT),
    (Stages::MISS, wgpu::ShaderStages::MISS),
];

/// Returns the entries of the bind group layout for one `set` of `B`.
///
/// A binding that wgpu cannot express, such as a combined sampler, is a build error. So is a table
/// of `language = hlsl` whose bytes depend on the compiler or its flags.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuBindings)]
/// struct Resources { #[gpu(binding = 3, storage([f32]))] masses: () }
/// assert_eq!(gpu_layout::wgpu::layout_entries::<Resources>(0)[0].binding, 3);
/// ```
/// ```compile_fail,E0080
/// # use gpu_layout::prelude::*;
/// #[derive(GpuBindings)]
/// #[gpu(language = hlsl)]
/// struct Resources { #[gpu(binding = 3, storage([Vector<f32, 3>]))] points: () }
/// gpu_layout::wgpu::layout_entries::<Resources>(0);
/// ```
pub fn layout_entries<B: GpuBindings>(set: u32) -> Vec<wgpu::BindGroupLayoutEntry> {
    let bindings =
        const { expressible(settled(B::BINDINGS)) }.iter().filter(|binding| binding.set == set);
    let entry = |binding: &Binding| {
        let stages = STAGES.iter().filter(|(stage, _)| binding.stages.contains(*stage));
        Some(wgpu::BindGroupLayoutEntry {
            binding: binding.binding,
            visibility: stages.fold(wgpu::ShaderStages::NONE, |all, (_, stage)| all | *stage),
            ty: binding_type(binding)?,
            count: binding.count.and_then(NonZero::new),
        })
    };
    bindings.filter_map(entry).collect()
}

/// Returns the `immediate_size` of a pipeline layout for `B`: zero if it has no push constants.
pub fn immediate_size<B: GpuBindings>() -> u32 {
    let size = const { settled(B::BINDINGS) }
        .iter()
        .find(|binding| binding.is_push_constants())
        .and_then(Binding::min_binding_size);
    size.map_or(0, |size| u32::try_from(size).unwrap_or(u32::MAX))
}

#[track_caller]
const fn expressible(table: &'static [Binding]) -> &'static [Binding] {
    let (mut known, mut stages) = (0, STAGES.as_slice());
    while let [(stage, _), later @ ..] = stages {
        (known, stages) = (known | stage.bits(), later);
    }
    let mut rest = table;
    while let [binding, later @ ..] = rest {
        if binding.stages.bits() & !known != 0
            || matches!(binding.kind, BindingKind::Texture { combined: true, .. })
        {
            fail!(
                "`{}` has a combined sampler, or a stage that wgpu lacks\n\
                 fix: bind the sampler on its own, and name only wgpu's stages",
                [binding.name],
            );
        }
        rest = later;
    }
    table
}

fn binding_type(binding: &Binding) -> Option<wgpu::BindingType> {
    let buffer = |ty| wgpu::BindingType::Buffer {
        ty,
        has_dynamic_offset: binding.dynamic_offset,
        min_binding_size: binding.min_binding_size().and_then(|size| NonZero::new(size as u64)),
    };
    Some(match binding.kind {
        BindingKind::PushConstants { .. } => return None,
        BindingKind::Uniform { .. } => buffer(wgpu::BufferBindingType::Uniform),
        BindingKind::Storage { read_only, .. } => {
            buffer(wgpu::BufferBindingType::Storage { read_only })
        }
        BindingKind::Texture { dimension, sample, multisampled, .. } => {
            let sample_type = match sample {
                SampleType::Float { filterable } => wgpu::TextureSampleType::Float { filterable },
                SampleType::Depth => wgpu::TextureSampleType::Depth,
                SampleType::Sint => wgpu::TextureSampleType::Sint,
                SampleType::Uint => wgpu::TextureSampleType::Uint,
            };
            wgpu::BindingType::Texture {
                sample_type,
                view_dimension: view(dimension),
                multisampled,
            }
        }
        BindingKind::StorageTexture { dimension, format, reads, writes } => {
            macro_rules! by_name {
                ($($wgsl:ident $glsl:ident $wgpu:ident),+) => { [$((stringify!($wgsl), wgpu::TextureFormat::$wgpu)),+] };
            }
            let (_, format) = storage_formats!(by_name)
                .into_iter()
                .find(|(name, _)| *name == format)
                .expect("the derive has checked the format");
            let access = match (reads, writes) {
                (_, false) => wgpu::StorageTextureAccess::ReadOnly,
                (true, true) => wgpu::StorageTextureAccess::ReadWrite,
                (false, true) => wgpu::StorageTextureAccess::WriteOnly,
            };
            wgpu::BindingType::StorageTexture { access, format, view_dimension: view(dimension) }
        }
        BindingKind::Sampler(kind) => wgpu::BindingType::Sampler(match kind {
            SamplerKind::Filtering => wgpu::SamplerBindingType::Filtering,
            SamplerKind::NonFiltering => wgpu::SamplerBindingType::NonFiltering,
            SamplerKind::Comparison => wgpu::SamplerBindingType::Comparison,
        }),
        BindingKind::AccelerationStructure => {
            wgpu::BindingType::AccelerationStructure { vertex_return: false }
        }
    })
}

fn view(dimension: Dimension) -> wgpu::TextureViewDimension {
    use wgpu::TextureViewDimension::{Cube, CubeArray, D1, D2, D2Array, D3};
    [D1, D2, D2Array, Cube, CubeArray, D3][dimension as usize]
}

impl From<&wgpu::Limits> for GridLimits {
    fn from(limits: &wgpu::Limits) -> Self {
        Self {
            workgroups: [limits.max_compute_workgroups_per_dimension; 3],
            size: [
                limits.max_compute_workgroup_size_x,
                limits.max_compute_workgroup_size_y,
                limits.max_compute_workgroup_size_z,
            ],
            invocations: limits.max_compute_invocations_per_workgroup,
        }
    }
}
