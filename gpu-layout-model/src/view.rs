//! The attributes that change what a type stands for, as the bits of a set.
//!
//! A set is an integer, so that it can be a const parameter.

/// `#[gpu(vector)]`
pub const VECTOR: u16 = 1 << 0;
/// `#[gpu(matrix)]`
pub const MATRIX: u16 = 1 << 1;
/// `#[gpu(array)]`
pub const ARRAY: u16 = 1 << 2;
/// `#[gpu(struct)]`
pub const STRUCT: u16 = 1 << 3;
/// `#[gpu(flatten)]`
pub const FLATTEN: u16 = 1 << 4;
/// `#[gpu(row_major)]`
pub const ROW_MAJOR: u16 = 1 << 5;
/// `#[gpu(words)]`
pub const WORDS: u16 = 1 << 6;
/// `#[gpu(atomic)]`
pub const ATOMIC: u16 = 1 << 7;

/// The views that exclude each other.
pub const SHAPES: u16 = VECTOR | MATRIX | ARRAY | STRUCT | FLATTEN;

/// Returns what a type's own attributes become where a field of that type has `outer`.
pub const fn combine(own: u16, outer: u16) -> u16 {
    if outer & SHAPES == 0 { own | outer } else { own & !SHAPES | outer }
}
