//! Chooses a network for the columns of a type, and runs it.

use super::network::{MAX_COLUMNS, Network, Strand};
use super::table::{At, Places, Table, Visitor, leaf, visit_all};
use super::transpose::{NodeAt, Transposer, block_rows};
use crate::layout::{Scalar, smaller};
use crate::plan::JobType;
use crate::simd::backend::Backend;
use crate::simd::repack::STREAMING_BYTES;
use crate::simd::x86::{self, Avx2, Avx512, Level};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

struct Strands<C, J: JobType>(PhantomData<(C, J)>);

impl<C: Table, J: JobType> Strands<C, J> {
    /// The columns that a network could move, by their offset in a row, and their count.
    const LIST: &'static ([Strand; MAX_COLUMNS], usize) = &{
        let (mut strands, mut count) = ([Strand::NONE; MAX_COLUMNS], 0);
        const_for!(for index in 0..smaller(C::LEAVES, MAX_COLUMNS) {
            let leaf = leaf(C::ROW, index, C::RAW);
            if leaf.field.is_data()
                && let Some(strand) = Strand::new(index, &leaf.element(), leaf.row_offset, J::JOB)
            {
                let mut at = count;
                while at > 0 && strands[at - 1].start > strand.start {
                    strands[at] = strands[at - 1];
                    at -= 1;
                }
                strands[at] = strand;
                count += 1;
            }
        });
        (strands, count)
    };
}

/// The first node of a network.
struct Root<C, J: JobType, B>(PhantomData<(C, J, B)>);

impl<C: Table, J: JobType, B: Backend> NodeAt for Root<C, J, B> {
    type Backend = B;
    const NETWORK: &'static Network = &{
        let (strands, count) = Strands::<C, J>::LIST;
        let bool_size = C::ROW.rules.size_of(Scalar::Bool);
        Network::new(B::SHAPE, strands.split_at(*count).0, C::ROW.host_size, bool_size, J::JOB)
    };
}

impl<C: Table, J: JobType, B: Backend> Root<C, J, B> {
    #[inline(always)]
    unsafe fn run(columns: &[*mut u8], rows: *mut u8, count: usize, stream: bool) -> (u64, usize) {
        let kernel: unsafe fn(&[*mut u8], (*mut u8, bool), usize) = const {
            match (Self::NETWORK.covered, J::WRITES) {
                (0, _) => |_, _, _| {},
                (_, true) => B::enter::<Transposer<Self, true>>,
                (_, false) => B::enter::<Transposer<Self, false>>,
            }
        };
        let blocks = count / block_rows::<B>();
        // SAFETY: the CPU has this back end, and the network is that of these columns.
        unsafe { kernel(columns, (rows, stream), blocks) };
        (const { Self::NETWORK.covered }, blocks * block_rows::<B>())
    }
}

/// Notes where each column starts.
struct Starts(Places, [MaybeUninit<*mut u8>; MAX_COLUMNS]);

impl Visitor for Starts {
    #[inline(always)]
    unsafe fn visit<L: At, J: JobType>(&mut self) {
        if let Some(start) = self.1.get_mut(L::RANGE.0) {
            start.write(self.0.of::<L>());
        }
    }
}

/// Moves whole blocks of some columns. Returns the set of those columns, and how many rows it did.
///
/// # Safety
/// `rows` and each column must hold `count` rows, which are part of a job of `total`. For a `Read`,
/// their enums must be valid.
#[inline]
pub(super) unsafe fn transpose<C: Table, J: JobType>(
    rows: *mut u8,
    places: Places,
    count: usize,
    total: usize,
) -> (u64, usize) {
    let mut starts = Starts(places, [MaybeUninit::uninit(); MAX_COLUMNS]);
    let streaming = 2 * total * const { C::ROW.host_size } >= STREAMING_BYTES;
    // SAFETY: the visitor initialises one entry for each leaf, the level is one that the CPU has,
    // and the rest is the caller's contract.
    unsafe {
        visit_all::<C, J, _>(&mut starts);
        let columns = starts.1[..C::LEAVES.min(MAX_COLUMNS)].assume_init_ref();
        match x86::level() {
            Level::Avx512 => Root::<C, J, Avx512>::run(columns, rows, count, streaming),
            Level::Avx2 => Root::<C, J, Avx2>::run(columns, rows, count, streaming),
            Level::Portable => (0, 0),
        }
    }
}
