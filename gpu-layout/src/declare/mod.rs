//! Shader declarations, generated from layouts.

mod file;
pub(crate) mod names;
mod pointers;
mod structs;
pub(crate) mod syntax;
pub(crate) mod writer;

pub use file::{Constant, DeclareError, ShaderFile, declare};
