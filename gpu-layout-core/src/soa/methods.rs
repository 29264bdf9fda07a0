//! The methods that `Soa` shares with its slices.

use super::raw::{Columnar, require_row};
use super::slice::{Chunks, ChunksMut, Iter, IterMut, SoaSlice, SoaSliceMut};
use super::vec::Soa;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::ops::RangeBounds;

/// The methods that only read. What they return lives for `$life`.
macro_rules! shared_methods {
    ($([$($parameter:lifetime)?] $ty:ty => $life:lifetime),+) => {$(
        impl<$($parameter,)? T: Columnar> $ty {
            /// Returns the number of rows.
            #[inline]
            pub fn len(&self) -> usize {
                self.raw.len
            }

            /// Returns whether there are no rows.
            #[inline]
            pub fn is_empty(&self) -> bool {
                self.raw.len == 0
            }

            /// Returns a copy of row `index`, or `None` if there is none.
            #[inline]
            pub fn get(&self, index: usize) -> Option<T> {
                // SAFETY: the row exists, and `self` is borrowed.
                (index < self.raw.len).then(|| unsafe { self.raw.read(index) })
            }

            /// Returns a slice for each field.
            #[inline]
            pub fn columns(&self) -> T::Columns<$life> {
                // SAFETY: the rows are shared for that long.
                unsafe { self.raw.take(0) }
            }

            /// Returns copies of the rows, one by one.
            #[inline]
            pub fn iter(&self) -> Iter<$life, T> {
                Iter(self.raw.shared())
            }

            /// Returns some of the rows.
            ///
            /// # Panics
            /// If the range is not within the rows.
            #[track_caller]
            #[inline]
            pub fn slice(&self, range: impl RangeBounds<usize>) -> SoaSlice<$life, T> {
                self.raw.range(range).shared()
            }

            /// Returns the rows `size` at a time. The last chunk may be shorter.
            ///
            /// # Panics
            /// If `size` is zero.
            #[track_caller]
            pub fn chunks(&self, size: usize) -> Chunks<$life, T> {
                assert!(size > 0, "the chunk size must not be zero");
                Chunks(self.raw.shared(), size)
            }

            /// Returns the rows as an array of structs.
            pub fn to_vec(&self) -> Vec<T> {
                let mut rows = Vec::with_capacity(self.raw.len);
                // SAFETY: `rows` has room for all of them, and `read_all` initialises each.
                unsafe {
                    self.raw.read_all(rows.as_mut_ptr());
                    rows.set_len(self.raw.len);
                }
                rows
            }

            /// Copies the rows into an array of structs.
            ///
            /// # Panics
            /// If `out` has another length.
            #[track_caller]
            #[inline]
            pub fn copy_to_slice(&self, out: &mut [T]) {
                assert_eq!(self.raw.len, out.len(), "the numbers of rows differ");
                // SAFETY: `out` has room for all of them, and its old values need no drop.
                unsafe { self.raw.read_all(out.as_mut_ptr()) }
            }
        }

        impl<$($parameter,)? T: Columnar + fmt::Debug> fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }

        impl<$($parameter,)? T: Columnar + PartialEq> PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                self.len() == other.len() && self.iter().eq(other.iter())
            }
        }

        impl<$($parameter,)? T: Columnar + Eq> Eq for $ty {}
    )+};
}

shared_methods!([] Soa<T> => '_, ['a] SoaSlice<'a, T> => 'a, ['a] SoaSliceMut<'a, T> => '_);

/// The methods that change rows and keep their number.
macro_rules! exclusive_methods {
    ($($ty:ty),+) => {$(
        impl<T: Columnar> $ty {
            /// Returns a mutable reference for each field of row `index`, or `None` if there is none.
            #[inline]
            pub fn get_mut(&mut self, index: usize) -> Option<T::Mut<'_>> {
                // SAFETY: the row exists, and `self` is borrowed mutably.
                (index < self.raw.len).then(|| unsafe { self.raw.take(index) })
            }

            /// Replaces row `index`.
            ///
            /// # Panics
            /// If there is no such row.
            #[track_caller]
            #[inline]
            pub fn set(&mut self, index: usize, row: T) {
                require_row(index, self.raw.len);
                // SAFETY: the row exists, and `self` is borrowed mutably.
                unsafe { self.raw.write(index, &row) }
            }

            /// Swaps two rows.
            ///
            /// # Panics
            /// If one of them does not exist.
            #[track_caller]
            #[inline]
            pub fn swap(&mut self, a: usize, b: usize) {
                require_row(a.max(b), self.raw.len);
                // SAFETY: both rows exist, and `self` is borrowed mutably.
                unsafe {
                    let rows = (self.raw.read(a), self.raw.read(b));
                    self.raw.write(a, &rows.1);
                    self.raw.write(b, &rows.0);
                }
            }

            /// Returns a mutable slice for each field.
            #[inline]
            pub fn columns_mut(&mut self) -> T::ColumnsMut<'_> {
                // SAFETY: `self` is borrowed mutably.
                unsafe { self.raw.take(0) }
            }

            /// Returns a mutable reference for each field, row by row.
            #[inline]
            pub fn iter_mut(&mut self) -> IterMut<'_, T> {
                IterMut(self.raw.exclusive())
            }

            /// Returns some of the rows, to change.
            ///
            /// # Panics
            /// If the range is not within the rows.
            #[track_caller]
            #[inline]
            pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> SoaSliceMut<'_, T> {
                self.raw.range(range).exclusive()
            }

            /// Returns the rows before `index` and the rest, to change.
            ///
            /// # Panics
            /// If `index` is more than the number of rows.
            #[track_caller]
            pub fn split_at_mut(&mut self, index: usize) -> (SoaSliceMut<'_, T>, SoaSliceMut<'_, T>) {
                (self.raw.range(..index).exclusive(), self.raw.range(index..).exclusive())
            }

            /// Returns the rows `size` at a time, to change. The last chunk may be shorter.
            ///
            /// # Panics
            /// If `size` is zero.
            #[track_caller]
            pub fn chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
                assert!(size > 0, "the chunk size must not be zero");
                ChunksMut(self.raw.exclusive(), size)
            }

            /// Replaces the rows by those of an array of structs.
            ///
            /// # Panics
            /// If `rows` has another length.
            #[track_caller]
            #[inline]
            pub fn copy_from_slice(&mut self, rows: &[T]) {
                assert_eq!(self.raw.len, rows.len(), "the numbers of rows differ");
                // SAFETY: that many rows exist, and `self` is borrowed mutably.
                unsafe { self.raw.write_all(0, rows) }
            }

            /// Sorts the rows, keeping the order of equal ones. If `compare` panics, none move.
            pub fn sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
                if self.raw.len > 1 {
                    let mut rows = self.to_vec();
                    rows.sort_by(compare);
                    self.copy_from_slice(&rows);
                }
            }

            /// Sorts the rows by a key, as [`sort_by`](Self::sort_by) does.
            pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
                self.sort_by(|a, b| key(a).cmp(&key(b)));
            }
        }
    )+};
}

exclusive_methods!(Soa<T>, SoaSliceMut<'_, T>);
