//! Runs the plan of each column.
//!
//! # Safety
//!
//! The contract of [`run`](crate::bytes::run) holds for each element, and the layouts have no fault.

use super::table::{At, ElementOf, Places, Table, Visitor, visit_all};
use crate::bytes::run::{many, one};
use crate::layout::round_up;
use crate::plan::{Job, JobType};
use core::ptr;

/// Moves elements between one leaf of some rows and its column.
#[inline(always)]
pub(crate) unsafe fn strided<L: At, J: JobType>(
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
            let (from, to) = if J::WRITES { (in_row, in_column) } else { (in_column, in_row) };
            if const { L::Table::RAW && L::STRIDE.is_some() } {
                ptr::copy_nonoverlapping(from, to, L::SIZE);
            } else if const { !J::WRITES || L::STRIDE.is_some() } {
                one::<ElementOf<L>, J>(from, to);
            }
        }
        index += 1;
    }
}

/// Does a `Write` from `count` rows to columns, or a `Read` or `Update` from columns to rows.
#[inline]
pub(crate) unsafe fn transpose<C: Table, J: JobType>(
    rows: *mut u8,
    mut places: Places,
    count: usize,
) {
    /// Rows that are visited once for each column stay in the first-level cache.
    const CHUNK_BYTES: usize = 16 << 10;

    struct Rest {
        rows: *mut u8,
        places: Places,
        count: usize,
        /// The columns whose first rows are done already, and how many rows those are.
        done: (u64, usize),
    }

    impl Visitor for Rest {
        #[inline(always)]
        unsafe fn visit<L: At, J: JobType>(&mut self) {
            let is_covered = self.done.0.unbounded_shr(L::RANGE.0 as u32) & 1 != 0;
            let first = if is_covered { self.done.1 } else { 0 };
            // SAFETY: the contract of `transpose`.
            unsafe { strided::<L, J>(self.rows, self.places.of::<L>(), first, self.count) }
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
            let done = match () {
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                () => super::shuffled::transpose::<C, J>(rows, places, len, count),
                #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
                () => (0, 0),
            };
            visit_all::<C, J, _>(&mut Rest { rows, places, count: len, done });
        }
        start += len;
        places.first += len;
    }
}

/// Does the job for `count` elements of one leaf, between its column of Rust values and its device
/// column. A leaf that has no device column only gets its defaults, in a `Read`.
#[inline(always)]
pub(crate) unsafe fn column<L: At, J: JobType>(
    host: *mut u8,
    device: *mut u8,
    count: usize,
) -> bool {
    // SAFETY: the caller has `count` elements on both sides.
    unsafe {
        match J::JOB {
            Job::Write if L::STRIDE.is_some() => many::<ElementOf<L>, J>(host, device, count),
            Job::Check if L::STRIDE.is_some() => {
                many::<ElementOf<L>, J>(device, ptr::dangling_mut(), count)
            }
            Job::Read | Job::Update if const { !L::LEAF.field.is_pad() } => {
                many::<ElementOf<L>, J>(device, host, count)
            }
            Job::Write | Job::Check | Job::Read | Job::Update => true,
        }
    }
}
