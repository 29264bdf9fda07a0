//! Moves values to device bytes and back.
//!
//! `plan` turns a layout into steps at compile time, `run` unrolls them into code, and `simd`
//! runs the same steps over many elements at once. `api` checks lengths and is the safe surface.

mod api;
mod batches;
#[cfg(feature = "alloc")]
pub(crate) mod columns;
pub(crate) mod convert;
mod data;
mod destination;
#[cfg(feature = "alloc")]
mod dynamic;
mod error;
mod lookup;
mod markers;
#[cfg(feature = "alloc")]
pub(crate) mod owned;
mod partial;
pub(crate) mod plan;
mod push;
pub(crate) mod run;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod simd;
pub(crate) mod slices;
mod weight;

pub use api::Rules;
pub(crate) use data::Root;
pub use data::layout_of;
pub use data::{Data, DataMut};
pub use destination::Destination;
#[cfg(feature = "alloc")]
pub use dynamic::DynamicBuffer;
pub use error::{Error, FieldPath};
pub use lookup::layout;
pub use partial::{FieldSlot, NamedPath};
pub use push::PushConstants;
pub(crate) use push::require_budget;
#[cfg(feature = "alloc")]
pub(crate) use {
    destination::claim,
    error::{invalid_in_column, try_with_capacity},
};
