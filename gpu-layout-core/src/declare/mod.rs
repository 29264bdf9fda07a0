//! Shader declarations, generated from layouts.
//!
//! Several files add methods to `Writer`. Each calls only those of the groups above its own.

pub(crate) mod error;
pub(crate) mod names;
pub(crate) mod shape;
mod spelled;

pub(crate) mod writer;

mod assertions;
mod leaves;

mod structs;

mod types;

mod probes;

mod counting;

mod hand_written;

mod file;

pub use error::{DeclareError, DeclareErrorKind};
pub use file::{Constant, ShaderFile, declare};
