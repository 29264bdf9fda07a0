//! The hash that a const can afford.

/// The prime that hashes are taken modulo.
pub const PRIME: u128 = (1 << 61) - 1;
const SEED: u128 = 0x0243_F6A8_885A_308D;

/// One round of a hash. `value` is a hash or a size, or the sum of one of each.
///
/// It has no calls inside, which are what costs time in the compiler's interpreter.
pub const fn mix(hash: u128, value: u128) -> u128 {
    let sum = hash + value + SEED;
    sum * sum % PRIME
}
