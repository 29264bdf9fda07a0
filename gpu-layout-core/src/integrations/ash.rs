//! ash 0.38: descriptor sets, push constants, vertex input and specialization constants.

use crate::bindings::table::settled;
use crate::bindings::{Binding, BindingKind, GpuBindings, GridLimits};
use crate::bytes::{Error, Rules};
use crate::describe::{GpuLayout, Of};
use crate::layout::text::{Trail, fail};
use crate::layout::{Field, Kind, Layout, Scalar, flag};
use crate::place::sets::Std430;
use crate::vertex::{VertexAttribute, VertexFormat, VertexLayout, VertexPacking};
use alloc::vec::Vec;
use ash::vk;

/// Returns the bindings of the descriptor set layout for one `set` of `B`.
///
/// A table of `language = hlsl` is a build error if its bytes depend on the compiler or its flags.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuBindings)]
/// #[gpu(language = glsl)]
/// struct Resources { #[gpu(binding = 3, storage([f64]))] masses: () }
///
/// let bindings = gpu_layout::ash::set_layout_bindings::<Resources>(0);
/// assert_eq!(bindings[0].descriptor_type, ash::vk::DescriptorType::STORAGE_BUFFER);
/// ```
/// ```compile_fail,E0080
/// # use gpu_layout::prelude::*;
/// #[derive(GpuBindings)]
/// #[gpu(language = hlsl)] // the elements are 12 bytes apart for Direct3D, and 16 for `dxc -spirv`
/// struct Resources { #[gpu(binding = 3, storage([Vector<f32, 3>]))] points: () }
///
/// gpu_layout::ash::set_layout_bindings::<Resources>(0);
/// ```
pub fn set_layout_bindings<B: GpuBindings>(
    set: u32,
) -> Vec<vk::DescriptorSetLayoutBinding<'static>> {
    let convert = |binding: &Binding| {
        Some(vk::DescriptorSetLayoutBinding {
            binding: binding.binding,
            descriptor_type: descriptor_type(binding)?,
            descriptor_count: binding.count.unwrap_or(1),
            stage_flags: stages(binding),
            ..Default::default()
        })
    };
    let table = const { settled(B::BINDINGS) };
    table.iter().filter(|binding| binding.set == set).filter_map(convert).collect()
}

/// Returns the sizes of a pool from which every set of `B` can be allocated `copies` times.
pub fn pool_sizes<B: GpuBindings>(copies: u32) -> Result<Vec<vk::DescriptorPoolSize>, Error> {
    let mut sizes = Vec::<vk::DescriptorPoolSize>::new();
    for binding in const { settled(B::BINDINGS) } {
        let Some(ty) = descriptor_type(binding) else { continue };
        let index = sizes.iter().position(|size| size.ty == ty).unwrap_or_else(|| {
            sizes.push(vk::DescriptorPoolSize { ty, descriptor_count: 0 });
            sizes.len() - 1
        });
        let added = binding.count.unwrap_or(1).checked_mul(copies);
        let total = added.and_then(|added| added.checked_add(sizes[index].descriptor_count));
        sizes[index].descriptor_count = total.ok_or(Error::Overflow)?;
    }
    // Vulkan forbids a size of zero.
    sizes.retain(|size| size.descriptor_count > 0);
    Ok(sizes)
}

/// Returns the push constant ranges of a pipeline layout for `B`: one, or none.
///
/// It refuses what [`set_layout_bindings`] does:
/// ```compile_fail,E0080
/// # use gpu_layout::prelude::*;
/// #[derive(GpuBindings)]
/// #[gpu(language = hlsl)]
/// struct Resources { #[gpu(push_constants((Vector<f32, 3>, Vector<f32, 3>)))] ray: () }
///
/// gpu_layout::ash::push_constant_ranges::<Resources>();
/// ```
pub fn push_constant_ranges<B: GpuBindings>() -> Vec<vk::PushConstantRange> {
    let range = |binding: &Binding| {
        let size = u32::try_from(binding.min_binding_size()?).unwrap_or(u32::MAX);
        Some(vk::PushConstantRange { stage_flags: stages(binding), offset: 0, size })
    };
    let table = const { settled(B::BINDINGS) };
    table.iter().filter(|binding| binding.is_push_constants()).filter_map(range).collect()
}

/// Returns the type of a binding's descriptors. Push constants have none.
pub fn descriptor_type(binding: &Binding) -> Option<vk::DescriptorType> {
    use vk::DescriptorType as Type;
    Some(match (binding.kind, binding.dynamic_offset) {
        (BindingKind::PushConstants { .. }, _) => return None,
        (BindingKind::Uniform { .. }, false) => Type::UNIFORM_BUFFER,
        (BindingKind::Uniform { .. }, true) => Type::UNIFORM_BUFFER_DYNAMIC,
        (BindingKind::Storage { .. }, false) => Type::STORAGE_BUFFER,
        (BindingKind::Storage { .. }, true) => Type::STORAGE_BUFFER_DYNAMIC,
        (BindingKind::Texture { combined: false, .. }, _) => Type::SAMPLED_IMAGE,
        (BindingKind::Texture { combined: true, .. }, _) => Type::COMBINED_IMAGE_SAMPLER,
        (BindingKind::StorageTexture { .. }, _) => Type::STORAGE_IMAGE,
        (BindingKind::Sampler(_), _) => Type::SAMPLER,
        (BindingKind::AccelerationStructure, _) => Type::ACCELERATION_STRUCTURE_KHR,
    })
}

fn stages(binding: &Binding) -> vk::ShaderStageFlags {
    vk::ShaderStageFlags::from_raw(binding.stages.bits())
}

impl From<&vk::PhysicalDeviceLimits> for GridLimits {
    fn from(limits: &vk::PhysicalDeviceLimits) -> Self {
        Self {
            workgroups: limits.max_compute_work_group_count,
            size: limits.max_compute_work_group_size,
            invocations: limits.max_compute_work_group_invocations,
        }
    }
}

/// Returns the descriptions of a vertex buffer at `binding` and of its attributes.
///
/// # Panics
/// If an attribute is of `bf16`, for which Vulkan has no format.
#[track_caller]
pub fn vertex_input(
    layout: &VertexLayout,
    binding: u32,
    input_rate: vk::VertexInputRate,
) -> Result<(vk::VertexInputBindingDescription, Vec<vk::VertexInputAttributeDescription>), Error> {
    let stride = u32::try_from(layout.stride()).map_err(|_| Error::Overflow)?;
    let mut attributes = Vec::new();
    for &VertexAttribute { name, location, offset, format } in layout.attributes() {
        let Some(format) = format.to_vulkan() else {
            panic!(
                "`{name}` is of `{}`, and Vulkan has no such vertex format\nfix: use `f16` or `f32`",
                format.scalar.name()
            )
        };
        let offset = offset as u32;
        attributes.push(vk::VertexInputAttributeDescription { location, binding, format, offset });
    }
    Ok((vk::VertexInputBindingDescription { binding, stride, input_rate }, attributes))
}

impl VertexFormat {
    /// Returns Vulkan's format, if it has one.
    pub fn to_vulkan(self) -> Option<vk::Format> {
        use Scalar::{F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
        macro_rules! row {
            ($($name:ident)+) => { [$(vk::Format::$name),+] };
        }
        match self {
            Self::UNORM8X4_BGRA => return Some(vk::Format::B8G8R8A8_UNORM),
            Self::UNORM10_10_10_2 => return Some(vk::Format::A2B10G10R10_UNORM_PACK32),
            Self::SNORM10_10_10_2 => return Some(vk::Format::A2B10G10R10_SNORM_PACK32),
            Self { packing: VertexPacking::Bgra | VertexPacking::Rgb10A2, .. } => return None,
            Self { packing: VertexPacking::Plain, .. } => {}
        }
        let by_lanes = match (self.scalar, self.normalized) {
            (U8, false) => row!(R8_UINT R8G8_UINT R8G8B8_UINT R8G8B8A8_UINT),
            (I8, false) => row!(R8_SINT R8G8_SINT R8G8B8_SINT R8G8B8A8_SINT),
            (U8, true) => row!(R8_UNORM R8G8_UNORM R8G8B8_UNORM R8G8B8A8_UNORM),
            (I8, true) => row!(R8_SNORM R8G8_SNORM R8G8B8_SNORM R8G8B8A8_SNORM),
            (U16, false) => row!(R16_UINT R16G16_UINT R16G16B16_UINT R16G16B16A16_UINT),
            (I16, false) => row!(R16_SINT R16G16_SINT R16G16B16_SINT R16G16B16A16_SINT),
            (U16, true) => row!(R16_UNORM R16G16_UNORM R16G16B16_UNORM R16G16B16A16_UNORM),
            (I16, true) => row!(R16_SNORM R16G16_SNORM R16G16B16_SNORM R16G16B16A16_SNORM),
            (F16, false) => row!(R16_SFLOAT R16G16_SFLOAT R16G16B16_SFLOAT R16G16B16A16_SFLOAT),
            (U32, false) => row!(R32_UINT R32G32_UINT R32G32B32_UINT R32G32B32A32_UINT),
            (I32, false) => row!(R32_SINT R32G32_SINT R32G32B32_SINT R32G32B32A32_SINT),
            (F32, false) => row!(R32_SFLOAT R32G32_SFLOAT R32G32B32_SFLOAT R32G32B32A32_SFLOAT),
            (U64, false) => row!(R64_UINT R64G64_UINT R64G64B64_UINT R64G64B64A64_UINT),
            (I64, false) => row!(R64_SINT R64G64_SINT R64G64B64_SINT R64G64B64A64_SINT),
            (F64, false) => row!(R64_SFLOAT R64G64_SFLOAT R64G64B64_SFLOAT R64G64B64A64_SFLOAT),
            _ => return None,
        };
        by_lanes.get(self.lanes.checked_sub(1)?).copied()
    }
}

/// Specialization constants from a struct of scalars, `bool`s and enums.
///
/// Fields take consecutive ids from 0, or from a `#[gpu(constant_id = N)]`.
///
/// ```
/// # use gpu_layout::{prelude::*, ash::Specialization};
/// #[derive(GpuLayout)]
/// struct Constants { tile: u32, #[gpu(constant_id = 7)] clamp: bool }
///
/// let constants = Specialization::new(&Constants { tile: 64, clamp: true });
/// assert_eq!((constants.entries()[1].constant_id, constants.entries()[1].size), (7, 4));
/// assert_eq!(constants.info().data_size, 8);
/// ```
#[derive(Clone, Debug)]
pub struct Specialization {
    entries: Vec<vk::SpecializationMapEntry>,
    data: Vec<u8>,
}

impl Specialization {
    /// Packs `value`. Another type of field, or an id that is used twice, is a build error.
    pub fn new<T: GpuLayout>(value: &T) -> Self {
        let layout = const { require_constants(Of::<T, Std430>::LAYOUT) };
        let mut next = 0;
        let entry = |field: &Field| vk::SpecializationMapEntry {
            constant_id: take_id(field, &mut next),
            offset: field.offset as u32,
            size: field.layout.filled,
        };
        Self {
            entries: layout.fields().iter().filter(|field| field.is_data()).map(entry).collect(),
            data: Std430::to_vec(value),
        }
    }

    /// Returns the map entries.
    pub fn entries(&self) -> &[vk::SpecializationMapEntry] {
        &self.entries
    }

    /// Returns what a shader stage takes.
    pub fn info(&self) -> vk::SpecializationInfo<'_> {
        vk::SpecializationInfo::default().map_entries(&self.entries).data(&self.data)
    }
}

// Vulkan's entries cannot be compared.
impl PartialEq for Specialization {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &vk::SpecializationMapEntry| (it.constant_id, it.offset, it.size);
        self.data == other.data && self.entries.iter().map(key).eq(other.entries.iter().map(key))
    }
}

/// Returns the id of a field that holds data: its own, or else the `next`, which it moves on.
const fn take_id(field: &Field, next: &mut u32) -> u32 {
    let id = if let Some(id) = field.constant_id { id } else { *next };
    *next = id.saturating_add(1);
    id
}

#[track_caller]
const fn require_constants(layout: &'static Layout) -> &'static Layout {
    let (fields, root) = (layout.fields(), Trail::of(layout));
    let (mut ids, mut index, mut next) = ([None; crate::layout::MAX_FIELDS], 0, 0);
    if !matches!(layout.kind, Kind::Struct) {
        fail!("`{}` has no fields to be specialization constants\nfix: put it in a struct", [root]);
    }
    while index < fields.len() {
        let field = &fields[index];
        index += 1;
        if !field.is_data() {
            continue;
        }
        if field.layout.has(flag::SUB_WORD) {
            fail!(
                "`{}` shares a word with its neighbours, but a specialization constant stands alone\nfix: remove `words`",
                [root.field(field)],
            );
        }
        if !matches!(field.layout.kind, Kind::Scalar(_) | Kind::Enum(..)) {
            fail!(
                "`{}` is `{}`, but a specialization constant is one scalar\nfix: use a field for each scalar",
                [root.field(field), field.layout],
            );
        }
        let (id, mut earlier) = (take_id(field, &mut next), 0);
        while earlier < index {
            if matches!(ids[earlier], Some(used) if used == id) {
                fail!(
                    "`{}` and `{}` both have the constant id {}\nfix: change a `#[gpu(constant_id = N)]`",
                    [root.field(&fields[earlier]), root.field(field), id],
                );
            }
            earlier += 1;
        }
        ids[index - 1] = Some(id);
    }
    layout
}
