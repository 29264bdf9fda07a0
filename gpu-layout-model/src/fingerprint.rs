//! Hashes of a type's canonical form: its scalars, shapes, offsets, strides, lengths and names.
//!
//! A macro hashes the shader's type, and a const the Rust type. Equal hashes settle the common case,
//! in which both declare the same, and spare the compiler's interpreter a walk of the two.

use crate::hash::mix;
use crate::scalar::Scalar;

/// A scalar, a vector, or a matrix that is stored by columns `stride` apart.
pub const fn leaf(scalar: Scalar, columns: usize, rows: usize, stride: u64) -> u128 {
    mix((stride as u128) << 16, (scalar as usize * 64 + columns * 8 + rows) as u128)
}

/// An array of `element`. One without a length has the length zero.
pub const fn array(element: u128, len: u64, stride: u64) -> u128 {
    mix(mix(element, len as u128), stride as u128)
}

/// The hash of an empty list of names.
pub const NO_NAMES: u64 = 1;

/// Adds a name to the hash of a list. `key` is one of its [`Keys`](crate::names::Keys).
pub const fn name(hash: u64, key: u64) -> u64 {
    mix(hash as u128, key as u128) as u64
}

/// Adds a member to a struct's hash, which starts as a hash of its members' names.
pub const fn member(hash: u128, ty: u128, offset: u64) -> u128 {
    mix(mix(hash, offset as u128), ty)
}
