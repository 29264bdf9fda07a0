//! What a kind of CPU must supply.

use super::program::{Shape, Shuffle};

/// A loop that is inlined into a function with a back end's features.
pub(crate) trait Kernel {
    /// What it only reads. As a reference of its own, the compiler knows that no store changes it.
    type Table: ?Sized;
    type Memory;

    unsafe fn run(table: &Self::Table, memory: Self::Memory, blocks: usize);
}

/// The instructions of one kind of CPU. Every function needs that CPU.
pub(crate) trait Backend: Sized {
    const SHAPE: Shape;
    type Vector: Copy;
    type Mask: Copy;

    /// Runs `K`, under its own contract, with the CPU's features enabled.
    unsafe fn enter<K: Kernel>(table: &K::Table, memory: K::Memory, blocks: usize);

    unsafe fn zero() -> Self::Vector;
    /// The shuffle's permutation and its mask.
    unsafe fn decode(shuffle: &Shuffle) -> (Self::Vector, Self::Mask);
    /// The permutation that moves every lane up by `bytes`, with wrap-around. `bytes <= width`.
    unsafe fn rotation(bytes: usize) -> Self::Vector;
    /// The lanes from `start` to `end`, in bytes.
    unsafe fn lanes(start: usize, end: usize) -> Self::Mask;
    /// A whole vector must be readable, at any alignment.
    unsafe fn load(from: *const u8) -> Self::Vector;
    /// Loads the lanes in `mask`, which must be readable, and zeroes the others, which need not exist.
    unsafe fn load_lanes(from: *const u8, mask: Self::Mask) -> Self::Vector;
    /// Makes each marked `bool` of `SIZE` bytes 0 or 1.
    unsafe fn normalize<const SIZE: usize>(vector: Self::Vector, bools: u64) -> Self::Vector;
    unsafe fn permute(vector: Self::Vector, index: Self::Vector) -> Self::Vector;
    /// Permutes the lanes of `low` followed by those of `high`.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    unsafe fn permute_two(
        low: Self::Vector,
        high: Self::Vector,
        index: Self::Vector,
    ) -> Self::Vector;
    unsafe fn or(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `inside` in the lanes of `mask`, and `outside` in the others.
    unsafe fn select(mask: Self::Mask, inside: Self::Vector, outside: Self::Vector)
    -> Self::Vector;
    /// A whole vector must be writable. With `STREAM`, it must be aligned, and `fence` must follow.
    unsafe fn store<const STREAM: bool>(to: *mut u8, vector: Self::Vector);
    /// Stores the lanes in `mask`, which must be writable. The others' memory need not exist.
    unsafe fn store_lanes(to: *mut u8, mask: Self::Mask, vector: Self::Vector);
    unsafe fn prefetch(at: *const u8);
    unsafe fn fence();
}
