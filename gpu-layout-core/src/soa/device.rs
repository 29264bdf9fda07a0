//! Columns in one device buffer.

use super::leaves::{Column, each_leaf, require_columns};
use super::raw::{Columnar, Raw};
use super::slice::SoaSlice;
use super::vec::Soa;
use crate::bytes::{Destination, Error, Rules, claim, invalid_in_column};
use crate::bytes::{require_alignment, require_len, require_rows, try_with_capacity};
use crate::check::refusal::{require_defaults, require_valid};
use crate::columns::{
    At, Places, Table, Visitor, column, stride_of, strided, transpose, visit_all,
};
use crate::describe::Of;
use crate::layout::text::Trail;
use crate::layout::{Field, Kind, Layout, flag};
use crate::place::sets::Host;
use crate::plan::{Check, JobType, Read, Update, Write};
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;
use core::{fmt, ptr};

/// Where the columns of `len` rows of `T` lie in one buffer, under the rule set `R`.
///
/// Each column is an array under `R`, and starts at a multiple of an alignment that the device
/// reports. Skipped fields and pads have no column. The bytes between columns are written as zero.
///
/// ```
/// use gpu_layout::prelude::*;
/// use gpu_layout::soa::{Column, SoaLayout};
///
/// #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
/// #[gpu(soa)]
/// struct Particle { position: Vector<f32, 3>, mass: f32 }
/// const MASS: Column<Particle> = Column::named("mass");
///
/// let particles = vec![Particle { position: [1.0; 3].into(), mass: 2.0 }; 10];
/// let buffer = SoaLayout::<Particle, WgslStorage>::new(particles.len(), 256)?;
/// let bytes = buffer.to_vec(&particles)?;
/// assert_eq!(buffer.range(MASS), 256..296);
/// assert_eq!(buffer.ptrs(0x1000)?.mass.address(), 0x1100);
/// assert_eq!(buffer.read_rows(&bytes)?, particles);
/// # Ok::<(), gpu_layout::Error>(())
/// ```
pub struct SoaLayout<T, R> {
    len: usize,
    align: usize,
    size: usize,
    types: PhantomData<fn(T) -> (T, R)>,
}

plain_data!(SoaLayout<T, R> { len, align, size });

/// Rows to write: an array of structs, or a [`Soa`] or a slice of one. Pass a reference to either.
#[non_exhaustive]
pub enum Rows<'a, T> {
    /// An array of structs.
    Structs(&'a [T]),
    /// A structure of arrays.
    Columns(SoaSlice<'a, T>),
}

always_copy!([T] Rows<'_, T>);

struct OnDevice<T, R>(PhantomData<(T, R)>);

impl<T: Columnar, R: Rules> Table for OnDevice<T, R> {
    const ROW: &'static Layout = Of::<T, R>::LAYOUT;
    const RAW: bool = false;
}

impl<T: Columnar, R: Rules> SoaLayout<T, R> {
    const ROW: &'static Layout = Of::<T, R>::LAYOUT;

    /// Lays out `len` rows. `alignment` must be a power of two.
    pub fn new(len: usize, alignment: usize) -> Result<Self, Error> {
        let least = const {
            require_valid(Of::<T, Host>::LAYOUT, "");
            require_columns(Self::ROW, Trail::of(Self::ROW))
        };
        require_alignment(alignment)?;
        let (align, mut size) = (alignment.max(least), Some(0_usize));
        each_leaf(Self::ROW, &mut |field| {
            if let Some(stride) = stride_of(field, false) {
                size = size.and_then(|end| {
                    end.checked_next_multiple_of(align)?.checked_add(len.checked_mul(stride)?)
                });
            }
        });
        let size = size.filter(|&size| isize::try_from(size).is_ok()).ok_or(Error::Overflow)?;
        Ok(Self { len, align, size, types: PhantomData })
    }

    /// Returns the number of rows.
    pub fn rows(&self) -> usize {
        self.len
    }

    /// Returns the bytes that the buffer needs. It ends with the last column.
    pub fn size(&self) -> usize {
        self.size
    }

    fn places(&self, base: *const u8) -> Places {
        let base = base.cast_mut();
        Places { base, end: 0, capacity: self.len, first: 0, align: self.align, gap: 0 }
    }

    /// Calls `visit` with the index among the leaves, the field and the bytes of each column.
    fn each_column(&self, mut visit: impl FnMut(usize, &'static Field, Range<usize>)) {
        let (mut places, mut index) = (self.places(ptr::null()), 0);
        each_leaf(Self::ROW, &mut |field| {
            if let Some(stride) = stride_of(field, false) {
                visit(index, field, places.next(stride).addr()..places.end);
            }
            index += 1;
        });
    }

    /// Returns the bytes of one column, to bind or to copy.
    pub fn range(&self, column: Column<T>) -> Range<usize> {
        let mut found = 0..0;
        self.each_column(|index, _, range| {
            if index == column.index {
                found = range;
            }
        });
        found
    }

    /// Returns the bytes of every column, in the order of the fields.
    pub fn ranges(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        self.each_column(|_, _, range| ranges.push(range));
        ranges
    }

    /// Returns each column's address, for a buffer at the device address `base`.
    ///
    /// `base` must be aligned as the columns' elements are. A field that holds no data, such as
    /// a `()`, has no column, and its address is null.
    pub fn ptrs(&self, base: u64) -> Result<T::Ptrs, Error> {
        let align = const { require_columns(Self::ROW, Trail::of(Self::ROW)) };
        if !base.is_multiple_of(align as u64) {
            return Err(Error::Misaligned { address: base, align });
        }
        base.checked_add(self.size as u64).ok_or(Error::Overflow)?;
        let starts = self.ranges().into_iter().map(|range| base + range.start as u64);
        let mut addresses = starts.collect();
        insert_nulls(Of::<T::Ptrs, Host>::LAYOUT, 0, &mut addresses);
        let mut addresses = addresses.into_iter();
        Ok(T::ptrs(&mut || addresses.next().expect("each member has a column or a null")))
    }

    /// Writes all columns at the start of `out`, and returns how many bytes that took.
    pub fn write<'a>(
        &self,
        rows: impl Into<Rows<'a, T>>,
        out: &mut (impl Destination + ?Sized),
    ) -> Result<usize, Error>
    where
        T: 'a,
    {
        let rows = rows.into();
        require_rows(self.len, rows.len())?;
        let base = claim(out, self.size)?;
        let (places, mut end) = (self.places(base), 0);
        // SAFETY: `out` has `size` bytes, which hold the columns and the gaps, and both sides have
        // `len` rows. A `Write` only reads the rows.
        unsafe {
            self.each_column(|_, _, range| {
                base.add(end).write_bytes(0, range.start - end);
                end = range.end;
            });
            match rows {
                Rows::Structs(rows) => self.structs::<Write>(rows.as_ptr().cast_mut(), places),
                Rows::Columns(soa) => _ = self.columns::<Write>(soa.raw, places),
            }
        }
        Ok(self.size)
    }

    /// Returns the bytes of all columns.
    pub fn to_vec<'a>(&self, rows: impl Into<Rows<'a, T>>) -> Result<Vec<u8>, Error>
    where
        T: 'a,
    {
        let rows = rows.into();
        require_rows(self.len, rows.len())?;
        let mut bytes = try_with_capacity(self.size)?;
        let written = self.write(rows, bytes.spare_capacity_mut())?;
        // SAFETY: `write` has initialised that many bytes.
        unsafe { bytes.set_len(written) };
        Ok(bytes)
    }

    /// Writes one column at the start of `out`, and returns how many bytes that took.
    ///
    /// They belong at [`range`](Self::range) in the buffer, or in a buffer of their own.
    pub fn write_column<'a>(
        &self,
        column: Column<T>,
        rows: impl Into<Rows<'a, T>>,
        out: &mut (impl Destination + ?Sized),
    ) -> Result<usize, Error>
    where
        T: 'a,
    {
        let (rows, len) = (rows.into(), self.range(column).len());
        require_rows(self.len, rows.len())?;
        let device = claim(out, len)?;
        let source = match rows {
            Rows::Structs(rows) => Ok(rows.as_ptr().cast_mut().cast()),
            Rows::Columns(soa) => Err(soa.raw.places(0)),
        };
        let mut visitor = OneColumn { index: column.index, source, device, count: self.len };
        // SAFETY: `out` has room for the column, and the source has `len` rows.
        unsafe { visit_all::<OnDevice<T, R>, Write, _>(&mut visitor) };
        Ok(len)
    }

    /// Reads the buffer into a [`Soa`].
    pub fn read(&self, bytes: &[u8]) -> Result<Soa<T>, Error> {
        const { require_defaults(Self::ROW) };
        let mut soa = Soa::new();
        self.append_to(bytes, &mut soa).map(|()| soa)
    }

    /// Reads the buffer into new rows at the end of a [`Soa`].
    pub fn append_to(&self, bytes: &[u8], soa: &mut Soa<T>) -> Result<(), Error> {
        const { require_defaults(Self::ROW) };
        let places = self.check(bytes)?;
        soa.try_reserve(self.len)?;
        // SAFETY: the bytes are checked, the list has room, and a `Read` fills each of its columns.
        unsafe { self.columns::<Read>(Raw { start: soa.raw.len, ..soa.raw }, places) };
        soa.raw.len += self.len;
        Ok(())
    }

    /// Overwrites a [`Soa`] of the same length, and leaves its skipped fields alone.
    pub fn read_into(&self, bytes: &[u8], soa: &mut Soa<T>) -> Result<(), Error> {
        require_rows(self.len, soa.len())?;
        // SAFETY: the bytes are checked, and the list has `len` rows that are borrowed mutably.
        unsafe { self.columns::<Update>(soa.raw, self.check(bytes)?) };
        Ok(())
    }

    /// Reads the buffer into an array of structs.
    pub fn read_rows(&self, bytes: &[u8]) -> Result<Vec<T>, Error> {
        const { require_defaults(Self::ROW) };
        let places = self.check(bytes)?;
        let mut rows = try_with_capacity::<T>(self.len)?;
        // SAFETY: the bytes are checked, `rows` has room, and a `Read` fills every field.
        unsafe {
            self.structs::<Read>(rows.as_mut_ptr(), places);
            rows.set_len(self.len);
        }
        Ok(rows)
    }

    /// Overwrites an array of structs of the same length, and leaves its skipped fields alone.
    pub fn read_into_rows(&self, bytes: &[u8], rows: &mut [T]) -> Result<(), Error> {
        require_rows(self.len, rows.len())?;
        // SAFETY: the bytes are checked, and there are `len` rows that are borrowed mutably.
        unsafe { self.structs::<Update>(rows.as_mut_ptr(), self.check(bytes)?) };
        Ok(())
    }

    fn check(&self, bytes: &[u8]) -> Result<Places, Error> {
        require_len(self.size, bytes.len())?;
        let (places, mut outcome) = (self.places(bytes.as_ptr()), Ok(()));
        // SAFETY: `bytes` holds every column, and a `Check` reads only those.
        let is_valid = || unsafe { self.columns::<Check>(Raw::EMPTY, places) };
        if const { Self::ROW.has(flag::ENUM) } && !is_valid() {
            self.each_column(|_, field, range| {
                outcome = outcome.and_then(|()| invalid_in_column(field, bytes, range))
            });
        }
        outcome.map(|()| places)
    }

    /// Does the job between an array of structs and the columns at `device`.
    #[inline(always)]
    unsafe fn structs<J: JobType>(&self, rows: *mut T, device: Places) {
        // SAFETY: the caller has `len` rows on both sides.
        unsafe { transpose::<OnDevice<T, R>, J>(rows.cast(), device, self.len) }
    }

    /// Does the job between the columns of `host` and those at `device`.
    unsafe fn columns<J: JobType>(&self, host: Raw<T>, device: Places) -> bool {
        let mut visitor = EachColumn { host: host.places(0), device, count: self.len, valid: true };
        // SAFETY: the caller has `len` rows on each side that the job touches.
        unsafe { visit_all::<OnDevice<T, R>, J, _>(&mut visitor) };
        visitor.valid
    }
}

/// Inserts a null for each member of `ptrs` that has no column. Its first member is at `index`, and
/// the index after its last is returned.
///
/// The derive sees only the name of a field's type, so it gives a member to an empty one too.
fn insert_nulls(ptrs: &Layout, index: usize, all: &mut Vec<u64>) -> usize {
    match ptrs.kind {
        Kind::Struct => ptrs.fields().iter().fold(index, |at, it| insert_nulls(it.layout, at, all)),
        Kind::Pointer(column) => {
            let element = column().runtime_array().expect("a column is an array").element;
            if element.host_size == 0 && !element.has(flag::HOOKS) {
                all.insert(index, 0);
            }
            index + 1
        }
        Kind::Scalar(_) | Kind::Enum(..) | Kind::Vector(..) | Kind::Opaque => index,
        Kind::Matrix { .. } | Kind::Array { .. } => index,
    }
}

/// The start of a leaf's column in a `Soa`.
#[inline(always)]
fn host_column<L: At>(host: &mut Places) -> *mut u8 {
    if const { L::LEAF.field.is_pad() } { ptr::dangling_mut() } else { host.next(L::SIZE) }
}

struct EachColumn {
    host: Places,
    device: Places,
    count: usize,
    valid: bool,
}

impl Visitor for EachColumn {
    #[inline]
    unsafe fn visit<L: At, J: JobType>(&mut self) {
        let (host, device) = (host_column::<L>(&mut self.host), self.device.of::<L>());
        // SAFETY: the contract of `columns`.
        self.valid &= unsafe { column::<L, J>(host, device, self.count) };
    }
}

struct OneColumn {
    index: usize,
    /// An array of structs, or else the columns of a `Soa`.
    source: Result<*mut u8, Places>,
    device: *mut u8,
    count: usize,
}

impl Visitor for OneColumn {
    #[inline]
    unsafe fn visit<L: At, J: JobType>(&mut self) {
        let source = self.source.as_mut().map_err(|host| host_column::<L>(host));
        // SAFETY: both sides have `count` elements of the chosen leaf.
        unsafe {
            match source {
                _ if L::RANGE.0 != self.index => {}
                Ok(rows) => strided::<L, J>(*rows, self.device, 0, self.count),
                Err(host) => _ = column::<L, J>(host, self.device, self.count),
            }
        }
    }
}

impl<T: Columnar + fmt::Debug> fmt::Debug for Rows<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Structs(rows) => rows.fmt(f),
            Self::Columns(soa) => soa.fmt(f),
        }
    }
}

impl<T: Columnar> Rows<'_, T> {
    #[cfg(feature = "cuda")]
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        match self {
            Self::Structs(rows) => Self::Structs(&rows[range]),
            Self::Columns(soa) => Self::Columns(soa.slice(range)),
        }
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Structs(rows) => rows.len(),
            Self::Columns(soa) => soa.raw.len,
        }
    }
}

macro_rules! into_rows {
    ($([$($generics:tt)*] $ty:ty => |$rows:ident| $make:expr;)+) => {$(
        impl<'a, T: Columnar, $($generics)*> From<$ty> for Rows<'a, T> {
            fn from($rows: $ty) -> Self {
                $make
            }
        }
    )+};
}

into_rows! {
    [] &'a [T] => |rows| Self::Structs(rows);
    [] &'a Vec<T> => |rows| Self::Structs(rows);
    [const N: usize] &'a [T; N] => |rows| Self::Structs(rows);
    [] &'a Soa<T> => |soa| Self::Columns(soa.slice(..));
    [] SoaSlice<'a, T> => |soa| Self::Columns(soa);
}
