//! Moves rows to columns and back, and columns to columns.
//!
//! A row's *leaves* are its fields in written order, with those of a split struct in its place.
//! Each leaf has the plan of its own layout, so nothing here knows how an element is packed.
//!
//! # Safety
//!
//! The contract of [`run`](super::run) holds for each element, and the layouts have no fault.

use super::plan::{CHECK, Job, Part, READ, UPDATE, WRITE};
use super::run::{Site, one};
use super::slices::many;
use crate::layout::{Field, Kind, Layout, Split, round_up};
use core::marker::PhantomData;
use core::ptr;

/// The columns of a type under one rule set.
pub(crate) trait Table {
    const ROW: &'static Layout;
    /// Whether the columns hold Rust values as they are, skipped fields too.
    const RAW: bool;
    const LEAVES: usize = count_leaves(Self::ROW);
}

#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub field: &'static Field,
    pub row_offset: usize,
    /// The distance between the column's elements, or `None` if the leaf has no column.
    pub stride: Option<usize>,
}

impl Leaf {
    pub const fn element(&self) -> Part {
        Part::whole(
            self.field.layout,
            if let Some(stride) = self.stride { stride } else { 0 },
            true,
        )
    }
}

pub(crate) const fn is_split(field: &Field) -> bool {
    matches!((field.split, field.layout.kind), (Split::Columns, Kind::Struct))
}

pub(crate) const fn count_leaves(layout: &Layout) -> usize {
    let (mut count, mut entries) = (0, layout.entries);
    while let [field, later @ ..] = entries {
        count += if is_split(field) { count_leaves(field.layout) } else { 1 };
        entries = later;
    }
    count
}

/// The `index`th leaf of `layout`, which has that many.
pub(crate) const fn leaf(mut layout: &Layout, mut index: usize, raw: bool) -> Leaf {
    let (mut position, mut row_offset) = (0, 0);
    loop {
        let field = layout.declared(position);
        let leaves = if is_split(field) { count_leaves(field.layout) } else { 1 };
        if index >= leaves {
            (index, position) = (index - leaves, position + 1);
            continue;
        }
        row_offset += field.host_offset;
        if !is_split(field) {
            return Leaf { field, row_offset, stride: stride_of(field, raw) };
        }
        (layout, position) = (field.layout, 0);
    }
}

pub(crate) const fn stride_of(field: &Field, raw: bool) -> Option<usize> {
    match (raw, field.is_data(), field.is_pad()) {
        (true, _, false) => Some(field.layout.host_size),
        (false, true, _) => Some(field.layout.stride()),
        _ => None,
    }
}

/// Finds the columns of a buffer, one after another.
#[derive(Clone, Copy)]
pub(crate) struct Places {
    pub base: *mut u8,
    /// The offset at which the last column ends.
    pub end: usize,
    /// The elements that each column has room for.
    pub capacity: usize,
    /// The first element that is meant.
    pub first: usize,
    /// Each column starts at a multiple of `align`, and `gap` bytes follow it.
    ///
    /// A column of no size has no gap, since a flattened empty struct has a column but no leaf.
    pub align: usize,
    pub gap: usize,
}

impl Places {
    #[inline(always)]
    pub fn next(&mut self, stride: usize) -> *mut u8 {
        let start = round_up(self.end, self.align);
        self.end = start + self.capacity * stride + if stride == 0 { 0 } else { self.gap };
        self.base.wrapping_add(start + self.first * stride)
    }
}

/// Something to do with each leaf.
pub(crate) trait Visitor {
    unsafe fn visit<L: At>(&mut self);
}

/// A range of a table's leaves, as a type. As a [`Site`], it is an element of the first.
pub(crate) trait At: Sized {
    type Table: Table;
    const RANGE: (usize, usize);
    const LEAF: Leaf = leaf(Self::Table::ROW, Self::RANGE.0, Self::Table::RAW);
    const STRIDE: Option<usize> = Self::LEAF.stride;
    const SIZE: usize = Self::LEAF.field.layout.host_size;
}

struct All<C>(PhantomData<C>);

impl<C: Table> At for All<C> {
    type Table = C;
    const RANGE: (usize, usize) = (0, C::LEAVES);
}

struct Half<L, const SECOND: bool>(PhantomData<L>);

impl<L: At, const SECOND: bool> At for Half<L, SECOND> {
    type Table = L::Table;
    const RANGE: (usize, usize) = {
        let middle = L::RANGE.0.midpoint(L::RANGE.1);
        if SECOND { (middle, L::RANGE.1) } else { (L::RANGE.0, middle) }
    };
}

struct ElementOf<L>(PhantomData<L>);

impl<L: At> Site for ElementOf<L> {
    const PART: Part = L::LEAF.element();
}

/// Visits every leaf in order, with code of its own for each.
#[inline(always)]
pub(crate) unsafe fn visit_all<C: Table, V: Visitor>(visitor: &mut V) {
    #[inline(always)]
    unsafe fn range<L: At, V: Visitor>(visitor: &mut V) {
        let work: unsafe fn(&mut V) = const {
            match L::RANGE.1 - L::RANGE.0 {
                0 => |_| {},
                1 => V::visit::<L>,
                _ => halves::<L, V>,
            }
        };
        // SAFETY: the visitor's own contract.
        unsafe { work(visitor) }
    }

    #[inline(always)]
    unsafe fn halves<L: At, V: Visitor>(visitor: &mut V) {
        // SAFETY: the visitor's own contract.
        unsafe {
            range::<Half<L, false>, V>(visitor);
            range::<Half<L, true>, V>(visitor);
        }
    }

    // SAFETY: the visitor's own contract.
    unsafe { range::<All<C>, V>(visitor) }
}

/// Moves elements between one leaf of some rows and its column.
#[inline(always)]
pub(crate) unsafe fn strided<L: At, const JOB: Job>(
    rows: *mut u8,
    column: *mut u8,
    mut index: usize,
    count: usize,
) {
    let (offset, row_size) = const { (L::LEAF.row_offset, L::Table::ROW.host_size) };
    while index < count {
        // SAFETY: both sides have `count` elements. A leaf without a column reads nothing there.
        unsafe {
            let in_row = rows.add(index * row_size + offset);
            let in_column = column.wrapping_add(index * L::STRIDE.unwrap_or(0));
            let (from, to) = if JOB == WRITE { (in_row, in_column) } else { (in_column, in_row) };
            if const { L::Table::RAW && L::STRIDE.is_some() } {
                ptr::copy_nonoverlapping(from, to, L::SIZE);
            } else if const { JOB != WRITE || L::STRIDE.is_some() } {
                one::<ElementOf<L>, JOB>(from, to);
            }
        }
        index += 1;
    }
}

/// Does a `WRITE` from `count` rows to columns, or a `READ` or `UPDATE` from columns to rows.
#[inline]
pub(crate) unsafe fn transpose<C: Table, const JOB: Job>(
    rows: *mut u8,
    mut places: Places,
    count: usize,
) {
    /// Rows that are visited once for each column stay in the first-level cache.
    const CHUNK_BYTES: usize = 16 << 10;

    struct Rest<const JOB: Job> {
        rows: *mut u8,
        places: Places,
        count: usize,
        /// The columns whose first rows are done already, and how many rows those are.
        done: (u64, usize),
    }

    impl<const JOB: Job> Visitor for Rest<JOB> {
        #[inline(always)]
        unsafe fn visit<L: At>(&mut self) {
            let column = L::STRIDE.map_or(ptr::dangling_mut(), |stride| self.places.next(stride));
            let is_covered = self.done.0.unbounded_shr(L::RANGE.0 as u32) & 1 != 0;
            // SAFETY: the contract of `transpose`.
            unsafe {
                strided::<L, JOB>(
                    self.rows,
                    column,
                    if is_covered { self.done.1 } else { 0 },
                    self.count,
                )
            }
        }
    }

    let row_size = const { C::ROW.host_size };
    let chunk = const { round_up(CHUNK_BYTES / (C::ROW.host_size + 1) + 1, 16) };
    let mut start = 0;
    while start < count {
        let len = chunk.min(count - start);
        // SAFETY: these rows and elements are among the `count`.
        unsafe {
            let rows = rows.add(start * row_size);
            let done = by_network::<C, JOB>(rows, places, len, count);
            visit_all::<C, _>(&mut Rest::<JOB> { rows, places, count: len, done });
        }
        start += len;
        places.first += len;
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
unsafe fn by_network<C: Table, const JOB: Job>(
    rows: *mut u8,
    places: Places,
    count: usize,
    total: usize,
) -> (u64, usize) {
    use super::simd::{MAX_COLUMNS, STREAMING_BYTES, transpose};
    use core::mem::MaybeUninit;

    struct Starts(Places, [MaybeUninit<*mut u8>; MAX_COLUMNS]);

    impl Visitor for Starts {
        #[inline(always)]
        unsafe fn visit<L: At>(&mut self) {
            if let Some(start) = self.1.get_mut(L::RANGE.0) {
                start.write(L::STRIDE.map_or(ptr::null_mut(), |stride| self.0.next(stride)));
            }
        }
    }

    let mut starts = Starts(places, [MaybeUninit::uninit(); MAX_COLUMNS]);
    let streaming = 2 * total * const { C::ROW.host_size } >= STREAMING_BYTES;
    // SAFETY: the visitor initialises one entry for each leaf, and the rest is the caller's contract.
    unsafe {
        visit_all::<C, _>(&mut starts);
        let columns =
            core::slice::from_raw_parts(starts.1.as_ptr().cast(), C::LEAVES.min(MAX_COLUMNS));
        transpose::<C, JOB>(rows, columns, count, streaming)
    }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
unsafe fn by_network<C: Table, const JOB: Job>(
    _: *mut u8,
    _: Places,
    _: usize,
    _: usize,
) -> (u64, usize) {
    (0, 0)
}

/// Does `JOB` for `count` elements of one leaf, between its column of Rust values and its device
/// column. A leaf that has no device column only gets its defaults, in a `READ`.
#[inline(always)]
pub(crate) unsafe fn column<L: At, const JOB: Job>(
    host: *mut u8,
    device: *mut u8,
    count: usize,
) -> bool {
    // SAFETY: the caller has `count` elements on both sides.
    unsafe {
        match JOB {
            WRITE if L::STRIDE.is_some() => many::<ElementOf<L>, JOB>(host, device, count),
            CHECK if L::STRIDE.is_some() => {
                many::<ElementOf<L>, JOB>(device, ptr::dangling_mut(), count)
            }
            READ | UPDATE if const { !L::LEAF.field.is_pad() } => {
                many::<ElementOf<L>, JOB>(device, host, count)
            }
            _ => true,
        }
    }
}
