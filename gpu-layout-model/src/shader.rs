//! A shader's types and resources.

pub use crate::constants::{Constant, Constants};
use crate::rules::RuleSet;
use crate::rules::sets::{self, Row};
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
    /// Whether the root is a kernel's parameters. Its size is that of a struct of them.
    pub is_kernel: bool,
    /// If the shader has arrays of the root: their distinct strides, each with one place of use.
    /// C-family source has a stride without an array too, where one may be in another file.
    pub strides: List<(u64, Location)>,
    /// For a query of all resources: those.
    pub resources: List<Resource>,
    /// For a query of all resources: each compute entry point's name and workgroup size.
    pub workgroups: List<(Str, [u32; 3], Location)>,
    /// The integer constants, which stand for the values of enums where a language has none.
    pub constants: Constants,
    /// For a reference layout or C-family source: the name of the rule set that it is laid out by.
    pub rules: Option<Str>,
    /// Whether the source left its language or layout open, so that the given rules chose it.
    pub needs_rules: bool,
    /// Every file that was read, as an absolute path.
    pub files: List<Str>,
}

impl Reflection {
    /// Measures a comparison of this with so many `bindings`, for the memory that it needs.
    pub fn parts(&self, bindings: usize, ignored: &[impl AsRef<str>]) -> usize {
        let members = |ty: &Type| match ty {
            Type::Struct { members, .. } | Type::Union { members, .. } => members.len(),
            Type::Bits { fields, .. } => fields.len(),
            _ => 0,
        };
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
    Glsl,
    Hlsl,
    Slang,
    Metal,
    Cuda,
    Hip,
    OpenCl,
}

impl Format {
    /// Returns whether this is hand-written source in a language that descends from C.
    pub const fn is_c_family(self) -> bool {
        !matches!(self, Self::Wgsl | Self::Spirv | Self::SlangSpirv | Self::Reference)
    }

    /// Returns the rule set of a language that gives each type one layout and one `sizeof`.
    pub const fn only_rules(self) -> Option<&'static RuleSet> {
        match self {
            Self::Metal => Some(sets::Msl::RULES),
            Self::Cuda => Some(sets::Cuda::RULES),
            Self::Hip => Some(sets::Hip::RULES),
            Self::OpenCl => Some(sets::OpenCl::RULES),
            Self::Wgsl | Self::Spirv | Self::SlangSpirv | Self::Reference => None,
            Self::Glsl | Self::Hlsl | Self::Slang => None,
        }
    }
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
    /// So is an atomic. A longer vector is an array.
    Lanes(Scalar, u8),
    /// C's plain `char`, whose sign depends on the host. It agrees with `i8` and with `u8`.
    Char,
    /// An integer, and the values that it may have.
    ///
    /// A C enum that names no type is `I32`, unless its values need more. Compilers differ on its
    /// sign, so in C-family source either sign agrees with an enum whose values fit both.
    Enum(Scalar, Constants),
    /// A matrix as its source language means it, so `float3x4` in HLSL has 4 columns of 3 rows.
    Matrix {
        /// The type of each entry.
        scalar: Scalar,
        /// The number of columns.
        columns: u8,
        /// The number of rows.
        rows: u8,
        /// Whether rows are stored one after another. `None` in WGSL and Metal, which have only
        /// columns.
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
        /// Its name, or `""` if it has none or the module is stripped.
        name: Str,
        /// Its members in offset order. Those of its base classes come first.
        members: List<Member>,
        /// The bytes that a buffer of it must have. An array without a length counts one element.
        size: u64,
        /// Its `alignof`, in a language that has one.
        align: Option<u64>,
        /// Where it is declared.
        location: Location,
    },
    /// Alternatives that start at the same byte.
    Union {
        /// Its name, or `""` if it has none.
        name: Str,
        /// Its alternatives as they are written, each at offset 0.
        members: List<Member>,
        /// Its `sizeof`, which is that of the largest alternative, rounded up to `align`.
        size: u64,
        /// Its `alignof`.
        align: Option<u64>,
        /// Where it is declared.
        location: Location,
    },
    /// The bit fields that share one integer. It is the type of a member without a name.
    Bits {
        /// That integer, which is unsigned.
        storage: Scalar,
        /// The fields that have names, lowest bits first.
        fields: List<BitField>,
    },
    /// A 64-bit device address.
    Pointer {
        /// The type that it points to. It is `None` for `void`, for a type that is declared but not
        /// defined, and in a reference layout.
        pointee: Option<usize>,
        /// The distance from one pointee to the next, if the code indexes it like an array.
        stride: Option<u64>,
    },
    /// A pointee that could not be read, with the whole message that says why. Only a pointer
    /// leads to it, and a comparison that follows that pointer fails.
    Unread(Str),
}

impl Type {
    /// Returns the bytes that a buffer of this type must have.
    pub const fn size(&self) -> u64 {
        match *self {
            Self::Lanes(scalar, lanes) => scalar.host_size() as u64 * lanes as u64,
            Self::Char => 1,
            Self::Enum(scalar, _) | Self::Bits { storage: scalar, .. } => scalar.host_size() as u64,
            Self::Matrix { rows, row_major: Some(true), stride, .. } => {
                stride.saturating_mul(rows as u64)
            }
            Self::Matrix { columns, stride, .. } => stride.saturating_mul(columns as u64),
            Self::Array { len: Some(len), stride, .. } => stride.saturating_mul(len),
            Self::Array { len: None, stride, .. } => stride,
            Self::Struct { size, .. } | Self::Union { size, .. } => size,
            Self::Pointer { .. } => 8,
            Self::Unread(_) => 0,
        }
    }
}

/// A member of a struct or union.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// Its name. It is `""` in a stripped module, for an anonymous struct or union, and for
    /// [`Type::Bits`].
    pub name: Str,
    /// Its offset in the struct.
    pub offset: u64,
    /// Its type.
    pub ty: usize,
    /// Where it is declared.
    pub location: Location,
}

/// Some bits of an integer.
#[derive(Clone, Debug, PartialEq)]
pub struct BitField {
    /// Its name.
    pub name: Str,
    /// Its lowest bit, where 0 is the lowest of the integer.
    pub first: u8,
    /// The number of its bits.
    pub width: u8,
    /// Whether its highest bit is a sign.
    pub is_signed: bool,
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
