//! What the integration tests share.

// trybuild would compile it again, for cases that do not use it.
#[cfg(not(trybuild))]
pub mod corpus;
#[cfg(unix)]
pub mod guarded;
#[cfg(doctest)]
mod manual;
pub mod movers;
pub mod poison;
pub mod variants;
