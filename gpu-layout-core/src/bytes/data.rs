//! Outermost values: a fixed part, then perhaps elements whose count is known only at run time.

use super::error::{Error, invalid_enum, require_len};
use super::run::{many, one};
use crate::describe::{Describe, GpuLayout};
use crate::layout::{Layout, RuntimeArray, flag};
use crate::place::sets::HasRules;
use crate::plan::{Check, Job, JobType, TailElement, Whole, Write};
use core::marker::PhantomData;
use core::ptr;

/// What a buffer can hold: any [`GpuLayout`] type, a `Vec` of one, or a slice of one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no GPU layout",
    label = "cannot be stored in a GPU buffer",
    note = "pass one reference to a type that derives `GpuLayout`, or to a slice or `Vec` of one"
)]
pub trait Data: Sealed {}

impl<T: Sealed + ?Sized> Data for T {}

/// # Safety
/// `In` must describe the memory that `memory` returns.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no GPU layout",
    label = "cannot be stored in a GPU buffer",
    note = "pass one reference to a type that derives `GpuLayout`, or to a slice or `Vec` of one"
)]
pub unsafe trait Sealed {
    type In<R: HasRules>: Describe<R> + ?Sized;

    /// Returns the value's address, and a slice's length.
    fn memory(&self) -> (*const u8, usize);
}

/// What a reader can overwrite.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read into",
    note = "pass `&mut` to a type that derives `GpuLayout`, or to a slice or `Vec` of one"
)]
pub trait DataMut: Data {}

impl<T: GpuLayout> DataMut for T {}
impl<T: GpuLayout> DataMut for [T] {}

// SAFETY: by the contract of `GpuLayout`.
unsafe impl<T: GpuLayout> Sealed for T {
    type In<R: HasRules> = T::In<R, ()>;

    #[inline(always)]
    fn memory(&self) -> (*const u8, usize) {
        (ptr::from_ref(self).cast(), 0)
    }
}

macro_rules! slices {
    ($($slice:ty),+) => {$(
        // SAFETY: the description is that of a slice of `T`, and `memory` returns one.
        unsafe impl<T: GpuLayout> Sealed for $slice {
            type In<R: HasRules> = [T];

            #[inline(always)]
            fn memory(&self) -> (*const u8, usize) {
                (self.as_ptr().cast(), self.len())
            }
        }
    )+};
}

slices!([T], &[T], &mut [T]);

/// The operations on an outermost `V` under `R`. Callers must refuse a layout with a fault.
pub(crate) struct Root<V: ?Sized, R>(PhantomData<(R, V)>);

type Items = unsafe fn(*const u8) -> (*const u8, usize);
type Fill = unsafe fn(*const u8, *mut u8, usize);

impl<V: Data + ?Sized, R: HasRules> Root<V, R> {
    pub const LAYOUT: &'static Layout = <V::In<R> as Describe<R>>::LAYOUT;
    /// The size of the fixed part.
    pub const HEAD: usize = Self::LAYOUT.room.size;
    /// The distance between the elements after it, or zero if there are none.
    pub const STRIDE: usize = match Self::LAYOUT.runtime_array() {
        Some(array) => array.stride,
        None => 0,
    };

    /// The offset of the `Vec` that holds the elements, if one does, and the way to them.
    const ITEMS: Option<(usize, Items)> = match Self::LAYOUT.runtime_array() {
        Some(RuntimeArray { host_offset, tail: Some(tail), .. }) => Some((host_offset, tail.items)),
        _ => None,
    };

    const fn filler(job: Job) -> Option<(usize, Fill)> {
        let Some(array) = Self::LAYOUT.runtime_array() else { return None };
        let Some(tail) = array.tail else { return None };
        Some((array.host_offset, if matches!(job, Job::Update) { tail.update } else { tail.read }))
    }

    /// Returns the elements and their count.
    #[inline(always)]
    pub fn items(value: &V) -> (*const u8, usize) {
        let (memory, count) = value.memory();
        match const { Self::ITEMS } {
            // SAFETY: the layout of `V` puts the `Vec` that this function belongs to there.
            Some((offset, items)) => unsafe { items(memory.add(offset)) },
            None => (memory, count),
        }
    }

    /// Returns the bytes that a value with `count` elements takes.
    #[inline(always)]
    pub fn len(count: usize) -> Result<usize, Error> {
        match count.checked_mul(Self::STRIDE) {
            Some(bytes) if bytes <= isize::MAX as usize - Self::HEAD => Ok(Self::HEAD + bytes),
            _ => Err(Error::Overflow),
        }
    }

    #[inline(always)]
    pub fn len_of(value: &V) -> Result<usize, Error> {
        if const { Self::STRIDE == 0 } { Ok(Self::HEAD) } else { Self::len(Self::items(value).1) }
    }

    /// # Safety
    /// `to` must be writable for `len_of(value)` bytes.
    #[inline(always)]
    pub unsafe fn write(value: &V, to: *mut u8) {
        // SAFETY: the sites are those of `V`, and the caller has room for both of them.
        unsafe {
            if const { Self::HEAD != 0 } {
                one::<Whole<V::In<R>, R>, Write>(value.memory().0, to);
            }
            if const { Self::STRIDE != 0 } {
                let (items, count) = Self::items(value);
                many::<TailElement<V::In<R>, R>, Write>(items, to.add(Self::HEAD), count);
            }
        }
    }

    /// Returns how many elements `bytes` holds.
    #[inline(always)]
    pub fn count_in(bytes: &[u8]) -> Result<usize, Error> {
        let (available, offset, stride) = (bytes.len(), Self::HEAD, Self::STRIDE);
        match available.checked_sub(offset) {
            None => Err(Error::TooShort { needed: offset, available }),
            Some(_) if stride == 0 => Ok(0),
            Some(rest) if rest % stride == 0 => Ok(rest / stride),
            Some(_) => Err(Error::PartialElement { available, offset, stride }),
        }
    }

    /// Checks that `bytes` starts with a valid value that has `count` elements.
    #[inline(always)]
    pub fn check(bytes: &[u8], count: usize) -> Result<(), Error> {
        let needed = Self::len(count)?;
        require_len(needed, bytes.len())?;
        if let Some(layout) =
            const { if Self::LAYOUT.has(flag::ENUM) { Some(Self::LAYOUT) } else { None } }
        {
            let (from, nowhere) = (bytes.as_ptr(), ptr::dangling_mut());
            // SAFETY: `bytes` holds the fixed part and `count` elements.
            let valid = unsafe {
                let items = from.add(Self::HEAD);
                one::<Whole<V::In<R>, R>, Check>(from, nowhere)
                    && (const { Self::STRIDE == 0 }
                        || many::<TailElement<V::In<R>, R>, Check>(items, nowhere, count))
            };
            if !valid {
                return Err(invalid_enum(layout, &bytes[..needed]));
            }
        }
        Ok(())
    }

    /// Does a `Read` or an `Update`.
    ///
    /// # Safety
    /// `check` must have accepted `bytes` and `count`. `to` must be writable for a `V`, which is a
    /// slice of `count` elements if it is a slice, and for `Update` it must hold one.
    #[inline(always)]
    pub unsafe fn fill<J: JobType>(bytes: &[u8], count: usize, to: *mut u8) {
        let from = bytes.as_ptr();
        // SAFETY: the sites and the `Vec` are those of `V`, and the caller vouches for the rest.
        unsafe {
            one::<Whole<V::In<R>, R>, J>(from, to);
            if let Some((offset, fill)) = const { Self::filler(J::JOB) } {
                fill(from.add(Self::HEAD), to.add(offset), count);
            } else if Self::IS_SLICE {
                many::<TailElement<V::In<R>, R>, J>(from, to, count);
            }
        }
    }

    /// Whether `V` is a slice, whose length a reader cannot change.
    pub const IS_SLICE: bool = Self::STRIDE != 0 && Self::ITEMS.is_none();

    /// The part that `read_into` may have to make anew: the elements of a `Vec` that grows.
    pub const GROWN: Option<&'static Layout> = match Self::LAYOUT.runtime_array() {
        Some(array) if array.tail.is_some() => Some(array.element),
        _ => None,
    };
}

/// The layout of an outermost value. It may hold a fault.
pub const fn layout_of<V: Data + ?Sized, R: HasRules>() -> &'static Layout {
    Root::<V, R>::LAYOUT
}
