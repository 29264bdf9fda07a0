//! Describes the types whose Rust memory is not their data. Their hooks run the plans of that data.

pub(crate) mod convert;
#[cfg(feature = "alloc")]
pub(crate) mod owned;
