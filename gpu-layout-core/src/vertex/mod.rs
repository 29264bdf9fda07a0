//! Vertex and instance layouts.

mod format;

pub use format::{VertexFormat, VertexPacking};

use crate::bytes::Rules;
use crate::check::refusal::require_bytes;
use crate::describe::{GpuLayout, Of};
use crate::layout::text::{Trail, fail, text};
use crate::layout::{Field, Kind, Layout, Scalar, VertexUse, flag, larger, smaller};
use core::fmt;

pub(crate) const MAX_ATTRIBUTES: usize = 32;

/// The attributes of one vertex or instance buffer, as const data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VertexLayout {
    attributes: [VertexAttribute; MAX_ATTRIBUTES],
    len: usize,
    stride: usize,
}

/// One input of a vertex shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexAttribute {
    /// The name of the innermost field that it comes from.
    pub name: &'static str,
    /// The shader location.
    pub location: u32,
    /// The offset in bytes from the start of the vertex.
    pub offset: usize,
    /// What the bytes there mean.
    pub format: VertexFormat,
}

impl VertexAttribute {
    /// The location after those that this attribute takes.
    const fn end(&self) -> u32 {
        self.location + self.format.locations()
    }
}

/// Returns the attributes of a buffer of `T` whose bytes are written under `R`.
///
/// Use `Host` for memory that is sent as it is, `Packed` for the smallest buffer, and a storage
/// rule set for a buffer that a compute shader also uses. Fields take consecutive locations from
/// 0, or from a `#[gpu(location = N)]`; a matrix takes them column by column, and three or four
/// 64-bit lanes take two. An array of 2 to 4 scalars is a vector. 8- and 16-bit integers must be
/// marked `normalized` or `integer`. The stride must be a multiple of 4, and with 64-bit attributes
/// both it and their offsets must be multiples of 8.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// #[repr(C)]
/// struct Vertex {
///     position: [f32; 3],
///     #[gpu(normalized)]
///     color: [u8; 4],
/// }
/// const VERTEX: gpu_layout::VertexLayout = vertex_layout::<Vertex, Host>();
///
/// let color = VERTEX.attributes()[1];
/// assert_eq!((VERTEX.stride(), color.location, color.offset), (16, 1, 12));
/// assert!(color.format.normalized);
/// ```
pub const fn vertex_layout<T: GpuLayout, R: Rules>() -> VertexLayout {
    const { VertexLayout::__of(Of::<T, R>::LAYOUT) }
}

impl VertexLayout {
    /// Returns the distance in bytes from one vertex to the next.
    pub const fn stride(&self) -> usize {
        self.stride
    }

    /// Returns the attributes in the order of their fields.
    pub const fn attributes(&self) -> &[VertexAttribute] {
        self.attributes.split_at(self.len).0
    }

    /// Returns the location after the highest one in use.
    pub const fn next_location(&self) -> u32 {
        let (mut next, mut rest) = (0, self.attributes());
        while let [attribute, later @ ..] = rest {
            next = if attribute.end() < next { next } else { attribute.end() };
            rest = later;
        }
        next
    }

    /// Adds `first` to every location, for a second buffer in the same pipeline.
    ///
    /// # Panics
    /// If a location overflows. In a const, that is a build error.
    #[must_use]
    pub const fn starting_at(mut self, first: u32) -> Self {
        assert!(self.next_location().checked_add(first).is_some(), "a vertex location overflows");
        let mut index = 0;
        while index < self.len {
            self.attributes[index].location += first;
            index += 1;
        }
        self
    }

    #[doc(hidden)]
    #[track_caller]
    pub const fn __of(layout: &Layout) -> Self {
        require_bytes(layout);
        let format = VertexFormat::new(Scalar::F32, 1, false);
        let unused = VertexAttribute { name: "", location: 0, offset: 0, format };
        let all = Self { attributes: [unused; MAX_ATTRIBUTES], len: 0, stride: layout.stride() };
        let mut builder = Builder { all, location: 0, asked: None, align: 4 };
        builder.add(layout, Input { name: "", usage: None, offset: 0 }, &Trail::of(layout));
        let align = builder.align;
        if !builder.all.stride.is_multiple_of(align) {
            let start = match layout.kind {
                Kind::Struct if layout.has(flag::REPR_C) => text!("end `{}`", [layout]),
                Kind::Struct => text!("add `#[repr(C)]` to `{}`, and end it", [layout]),
                Kind::Scalar(_)
                | Kind::Enum(..)
                | Kind::Pointer(_)
                | Kind::Vector(..)
                | Kind::Matrix { .. }
                | Kind::Array { .. }
                | Kind::Opaque => text!("put `{}` in a `#[repr(C)]` struct that ends", [layout]),
            };
            let pad = align - layout.stride() % align;
            let why = if align > 4 { " if it has 64-bit attributes" } else { "" };
            fail!(
                "`{}` is {} bytes under {}, but a vertex's stride must be a multiple of {}{}\n\
                 fix: {} with a `#[gpu(pad)]` field of type `[u8; {}]`",
                [layout, layout.stride(), layout.rules.name, align, why, start, pad],
            );
        }
        builder.all
    }
}

impl fmt::Debug for VertexLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("VertexLayout");
        out.field("stride", &self.stride).field("attributes", &self.attributes()).finish()
    }
}

struct Builder {
    all: VertexLayout,
    location: u32,
    /// The field whose `location` that is, until an attribute takes it.
    asked: Option<&'static str>,
    /// What the stride must be a multiple of.
    align: usize,
}

/// What the fields around a value say about it.
#[derive(Clone, Copy)]
struct Input {
    name: &'static str,
    usage: Option<VertexUse>,
    offset: usize,
}

impl Builder {
    #[track_caller]
    const fn add(&mut self, layout: &Layout, mut input: Input, path: &Trail) {
        let mut index = 0;
        match layout.kind {
            Kind::Scalar(scalar) | Kind::Enum(scalar, _) => {
                self.push(layout, scalar, 1, input, path)
            }
            Kind::Pointer(_) => self.push(layout, Scalar::U64, 1, input, path),
            Kind::Vector(scalar, lanes) => self.push(layout, scalar, lanes, input, path),
            Kind::Matrix { scalar, columns, rows, row_major, stride } => {
                let (lines, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
                while index < lines {
                    self.push(layout, scalar, lanes, input, path);
                    (index, input.offset) = (index + 1, input.offset + stride);
                }
            }
            Kind::Array { element, len: Some(len), stride } => {
                while index < len {
                    self.add(element, input, &path.index(index));
                    (index, input.offset) = (index + 1, input.offset + stride);
                }
            }
            Kind::Array { len: None, .. } => {
                fail!("`{}` has no fixed length, which a vertex needs\nfix: use an array", [path])
            }
            Kind::Struct => {
                while index < layout.entries.len() {
                    self.add_field(layout.declared(index), input, path);
                    index += 1;
                }
            }
            Kind::Opaque => {}
        }
    }

    #[track_caller]
    const fn add_field(&mut self, field: &Field, outer: Input, path: &Trail) {
        if !field.is_data() {
            return;
        }
        if let Some(location) = field.location {
            if let Some(outer) = self.asked {
                fail!(
                    "`{}` has location {}, so location {} of `{}`, which starts with it, would be lost\n\
                     fix: remove one `#[gpu(location = N)]`",
                    [path.field(field), location, self.location, outer],
                );
            }
            (self.location, self.asked) = (location, Some(field.name()));
        }
        let usage = if field.vertex.is_some() { field.vertex } else { outer.usage };
        let input = Input { name: field.shader_name(), usage, offset: outer.offset + field.offset };
        self.add(field.layout, input, &path.field(field));
    }

    /// Adds one attribute: all of `layout`, or a column or row of it.
    #[track_caller]
    const fn push(
        &mut self,
        layout: &Layout,
        scalar: Scalar,
        lanes: usize,
        input: Input,
        path: &Trail,
    ) {
        let (Input { name, usage, offset }, width) = (input, layout.rules.size_of(scalar));
        let scalar = match scalar {
            Scalar::Bool if width == 1 => Scalar::U8,
            Scalar::Bool => Scalar::U32,
            _ => scalar,
        };
        let is_number = !layout.has(flag::BOOL | flag::ENUM);
        let can_normalize = width <= 2 && !scalar.is_float() && is_number;
        let normalized = matches!(usage, Some(VertexUse::Normalized));
        let format = VertexFormat::new(scalar, lanes, normalized);
        // Vulkan demands the size of a lane, and WebGPU that of the format, up to 4.
        let align = larger(width, smaller(format.size().next_power_of_two(), 4));

        if can_normalize && usage.is_none() {
            fail!(
                "`{}` is `{}`, which a vertex shader can see as integers or as normalised floats\n\
                 fix: add `#[gpu(integer)]` or `#[gpu(normalized)]` to the field",
                [path, layout],
            );
        } else if normalized && !can_normalize || usage.is_some() && scalar.is_float() {
            fail!(
                "`{}` is `{}`, but `normalized` is for 8- and 16-bit integers, and `integer` for integers\n\
                 fix: remove the attribute",
                [path, layout],
            );
        } else if !offset.is_multiple_of(align) {
            fail!(
                "`{}` is at byte {} under {}, but this vertex attribute must be at a multiple of {}\n\
                 fix: put wider fields first, or a `#[gpu(pad)]` field before it, in a `#[repr(C)]` struct",
                [path, offset, layout.rules.name, align],
            );
        } else if self.all.len == MAX_ATTRIBUTES || self.location > u32::MAX - format.locations() {
            fail!(
                "`{}` is past the limit of {} vertex attributes, or of their locations\n\
                 fix: use vectors, or read the data from a storage buffer",
                [path, MAX_ATTRIBUTES],
            );
        } else if let Some((other, location)) = self.overlap(format.locations()) {
            fail!(
                "`{}` and `{}` both have location {}\nfix: change a `#[gpu(location = N)]`",
                [path, other, location],
            );
        }
        self.all.attributes[self.all.len] =
            VertexAttribute { name, location: self.location, offset, format };
        self.all.len += 1;
        self.location += format.locations();
        (self.asked, self.align) = (None, larger(self.align, align));
    }

    /// The attribute that already has one of the next `count` locations, and that location.
    const fn overlap(&self, count: u32) -> Option<(&'static str, usize)> {
        let mut rest = self.all.attributes();
        while let [attribute, later @ ..] = rest {
            if attribute.location < self.location + count && self.location < attribute.end() {
                let first = larger(attribute.location as usize, self.location as usize);
                return Some((attribute.name, first));
            }
            rest = later;
        }
        None
    }
}
