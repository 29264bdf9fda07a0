//! Shares many elements between threads. The functions have the contract of [`run`](super::run).

use super::step::Repeater;
use crate::layout::flag;
use crate::plan::{Job, Part};
use rayon::prelude::*;

/// Less than this, source and destination together, is done before other threads wake.
pub(super) const MIN_BYTES: usize = 4 << 20;
const CHUNK_BYTES: usize = 512 << 10;

/// Hooks and defaults are the user's code, which may not expect another thread.
pub(super) const fn applies(element: &Part, job: Job) -> bool {
    let skipped = if matches!(job, Job::Read) { 0 } else { flag::SKIP };
    element.layout.needs_only(flag::BEFOREHAND | flag::BOOL | flag::PAD | skipped)
}

/// The source and the destination.
pub(super) struct Buffers(pub *const u8, pub *mut u8);

// SAFETY: threads only copy plain numbers, each within its own range of elements,
// while the thread that has borrowed both buffers waits.
unsafe impl Sync for Buffers {}

pub(super) unsafe fn in_chunks(
    repeater: Repeater,
    all: &Buffers,
    strides: (usize, usize),
    count: usize,
) -> bool {
    let chunk = (CHUNK_BYTES / (strides.0 + strides.1)).max(1);
    (0..count.div_ceil(chunk)).into_par_iter().all(|index| {
        let (start, len) = (index * chunk, chunk.min(count - index * chunk));
        // SAFETY: the chunk lies within the `count` elements, and no other thread has it.
        unsafe { repeater(all.0.add(start * strides.0), all.1.add(start * strides.1), len, count) }
    })
}
