//! Names are equal whatever their case and underscores, so `baseColor` is `base_color`.
//!
//! The loops have no calls inside, which are what costs time in the compiler's interpreter.

use crate::hash::PRIME;

/// Generated declarations name their fillers like this, and a comparison passes over them.
pub const FILLER: &str = "_gpu_pad";

/// Returns whether `name` starts with [`FILLER`].
pub const fn is_filler(name: &str) -> bool {
    matches!(name.as_bytes(), [b'_', b'g', b'p', b'u', b'_', b'p', b'a', b'd', ..])
}

/// How well two names match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// They are two names, or one is empty.
    Different,
    /// They differ only in case and underscores.
    Alike,
    /// They are the same text.
    Exact,
}

/// Compares two names.
///
/// ```
/// # use gpu_layout_model::names::{Likeness, likeness};
/// assert_eq!(likeness("base_color", "baseColor"), Likeness::Alike);
/// ```
pub const fn likeness(a: &str, b: &str) -> Likeness {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    let mut found = Likeness::Exact;
    if let ([], _) | (_, []) = (a, b) {
        return Likeness::Different;
    }
    loop {
        match (a, b) {
            ([rest_a @ .., x], [rest_b @ .., y]) if *x == *y => (a, b) = (rest_a, rest_b),
            ([], []) => return found,
            ([rest @ .., b'_'], _) => (a, found) = (rest, Likeness::Alike),
            (_, [rest @ .., b'_']) => (b, found) = (rest, Likeness::Alike),
            ([rest_a @ .., x @ (b'a'..=b'z' | b'A'..=b'Z')], [rest_b @ .., y])
                if *x ^ *y == CASE =>
            {
                (a, b, found) = (rest_a, rest_b, Likeness::Alike);
            }
            _ => return Likeness::Different,
        }
    }
}

/// Returns whether two names are at least [`Likeness::Alike`].
pub const fn same_name(a: &str, b: &str) -> bool {
    !matches!(likeness(a, b), Likeness::Different)
}

/// The bit that makes an ASCII letter lower case.
const CASE: u8 = 0x20;

/// Hashes of a name, or of several joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    /// Is equal for the same text.
    pub exact: u64,
    /// Is equal for names that are alike.
    pub alike: u64,
}

impl Keys {
    /// Hashes `name`.
    pub const fn of(name: &str) -> Self {
        Self { exact: 1, alike: 2 }.then(name)
    }

    /// Hashes the name so far with `name` after it.
    ///
    /// ```
    /// # use gpu_layout_model::names::Keys;
    /// assert_eq!(Keys::of("Mode").then("Off").alike, Keys::of("MODE_OFF").alike);
    /// ```
    #[must_use]
    pub const fn then(self, name: &str) -> Self {
        const BASE: u128 = 0x0DA9_42E4_DD58_B5A7;
        let (mut exact, mut alike) = (self.exact as u128, self.alike as u128);
        let mut rest = name.as_bytes();
        while let [byte, later @ ..] = rest {
            exact = (exact * BASE + *byte as u128) % PRIME;
            alike = match *byte {
                b'_' => alike,
                b'A'..=b'Z' => (alike * BASE + (*byte | CASE) as u128) % PRIME,
                _ => (alike * BASE + *byte as u128) % PRIME,
            };
            rest = later;
        }
        Self { exact: exact as u64, alike: alike as u64 }
    }
}
