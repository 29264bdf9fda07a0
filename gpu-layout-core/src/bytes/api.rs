//! The safe surface: the layout of a value, and its writers and readers.

use super::batches::in_batches;
use super::data::{Data, DataMut, Root};
use super::destination::{Destination, claim};
use super::error::Error;
use super::push::{PushConstants, RAISE, require_budget};
use crate::check::clauses::require_verbatim;
use crate::check::refusal::{require_bytes, require_defaults, require_valid};
use crate::describe::GpuLayout;
use crate::layout::Layout;
use crate::place::sets::HasRules;
use crate::plan::{Read, Update};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::slice;

/// A rule set, such as [`Std430`](crate::Std430), with the writers and readers for it.
///
/// A value is any [`Data`]: a struct, a slice or a `Vec`. Writers check the length first, write
/// padding as zero, and never read the destination. Readers take bytes at any alignment, and check
/// them before they change anything.
///
/// A type that the rules refuse is a build error. It shows under `cargo build`, but not under
/// `cargo check`, which does not compile these calls; an assertion shows it under both.
///
/// ```
/// use gpu_layout::prelude::*;
///
/// #[derive(GpuLayout, Debug, PartialEq)]
/// struct Light { power: f32, color: Vector<f32, 3> }
///
/// let lights = vec![Light { power: 2.0, color: [1.0, 0.5, 0.0].into() }];
/// let bytes = Std430::to_vec(&lights);
/// assert_eq!(bytes.len(), 32);
/// assert_eq!(Std430::read::<Vec<Light>>(&bytes)?, lights);
/// # Ok::<(), gpu_layout::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a rule set",
    note = "the rule sets are `Std140`, `Std430`, `ScalarBlock`, `WgslStorage`, `WgslUniform`, \
            `WebGl2`, `HlslCbuffer`, `HlslStructured`, `RelaxedStd140`, `RelaxedStd430`, \
            `Msl`, `Cuda`, `Hip`, `OpenCl`, `Host` and `Packed`"
)]
pub trait Rules: HasRules {
    /// Returns how many bytes [`write`](Self::write) needs for `value`.
    ///
    /// # Panics
    /// If that is more than `isize::MAX`.
    #[inline]
    fn byte_len<V: Data + ?Sized>(value: &V) -> usize {
        const { require_bytes(Root::<V, Self>::LAYOUT) };
        Root::<V, Self>::len_of(value).expect("the size overflows")
    }

    /// Writes `value` at the start of `out`, and returns how many bytes that took.
    ///
    /// ```
    /// # use gpu_layout::prelude::*;
    /// let mut bytes = [0xFF; 20];
    /// assert_eq!(Std140::write(&[7_u32][..], &mut bytes), Ok(16));
    /// assert_eq!(bytes, [7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF]);
    /// ```
    #[inline]
    fn write<V: Data + ?Sized>(
        value: &V,
        out: &mut (impl Destination + ?Sized),
    ) -> Result<usize, Error> {
        const { require_bytes(Root::<V, Self>::LAYOUT) };
        let len = Root::<V, Self>::len_of(value)?;
        let to = claim(out, len)?;
        // SAFETY: `to` has `len` bytes.
        unsafe { Root::<V, Self>::write(value, to) };
        Ok(len)
    }

    /// Writes `value` into uninitialised memory, and returns the bytes that are now initialised.
    #[inline]
    fn write_uninit<'a, V: Data + ?Sized>(
        value: &V,
        out: &'a mut [MaybeUninit<u8>],
    ) -> Result<&'a mut [u8], Error> {
        const { require_bytes(Root::<V, Self>::LAYOUT) };
        let len = Root::<V, Self>::len_of(value)?;
        let to = claim(out, len)?;
        // SAFETY: `to` has `len` bytes that are borrowed for `'a`, and the writer fills them all.
        unsafe {
            Root::<V, Self>::write(value, to);
            Ok(slice::from_raw_parts_mut(to, len))
        }
    }

    /// Writes the values as a slice of them is written, and returns how many bytes that took.
    ///
    /// The iterator must know its length, so that a short buffer is refused before it changes.
    /// For any other, see [`append_iter`](Self::append_iter).
    ///
    /// ```
    /// # use gpu_layout::prelude::*;
    /// let mut bytes = [0; 12];
    /// assert_eq!(Std430::write_iter((1..4_u32).map(|n| n * n), &mut bytes), Ok(12));
    /// assert_eq!(bytes[8], 9);
    /// ```
    #[inline]
    fn write_iter<T: GpuLayout>(
        values: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        out: &mut (impl Destination + ?Sized),
    ) -> Result<usize, Error> {
        const { require_bytes(Root::<[T], Self>::LAYOUT) };
        let values = values.into_iter();
        let count = values.len();
        let to = claim(out, Root::<[T], Self>::len(count)?)?;
        let mut written = 0;
        in_batches(values.take(count), |batch| {
            // SAFETY: `to` has room for `count` elements, and `take` passes on no more.
            unsafe { Root::<[T], Self>::write(batch, to.add(written)) };
            written += batch.len() * Root::<[T], Self>::STRIDE;
        });
        Ok(written)
    }

    /// Returns the bytes of `value`.
    ///
    /// # Panics
    /// If they are more than `isize::MAX`.
    #[cfg(feature = "alloc")]
    #[inline]
    fn to_vec<V: Data + ?Sized>(value: &V) -> Vec<u8> {
        const { require_bytes(Root::<V, Self>::LAYOUT) };
        let len = Root::<V, Self>::len_of(value).expect("the size overflows");
        let mut bytes = Vec::with_capacity(len);
        // SAFETY: the capacity is at least `len`, and the writer fills that many bytes.
        unsafe {
            Root::<V, Self>::write(value, bytes.as_mut_ptr());
            bytes.set_len(len);
        }
        bytes
    }

    /// Writes `value` directly after the bytes in `out`, and returns how many were added.
    ///
    /// # Panics
    /// If `out` would grow past `isize::MAX` bytes.
    #[cfg(feature = "alloc")]
    #[inline]
    fn append<V: Data + ?Sized>(value: &V, out: &mut Vec<u8>) -> usize {
        const { require_bytes(Root::<V, Self>::LAYOUT) };
        append::<V, Self>(value, out)
    }

    /// Appends the values as a slice of them is appended, and returns how many bytes were added.
    ///
    /// # Panics
    /// If `out` would grow past `isize::MAX` bytes.
    #[cfg(feature = "alloc")]
    #[inline]
    fn append_iter<T: GpuLayout>(values: impl IntoIterator<Item = T>, out: &mut Vec<u8>) -> usize {
        const { require_bytes(Root::<[T], Self>::LAYOUT) };
        let (values, stride) = (values.into_iter(), Root::<[T], Self>::STRIDE);
        out.reserve(values.size_hint().0.saturating_mul(stride));
        let mut added = 0;
        in_batches(values, |batch| added += append::<[T], Self>(batch, out));
        added
    }

    /// Returns the memory of `value` as its bytes, with no copy.
    ///
    /// It builds only if the type is exact under these rules and has no implicit padding.
    ///
    /// ```
    /// # use gpu_layout::prelude::*;
    /// let values = [1_u32, 2];
    /// assert_eq!(Std430::as_bytes(&values[..]), [1, 0, 0, 0, 2, 0, 0, 0]);
    /// ```
    /// ```compile_fail,E0080
    /// # use gpu_layout::prelude::*;
    /// Std140::as_bytes(&[1_u32, 2][..]); // std140 puts these 16 bytes apart
    /// ```
    #[inline]
    fn as_bytes<V: Data + ?Sized>(value: &V) -> &[u8] {
        const { require_verbatim(Root::<V, Self>::LAYOUT) };
        let (memory, count) = Root::<V, Self>::items(value);
        // SAFETY: the value is either a fixed part or `count` elements, and by the check above that
        // memory has this size, is initialised throughout and has no interior mutability.
        unsafe {
            slice::from_raw_parts(memory, Root::<V, Self>::HEAD + count * Root::<V, Self>::STRIDE)
        }
    }

    /// Packs `value` on the stack, for push constants (wgpu's immediates).
    ///
    /// More than 128 bytes is a build error; [`PushConstants::new`] takes another budget.
    #[inline]
    fn push_constants<T: GpuLayout>(value: &T) -> PushConstants {
        const { require_budget(Root::<T, Self>::LAYOUT, 128, RAISE) };
        // SAFETY: checked just above.
        unsafe { PushConstants::pack::<T, Self>(value) }
    }

    /// Reads a value from the start of `bytes`.
    ///
    /// A `Vec`, or a struct that ends in one, takes all of `bytes` and refuses a partial element.
    #[inline]
    fn read<T: GpuLayout>(bytes: &[u8]) -> Result<T, Error> {
        const { require_readable(Root::<T, Self>::LAYOUT) };
        read::<T, Self>(bytes, Root::<T, Self>::count_in(bytes)?)
    }

    /// Reads a `Vec`, or a struct that ends in one, with `count` elements. Later bytes are ignored.
    ///
    /// ```
    /// # use gpu_layout::prelude::*;
    /// let first: Vec<u16> = Std430::read_count(&[1, 0, 2, 0, 3, 0, 9], 2)?;
    /// assert_eq!(first, [1, 2]);
    /// # Ok::<(), gpu_layout::Error>(())
    /// ```
    #[inline]
    fn read_count<T: GpuLayout>(bytes: &[u8], count: usize) -> Result<T, Error> {
        const {
            require_readable(Root::<T, Self>::LAYOUT);
            require_elements(Root::<T, Self>::LAYOUT);
        };
        read::<T, Self>(bytes, count)
    }

    /// Overwrites `value` from the start of `bytes`, and leaves its skipped fields alone.
    ///
    /// A slice keeps its length. A `Vec` takes the length that [`read`](Self::read) would give it.
    #[inline]
    fn read_into<V: DataMut + ?Sized>(bytes: &[u8], value: &mut V) -> Result<(), Error> {
        const {
            require_bytes(Root::<V, Self>::LAYOUT);
            if let Some(element) = Root::<V, Self>::GROWN {
                require_defaults(element);
            }
        };
        let count = if const { Root::<V, Self>::IS_SLICE } {
            value.memory().1
        } else {
            Root::<V, Self>::count_in(bytes)?
        };
        Root::<V, Self>::check(bytes, count)?;
        // SAFETY: the bytes are checked, and `value` is a `V`, of `count` elements if a slice.
        unsafe { Root::<V, Self>::fill::<Update>(bytes, count, (&raw mut *value).cast()) };
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<R: HasRules> Rules for R {}

impl<const BUDGET: usize> PushConstants<BUDGET> {
    /// Packs `value` under `R`. More than `BUDGET` bytes is a build error.
    #[inline]
    pub fn new<R: Rules, T: GpuLayout>(_rules: R, value: &T) -> Self {
        const { require_budget(Root::<T, R>::LAYOUT, BUDGET, RAISE) };
        // SAFETY: checked just above.
        unsafe { Self::pack::<T, R>(value) }
    }
}

/// Returns the layout of `T` under the rule set `R`. A type that `R` refuses is a build error.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// struct Sphere { center: Vector<f32, 3>, radius: f32 }
///
/// const RADIUS: Option<usize> = layout::<Sphere, Msl>().offset_of("radius");
/// assert_eq!(RADIUS, Some(16));
/// println!("{}", layout::<Sphere, Std140>());
/// ```
pub const fn layout<T: Data + ?Sized, R: Rules>() -> &'static Layout {
    const {
        require_valid(Root::<T, R>::LAYOUT, "");
        Root::<T, R>::LAYOUT
    }
}

#[track_caller]
const fn require_readable(layout: &Layout) {
    require_bytes(layout);
    require_defaults(layout);
}

#[track_caller]
const fn require_elements(layout: &Layout) {
    use crate::layout::text::fail;
    if layout.runtime_array().is_none() {
        fail!(
            "`read_count` needs a `Vec` or a struct that ends in one, not `{}`\nfix: use `read`",
            [layout]
        );
    }
}

/// The caller has required `T` to be readable.
#[inline(always)]
fn read<T: GpuLayout, R: HasRules>(bytes: &[u8], count: usize) -> Result<T, Error> {
    Root::<T, R>::check(bytes, count)?;
    let mut value = MaybeUninit::<T>::uninit();
    // SAFETY: the bytes are checked, and a `Read` initialises every field.
    unsafe {
        Root::<T, R>::fill::<Read>(bytes, count, value.as_mut_ptr().cast());
        Ok(value.assume_init())
    }
}

/// The caller has required `V` to have bytes.
#[cfg(feature = "alloc")]
#[inline(always)]
fn append<V: Data + ?Sized, R: HasRules>(value: &V, out: &mut Vec<u8>) -> usize {
    let added = Root::<V, R>::len_of(value).expect("the size overflows");
    out.reserve(added);
    let len = out.len();
    // SAFETY: `out` has room for `added` more bytes, and the writer fills them all.
    unsafe {
        Root::<V, R>::write(value, out.as_mut_ptr().add(len));
        out.set_len(len + added);
    }
    added
}
