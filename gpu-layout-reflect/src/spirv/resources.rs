//! The variables that the host binds, and the workgroup sizes.

use ::spirv::{Dim, StorageClass};
use gpu_layout_model::Scalar;
use gpu_layout_model::limits::MAX_DEPTH;
use gpu_layout_model::shader::{Reflection, Resource, ResourceKind};

use super::decorations::Decorations;
use super::module::{Definition, Image, LocalSize, Module, Variable};
use super::types::Types;
use crate::error::{Error, ErrorKind};
use crate::formats::FORMATS;

impl Module {
    pub(super) fn resources(&self) -> Result<Reflection, Error> {
        let mut types = Types::new(self);
        let (mut resources, mut workgroups) = (Vec::new(), Vec::new());
        for variable in &self.variables {
            resources.push(self.resource(variable, &mut types)?);
        }
        resources.sort_by_key(|resource| (resource.slot.is_none(), resource.slot));
        for (function, name) in &self.entry_points {
            let size = self
                .local_size(*function)
                .ok_or_else(|| self.unknown_constant(&format!("workgroup size of `{name}`")))?;
            workgroups.push((name.as_str().into(), size, self.location(*function)));
        }
        Ok(Reflection {
            resources: resources.into(),
            workgroups: workgroups.into(),
            ..types.finish()?
        })
    }

    fn resource(&self, variable: &Variable, types: &mut Types<'_>) -> Result<Resource, Error> {
        let decorations = self.decorations(variable.id);
        let (element, lengths) = self.binding_array(variable.ty);
        types.lengths.extend(lengths.iter().flatten());
        let count = lengths.iter().try_fold(1_u32, |count, len| {
            count.checked_mul(len.map_or(Some(0), |len| self.small_constant(len))?)
        });
        let count = count.filter(|_| lengths.len() <= MAX_DEPTH).ok_or_else(|| {
            self.unknown_constant(&format!("number of bindings in {}", self.describe(variable)))
        })?;
        let kind = self.kind(variable.class, element, decorations);
        let slot = decorations.slot().filter(|_| kind != ResourceKind::PushConstants);
        if slot.is_none() && kind != ResourceKind::PushConstants {
            let cause = format!("{} has no binding", self.describe(variable));
            let fix = "give it a set and a binding in the shader";
            return Err(self.error(ErrorKind::Unsupported, cause, fix));
        }
        Ok(Resource {
            name: self.resource_name(variable).into(),
            slot,
            kind,
            count,
            ty: self.block_of(variable).map(|block| types.add(block)).transpose()?,
            location: self.location(variable.id),
        })
    }

    /// A variable's name, or its block's if it has none.
    pub(super) fn resource_name(&self, variable: &Variable) -> &str {
        match (self.name(variable.id), self.block_of(variable)) {
            ("", Some(block)) => self.struct_name(block),
            (name, _) => name,
        }
    }

    /// The struct in a buffer, in each of an array of buffers, or in push constants.
    pub(super) fn block_of(&self, variable: &Variable) -> Option<u32> {
        let (element, _) = self.binding_array(variable.ty);
        let is_struct = matches!(self.definitions.get(&element)?, Definition::Struct { .. });
        (is_struct && variable.class != StorageClass::UniformConstant).then_some(element)
    }

    /// What is inside any arrays of `ty`, and the constants that give their lengths.
    fn binding_array(&self, mut ty: u32) -> (u32, Vec<Option<u32>>) {
        let mut lengths = Vec::new();
        while lengths.len() <= MAX_DEPTH
            && let Some(&Definition::Array { element, len }) = self.definitions.get(&ty)
        {
            lengths.push(len);
            ty = element;
        }
        (ty, lengths)
    }

    fn kind(&self, class: StorageClass, ty: u32, decorations: Decorations) -> ResourceKind {
        match (class, self.definitions.get(&ty)) {
            (StorageClass::AtomicCounter, _) => ResourceKind::Other("atomic counter"),
            (StorageClass::PushConstant, _) => ResourceKind::PushConstants,
            (StorageClass::Uniform, Some(Definition::Struct { .. }))
                if !self.decorations(ty).buffer_block =>
            {
                ResourceKind::Uniform
            }
            (
                StorageClass::Uniform | StorageClass::StorageBuffer,
                Some(Definition::Struct { read_only, .. }),
            ) => ResourceKind::Storage { read_only: *read_only || decorations.non_writable },
            (_, Some(Definition::Image(image))) => self.image(image, false, decorations),
            (_, Some(Definition::SampledImage(image))) => match self.definitions.get(image) {
                Some(Definition::Image(image)) => self.image(image, true, decorations),
                _ => ResourceKind::Other("texture of an unknown type"),
            },
            (_, Some(Definition::Sampler)) => ResourceKind::Sampler { comparison: None },
            (_, Some(Definition::AccelerationStructure)) => ResourceKind::AccelerationStructure,
            _ => ResourceKind::Other("resource of an unknown type"),
        }
    }

    fn image(&self, image: &Image, combined: bool, decorations: Decorations) -> ResourceKind {
        use ResourceKind::{Other, StorageTexture, Texture};
        let dimension = match (Dim::from_u32(image.dim), image.arrayed) {
            (Some(Dim::Dim1D), false) => "1d",
            (Some(Dim::Dim2D), false) => "2d",
            (Some(Dim::Dim2D), true) => "2d_array",
            (Some(Dim::Dim3D), false) => "3d",
            (Some(Dim::DimCube), false) => "cube",
            (Some(Dim::DimCube), true) => "cube_array",
            (Some(Dim::Dim1D), true) => return Other("1d array texture"),
            (Some(Dim::DimBuffer), _) if image.storage => return Other("storage texel buffer"),
            (Some(Dim::DimBuffer), _) => return Other("uniform texel buffer"),
            (Some(Dim::DimSubpassData), _) => return Other("input attachment"),
            _ => return Other("texture of an unknown dimension"),
        };
        if image.storage {
            let (reads, writes) = (!decorations.non_readable, !decorations.non_writable);
            return match FORMATS.get(image.format as usize) {
                _ if image.multisampled => Other("multisampled storage texture"),
                Some(format) => StorageTexture { dimension, format, reads, writes },
                None => Other("storage texture of an unknown format"),
            };
        }
        let sample = match self.scalar(image.texel) {
            _ if image.depth => "depth",
            Some(Scalar::F32 | Scalar::F16) => "f32",
            Some(Scalar::I32 | Scalar::I16) => "i32",
            Some(Scalar::U32 | Scalar::U16) => "u32",
            _ => return Other("texture of an unknown sample type"),
        };
        Texture { dimension, sample, multisampled: image.multisampled, combined }
    }

    fn local_size(&self, function: u32) -> Option<[u32; 3]> {
        let ids = match (self.workgroup_size, self.local_sizes.get(&function)) {
            (Some(built_in), _) => self.constants.parts(built_in)?.try_into().ok()?,
            (None, Some(LocalSize::Ids(ids))) => *ids,
            (None, Some(LocalSize::Literals(size))) => return Some(*size),
            (None, None) => return None,
        };
        let [x, y, z] = ids.map(|id| self.small_constant(id));
        Some([x?, y?, z?])
    }

    fn small_constant(&self, id: u32) -> Option<u32> {
        self.constants.value(id)?.try_into().ok()
    }
}
