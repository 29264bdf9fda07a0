//! Reads the declarations of WGSL, SPIR-V and reference layout files into plain data.
//!
//! `gpu-layout` uses it at build time and at run time, and compares the data with Rust types.

mod error;
mod input;
mod listing;
mod reader;
mod reference;
mod request;
#[cfg(feature = "wgsl")]
mod source;
#[cfg(feature = "spirv")]
mod spirv;
mod type_list;
#[cfg(feature = "wgsl")]
mod wgsl;

pub use gpu_layout_model::shader::{
    Constant, Constants, Format, List, Location, Member, Reflection, Resource, ResourceKind, Str,
    Type,
};
pub use gpu_layout_model::{Scalar, fingerprint, names};

pub use error::{Error, ErrorKind};
pub use reader::Reader;
pub use request::{Query, Shader, Source};
