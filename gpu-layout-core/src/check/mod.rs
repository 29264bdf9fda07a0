//! Build-time checks and their messages.
//!
//! The functions that panic are `#[track_caller]`, so the compiler shows only the caller's line.

pub(crate) mod clauses;
pub(crate) mod immediates;
mod padding;
mod problems;
pub(crate) mod refusal;
mod same_as;
pub(crate) mod same_bytes;
