//! Stores a kernel's output. The functions have the contract of [`kernel`](super::kernel).
//!
//! The destination is written in order, once, in aligned lines. A vector of output rarely starts
//! on a line, so it is rotated until its bytes lie in the lanes that they have in memory; a line
//! is then the end of one rotated vector blended with the start of the next.

use super::backend::Backend;

/// The destination, as a sequence of lines.
pub(super) struct Lines<B: Backend, const STREAM: bool> {
    /// The line that is being filled.
    pub at: *mut u8,
    /// The bytes at its start that lie before the destination. Zero after the first line.
    skip: usize,
    /// The bytes of it that are in `held`, skipped ones included, and their lanes.
    pub filled: usize,
    held_lanes: B::Mask,
    held: B::Vector,
}

impl<B: Backend, const STREAM: bool> Lines<B, STREAM> {
    const WIDTH: usize = B::SHAPE.width;

    /// Unless they are to be `aligned`, and can be, lines simply start at `to`.
    #[inline(always)]
    pub unsafe fn new(to: *mut u8, aligned: bool) -> Self {
        let skip = if aligned && to.addr().is_multiple_of(B::SHAPE.lane) {
            to.addr() % Self::WIDTH
        } else {
            0
        };
        // SAFETY: the kernel's contract.
        let (held_lanes, held) = unsafe { (B::lanes(0, skip), B::zero()) };
        Self { at: to.wrapping_sub(skip), skip, filled: skip, held_lanes, held }
    }

    /// Adds a whole vector that is rotated by `filled`. `first` must hold until a line is stored.
    #[inline(always)]
    pub unsafe fn push(&mut self, rotated: B::Vector, first: bool) {
        // SAFETY: from `skip` on, the line lies in the destination, since the vector fills it.
        unsafe {
            let line = B::select(self.held_lanes, self.held, rotated);
            if first && self.skip != 0 {
                B::store_lanes(self.at, B::lanes(self.skip, Self::WIDTH), line);
                self.skip = 0;
            } else {
                B::store::<STREAM>(self.at, line);
            }
        }
        self.at = self.at.wrapping_add(Self::WIDTH);
        self.held = rotated;
    }

    /// Adds the first `len` bytes of such a vector, which changes `filled`.
    #[inline(always)]
    pub unsafe fn push_part(&mut self, rotated: B::Vector, len: usize) {
        // SAFETY: a line is stored only if those bytes complete it.
        unsafe {
            if self.filled + len >= Self::WIDTH {
                self.push(rotated, true);
            } else {
                self.held = B::select(self.held_lanes, self.held, rotated);
            }
            self.filled = (self.filled + len) % Self::WIDTH;
            self.held_lanes = B::lanes(0, self.filled);
        }
    }

    #[inline(always)]
    pub unsafe fn finish(self) {
        if self.filled > self.skip {
            // SAFETY: these are the last bytes of the destination.
            unsafe { B::store_lanes(self.at, B::lanes(self.skip, self.filled), self.held) };
        }
        if STREAM {
            // SAFETY: the kernel's contract.
            unsafe { B::fence() };
        }
    }
}
