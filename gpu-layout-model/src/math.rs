//! Sums for a const. Unlike the standard versions they have no calls inside, which are what costs
//! time in the compiler's interpreter.

/// Rounds `value` up to a multiple of `align`, a power of two.
pub const fn round_up(value: usize, align: usize) -> usize {
    (value + (align - 1)) & !(align - 1)
}

/// Returns the larger of two numbers.
pub const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

/// Returns the smaller of two numbers.
pub const fn smaller(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}
