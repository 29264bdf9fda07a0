//! Compares Rust types with the declarations of a real shader.
//!
//! One comparison, a `const fn`, serves the `shader(..)` clause and the check at run time. It sees
//! both sides as trees of one form (`parts`, `tree`), walks each with a `cursor`, and accepts
//! for the reasons in `compare`.

pub(crate) mod clause;
pub(crate) mod compare;
mod cursor;
pub(crate) mod difference;
#[cfg(feature = "reflect")]
pub(crate) mod error;
mod fingerprint;
pub(crate) mod ignore;
pub(crate) mod marks;
pub(crate) mod memo;
mod natural;
mod parts;
#[cfg(feature = "reflect")]
pub(crate) mod run_time;
mod spelling;
pub(crate) mod tree;
