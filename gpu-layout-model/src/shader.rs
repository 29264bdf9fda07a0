//! A shader's types and resources.

pub use crate::constants::{Constant, Constants};
use crate::scalar::Scalar;
pub use crate::storage::{List, Str};

/// The declarations that a query asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reflection {
    /// What was read.
    pub format: Format,
    /// The shader itself, as the query spelled it.
    pub file: Str,
    /// The types that are needed, each once. Types refer to each other by their index here.
    pub types: List<Type>,
    /// For a query of one struct or one binding: its type.
    pub root: Option<usize>,
    /// Whether the query chose a buffer, and not only a struct.
    pub is_buffer: bool,
    /// If the shader has arrays of the root: their distinct strides, each with one place of use.
    pub strides: List<(u64, Location)>,
    /// For a query of all resources: those.
    pub resources: List<Resource>,
    /// For a query of all resources: each compute entry point's name and workgroup size.
    pub workgroups: List<(Str, [u32; 3], Location)>,
    /// The integer constants, which stand for the values of enums where a language has none.
    pub constants: Constants,
    /// For a reference layout: the name of its rule set.
    pub rules: Option<Str>,
    /// Every file that was read, as an absolute path.
    pub files: List<Str>,
}

impl Reflection {
    /// Measures a comparison of this with so many `bindings`, for the memory that it needs.
    pub fn parts(&self, bindings: usize, ignored: &[impl AsRef<str>]) -> usize {
        let members =
            |ty: &Type| if let Type::Struct { members, .. } = ty { members.len() } else { 0 };
        let types: usize = self.types.iter().map(|ty| 1 + members(ty)).sum();
        let paths: usize = ignored.iter().map(|path| 8 + path.as_ref().len()).sum();
        // A table keeps half for itself.
        (16 + types + paths + self.resources.len() + self.workgroups.len() + bindings)
            * if self.root.is_some() { 1 } else { 2 }
    }
}

/// A kind of file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    #[default]
    Wgsl,
    Spirv,
    /// SPIR-V that Slang made, in which a `bool` is an `i32`.
    SlangSpirv,
    /// It lists Rust's own names, and no pads.
    Reference,
}

/// A place in a shader's source.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// The file, as the query or an import spelled it, or as a module's debug information has it.
    pub file: Str,
    /// The line, from 1. A module without debug information has none.
    pub line: Option<u32>,
}

/// No type reaches further than this, so that sums of offsets cannot overflow.
pub const MAX_SIZE: u64 = 1 << 62;

/// A type in a buffer.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A scalar, or a vector of 2 to 4 of them. It is never `Bool`, which is stored as an integer.
    /// So is an atomic.
    Lanes(Scalar, u8),
    /// An integer, and the values that it may have.
    Enum(Scalar, Constants),
    /// A matrix as its source language means it, so `float3x4` in HLSL has 4 columns of 3 rows.
    Matrix {
        /// The type of each entry.
        scalar: Scalar,
        /// The number of columns.
        columns: u8,
        /// The number of rows.
        rows: u8,
        /// Whether rows are stored one after another. `None` in WGSL, which has only columns.
        row_major: Option<bool>,
        /// The distance from one stored column or row to the next.
        stride: u64,
    },
    /// Elements at a fixed distance.
    Array {
        /// The type of each.
        element: usize,
        /// Their number, unless it is known only at run time.
        len: Option<u64>,
        /// The distance from one to the next.
        stride: u64,
    },
    /// A struct or a block.
    Struct {
        /// Its name, or `""` in a stripped module.
        name: Str,
        /// Its members in offset order.
        members: List<Member>,
        /// The bytes that a buffer of it must have. An array without a length counts one element.
        size: u64,
        /// Where it is declared.
        location: Location,
    },
    /// A 64-bit device address.
    Pointer {
        /// The type that it points to, if that is known.
        pointee: Option<usize>,
        /// The distance from one pointee to the next, if the code indexes it like an array.
        stride: Option<u64>,
    },
}

impl Type {
    /// Returns the bytes that a buffer of this type must have.
    pub const fn size(&self) -> u64 {
        match *self {
            Self::Lanes(scalar, lanes) => scalar.host_size() as u64 * lanes as u64,
            Self::Enum(scalar, _) => scalar.host_size() as u64,
            Self::Matrix { rows, row_major: Some(true), stride, .. } => {
                stride.saturating_mul(rows as u64)
            }
            Self::Matrix { columns, stride, .. } => stride.saturating_mul(columns as u64),
            Self::Array { len: Some(len), stride, .. } => stride.saturating_mul(len),
            Self::Array { len: None, stride, .. } => stride,
            Self::Struct { size, .. } => size,
            Self::Pointer { .. } => 8,
        }
    }
}

/// A member of a struct.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// Its name, or `""` in a stripped module.
    pub name: Str,
    /// Its offset in the struct.
    pub offset: u64,
    /// Its type.
    pub ty: usize,
    /// Where it is declared.
    pub location: Location,
}

/// A variable that the host binds.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    /// Its name, or `""` in a stripped module.
    pub name: Str,
    /// Its set (or group) and binding. Push constants have none.
    pub slot: Option<(u32, u32)>,
    /// What it is.
    pub kind: ResourceKind,
    /// The length of a binding array: 1 for a single resource, and 0 if the shader leaves it open.
    pub count: u32,
    /// The type in a buffer or in push constants.
    pub ty: Option<usize>,
    /// Where it is declared.
    pub location: Location,
}

/// What a resource is. Names of dimensions, formats and sample types are WGSL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ResourceKind {
    Uniform,
    Storage {
        read_only: bool,
    },
    PushConstants,
    /// `dimension` is `1d`, `2d`, `2d_array`, `cube`, `cube_array` or `3d`, and `sample` is `f32`,
    /// `i32`, `u32` or `depth`. With `combined`, it has a sampler in the same slot.
    Texture {
        dimension: &'static str,
        sample: &'static str,
        multisampled: bool,
        combined: bool,
    },
    /// `format` is such as `rgba8unorm`, or `""` if the shader leaves it open.
    StorageTexture {
        dimension: &'static str,
        format: &'static str,
        reads: bool,
        writes: bool,
    },
    /// SPIR-V does not say whether a sampler compares.
    Sampler {
        comparison: Option<bool>,
    },
    AccelerationStructure,
    /// A kind that a table of bindings cannot describe, by name.
    Other(&'static str),
}
