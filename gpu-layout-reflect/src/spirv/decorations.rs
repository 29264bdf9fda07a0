//! The decorations that bear on layouts and bindings.

use ::spirv::{BuiltIn, Decoration};

/// What has been said of one id or member. Its size is fixed, so applying a group is one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Decorations {
    pub offset: Option<u32>,
    pub array_stride: Option<u32>,
    pub matrix_stride: Option<u32>,
    pub row_major: Option<bool>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub spec_id: Option<u32>,
    pub buffer_block: bool,
    pub non_writable: bool,
    pub non_readable: bool,
    pub workgroup_size: bool,
}

impl Decorations {
    /// Reads a decoration and its operands.
    pub fn parse(words: &[u32]) -> Option<Self> {
        let (&kind, operands) = words.split_first()?;
        let value = operands.first().copied();
        let mut new = Self::default();
        match Decoration::from_u32(kind) {
            Some(Decoration::Offset) => new.offset = Some(value?),
            Some(Decoration::ArrayStride) => new.array_stride = Some(value?),
            Some(Decoration::MatrixStride) => new.matrix_stride = Some(value?),
            Some(Decoration::RowMajor) => new.row_major = Some(true),
            Some(Decoration::ColMajor) => new.row_major = Some(false),
            Some(Decoration::DescriptorSet) => new.set = Some(value?),
            Some(Decoration::Binding) => new.binding = Some(value?),
            Some(Decoration::SpecId) => new.spec_id = Some(value?),
            Some(Decoration::BufferBlock) => new.buffer_block = true,
            Some(Decoration::NonWritable) => new.non_writable = true,
            Some(Decoration::NonReadable) => new.non_readable = true,
            Some(Decoration::BuiltIn) => {
                new.workgroup_size = value? == BuiltIn::WorkgroupSize as u32
            }
            _ => {}
        }
        Some(new)
    }

    pub fn add(&mut self, new: Self) {
        *self = Self {
            offset: new.offset.or(self.offset),
            array_stride: new.array_stride.or(self.array_stride),
            matrix_stride: new.matrix_stride.or(self.matrix_stride),
            row_major: new.row_major.or(self.row_major),
            set: new.set.or(self.set),
            binding: new.binding.or(self.binding),
            spec_id: new.spec_id.or(self.spec_id),
            buffer_block: new.buffer_block || self.buffer_block,
            non_writable: new.non_writable || self.non_writable,
            non_readable: new.non_readable || self.non_readable,
            workgroup_size: new.workgroup_size || self.workgroup_size,
        };
    }

    /// The set and binding. A module for OpenGL has no sets.
    pub fn slot(&self) -> Option<(u32, u32)> {
        Some((self.set.unwrap_or(0), self.binding?))
    }
}
