//! Layouts as text: reports, comparisons and reference layouts.
//!
//! Whatever leads to a map or a sort is `#[inline]`, so that only a program that calls it compiles
//! those. They would be a fifth of this crate's build.

#[cfg(feature = "std")]
pub(crate) mod reference;
mod reorder;
mod rows;
mod table;
