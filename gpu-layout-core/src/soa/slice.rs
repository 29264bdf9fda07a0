//! Borrowed ranges of rows.

use super::raw::Raw;
use crate::unbounded::always_copy;
use core::marker::PhantomData;

/// A shared range of the rows of a [`Soa`](super::Soa), as `&[T]` is of a `Vec<T>`.
pub struct SoaSlice<'a, T> {
    pub(super) raw: Raw<T>,
    pub(super) borrow: PhantomData<&'a [T]>,
}

/// A mutable range of the rows of a [`Soa`](super::Soa), as `&mut [T]` is of a `Vec<T>`.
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
}
