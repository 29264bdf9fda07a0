//! Gathers an iterator's values into slices, so that the slice movers can take them.

use core::mem::{MaybeUninit, needs_drop};
use core::slice;

const BYTES: usize = 4096;

#[repr(C, align(64))]
struct Room([u8; BYTES]);

/// Gives `take` every value once, in order.
#[inline(always)]
pub(super) fn in_batches<T>(mut values: impl Iterator<Item = T>, mut take: impl FnMut(&[T])) {
    if const { needs_drop::<T>() || align_of::<T>() > 64 || !matches!(size_of::<T>(), 1..=512) } {
        return values.for_each(|value| take(slice::from_ref(&value)));
    }
    let mut room = MaybeUninit::<Room>::uninit();
    let (batch, capacity) = (room.as_mut_ptr().cast::<T>(), BYTES / size_of::<T>());
    loop {
        let mut len = 0;
        while len < capacity {
            let Some(value) = values.next() else { break };
            // SAFETY: `room` is aligned for a `T`, and holds `capacity` of them.
            unsafe { batch.add(len).write(value) };
            len += 1;
        }
        // SAFETY: the first `len` are written.
        take(unsafe { slice::from_raw_parts(batch, len) });
        if len < capacity {
            return;
        }
    }
}
