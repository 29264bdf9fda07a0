//! Layouts as text: reports, comparisons and golden files.

#[cfg(feature = "std")]
mod golden;
mod reorder;
mod rows;
mod side_by_side;
mod table;

#[cfg(feature = "std")]
pub use golden::GoldenError;
#[cfg(feature = "std")]
pub(crate) use golden::check_source;
