//! Chooses a network for the columns of a type, and runs it.

use super::backend::Backend;
use super::network::{Draft, MAX_COLUMNS, Network, Node, Strand};
use super::transpose::block_rows;
use super::x86::{self, Avx2, Avx512, Level};
use crate::bytes::columns::{Table, leaf};
use crate::bytes::plan::{Job, WRITE};
use core::marker::PhantomData;

struct Strands<C, const JOB: Job>(PhantomData<C>);

impl<C: Table, const JOB: Job> Strands<C, JOB> {
    /// The columns that a network could move, by their offset in a row, and their count.
    const LIST: &'static ([Strand; MAX_COLUMNS], usize) = &{
        let (mut strands, mut starts, mut count) = ([Strand::NONE; MAX_COLUMNS], [0; MAX_COLUMNS], 0);
        let mut index = 0;
        while index < MAX_COLUMNS && index < C::LEAVES {
            let leaf = leaf(C::ROW, index, C::RAW);
            if leaf.field.is_data()
                && let Some(strand) = Strand::new(index, &leaf.element(), leaf.row_offset, JOB)
            {
                let mut at = count;
                while at > 0 && starts[at - 1] > leaf.row_offset {
                    (strands[at], starts[at]) = (strands[at - 1], starts[at - 1]);
                    at -= 1;
                }
                (strands[at], starts[at]) = (strand, leaf.row_offset);
                count += 1;
            }
            index += 1;
        }
        (strands, count)
    };
}

struct Drafted<C, const JOB: Job, B>(PhantomData<(C, B)>);

impl<C: Table, const JOB: Job, B: Backend> Drafted<C, JOB, B> {
    const DRAFT: &'static Draft = &{
        let (strands, count) = Strands::<C, JOB>::LIST;
        Draft::new(B::SHAPE, strands.split_at(*count).0, C::ROW.host_size, C::ROW.rules.bool_size, JOB)
    };
    const SHORT: &'static [Node] = &Self::DRAFT.table::<32>();
    const NETWORK: &'static Network = &Self::DRAFT.network(Self::SHORT);
}

/// Moves whole blocks of some columns. Returns the set of those columns, and how many rows it did.
///
/// # Safety
/// `rows` must hold `count` rows, and `columns[i]` that many elements of the `i`th leaf, if it has
/// a column. For a `READ`, their enums must be valid.
#[inline]
pub(crate) unsafe fn transpose<C: Table, const JOB: Job>(rows: *mut u8, columns: &[*mut u8], count: usize, streaming: bool) -> (u64, usize) {
    #[inline(always)]
    unsafe fn on<C: Table, const JOB: Job, B: Backend>(rows: *mut u8, columns: &[*mut u8], count: usize, streaming: bool) -> (u64, usize) {
        let (network, blocks) = (Drafted::<C, JOB, B>::NETWORK, count / block_rows::<B>());
        if const { Drafted::<C, JOB, B>::NETWORK.covered != 0 } && blocks > 0 {
            let kernel = const { if JOB == WRITE { B::transpose::<true> } else { B::transpose::<false> } };
            // SAFETY: the CPU has this back end, and the network is that of these columns.
            unsafe { kernel(network, rows, columns, blocks, streaming) };
        }
        (network.covered, blocks * block_rows::<B>())
    }

    // SAFETY: the same contract, and the level is one that the CPU has.
    unsafe {
        match x86::level() {
            Level::Avx512 => on::<C, JOB, Avx512>(rows, columns, count, streaming),
            Level::Avx2 => on::<C, JOB, Avx2>(rows, columns, count, streaming),
            Level::Portable => (0, 0),
        }
    }
}
