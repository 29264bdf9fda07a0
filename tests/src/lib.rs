//! What the integration tests share.

pub mod corpus;
#[cfg(unix)]
pub mod guarded;
#[cfg(doctest)]
mod manual;
pub mod movers;
pub mod poison;
pub mod variants;
