//! Gathers an iterator's values into slices, so that the slice movers can take them.

use core::mem::{MaybeUninit, needs_drop};
use core::slice;

const BYTES: usize = 4096;

#[repr(C, align(64))]
struct Room([u8; BYTES]);

/// The first `len` values at `start` are written, and not yet taken.
struct Batch<'a, T, F: FnMut(&[T])> {
    start: *mut T,
    len: usize,
    take: &'a mut F,
}

impl<T, F: FnMut(&[T])> Drop for Batch<'_, T, F> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: `len` values are written there.
        (self.take)(unsafe { slice::from_raw_parts(self.start, self.len) });
    }
}

/// Gives `take` every value once and in order, even if the iterator then panics.
#[inline(always)]
pub(super) fn in_batches<T>(mut values: impl Iterator<Item = T>, mut take: impl FnMut(&[T])) {
    if const { needs_drop::<T>() || align_of::<T>() > 64 || !matches!(size_of::<T>(), 1..=512) } {
        return values.for_each(|value| take(slice::from_ref(&value)));
    }
    let mut room = MaybeUninit::<Room>::uninit();
    loop {
        let mut batch = Batch { start: room.as_mut_ptr().cast::<T>(), len: 0, take: &mut take };
        while batch.len < BYTES / size_of::<T>() {
            let Some(value) = values.next() else { return };
            // SAFETY: `room` is aligned for a `T`, and holds more than `len` of them.
            unsafe { batch.start.add(batch.len).write(value) };
            batch.len += 1;
        }
    }
}
