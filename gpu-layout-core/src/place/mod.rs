//! Lays a Rust type out by the model's rules: offsets, sizes, flags and faults, and nothing else.

pub(crate) mod arrays;
mod attributes;
pub(crate) mod header;
pub(crate) mod leaves;
mod order;
pub(crate) mod readings;
pub(crate) mod sets;
pub(crate) mod stand_ins;
pub(crate) mod structs;
pub(crate) mod view;

pub use leaves::Memory;
