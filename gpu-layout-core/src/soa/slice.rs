//! Borrowed ranges of rows, and iterators over rows and over chunks of them.

use super::raw::{Columnar, Raw};
use super::vec::Soa;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// A shared range of the rows of a [`Soa`], as `&[T]` is of a `Vec<T>`.
pub struct SoaSlice<'a, T> {
    pub(super) raw: Raw<T>,
    pub(super) borrow: PhantomData<&'a [T]>,
}

/// A mutable range of the rows of a [`Soa`], as `&mut [T]` is of a `Vec<T>`.
pub struct SoaSliceMut<'a, T> {
    pub(super) raw: Raw<T>,
    pub(super) borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: each gives the same access to its rows as the slice that it borrows like.
unsafe impl<T: Sync> Send for SoaSlice<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for SoaSlice<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Send> Send for SoaSliceMut<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for SoaSliceMut<'_, T> {}

always_copy!([T] SoaSlice<'_, T>);

impl<T> Raw<T> {
    /// The caller chooses a lifetime for which it may share the rows.
    pub(super) fn shared<'a>(self) -> SoaSlice<'a, T> {
        SoaSlice { raw: self, borrow: PhantomData }
    }

    /// The caller chooses a lifetime for which it alone has the rows.
    pub(super) fn exclusive<'a>(self) -> SoaSliceMut<'a, T> {
        SoaSliceMut { raw: self, borrow: PhantomData }
    }

    /// Splits off the first `count` rows, or as many as there are.
    #[inline(always)]
    fn pop_front(&mut self, count: usize) -> Option<Self> {
        if self.len == 0 {
            return None;
        }
        let front = Self { len: count.min(self.len), ..*self };
        (self.start, self.len) = (self.start + front.len, self.len - front.len);
        Some(front)
    }

    /// Splits off what `pop_front` would reach last.
    #[inline(always)]
    fn pop_back(&mut self, count: usize) -> Option<Self> {
        let len = self.len.checked_sub(1)? % count + 1;
        self.len -= len;
        Some(Self { start: self.start + self.len, len, ..*self })
    }
}

/// Copies of the rows of a [`Soa`].
pub struct Iter<'a, T>(pub(super) SoaSlice<'a, T>);

/// A mutable reference for each field, row by row.
pub struct IterMut<'a, T>(pub(super) SoaSliceMut<'a, T>);

/// The rows of a [`Soa`] that it owns.
pub struct IntoIter<T: Columnar>(Soa<T>);

/// Ranges of the rows of a [`Soa`].
pub struct Chunks<'a, T>(pub(super) SoaSlice<'a, T>, pub(super) usize);

/// Mutable ranges of the rows of a [`Soa`].
pub struct ChunksMut<'a, T>(pub(super) SoaSliceMut<'a, T>, pub(super) usize);

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

/// Makes an iterator that hands out each range of `$step` rows once, as `$item`.
macro_rules! iterators {
    ($([$($life:lifetime)?] $name:ident, |$this:ident| $step:expr, |$rows:ident| -> $item:ty { $make:expr })+) => {$(
        impl<$($life,)? T: Columnar> Iterator for $name<$($life,)? T> {
            type Item = $item;

            #[inline]
            fn next(&mut $this) -> Option<$item> {
                $this.0.raw.pop_front($step).map(|$rows| $make)
            }

            #[inline]
            fn nth(&mut $this, skipped: usize) -> Option<$item> {
                $this.0.raw.pop_front(skipped.saturating_mul($step));
                $this.next()
            }

            // A counted loop compiles to better code than repeated calls of `next`.
            #[inline]
            fn fold<B, F: FnMut(B, $item) -> B>($this, init: B, mut f: F) -> B {
                let (all, step) = ($this.0.raw, $step);
                (0..all.len.div_ceil(step)).fold(init, |folded, index| {
                    let $rows = Raw { start: all.start + index * step, len: step.min(all.len - index * step), ..all };
                    f(folded, $make)
                })
            }

            #[inline]
            fn size_hint(&$this) -> (usize, Option<usize>) {
                let len = $this.0.raw.len.div_ceil($step);
                (len, Some(len))
            }
        }

        impl<$($life,)? T: Columnar> DoubleEndedIterator for $name<$($life,)? T> {
            #[inline]
            fn next_back(&mut $this) -> Option<$item> {
                $this.0.raw.pop_back($step).map(|$rows| $make)
            }
        }

        impl<$($life,)? T: Columnar> fmt::Debug for $name<$($life,)? T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("len", &self.len()).finish_non_exhaustive()
            }
        }

        impl<$($life,)? T: Columnar> ExactSizeIterator for $name<$($life,)? T> {}
        impl<$($life,)? T: Columnar> FusedIterator for $name<$($life,)? T> {}
    )+};
}

iterators! {
    // SAFETY: the range has one row, which the iterator borrows.
    ['a] Iter, |self| 1, |row| -> T { unsafe { row.read(0) } }
    // SAFETY: the range has one row, which the iterator owns.
    [] IntoIter, |self| 1, |row| -> T { unsafe { row.read(0) } }
    // SAFETY: the range has one row, which the iterator borrows mutably and never reaches again.
    ['a] IterMut, |self| 1, |row| -> T::Mut<'a> { unsafe { row.take(0) } }
    ['a] Chunks, |self| self.1, |rows| -> SoaSlice<'a, T> { rows.shared() }
    ['a] ChunksMut, |self| self.1, |rows| -> SoaSliceMut<'a, T> { rows.exclusive() }
}

macro_rules! into_iterators {
    ($([$($life:lifetime)?] $ty:ty => $iterator:ty, |$this:ident| $make:expr;)+) => {$(
        impl<$($life,)? T: Columnar> IntoIterator for $ty {
            type Item = <$iterator as Iterator>::Item;
            type IntoIter = $iterator;

            #[inline]
            fn into_iter($this) -> $iterator {
                $make
            }
        }
    )+};
}

into_iterators! {
    [] Soa<T> => IntoIter<T>, |self| IntoIter(self);
    ['a] &'a Soa<T> => Iter<'a, T>, |self| Iter(self.raw.shared());
    ['a] &'a mut Soa<T> => IterMut<'a, T>, |self| IterMut(self.raw.exclusive());
    ['a] SoaSlice<'a, T> => Iter<'a, T>, |self| Iter(self);
    ['a] SoaSliceMut<'a, T> => IterMut<'a, T>, |self| IterMut(self);
}
