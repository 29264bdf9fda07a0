//! The rule sets, and the functions that lay a type out under one of them.

pub(crate) mod arrays;
pub(crate) mod cursor;
pub(crate) mod far;
pub(crate) mod leaves;
mod order;
pub(crate) mod sets;
pub(crate) mod structs;
pub(crate) mod view;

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

const PRIME: u128 = (1 << 61) - 1;
const SEED: u128 = 0x0243_F6A8_885A_308D;

/// One round of the hashes in a layout. `value` is a hash or a size, or the sum of one of each.
///
/// It has no calls inside, which are what costs time in the compiler's interpreter.
pub(crate) const fn mix(hash: u128, value: u128) -> u128 {
    let sum = hash + value + SEED;
    sum * sum % PRIME
}
