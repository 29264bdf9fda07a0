//! What a [`Field`] tells, and the facts that make one.

use super::types::{Field, Layout, Role, Split, VertexUse};
use core::fmt;
use gpu_layout_model::rules::Asked;

impl Field {
    /// Returns the Rust name; the index, in a tuple struct. A flattened member has its own name.
    pub const fn name(&self) -> &'static str {
        match self.origin {
            Some(origin) => origin.name(),
            None => self.name,
        }
    }

    /// Returns the name that a shader sees: the one given by `rename`, or else the Rust name.
    pub const fn shader_name(&self) -> &'static str {
        match self.rename {
            Some(name) => name,
            None => self.name(),
        }
    }

    /// Returns the doc comment, or `""`.
    pub const fn doc(&self) -> &'static str {
        self.doc
    }

    /// Returns the layout of the field's type.
    pub const fn layout(&self) -> &'static Layout {
        self.layout
    }

    /// Returns the offset in bytes from the start of the struct.
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// Returns the offset that the field has in Rust.
    pub const fn host_offset(&self) -> usize {
        self.host_offset
    }

    /// Returns the bytes that no other field may use.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// Returns the alignment, including an `align` attribute.
    pub const fn align(&self) -> usize {
        match self.asked.align {
            Some(align) if !self.layout.rules.no_language() => align,
            _ => self.layout.room.field_align(),
        }
    }

    /// Returns the id that `#[gpu(constant_id = N)]` gives it.
    pub const fn constant_id(&self) -> Option<u32> {
        self.constant_id
    }

    /// Returns whether the field is marked `#[gpu(pad)]`.
    pub const fn is_pad(&self) -> bool {
        matches!(self.role, Role::Pad)
    }

    pub(crate) const fn is_data(&self) -> bool {
        matches!(self.role, Role::Data)
    }

    /// Whether it is one argument, where its struct stands for a kernel's parameters.
    pub(crate) const fn is_argument(&self) -> bool {
        self.is_data() && self.size > 0
    }

    /// Whether it has an attribute that means something only for a member of its own.
    pub(crate) const fn asks_for_a_place(&self) -> bool {
        !matches!(
            self,
            Self {
                asked: Asked { align: None, size: None },
                vertex: None,
                location: None,
                constant_id: None,
                split: Split::No | Split::Torn,
                ..
            }
        )
    }
}

/// Two fields are equal if they have the same names, layout, place, `location` and `constant_id`.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let named = |it: &Self| (it.name(), it.shader_name(), it.location, it.constant_id);
        let placed = |it: &Self| (it.layout, it.offset, it.size, it.align(), it.is_pad());
        named(self) == named(other) && placed(self) == placed(other)
    }
}

impl Eq for Field {}

/// As in `color: vec3<f32> at byte 16`.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} at byte {}", self.name(), self.layout.type_name(), self.offset)
    }
}

/// The facts that the derive states about a field.
#[doc(hidden)]
impl Field {
    pub const fn new(name: &'static str, layout: &'static Layout, host_offset: usize) -> Self {
        Self {
            name,
            origin: None,
            layout,
            role: layout.role,
            host_offset,
            offset: 0,
            size: 0,
            declared: 0,
            doc: "",
            rename: None,
            asked: Asked::NOTHING,
            vertex: None,
            location: None,
            constant_id: None,
            view: 0,
            split: Split::No,
            relabelled: false,
        }
    }

    pub const fn with_doc(mut self, doc: &'static str) -> Self {
        self.doc = doc;
        self
    }

    pub const fn with_rename(mut self, name: &'static str) -> Self {
        self.rename = Some(name);
        self
    }

    pub const fn with_align(mut self, align: usize) -> Self {
        self.asked.align = Some(align);
        self
    }

    pub const fn with_size(mut self, size: usize) -> Self {
        self.asked.size = Some(size);
        self
    }

    pub const fn with_vertex(mut self, vertex: VertexUse) -> Self {
        self.vertex = Some(vertex);
        self
    }

    pub const fn with_split(mut self) -> Self {
        self.split = Split::Columns;
        self
    }

    pub const fn with_location(mut self, location: u32) -> Self {
        self.location = Some(location);
        self
    }

    pub const fn with_constant_id(mut self, id: u32) -> Self {
        self.constant_id = Some(id);
        self
    }

    pub const fn with_view(mut self, view: u16) -> Self {
        self.view = view;
        self
    }
}
