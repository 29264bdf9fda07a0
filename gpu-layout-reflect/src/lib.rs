//! Reads the declarations of shaders, kernels and reference layout files into plain data.
//!
//! `gpu-layout` uses it at build time and at run time, and compares the data with Rust types.

#[cfg(feature = "c-family")]
mod c_family;
mod dialect;
mod error;
#[cfg(any(feature = "c-family", feature = "spirv"))]
mod formats;
mod input;
mod listing;
mod reader;
mod reference;
mod request;
#[cfg(any(feature = "c-family", feature = "spirv"))]
mod shapes;
#[cfg(any(feature = "c-family", feature = "wgsl"))]
// Each of the two readers leaves some of it unused.
#[cfg_attr(not(all(feature = "c-family", feature = "wgsl")), allow(dead_code))]
mod source;
#[cfg(feature = "spirv")]
mod spirv;
mod type_list;
mod under;
#[cfg(feature = "wgsl")]
mod wgsl;

pub use gpu_layout_model::shader::{
    BitField, Constant, Constants, Format, List, Location, Member, Reflection, Resource,
    ResourceKind, Str, Type,
};
pub use gpu_layout_model::{Scalar, fingerprint, names};

pub use dialect::Dialect;
pub use error::{Error, ErrorKind};
pub use reader::Reader;
pub use request::{BindingRules, Query, Shader, Source, TableRules};
pub use under::Under;
