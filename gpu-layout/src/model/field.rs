use super::Layout;

/// One field of a struct, placed under one rule set.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// struct Light {
///     power: f32,
///     /// Linear RGB.
///     color: Vector<f32, 3>,
/// }
/// let color = &layout::<Light, Std430>().fields()[1];
/// assert_eq!((color.name(), color.offset(), color.size()), ("color", 16, 12));
/// assert_eq!(color.doc(), "Linear RGB.");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The name in this struct. For a flattened member, the name of the flattened field.
    pub(crate) name: &'static str,
    /// For a flattened member, its entry in the struct that it came from.
    pub(crate) origin: Option<&'static Field>,
    pub(crate) layout: &'static Layout,
    pub(crate) role: Role,
    pub(crate) host_offset: usize,
    pub(crate) offset: usize,
    pub(crate) size: usize,
    /// Entries are sorted by offset. Entry `i` keeps here the position of the `i`th declared one.
    pub(crate) declared: usize,
    pub(crate) doc: &'static str,
    pub(crate) rename: Option<&'static str>,
    pub(crate) asked_align: Option<usize>,
    pub(crate) asked_size: Option<usize>,
    pub(crate) vertex: Option<VertexUse>,
    pub(crate) location: Option<u32>,
    pub(crate) constant_id: Option<u32>,
    /// The field's own attributes that change what its type stands for.
    pub(crate) view: u16,
    pub(crate) split: Split,
    /// Whether it is a flattened member of a type that has `flag::RELABELLED`.
    pub(crate) relabelled: bool,
}

/// How a field is stored in a structure of arrays.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Split {
    /// As one column.
    No,
    /// As the columns of its own fields.
    Columns,
    /// It is a flattened member of a struct that is one column.
    Torn,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Data,
    Pad,
    Skip,
}

/// How a vertex shader sees 8- and 16-bit integers.
#[derive(Clone, Copy, Debug)]
pub enum VertexUse {
    /// As floats from 0 (or -1) to 1.
    Normalized,
    /// As integers.
    Integer,
}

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
        match self.asked_align {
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

    /// Whether it has an attribute that means something only for a member of its own.
    pub(crate) const fn asks_for_a_place(&self) -> bool {
        !matches!(
            self,
            Self {
                asked_align: None,
                asked_size: None,
                vertex: None,
                location: None,
                constant_id: None,
                split: Split::No | Split::Torn,
                ..
            }
        )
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
            asked_align: None,
            asked_size: None,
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
        self.asked_align = Some(align);
        self
    }

    pub const fn with_size(mut self, size: usize) -> Self {
        self.asked_size = Some(size);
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
