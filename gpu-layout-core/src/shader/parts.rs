//! A Rust type and a shader's in one form: scalars, rows of equal things, and structs.

use super::marks::Mark;
use super::memo::{Tag, key};
use crate::layout::{Field, Layout, Scalar, Variant};
use gpu_layout_model::names::Keys;
use gpu_layout_model::shader::{Constants, Member, Type};

/// The end of an array whose length is known only at run time.
pub(crate) const OPEN: u64 = 1 << 63;

/// A type on either side.
#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Rust(&'a Layout),
    /// With its index among the shader's types.
    Shader(&'a Type, usize),
    /// A union with its index, as a struct of the alternative at this position and no other.
    Chosen(&'a Type, usize, u32),
    /// A lane of a vector, or a stored column or row of a matrix.
    Lanes(Scalar, u64),
}

#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    /// As a shader stores it, so never `Bool`.
    Scalar(Scalar, Meaning<'a>),
    Row(Row<'a>),
    /// Or a union, which has all its alternatives inside until one is chosen.
    Struct,
}

/// What there is to compare in a scalar besides its type.
#[derive(Clone, Copy)]
pub(crate) enum Meaning<'a> {
    Number,
    /// A shader's integer that has no sign of its own: a plain `char`, or a word of bit fields.
    EitherSign,
    /// Of a Rust enum.
    Variants(&'a [Variant]),
    /// Of a shader's enum.
    Values(&'a Constants),
    /// In Rust, with the key of its pointee.
    Address(u64),
    /// In a shader.
    Pointer {
        pointee: Option<usize>,
        stride: Option<u64>,
    },
}

/// Things at a fixed distance.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub class: Class,
    pub element: Node<'a>,
    pub len: Option<u64>,
    pub stride: u64,
    /// Whether a matrix is stored by rows, if that is known. WGSL has no order.
    pub by_rows: Option<bool>,
}

#[derive(Clone, Copy)]
pub(crate) enum Class {
    Vector,
    Matrix,
    Array,
}

/// How a part is declared in the one that holds it.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    Field(&'a Field),
    /// With its name, which for a word that has one bit field is that field's.
    Member(&'a Member, &'a str),
    /// It is an element, or the outermost type.
    Other,
}

/// Something that holds data, at its place in the outermost type.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub node: Node<'a>,
    pub shape: Shape<'a>,
    pub origin: Origin<'a>,
    /// Its position among the members or elements.
    pub index: u64,
    /// Tuple fields, elements and C's anonymous members have none. In a module stripped of names it
    /// is empty.
    pub name: Option<&'a str>,
    pub start: u64,
    /// Its first byte of data, and the end of its last. Pads and what is ignored do not count.
    pub first: u64,
    pub end: u64,
    pub mark: Mark,
}

impl Row<'_> {
    pub const fn is_array(&self) -> bool {
        matches!(self.class, Class::Array)
    }

    /// False for two matrices of which one is stored by rows.
    pub const fn has_order_of(&self, other: &Row<'_>) -> bool {
        !matches!((self.by_rows, other.by_rows), (Some(own), Some(other)) if own != other)
    }

    pub const fn is_single(&self) -> bool {
        matches!(self.len, Some(1))
    }
}

impl<'a> Node<'a> {
    pub const fn member_count(self) -> usize {
        if let Self::Rust(layout) = self { layout.placed } else { self.members().len() }
    }

    /// Those of a shader's struct or union.
    pub const fn members(self) -> &'a [Member] {
        match self {
            Self::Shader(Type::Struct { members, .. } | Type::Union { members, .. }, _) => {
                members.get()
            }
            Self::Chosen(Type::Union { members, .. }, _, index) => {
                core::slice::from_ref(&members.get()[index as usize])
            }
            Self::Shader(..) | Self::Chosen(..) | Self::Rust(_) | Self::Lanes(..) => &[],
        }
    }

    /// The whole union, if this is one of its alternatives.
    pub const fn unchosen(self) -> Self {
        if let Self::Chosen(union, index, _) = self { Self::Shader(union, index) } else { self }
    }

    /// Whether it is a union of which no alternative is chosen.
    pub const fn is_union(self) -> bool {
        matches!(self, Self::Shader(Type::Union { .. }, _))
    }

    /// Whether it is a Rust type with any of these flags.
    pub const fn has(self, flags: u32) -> bool {
        matches!(self, Self::Rust(layout) if layout.flags & flags != 0)
    }
}

impl Part<'_> {
    /// The bytes from its first of data to its last.
    pub const fn size(&self) -> u64 {
        if self.end == OPEN { OPEN } else { self.end - self.first }
    }

    /// Is equal for two parts of one side and rule set that hold the same.
    pub const fn key(&self) -> u64 {
        let ty = match self.node {
            Node::Rust(layout) => layout.identity as u64 ^ layout.targets,
            Node::Shader(_, index) => Tag::ShaderType.key(index as u64),
            Node::Chosen(_, index, chosen) => key(Tag::ShaderType.key(index as u64), chosen as u64),
            Node::Lanes(scalar, lanes) => key(Tag::Lanes.key(scalar as u64), lanes),
        };
        if let Some(mark) = self.mark { key(ty, mark) } else { ty }
    }
}

impl<'a> Origin<'a> {
    /// The name that a shader has or should have, or a tuple field's index.
    pub const fn name(self) -> &'a str {
        match self {
            Self::Field(Field { rename: None, origin: None, name, .. }) => name,
            Self::Field(field) => field.shader_name(),
            Self::Member(_, name) => name,
            Self::Other => "",
        }
    }

    /// The hash of the way to it through `holder`. A field's place in Rust is the same under every rule set.
    pub const fn mark(self, holder: u64) -> u64 {
        match self {
            Self::Field(field) => key(holder, field.host_offset as u64),
            // A union's alternatives have one offset.
            Self::Member(member, name) => {
                key(key(key(holder, member.offset), member.ty as u64), Keys::of(name).exact)
            }
            Self::Other => holder,
        }
    }
}
