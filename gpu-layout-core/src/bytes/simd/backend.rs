//! What a kind of CPU must supply.

use super::program::{Program, Shape, Shuffle};

/// How a kernel reaches the destination. It is a `u8` so that it can be a const parameter.
pub(super) type Mode = u8;
pub(super) const CACHED: Mode = 0;
/// With stores that bypass the cache. The destination must be aligned to a lane.
pub(super) const STREAMING: Mode = 1;
/// For a program that scatters.
pub(super) const SCATTERING: Mode = 2;

/// The instructions of one kind of CPU. Every function needs that CPU.
pub(super) trait Backend: Sized {
    const SHAPE: Shape;
    type Vector: Copy;
    type Mask: Copy;

    /// Calls `kernel::run` with the CPU's features enabled.
    unsafe fn enter<const VECTORS: usize, const EACH: usize, const BOOLS: usize, const MODE: Mode>(
        program: &Program,
        from: *const u8,
        to: *mut u8,
        blocks: usize,
    );

    /// Calls `transpose::run` with the CPU's features enabled.
    #[cfg(feature = "alloc")]
    unsafe fn transpose<N: super::transpose::NodeAt<Backend = Self>, const TO_COLUMNS: bool>(
        rows: *mut u8,
        columns: &[*mut u8],
        blocks: usize,
        streaming: bool,
    );

    unsafe fn zero() -> Self::Vector;
    /// The shuffle's permutation and its mask.
    unsafe fn decode(shuffle: &Shuffle) -> (Self::Vector, Self::Mask);
    /// The permutation that moves every lane up by `bytes`, with wrap-around.
    unsafe fn rotation(bytes: usize) -> Self::Vector;
    /// The lanes from `start` to `end`, in bytes.
    unsafe fn lanes(start: usize, end: usize) -> Self::Mask;
    unsafe fn load(from: *const u8) -> Self::Vector;
    /// Loads the lanes in `mask` and zeroes the others, whose memory need not exist.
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
    /// With `STREAM`, `to` must be aligned to a vector, and `fence` must follow.
    unsafe fn store<const STREAM: bool>(to: *mut u8, vector: Self::Vector);
    /// Stores the lanes in `mask`. The others' memory need not exist.
    unsafe fn store_lanes(to: *mut u8, mask: Self::Mask, vector: Self::Vector);
    unsafe fn prefetch(at: *const u8);
    unsafe fn fence();
}
