//! Moves values to device bytes and back.
//!
//! `run` unrolls a plan into code, and chooses how to move many elements. `api` checks lengths and
//! is the safe surface.

mod api;
mod batches;
mod data;
mod destination;
#[cfg(feature = "alloc")]
mod dynamic;
mod error;
mod markers;
mod partial;
mod push;
pub(crate) mod run;
mod step;
#[cfg(feature = "rayon")]
mod threads;

pub use api::{Rules, layout};
#[cfg(feature = "alloc")]
pub(crate) use data::Root;
pub use data::{Data, DataMut, layout_of};
pub use destination::Destination;
#[cfg(feature = "alloc")]
pub use dynamic::DynamicBuffer;
pub use error::{Error, FieldPath};
pub use partial::{FieldSlot, NamedPath};
pub use push::PushConstants;
pub(crate) use push::require_budget;
#[cfg(feature = "alloc")]
pub(crate) use {
    destination::claim,
    error::{invalid_in_column, require_alignment, require_len, require_rows, try_with_capacity},
};
