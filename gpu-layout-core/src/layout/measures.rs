//! What users read from a [`Layout`].

use super::text::type_name;
use super::types::{Field, Kind, Layout};
use super::{flag, path};
use core::fmt;
use gpu_layout_model::math::{round_up, smaller};
use gpu_layout_model::rules::RuleSet;

impl Layout {
    /// Returns the size in bytes, tail padding included.
    ///
    /// A trailing `Vec` counts as empty; see [`min_binding_size`](Self::min_binding_size).
    pub const fn size(&self) -> usize {
        self.room.size
    }

    /// Returns the alignment in bytes.
    pub const fn align(&self) -> usize {
        self.room.align
    }

    /// Returns the distance in bytes from one element of an array or slice to the next.
    ///
    /// For a struct it equals the size. For a scalar or vector it may be more:
    /// ```
    /// # use gpu_layout::prelude::*;
    /// assert_eq!(layout::<f32, Std140>().stride(), 16);
    /// assert_eq!(layout::<f32, Std430>().stride(), 4);
    /// ```
    pub const fn stride(&self) -> usize {
        self.room.stride(self.rules)
    }

    /// Returns the smallest buffer range that can be bound as this type.
    ///
    /// As in WebGPU, a trailing `Vec` counts as one element, and the struct is then rounded up.
    /// ```
    /// # use gpu_layout::prelude::*;
    /// #[derive(GpuLayout)]
    /// struct Samples { scale: Vector<f32, 4>, values: Vec<f32> }
    /// assert_eq!(layout::<Samples, WgslStorage>().size(), 16);
    /// assert_eq!(layout::<Samples, WgslStorage>().min_binding_size(), 32);
    /// ```
    pub const fn min_binding_size(&self) -> usize {
        match self.runtime_array() {
            Some(array) => round_up(self.room.size + array.stride, self.room.align),
            None => self.room.size,
        }
    }

    /// Under `Cuda` and `Hip`, returns how many bytes a kernel loads at a time to read a whole value.
    ///
    /// A load must be aligned to its width, and is at most 16 bytes wide.
    /// ```
    /// # use gpu_layout::prelude::*;
    /// assert_eq!(layout::<Vector<f32, 3>, Cuda>().load_width(), Some(4));
    /// assert_eq!(layout::<Vector<f32, 4>, Cuda>().load_width(), Some(16));
    /// ```
    pub const fn load_width(&self) -> Option<usize> {
        match crate::language::row(self.rules).widest_load {
            Some(widest) => Some(smaller(self.room.align, widest)),
            None => None,
        }
    }

    /// Returns the offset of a field, or `None` if the device has no such field.
    ///
    /// The path may go into nested structs and arrays, as in `"lights[2].color"`.
    pub const fn offset_of(&self, path: &str) -> Option<usize> {
        match path::find(self, path, 0) {
            Some(place) => Some(place.offset),
            None => None,
        }
    }

    /// Returns a struct's fields in offset order, with flattened ones in place of their parent.
    ///
    /// Skipped fields are listed only under `Host`. Other kinds of type have no fields.
    pub const fn fields(&self) -> &'static [Field] {
        self.entries.split_at(self.placed).0
    }

    /// Returns what the type is to a shader.
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// Returns the type's name, such as `Particle`, `vec3<f32>` or `array<u32, 8>`.
    pub fn type_name(&self) -> impl fmt::Display + use<> {
        type_name(self)
    }

    /// Returns the doc comment of a struct or enum, or `""`.
    pub const fn doc(&self) -> &'static str {
        self.doc
    }

    /// Returns the rules that the type was laid out by.
    pub const fn rules(&self) -> &'static RuleSet {
        self.rules
    }

    /// Returns whether the shader sees this integer as an atomic.
    pub const fn is_atomic(&self) -> bool {
        self.has(flag::ATOMIC)
    }

    /// For tests that model what a shader sees.
    #[doc(hidden)]
    pub const fn __shares_a_word(&self) -> bool {
        self.has(flag::SUB_WORD)
    }
}

// Fields are left out, since their types may repeat without bound.
impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout")
            .field("type", &format_args!("{}", self.type_name()))
            .field("rules", &self.rules.name)
            .field("size", &self.size())
            .field("align", &self.align())
            .finish_non_exhaustive()
    }
}

/// Two layouts are equal if they have one rule set, size and alignment, the same fields in the same
/// places at every depth, and addresses of the same types. Names of types and docs do not count.
///
/// It compares hashes, so it takes constant time, even for types that lead back to themselves.
impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        let facts = |it: &Self| (it.identity, it.targets, it.size(), it.align(), it.rules);
        facts(self) == facts(other)
    }
}

impl Eq for Layout {}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        match *self {
            Self::Scalar(a) => matches!(*other, Self::Scalar(b) if a == b),
            Self::Enum(a, x) => matches!(*other, Self::Enum(b, y) if (a, x) == (b, y)),
            Self::Pointer(a) => matches!(*other, Self::Pointer(b) if a() == b()),
            Self::Vector(a, x) => matches!(*other, Self::Vector(b, y) if (a, x) == (b, y)),
            Self::Matrix { scalar, columns, rows, row_major, stride } => matches!(*other,
                Self::Matrix { scalar: a, columns: b, rows: c, row_major: d, stride: e }
                    if (scalar, columns, rows, row_major, stride) == (a, b, c, d, e)),
            Self::Array { element, len, stride } => matches!(*other,
                Self::Array { element: a, len: b, stride: c } if (element, len, stride) == (a, b, c)),
            Self::Struct => matches!(other, Self::Struct),
            Self::Opaque => matches!(other, Self::Opaque),
        }
    }
}

impl Eq for Kind {}

/// One word, such as `vector`. [`Layout::type_name`] spells the whole type.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Scalar(_) => "scalar",
            Self::Enum(..) => "enum",
            Self::Pointer(_) => "pointer",
            Self::Vector(..) => "vector",
            Self::Matrix { .. } => "matrix",
            Self::Array { .. } => "array",
            Self::Struct => "struct",
            Self::Opaque => "opaque",
        })
    }
}
