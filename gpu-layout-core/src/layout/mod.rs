//! The const data that describes a Rust type under one rule set. Everything else reads it.

mod field;
pub(crate) mod flag;
pub(crate) mod identity;
mod measures;
pub(crate) mod path;
pub(crate) mod pointee;
mod queries;
pub(crate) mod text;
mod types;

pub use gpu_layout_model::Scalar;
pub(crate) use gpu_layout_model::limits::{MAX_DEPTH, MAX_FIELDS, MAX_SIZE};
pub(crate) use gpu_layout_model::math::{larger, round_up, smaller};
pub use gpu_layout_model::rules::RuleSet;
pub(crate) use gpu_layout_model::rules::{Asked, Class, Footprint, Problem};
pub(crate) use queries::RuntimeArray;
#[cfg(feature = "alloc")]
pub(crate) use types::Tail;
pub(crate) use types::{Fault, Hooks, Markers, Role, Split, Target};
pub use types::{Field, Kind, Layout, Variant, VertexUse};
