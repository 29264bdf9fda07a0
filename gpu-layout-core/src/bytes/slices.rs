//! Chooses how to move many elements: one copy, vector instructions, threads or the plain loop.
//!
//! The functions have the contract of [`run`](super::run).

use super::markers;
use super::plan::{CHECK, Job};
use super::run::{Site, each};
use crate::layout::flag;
use core::marker::PhantomData;

/// Moves a count of elements, which are part of a job of the last argument's count.
type Repeater = unsafe fn(*const u8, *mut u8, usize, usize) -> bool;

struct Chosen<S, const JOB: Job>(PhantomData<S>);

impl<S: Site, const JOB: Job> Chosen<S, JOB> {
    const ON_ONE_THREAD: Repeater = match () {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        () if super::simd::applies(&S::PART, JOB) => super::simd::repack::<S, JOB>,
        () => portable::<S, JOB>,
    };

    const REPEATER: Repeater = match () {
        () if S::PART.is_memcpy(JOB) => copy_all::<S>,
        () if JOB == CHECK && !S::PART.layout.has(flag::ENUM) => |_, _, _, _| true,
        #[cfg(feature = "rayon")]
        () if S::PART.layout.needs_only(threads::handled(JOB)) => threads::split::<S, JOB>,
        () => Self::ON_ONE_THREAD,
    };
}

/// Does `JOB` for `count` values that follow each other on both sides.
#[inline(always)]
pub(crate) unsafe fn many<S: Site, const JOB: Job>(
    from: *const u8,
    to: *mut u8,
    count: usize,
) -> bool {
    if const { markers::are_due::<S>(JOB) } {
        markers::make::<S>(count);
    }
    // SAFETY: the same contract.
    unsafe { Chosen::<S, JOB>::REPEATER(from, to, count, count) }
}

#[inline(always)]
unsafe fn copy_all<S: Site>(from: *const u8, to: *mut u8, count: usize, _: usize) -> bool {
    // SAFETY: both sides hold `count` elements of this size, all of whose bytes are initialised.
    unsafe { core::ptr::copy_nonoverlapping(from, to, count * const { S::PART.end }) };
    true
}

#[inline(always)]
unsafe fn portable<S: Site, const JOB: Job>(
    from: *const u8,
    to: *mut u8,
    count: usize,
    _: usize,
) -> bool {
    // SAFETY: the same contract.
    unsafe { each::<S, JOB>(from, to, count) }
}

#[cfg(feature = "rayon")]
mod threads {
    use super::{Chosen, Job, Repeater, Site};
    use crate::bytes::plan::READ;
    use crate::bytes::run::strides;
    use crate::layout::flag;
    use rayon::prelude::*;

    /// Less than this, source and destination together, is done before other threads wake.
    const MIN_BYTES: usize = 4 << 20;
    const CHUNK_BYTES: usize = 512 << 10;

    /// Hooks and defaults are the user's code, which may not expect another thread.
    pub(super) const fn handled(job: Job) -> u32 {
        flag::BEFOREHAND | flag::BOOL | flag::PAD | if job == READ { 0 } else { flag::SKIP }
    }

    #[inline(always)]
    pub(super) unsafe fn split<S: Site, const JOB: Job>(
        from: *const u8,
        to: *mut u8,
        count: usize,
        _: usize,
    ) -> bool {
        let strides = const { strides(&S::PART, JOB) };
        // SAFETY: the same contract.
        unsafe {
            if count < MIN_BYTES / (strides.0 + strides.1).max(1) {
                Chosen::<S, JOB>::ON_ONE_THREAD(from, to, count, count)
            } else {
                in_chunks(Chosen::<S, JOB>::ON_ONE_THREAD, Buffers(from, to), strides, count)
            }
        }
    }

    struct Buffers(*const u8, *mut u8);

    // SAFETY: threads only copy plain numbers, each within its own range of elements,
    // while the thread that has borrowed both buffers waits.
    unsafe impl Sync for Buffers {}

    unsafe fn in_chunks(
        repeater: Repeater,
        buffers: Buffers,
        (from, to): (usize, usize),
        count: usize,
    ) -> bool {
        let (buffers, chunk) = (&buffers, (CHUNK_BYTES / (from + to)).max(1));
        (0..count.div_ceil(chunk)).into_par_iter().all(|index| {
            let start = index * chunk;
            // SAFETY: the chunk lies within the `count` elements, and no other thread has it.
            unsafe {
                repeater(
                    buffers.0.add(start * from),
                    buffers.1.add(start * to),
                    chunk.min(count - start),
                    count,
                )
            }
        })
    }
}
