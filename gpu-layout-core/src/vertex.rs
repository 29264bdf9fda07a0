//! Vertex and instance layouts.

use crate::check::refusal::require_bytes;
use crate::describe::{GpuLayout, Of};
use crate::layout::text::{Text, Trail, append, fail, text};
use crate::layout::{Field, Kind, Layout, Scalar, VertexUse, flag, larger, smaller};
use core::fmt;

pub(crate) const MAX_ATTRIBUTES: usize = 32;

/// The attributes of one vertex or instance buffer, as const data.
#[derive(Clone, Copy)]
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

/// The bytes of an attribute: 1 to 4 scalars, which the shader may see as normalised floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexFormat {
    /// The type of each lane in the buffer. It is never `Bool`.
    pub scalar: Scalar,
    /// The number of lanes.
    pub lanes: usize,
    /// Whether integers reach the shader as floats from 0 (or -1) to 1.
    pub normalized: bool,
}

impl VertexFormat {
    /// Three or four 64-bit lanes take two locations, since one holds 16 bytes.
    const fn locations(self) -> u32 {
        if self.scalar.host_size() * self.lanes > 16 { 2 } else { 1 }
    }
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
pub const fn vertex_layout<T: GpuLayout, R: crate::Rules>() -> VertexLayout {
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
        let format = VertexFormat { scalar: Scalar::F32, lanes: 0, normalized: false };
        let unused = VertexAttribute { name: "", location: 0, offset: 0, format };
        let all = Self { attributes: [unused; MAX_ATTRIBUTES], len: 0, stride: layout.stride() };
        let mut builder =
            Builder { all, location: 0, asked: None, align: 4, rules: layout.rules.name };
        let input = Input { name: "", usage: None };
        if let Err(text) = builder.add(layout, 0, input, &Trail::of(layout)) {
            text.fail();
        }
        let align = builder.align;
        if !builder.all.stride.is_multiple_of(align) {
            let start = match layout.kind {
                Kind::Struct if layout.has(flag::REPR_C) => text!("end `{}`", [layout]),
                Kind::Struct => text!("add `#[repr(C)]` to `{}`, and end it", [layout]),
                _ => text!("put `{}` in a `#[repr(C)]` struct that ends", [layout]),
            };
            let pad = align - layout.stride() % align;
            let why = if align > 4 { " if it has 64-bit attributes" } else { "" };
            fail!(
                "`{}` is {} bytes under {}, but a vertex's stride must be a multiple of {}{}\n\
                 fix: {} with a `#[gpu(pad)]` field of type `[u8; {}]`",
                [layout, layout.stride(), builder.rules, align, why, start, pad],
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
    rules: &'static str,
}

/// What the fields around a value say about it.
#[derive(Clone, Copy)]
struct Input {
    name: &'static str,
    usage: Option<VertexUse>,
}

#[expect(clippy::result_large_err, reason = "it runs only in the compiler, which cannot allocate")]
impl Builder {
    const fn add(
        &mut self,
        layout: &Layout,
        offset: usize,
        input: Input,
        path: &Trail,
    ) -> Result<(), Text> {
        let parts = match layout.kind {
            Kind::Array { len: None, .. } => {
                return Err(text!(
                    "`{}` has no fixed length, which a vertex needs\nfix: use an array",
                    [path],
                ));
            }
            Kind::Array { len: Some(len), .. } => len,
            Kind::Matrix { columns, rows, row_major, .. } => {
                if row_major {
                    rows
                } else {
                    columns
                }
            }
            Kind::Struct => layout.entries.len(),
            Kind::Vector(_, lanes) => return self.push(layout, lanes, offset, input, path),
            _ => return self.push(layout, 1, offset, input, path),
        };
        let mut index = 0;
        while index < parts {
            let added = match layout.kind {
                Kind::Array { element, stride, .. } => {
                    self.add(element, offset + index * stride, input, &path.index(index))
                }
                Kind::Matrix { columns, rows, stride, .. } => {
                    self.push(layout, columns * rows / parts, offset + index * stride, input, path)
                }
                _ => self.add_field(layout.declared(index), offset, input, path),
            };
            if added.is_err() {
                return added;
            }
            index += 1;
        }
        Ok(())
    }

    const fn add_field(
        &mut self,
        field: &Field,
        offset: usize,
        outer: Input,
        path: &Trail,
    ) -> Result<(), Text> {
        if !field.is_data() {
            return Ok(());
        }
        if let Some(location) = field.location {
            if let Some(outer) = self.asked {
                return Err(text!(
                    "`{}` has location {}, so location {} of `{}`, which starts with it, would be lost\n\
                     fix: remove one `#[gpu(location = N)]`",
                    [path.field(field), location, self.location, outer],
                ));
            }
            (self.location, self.asked) = (location, Some(field.name()));
        }
        let usage = if field.vertex.is_some() { field.vertex } else { outer.usage };
        let input = Input { name: field.shader_name(), usage };
        self.add(field.layout, offset + field.offset, input, &path.field(field))
    }

    const fn push(
        &mut self,
        layout: &Layout,
        lanes: usize,
        offset: usize,
        input: Input,
        path: &Trail,
    ) -> Result<(), Text> {
        let Some(declared) = layout.scalar() else { return Ok(()) };
        let width = layout.rules.size_of(declared);
        let scalar = match declared {
            Scalar::Bool if width == 1 => Scalar::U8,
            Scalar::Bool => Scalar::U32,
            _ => declared,
        };
        let is_number = !layout.has(flag::BOOL | flag::ENUM);
        let can_normalize = width <= 2 && !scalar.is_float() && is_number;
        let normalized = matches!(input.usage, Some(VertexUse::Normalized));
        let format = VertexFormat { scalar, lanes, normalized };
        // Vulkan demands the size of a lane, and WebGPU that of the format, up to 4.
        let align = larger(width, smaller((width * lanes).next_power_of_two(), 4));

        let mut text = Text::new();
        if can_normalize && input.usage.is_none() {
            append!(
                text,
                "`{}` is `{}`, which a vertex shader can see as integers or as normalised floats\n\
                 fix: add `#[gpu(integer)]` or `#[gpu(normalized)]` to the field",
                [path, layout],
            );
        } else if normalized && !can_normalize || input.usage.is_some() && scalar.is_float() {
            append!(
                text,
                "`{}` is `{}`, but `normalized` is for 8- and 16-bit integers, and `integer` for integers\n\
                 fix: remove the attribute",
                [path, layout],
            );
        } else if !offset.is_multiple_of(align) {
            append!(
                text,
                "`{}` is at byte {} under {}, but this vertex attribute must be at a multiple of {}\n\
                 fix: put wider fields first, or a `#[gpu(pad)]` field before it, in a `#[repr(C)]` struct",
                [path, offset, self.rules, align],
            );
        } else if self.all.len == MAX_ATTRIBUTES || self.location > u32::MAX - format.locations() {
            append!(
                text,
                "`{}` is past the limit of {} vertex attributes, or of their locations\n\
                 fix: use vectors, or read the data from a storage buffer",
                [path, MAX_ATTRIBUTES],
            );
        } else if let Some((other, location)) = self.overlap(format.locations()) {
            append!(
                text,
                "`{}` and `{}` both have location {}\nfix: change a `#[gpu(location = N)]`",
                [path, other, location],
            );
        } else {
            self.all.attributes[self.all.len] =
                VertexAttribute { name: input.name, location: self.location, offset, format };
            self.all.len += 1;
            self.location += format.locations();
            (self.asked, self.align) = (None, larger(self.align, align));
            return Ok(());
        }
        Err(text)
    }

    /// The attribute that already has one of the next `count` locations, and that location.
    const fn overlap(&self, count: u32) -> Option<(&'static str, u32)> {
        let mut rest = self.all.attributes();
        while let [attribute, later @ ..] = rest {
            if attribute.location < self.location + count && self.location < attribute.end() {
                let is_later = attribute.location > self.location;
                return Some((
                    attribute.name,
                    if is_later { attribute.location } else { self.location },
                ));
            }
            rest = later;
        }
        None
    }
}
