//! The trait behind `#[gpu(soa)]`, and unchecked access to a range of rows.
//!
//! Columns follow each other in written order. Each has room for `capacity` elements and is
//! followed by a gap, so that columns of one size do not compete for the same cache sets.

use crate::columns::{Places, Table, count_leaves, has_leaves, transpose};
use crate::describe::{DevicePtr, GpuLayout, Of};
use crate::layout::{Layout, larger, smaller};
use crate::place::sets::Host;
use crate::plan::{Read, Write};
use core::marker::PhantomData;
use core::ptr::NonNull;
use core::{fmt, slice};

/// A struct that can be stored in a [`Soa`](super::Soa). Implement it with `#[gpu(soa)]`.
///
/// Its fields must be `Copy`, and it must not implement `Drop`. A `pad` field has no column, and
/// comes back as zero.
///
/// # Safety
///
/// The hidden items must list every other field, in written order and with its own type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no columns",
    note = "add `#[gpu(soa)]` to the struct"
)]
pub unsafe trait Columnar: GpuLayout {
    /// A slice for each field.
    type Columns<'a>: Take + Copy
    where
        Self: 'a;
    /// A mutable slice for each field.
    type ColumnsMut<'a>: Take
    where
        Self: 'a;
    /// A mutable reference for each field of one row.
    type Mut<'a>: Take
    where
        Self: 'a;
    /// A device address for each column.
    type Ptrs: GpuLayout + Copy + fmt::Debug;

    #[doc(hidden)]
    const PARTS: &'static [Piece];
    #[doc(hidden)]
    unsafe fn load(cursor: &mut Cursor) -> Self;
    #[doc(hidden)]
    unsafe fn store(&self, cursor: &mut Cursor);
    #[doc(hidden)]
    fn ptrs(addresses: &mut dyn FnMut() -> u64) -> Self::Ptrs;
}

/// A field of a columnar struct.
#[derive(Clone, Copy)]
pub enum Piece {
    /// One column, with its element's size and alignment.
    Column(usize, usize),
    /// The columns of a nested struct.
    Split(&'static [Piece]),
}

impl Piece {
    /// A column of `F`.
    pub const fn of<F>() -> Self {
        Self::Column(size_of::<F>(), align_of::<F>())
    }
}

/// Builds a companion struct, or one field of it, from the next columns.
pub trait Take {
    /// # Safety
    /// The next columns must be those of `Self`, and the caller's to borrow in that way.
    unsafe fn take(cursor: &mut Cursor) -> Self;
}

/// Steps through the columns of a range of rows.
pub struct Cursor {
    places: Places,
    len: usize,
}

#[allow(missing_docs, clippy::missing_safety_doc, reason = "the contract is that of `Take`")]
impl Cursor {
    #[inline(always)]
    fn next<F>(&mut self) -> *mut F {
        self.places.next(size_of::<F>()).cast()
    }

    #[inline(always)]
    pub unsafe fn read<F: Copy>(&mut self) -> F {
        // SAFETY: the column holds an aligned `F` at this row.
        unsafe { *self.next::<F>() }
    }

    #[inline(always)]
    pub unsafe fn write<F: Copy>(&mut self, value: F) {
        // SAFETY: the column has aligned room for an `F` at this row.
        unsafe { self.next::<F>().write(value) }
    }
}

/// The value of a `pad` field.
#[inline(always)]
pub fn zeroed_pad<F: GpuLayout>() -> F {
    const { crate::check::refusal::require_valid(crate::describe::Pad::<F, Host>::LAYOUT, "a pad") };
    // SAFETY: a pad is valid only if it consists of numbers.
    unsafe { core::mem::zeroed() }
}

/// The address of the next column.
pub fn next_ptr<T: ?Sized>(addresses: &mut dyn FnMut() -> u64) -> DevicePtr<T> {
    DevicePtr::new(addresses())
}

/// `Debug` for a struct of addresses.
pub fn debug_fields(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    fields: &[(&str, &dyn fmt::Debug)],
) -> fmt::Result {
    fields
        .iter()
        .fold(&mut f.debug_struct(name), |out, (name, value)| out.field(name, value))
        .finish()
}

impl Take for () {
    unsafe fn take(_: &mut Cursor) {}
}

impl<F> Take for &[F] {
    #[inline(always)]
    unsafe fn take(cursor: &mut Cursor) -> Self {
        // SAFETY: the column holds `len` aligned values of `F` from this row on.
        unsafe { slice::from_raw_parts(cursor.next(), cursor.len) }
    }
}

impl<F> Take for &mut [F] {
    #[inline(always)]
    unsafe fn take(cursor: &mut Cursor) -> Self {
        // SAFETY: as above, and columns do not overlap.
        unsafe { slice::from_raw_parts_mut(cursor.next(), cursor.len) }
    }
}

impl<F> Take for &mut F {
    #[inline(always)]
    unsafe fn take(cursor: &mut Cursor) -> Self {
        // SAFETY: as above.
        unsafe { &mut *cursor.next() }
    }
}

/// The totals of a type's columns.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub columns: usize,
    pub row_bytes: usize,
    /// The alignment of every column, which is also the gap after it.
    pub align: usize,
    /// The OR of the elements' sizes.
    sizes: usize,
}

impl Totals {
    const fn add(mut self, parts: &[Piece]) -> Self {
        const_for!(for part in parts {
            self = match *part {
                Piece::Split(inner) => self.add(inner),
                Piece::Column(size, align) => Self {
                    columns: self.columns + 1,
                    row_bytes: self.row_bytes + size,
                    align: larger(self.align, align),
                    sizes: self.sizes | size,
                },
            };
        });
        self
    }

    /// Any capacity that is a multiple of this keeps every column aligned.
    pub const fn quantum(&self) -> usize {
        self.align
            >> smaller(self.sizes.trailing_zeros() as usize, self.align.trailing_zeros() as usize)
    }
}

/// A range of the rows in an allocation. It owns and borrows nothing.
pub(super) struct Raw<T> {
    pub base: NonNull<u8>,
    pub capacity: usize,
    pub start: usize,
    pub len: usize,
    pub rows: PhantomData<T>,
}

always_copy!([T] Raw<T>);

/// The columns of a `Soa<T>`.
struct InRust<T>(PhantomData<T>);

impl<T: Columnar> Table for InRust<T> {
    const ROW: &'static Layout = Of::<T, Host>::LAYOUT;
    const RAW: bool = true;
    // A table with no leaves is never used, and compiles to nothing.
    const LEAVES: usize = if has_leaves(Self::ROW) { count_leaves(Self::ROW) } else { 0 };
}

impl<T: Columnar> Raw<T> {
    pub const TOTALS: Totals = {
        assert!(
            !core::mem::needs_drop::<T>(),
            "a struct with `#[gpu(soa)]` must not implement `Drop`"
        );
        Totals { columns: 0, row_bytes: 0, align: 64, sizes: 0 }.add(T::PARTS)
    };

    /// No rows and no allocation.
    pub const EMPTY: Self = Self {
        base: NonNull::new(core::ptr::without_provenance_mut(Self::TOTALS.align))
            .expect("alignments are not zero"),
        capacity: 0,
        start: 0,
        len: 0,
        rows: PhantomData,
    };

    /// The places of the rows from `index` on.
    #[inline(always)]
    pub fn places(&self, index: usize) -> Places {
        let (base, gap) = (self.base.as_ptr(), Self::TOTALS.align);
        Places { base, end: 0, capacity: self.capacity, first: self.start + index, align: 1, gap }
    }

    /// # Safety
    /// The caller must be allowed to borrow the rows from `index` on as `X` does.
    #[inline(always)]
    pub unsafe fn take<X: Take>(&self, index: usize) -> X {
        // SAFETY: passed on.
        unsafe { X::take(&mut Cursor { places: self.places(index), len: self.len - index }) }
    }

    /// # Safety
    /// Row `index` must be initialised, and not borrowed mutably.
    #[inline(always)]
    pub unsafe fn read(&self, index: usize) -> T {
        // SAFETY: passed on.
        unsafe { T::load(&mut Cursor { places: self.places(index), len: 1 }) }
    }

    /// # Safety
    /// Row `index` must be within the capacity, and not borrowed.
    #[inline(always)]
    pub unsafe fn write(&self, index: usize, row: &T) {
        // SAFETY: passed on.
        unsafe { row.store(&mut Cursor { places: self.places(index), len: 1 }) }
    }

    /// # Panics
    /// If the range is not within the rows.
    #[track_caller]
    #[inline]
    pub fn range(self, range: impl core::ops::RangeBounds<usize>) -> Self {
        use core::ops::Bound;
        // SAFETY: a slice of any length may hold values that take no memory.
        let units: &[()] = unsafe { slice::from_raw_parts(NonNull::dangling().as_ptr(), self.len) };
        let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
        let len = units[bounds].len();
        let skipped = self.len - units[(bounds.0, Bound::Unbounded)].len();
        Self { start: self.start + skipped, len, ..self }
    }

    /// Copies `count` rows, column by column. The two ranges may overlap.
    ///
    /// # Safety
    /// The source rows must be initialised. The others must be within the capacity and not borrowed.
    pub unsafe fn copy(from: Places, to: Places, count: usize) {
        unsafe fn columns(parts: &[Piece], from: &mut Places, to: &mut Places, count: usize) {
            for part in parts {
                // SAFETY: both sides have `count` elements of this size in the column.
                unsafe {
                    match *part {
                        Piece::Split(inner) => columns(inner, from, to, count),
                        Piece::Column(size, _) => {
                            core::ptr::copy(from.next(size), to.next(size), count * size)
                        }
                    }
                }
            }
        }
        // SAFETY: passed on.
        unsafe { columns(T::PARTS, &mut { from }, &mut { to }, count) }
    }

    /// # Safety
    /// As many rows from `index` on must be within the capacity, and not borrowed.
    #[inline]
    pub unsafe fn write_all(&self, index: usize, rows: &[T]) {
        // SAFETY: passed on. A `Write` only reads the rows, and the leaves are the type's pieces.
        unsafe {
            if const { InRust::<T>::LEAVES == 0 } || rows.len() < FEW_ROWS {
                rows.iter().enumerate().for_each(|(offset, row)| self.write(index + offset, row));
            } else {
                let start = rows.as_ptr().cast_mut().cast();
                transpose::<InRust<T>, Write>(start, self.places(index), rows.len());
            }
        }
    }

    /// # Safety
    /// The rows must not be borrowed mutably, and `out` must have room for them.
    #[inline]
    pub unsafe fn read_all(&self, out: *mut T) {
        // SAFETY: passed on. A `Read` fills every leaf, and the leaves are all of a row's fields.
        unsafe {
            if const { InRust::<T>::LEAVES == 0 } || self.len < FEW_ROWS {
                (0..self.len).for_each(|index| out.add(index).write(self.read(index)));
            } else {
                transpose::<InRust<T>, Read>(out.cast(), self.places(0), self.len);
            }
        }
    }
}

/// Fewer rows than this are quicker to move one by one.
const FEW_ROWS: usize = 16;

#[track_caller]
#[inline]
pub(super) fn require_row(index: usize, len: usize) {
    assert!(index < len, "the index is {index}, but there are {len} rows");
}
