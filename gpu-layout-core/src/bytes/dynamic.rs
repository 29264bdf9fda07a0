//! Buffers that are bound with dynamic offsets.

use super::api::Rules;
use super::data::{Data, Root};
use super::destination::{Destination, claim};
use super::error::{Error, require_alignment};
use crate::check::refusal::require_bytes;
use crate::layout::Layout;
use alloc::vec::Vec;
use core::marker::PhantomData;

/// Packs values one after another, each at a multiple of an alignment that the device reports.
///
/// [`new`](Self::new) grows a `Vec`, and [`within`](Self::within) fills memory that you provide.
/// A value is padded with zeros to its minimum binding size, so each offset can be bound.
///
/// ```
/// # use gpu_layout::{prelude::*, DynamicBuffer};
/// #[derive(GpuLayout)]
/// struct Object { tint: Vector<f32, 4> }
///
/// let mut objects = DynamicBuffer::<WgslUniform>::new(256)?;
/// let first = objects.push(&Object { tint: [1.0; 4].into() })?;
/// let second = objects.push(&Object { tint: [0.5; 4].into() })?;
/// assert_eq!((first, second, objects.as_bytes().len()), (0, 256, 272));
/// # Ok::<(), gpu_layout::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DynamicBuffer<R, Memory = Vec<u8>> {
    memory: Memory,
    len: usize,
    alignment: usize,
    rules: PhantomData<R>,
}

/// The place of the next value: where it starts, where its data ends, and where its padding does.
struct Slot(u32, usize, usize);

impl<R: Rules, Memory> DynamicBuffer<R, Memory> {
    fn with(memory: Memory, alignment: usize) -> Result<Self, Error> {
        require_alignment(alignment)?;
        Ok(Self { memory, len: 0, alignment, rules: PhantomData })
    }

    /// Returns how many bytes are written.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether nothing is written.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    fn slot<V: Data + ?Sized>(&self, value: &V) -> Result<Slot, Error> {
        let (align, least) = const { demands(Root::<V, R>::LAYOUT) };
        let len = Root::<V, R>::len_of(value)?;
        let slack = self.alignment.max(align) - 1;
        // Neither term is above `isize::MAX`.
        let start = (self.len + slack) & !slack;
        match (u32::try_from(start), start.checked_add(len.max(least))) {
            (Ok(offset), Some(end)) => Ok(Slot(offset, start + len, end)),
            _ => Err(Error::Overflow),
        }
    }

    /// # Safety
    /// `slot` must be the one for `value`, and `base` must be writable up to its end.
    #[inline(always)]
    unsafe fn fill<V: Data + ?Sized>(&mut self, base: *mut u8, value: &V, slot: Slot) -> u32 {
        let Slot(offset, data_end, end) = slot;
        // SAFETY: `self.len <= offset <= data_end <= end`, and the value fills the middle range.
        unsafe {
            base.add(self.len).write_bytes(0, offset as usize - self.len);
            Root::<V, R>::write(value, base.add(offset as usize));
            base.add(data_end).write_bytes(0, end - data_end);
        }
        self.len = end;
        offset
    }
}

const fn demands(layout: &Layout) -> (usize, usize) {
    (layout.align(), layout.min_binding_size())
}

impl<R: Rules> DynamicBuffer<R> {
    /// Starts an empty buffer. `alignment` must be a power of two.
    pub fn new(alignment: usize) -> Result<Self, Error> {
        Self::with(Vec::new(), alignment)
    }

    /// Adds `value` and returns its offset, which must fit in a `u32`.
    #[inline]
    pub fn push<V: Data + ?Sized>(&mut self, value: &V) -> Result<u32, Error> {
        const { require_bytes(Root::<V, R>::LAYOUT) };
        let slot = self.slot(value)?;
        self.memory.reserve(slot.2 - self.len);
        let base = self.memory.as_mut_ptr();
        // SAFETY: the `Vec` holds `self.len` bytes and has room up to the slot's end, and `fill`
        // initialises all that lies between.
        unsafe {
            let offset = self.fill(base, value, slot);
            self.memory.set_len(self.len);
            Ok(offset)
        }
    }

    /// Forgets the values and keeps the allocation.
    pub fn clear(&mut self) {
        self.memory.clear();
        self.len = 0;
    }

    /// Returns the bytes to upload.
    pub fn as_bytes(&self) -> &[u8] {
        &self.memory
    }

    /// Returns the bytes to upload, with their allocation.
    pub fn into_bytes(self) -> Vec<u8> {
        self.memory
    }
}

impl<'a, R: Rules, D: Destination + ?Sized> DynamicBuffer<R, &'a mut D> {
    /// Starts at the beginning of `out`. `alignment` must be a power of two.
    pub fn within(out: &'a mut D, alignment: usize) -> Result<Self, Error> {
        Self::with(out, alignment)
    }

    /// Adds `value` and returns its offset. If it does not fit, nothing changes.
    #[inline]
    pub fn push<V: Data + ?Sized>(&mut self, value: &V) -> Result<u32, Error> {
        const { require_bytes(Root::<V, R>::LAYOUT) };
        let slot = self.slot(value)?;
        let base = claim(self.memory, slot.2)?;
        // SAFETY: the memory reaches the slot's end.
        Ok(unsafe { self.fill(base, value, slot) })
    }
}
