//! The memory that writers can fill.

use super::error::{Error, require_len};
use core::mem::MaybeUninit;

/// Memory that a writer may fill: bytes, uninitialised bytes, or wgpu's `WriteOnly<[u8]>`.
///
/// A `Vec<u8>` counts as the slice that it holds. To grow one, use [`append`](crate::Rules::append).
///
/// # Safety
///
/// `raw` must return memory that only the caller may access while the borrow lasts, and that may
/// be overwritten with any initialised bytes. Writers never read it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not memory that bytes can be written to",
    note = "pass `&mut bytes[..]`; for a wgpu view, turn on the feature `wgpu` and pass `&mut view.slice(..)`"
)]
pub unsafe trait Destination {
    /// Returns the memory.
    fn raw(&mut self) -> *mut [u8];
}

macro_rules! destinations {
    ($($(#[$cfg:meta])* [$($generics:tt)*] $ty:ty),+ $(,)?) => {$(
        $(#[$cfg])*
        // SAFETY: the slice is borrowed mutably, and its elements are bytes that may have any value.
        unsafe impl<$($generics)*> Destination for $ty {
            #[inline]
            fn raw(&mut self) -> *mut [u8] {
                &raw mut self[..] as *mut [u8]
            }
        }
    )+};
}

destinations! {
    [] [u8],
    [] [MaybeUninit<u8>],
    [const N: usize] [u8; N],
    [const N: usize] [MaybeUninit<u8>; N],
    #[cfg(feature = "alloc")] [] alloc::vec::Vec<u8>,
    #[cfg(feature = "alloc")] [] alloc::boxed::Box<[u8]>,
}

// SAFETY: the memory is that of `D`, borrowed for no longer.
unsafe impl<D: Destination + ?Sized> Destination for &mut D {
    #[inline]
    fn raw(&mut self) -> *mut [u8] {
        D::raw(self)
    }
}

/// Returns the start of `out`, if it has `needed` bytes.
#[inline(always)]
pub(crate) fn claim<D: Destination + ?Sized>(out: &mut D, needed: usize) -> Result<*mut u8, Error> {
    let memory = out.raw();
    require_len(needed, memory.len())?;
    Ok(memory.cast())
}
