//! What the readers return.

use std::path::PathBuf;
use std::sync::Arc;

/// The declarations that a query asked for.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reflection {
    /// The types that are needed, each once. Types refer to each other by their index here.
    pub types: Vec<Type>,
    /// For a query of one struct or one binding: its type.
    pub root: Option<usize>,
    /// If the shader has arrays of the root: their distinct strides, each with one place of use.
    pub strides: Vec<(u64, Location)>,
    /// For a query of all resources: those.
    pub resources: Vec<Resource>,
    /// For a query of all resources: each compute entry point's name and workgroup size.
    pub workgroups: Vec<(String, [u32; 3], Location)>,
    /// For a reference layout: the name of its rule set.
    pub rules: Option<String>,
    /// Every file that was read, as an absolute path.
    pub files: Vec<PathBuf>,
}

/// A place in a shader's source.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// The file, as the query or an import spelled it, or as a module's debug information has it.
    pub file: Arc<str>,
    /// The line, from 1. A module without debug information has none.
    pub line: Option<u32>,
}

/// A number or a `bool`. An atomic is its integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    BF16,
}

/// A type in a buffer.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A scalar, or a vector of 2 to 4 of them. It is never `Bool`, which is stored as an integer.
    Lanes(Scalar, u8),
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
        name: String,
        /// Its members in offset order.
        members: Vec<Member>,
        /// Where it is declared.
        location: Location,
    },
    /// A 64-bit device address, with the type that it points to if that is known.
    Pointer(Option<usize>),
}

/// A member of a struct.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// Its name, or `""` in a stripped module.
    pub name: String,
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
    pub name: String,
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
