//! Layouts as text: reports, comparisons and reference layouts.

#[cfg(feature = "std")]
pub(crate) mod reference;
mod reorder;
mod rows;
mod table;
