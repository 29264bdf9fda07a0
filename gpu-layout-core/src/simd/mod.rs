//! Repacks many elements at once with vector instructions.
//!
//! `program` turns a plan into shuffles at compile time, `kernel` runs them, and `repack` chooses.
//! Each is written once; a back end supplies a few instructions and the shape of its vectors.

pub(crate) mod backend;
mod kernel;
mod lines;
pub(crate) mod program;
pub(crate) mod repack;
pub(crate) mod x86;

pub(crate) use repack::{applies, repack};
pub use x86::{Level, limit};
