//! A shader's types as const data. It mirrors the owned data of `gpu-layout-reflect`.
#![allow(missing_docs)]

pub use crate::model::Scalar;
use crate::model::text::Arg::{Num, Str};
use crate::model::text::Text;
pub use core::option::Option::{None, Some};

/// A file, and a line in it or else zero.
#[derive(Clone, Copy)]
pub struct At<'a>(pub &'a str, pub u32);

impl At<'_> {
    pub(crate) const fn text(&self) -> Text {
        Text::of(if self.1 == 0 { "{}" } else { "{}:{}" }, &[Str(self.0), Num(self.1 as usize)])
    }
}

#[derive(Clone, Copy)]
pub enum Type<'a> {
    Lanes(Scalar, u8),
    Matrix { scalar: Scalar, columns: u8, rows: u8, row_major: Option<bool>, stride: u64 },
    Array { element: usize, len: Option<u64>, stride: u64 },
    Struct { name: &'a str, members: &'a [Member<'a>], at: At<'a> },
    Pointer(Option<usize>),
}

/// A name, an offset, the index of a type, and a place in the source.
#[derive(Clone, Copy)]
pub struct Member<'a>(pub &'a str, pub u64, pub usize, pub At<'a>);

/// One type of a shader, to compare a Rust type with.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub types: &'a [Type<'a>],
    pub root: usize,
    /// The place to name where no member has one.
    pub at: At<'a>,
    /// The strides of the shader's arrays of the root.
    pub strides: &'a [(u64, At<'a>)],
    /// Members that are left out on both sides.
    pub ignored: &'a [&'a str],
}

/// A shader's resources and workgroup sizes, to compare a table of bindings with.
#[derive(Clone, Copy)]
pub struct Interface<'a> {
    /// The types of the buffers. Its `root` means nothing.
    pub declared: Declared<'a>,
    pub resources: &'a [Resource<'a>],
    pub workgroups: &'a [(&'a str, [u32; 3], At<'a>)],
}

#[derive(Clone, Copy)]
pub struct Resource<'a> {
    pub name: &'a str,
    pub slot: Option<(u32, u32)>,
    pub kind: ResourceKind,
    pub count: u32,
    pub ty: Option<usize>,
    pub at: At<'a>,
}

#[derive(Clone, Copy)]
pub enum ResourceKind {
    Uniform,
    Storage { read_only: bool },
    PushConstants,
    Texture { dimension: &'static str, sample: &'static str, multisampled: bool, combined: bool },
    StorageTexture { dimension: &'static str, format: &'static str, reads: bool, writes: bool },
    Sampler { comparison: Option<bool> },
    AccelerationStructure,
    Other(&'static str),
}
