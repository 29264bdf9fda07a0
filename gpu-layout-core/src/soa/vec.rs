//! `Soa`: the allocation, and the methods that change the number of rows.

use super::raw::{Columnar, Raw, require_row};
use crate::bytes::Error;
use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error};
use alloc::vec::Vec;
use core::ptr::NonNull;

/// A growable list of `T` with one array for each field, in one allocation.
///
/// Every column starts at a multiple of 64 bytes, and all have the same length.
///
/// ```
/// use gpu_layout::prelude::*;
///
/// #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
/// #[gpu(soa)]
/// struct Particle { position: Vector<f32, 3>, mass: f32 }
///
/// let mut soa = Soa::from(&[Particle { position: [0.0; 3].into(), mass: 1.0 }; 3][..]);
/// soa.columns_mut().mass[2] = 4.0;
/// for particle in &mut soa {
///     particle.position[1] -= *particle.mass;
/// }
/// assert_eq!(soa.columns().mass, [1.0, 1.0, 4.0]);
/// assert_eq!(soa.get(2), Some(Particle { position: [0.0, -4.0, 0.0].into(), mass: 4.0 }));
/// ```
pub struct Soa<T: Columnar> {
    /// `start` is zero, except inside `IntoIter`.
    pub(super) raw: Raw<T>,
}

// SAFETY: it owns its rows, as a `Vec<T>` does.
unsafe impl<T: Columnar + Send> Send for Soa<T> {}
// SAFETY: as above.
unsafe impl<T: Columnar + Sync> Sync for Soa<T> {}

impl<T: Columnar> Soa<T> {
    /// Returns an empty list, with no allocation.
    pub const fn new() -> Self {
        Self { raw: Raw::EMPTY }
    }

    /// Returns an empty list with room for at least `capacity` rows.
    ///
    /// # Panics
    /// If that is more than `isize::MAX` bytes, as every method that grows the list does.
    pub fn with_capacity(capacity: usize) -> Self {
        let mut soa = Self::new();
        soa.reserve(capacity);
        soa
    }

    /// Returns how many rows fit without a new allocation.
    pub fn capacity(&self) -> usize {
        self.raw.capacity
    }

    /// Makes room for at least `additional` more rows.
    #[inline]
    pub fn reserve(&mut self, additional: usize) {
        if let Err(error) = self.try_reserve(additional) {
            give_up(error);
        }
    }

    /// As [`reserve`](Self::reserve), with an error if the size overflows or the allocator refuses it.
    #[inline]
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), Error> {
        if additional > self.raw.capacity - self.raw.len {
            let needed = self.raw.len.checked_add(additional).ok_or(Error::Overflow)?;
            // SAFETY: the allocation is this list's, and the new one is larger.
            self.raw =
                unsafe { Self::moved(self.raw, needed.max(self.raw.capacity.saturating_mul(2)))? };
        }
        Ok(())
    }

    /// Gives back as much unused room as the columns' alignment allows.
    pub fn shrink_to_fit(&mut self) {
        if self.raw.capacity - self.raw.len >= Raw::<T>::TOTALS.quantum() {
            // SAFETY: the allocation is this list's, and the new one holds its rows.
            self.raw = unsafe { Self::moved(self.raw, self.raw.len) }
                .unwrap_or_else(|error| give_up(error));
        }
    }

    fn memory(capacity: usize) -> Option<Layout> {
        let totals = Raw::<T>::TOTALS;
        let size = capacity
            .checked_mul(totals.row_bytes)?
            .checked_add(totals.align * (totals.columns + 1))?;
        Layout::from_size_align(size, totals.align).ok()
    }

    /// Moves the rows to a new allocation. It takes `old` by value so that a list in a caller's
    /// loop can stay in registers.
    ///
    /// # Safety
    /// `old` must own its allocation and have at most `capacity` rows. It is freed on success.
    #[cold]
    unsafe fn moved(old: Raw<T>, capacity: usize) -> Result<Raw<T>, Error> {
        let capacity =
            capacity.checked_next_multiple_of(Raw::<T>::TOTALS.quantum()).ok_or(Error::Overflow)?;
        let memory = Self::memory(capacity).ok_or(Error::Overflow)?;
        let mut new = Raw { len: old.len, capacity, ..Raw::EMPTY };
        if capacity > 0 {
            // SAFETY: the size is not zero.
            new.base = NonNull::new(unsafe { alloc(memory) })
                .ok_or(Error::OutOfMemory { bytes: memory.size() })?;
        }
        // SAFETY: both allocations hold `len` rows.
        unsafe { Raw::<T>::copy(old.places(0), new.places(0), old.len) };
        drop(Self { raw: old });
        Ok(new)
    }

    /// Adds a row at the end.
    #[inline]
    pub fn push(&mut self, row: T) {
        if self.raw.len == self.raw.capacity {
            self.reserve(1);
        }
        let raw = self.raw;
        // SAFETY: there is room for the row, and `self` is borrowed mutably.
        unsafe { raw.write(raw.len, &row) };
        self.raw.len = raw.len + 1;
    }

    /// Removes and returns the last row.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.raw.len = self.raw.len.checked_sub(1)?;
        // SAFETY: it was the last row, and `self` is borrowed mutably.
        Some(unsafe { self.raw.read(self.raw.len) })
    }

    /// Adds a row at `index`, and moves the later ones up.
    ///
    /// # Panics
    /// If `index` is more than the number of rows.
    #[track_caller]
    pub fn insert(&mut self, index: usize, row: T) {
        let later = self.raw.range(index..).len;
        self.reserve(1);
        // SAFETY: there is room for one more row, and `self` is borrowed mutably.
        unsafe {
            Raw::<T>::copy(self.raw.places(index), self.raw.places(index + 1), later);
            self.raw.write(index, &row);
        }
        self.raw.len += 1;
    }

    /// Removes and returns row `index`, and moves the later ones down.
    ///
    /// # Panics
    /// If there is no such row.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T {
        require_row(index, self.raw.len);
        self.raw.len -= 1;
        let raw = self.raw;
        // SAFETY: the row and those after it are initialised, and `self` is borrowed mutably.
        unsafe {
            let row = raw.read(index);
            Raw::<T>::copy(raw.places(index + 1), raw.places(index), raw.len - index);
            row
        }
    }

    /// Removes and returns row `index`, and puts the last one in its place.
    ///
    /// # Panics
    /// If there is no such row.
    #[track_caller]
    #[inline]
    pub fn swap_remove(&mut self, index: usize) -> T {
        require_row(index, self.raw.len);
        self.raw.len -= 1;
        // SAFETY: that row and the last are initialised, and `self` is borrowed mutably.
        unsafe {
            let row = self.raw.read(index);
            self.raw.write(index, &self.raw.read(self.raw.len));
            row
        }
    }

    /// Keeps at most the first `len` rows.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.raw.len = self.raw.len.min(len);
    }

    /// Removes every row and keeps the allocation.
    #[inline]
    pub fn clear(&mut self) {
        self.raw.len = 0;
    }

    /// Cuts the list to `len` rows, or fills it up with copies of `row`.
    pub fn resize(&mut self, len: usize, row: T) {
        self.reserve(len.saturating_sub(self.raw.len));
        let raw = self.raw;
        // SAFETY: there is room for `len` rows, and `self` is borrowed mutably.
        (raw.len..len).for_each(|index| unsafe { raw.write(index, &row) });
        self.raw.len = len;
    }

    /// Keeps the rows that pass `keep`, in order. If it panics, the rows not yet passed stay.
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        /// The rows before `kept` are in place, and those from `run` on have not moved.
        struct Gap<'a, T: Columnar> {
            soa: &'a mut Soa<T>,
            kept: usize,
            run: usize,
        }

        impl<T: Columnar> Gap<'_, T> {
            /// Moves the rows from `run` to `end` down. `end` is at most the number of rows.
            #[inline(always)]
            fn close(&mut self, end: usize) {
                let (raw, kept, run, count) = (self.soa.raw, self.kept, self.run, end - self.run);
                // SAFETY: `kept <= run <= end`, so both ranges lie within the rows, which are
                // borrowed mutably.
                unsafe {
                    if kept != run && count >= 16 {
                        Raw::<T>::copy(raw.places(run), raw.places(kept), count);
                    } else if kept != run {
                        (0..count).for_each(|row| raw.write(kept + row, &raw.read(run + row)));
                    }
                }
                self.kept += count;
            }
        }

        impl<T: Columnar> Drop for Gap<'_, T> {
            fn drop(&mut self) {
                self.close(self.soa.raw.len);
                self.soa.raw.len = self.kept;
            }
        }

        let raw = self.raw;
        let mut gap = Gap { soa: self, kept: 0, run: 0 };
        for index in 0..raw.len {
            // SAFETY: the row is initialised, and nothing at or after it has been overwritten.
            if !keep(&unsafe { raw.read(index) }) {
                gap.close(index);
                gap.run = index + 1;
            }
        }
    }

    /// Adds the rows of an array of structs. This is much faster than pushing each.
    #[inline]
    pub fn extend_from_slice(&mut self, rows: &[T]) {
        self.reserve(rows.len());
        // SAFETY: there is room for the rows, and `self` is borrowed mutably.
        unsafe { self.raw.write_all(self.raw.len, rows) };
        self.raw.len += rows.len();
    }
}

/// Ends as a `Vec` does that cannot grow.
#[cold]
fn give_up(error: Error) -> ! {
    match error {
        Error::OutOfMemory { bytes } => {
            handle_alloc_error(Layout::array::<u8>(bytes).expect("it was asked for"))
        }
        _ => panic!("the capacity overflows"),
    }
}

impl<T: Columnar> Drop for Soa<T> {
    #[inline]
    fn drop(&mut self) {
        if let Some(memory) = Self::memory(self.raw.capacity).filter(|_| self.raw.capacity > 0) {
            // SAFETY: `moved` allocated it with this layout, and rows need no drop.
            unsafe { dealloc(self.raw.base.as_ptr(), memory) };
        }
    }
}

impl<T: Columnar> Default for Soa<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Columnar> Clone for Soa<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_capacity(self.raw.len);
        // SAFETY: the copy has room for the rows, whose fields are `Copy`.
        unsafe { Raw::<T>::copy(self.raw.places(0), copy.raw.places(0), self.raw.len) };
        copy.raw.len = self.raw.len;
        copy
    }
}

impl<T: Columnar> From<&[T]> for Soa<T> {
    fn from(rows: &[T]) -> Self {
        let mut soa = Self::new();
        soa.extend_from_slice(rows);
        soa
    }
}

impl<T: Columnar, const N: usize> From<[T; N]> for Soa<T> {
    fn from(rows: [T; N]) -> Self {
        Self::from(&rows[..])
    }
}

impl<T: Columnar> From<Vec<T>> for Soa<T> {
    fn from(rows: Vec<T>) -> Self {
        Self::from(&rows[..])
    }
}

impl<T: Columnar> FromIterator<T> for Soa<T> {
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        let mut soa = Self::new();
        soa.extend(rows);
        soa
    }
}

impl<T: Columnar> Extend<T> for Soa<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, rows: I) {
        let rows = rows.into_iter();
        self.reserve(rows.size_hint().0);
        rows.for_each(|row| self.push(row));
    }
}

impl<'a, T: Columnar + Copy> Extend<&'a T> for Soa<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, rows: I) {
        self.extend(rows.into_iter().copied());
    }
}
