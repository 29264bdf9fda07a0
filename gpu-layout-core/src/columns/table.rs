//! Finds the columns of a type.
//!
//! A row's *leaves* are its fields in written order, with those of a split struct in its place.
//! Each leaf has the plan of its own layout, so nothing here knows how an element is packed.

use crate::layout::{Field, Layout, Split, flag, round_up};
use crate::plan::{JobType, Part, Site};
use core::marker::PhantomData;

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
        let stride = if let Some(stride) = self.stride { stride } else { 0 };
        Part::whole(self.field.layout, stride, true)
    }
}

pub(crate) const fn is_split(field: &Field) -> bool {
    matches!(field.split, Split::Columns) && field.layout.is_struct()
}

pub(crate) const fn count_leaves(layout: &Layout) -> usize {
    let mut count = 0;
    const_for!(for field in layout.entries {
        count += if is_split(field) { count_leaves(field.layout) } else { 1 };
    });
    count
}

/// Whether the leaves of `layout` are the fields that the host's columns hold.
pub(crate) const fn has_leaves(layout: &Layout) -> bool {
    let mut whole = !layout.entries.is_empty();
    const_for!(for field in layout.entries {
        whole &= match field.split {
            Split::No => true,
            Split::Columns => has_leaves(field.layout),
            Split::Torn => false,
        };
    });
    whole && layout.is_struct() && !(layout.rules.host && layout.has(flag::FAULT))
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

    /// The next column, if the leaf has one.
    #[inline(always)]
    pub fn of<L: At>(&mut self) -> *mut u8 {
        L::STRIDE.map_or(core::ptr::dangling_mut(), |stride| self.next(stride))
    }
}

/// Something to do with each leaf, as part of the job `J`.
pub(crate) trait Visitor {
    unsafe fn visit<L: At, J: JobType>(&mut self);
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

pub(super) struct ElementOf<L>(PhantomData<L>);

impl<L: At> Site for ElementOf<L> {
    const PART: Part = L::LEAF.element();
}

/// Visits every leaf in order, with code of its own for each.
#[inline(always)]
pub(crate) unsafe fn visit_all<C: Table, J: JobType, V: Visitor>(visitor: &mut V) {
    #[inline(always)]
    unsafe fn range<L: At, J: JobType, V: Visitor>(visitor: &mut V) {
        let work: unsafe fn(&mut V) = const {
            match L::RANGE.1 - L::RANGE.0 {
                0 => |_| {},
                1 => V::visit::<L, J>,
                _ => halves::<L, J, V>,
            }
        };
        // SAFETY: the visitor's own contract.
        unsafe { work(visitor) }
    }

    #[inline(always)]
    unsafe fn halves<L: At, J: JobType, V: Visitor>(visitor: &mut V) {
        // SAFETY: the visitor's own contract.
        unsafe {
            range::<Half<L, false>, J, V>(visitor);
            range::<Half<L, true>, J, V>(visitor);
        }
    }

    // SAFETY: the visitor's own contract.
    unsafe { range::<All<C>, J, V>(visitor) }
}
