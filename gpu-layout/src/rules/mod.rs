//! The rule sets, and the functions that lay a type out under one of them.

pub(crate) mod arrays;
mod attributes;
pub(crate) mod cursor;
pub(crate) mod far;
pub(crate) mod leaves;
mod order;
pub(crate) mod sets;
pub(crate) mod stand_ins;
pub(crate) mod structs;
pub(crate) mod view;

pub(crate) use gpu_layout_model::fingerprint::mix;

/// The most steps in one piece of a copy plan. A heavier array becomes a loop.
pub(crate) const PLAN_STEPS: usize = 16;

/// A type's size and alignment in Rust.
#[derive(Clone, Copy)]
pub struct Memory {
    pub(crate) size: usize,
    pub(crate) align: usize,
}

impl Memory {
    /// Measures `T`.
    pub const fn of<T>() -> Self {
        Self { size: size_of::<T>(), align: align_of::<T>() }
    }
}
