//! What the integration tests share.

pub mod corpus;
#[cfg(unix)]
pub mod guarded;
pub mod movers;
pub mod variants;
