//! Shader declarations, generated from layouts.

mod assertions;
mod built_ins;
mod file;
mod hand_written;
pub(crate) mod names;
mod pointers;
mod probes;
mod structs;
pub(crate) mod syntax;
pub(crate) mod writer;

pub use file::{Constant, DeclareError, ShaderFile, declare};
