//! What the readers of source code share: files, tokens and doubts.
//!
//! What a reader cannot decide, such as a condition on a name without a value, becomes a *doubt*.
//! It is attached to the tokens concerned, and is an error only for a query that needs them.

pub(crate) mod disk;
pub(crate) mod doubt;
pub(crate) mod files;
pub(crate) mod scan;
pub(crate) mod token;
pub(crate) mod truth;
