//! Compares Rust types with the declarations of a real shader.
//!
//! One comparison, a `const fn`, serves the `shader(..)` clause and the check at run time.

pub(crate) mod compare;
pub mod data;
mod locate;
mod repeats;
#[cfg(feature = "reflect")]
pub(crate) mod run_time;

#[cfg(feature = "alloc")]
pub(crate) use locate::FILLER;
pub(crate) use locate::{is_listed, same_name};
