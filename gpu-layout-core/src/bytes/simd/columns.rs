//! Chooses a network for the columns of a type, and runs it.

use super::backend::Backend;
use super::network::{MAX_COLUMNS, Network, Strand};
use super::transpose::{NodeAt, block_rows};
use super::x86::{self, Avx2, Avx512, Level};
use crate::bytes::columns::{Table, leaf};
use crate::bytes::plan::{Job, WRITE};
use core::marker::PhantomData;

struct Strands<C, const JOB: Job>(PhantomData<C>);

impl<C: Table, const JOB: Job> Strands<C, JOB> {
    /// The columns that a network could move, by their offset in a row, and their count.
    const LIST: &'static ([Strand; MAX_COLUMNS], usize) = &{
        let (mut strands, mut starts, mut count) =
            ([Strand::NONE; MAX_COLUMNS], [0; MAX_COLUMNS], 0);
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

/// The first node of a network.
struct Root<C, const JOB: Job, B>(PhantomData<(C, B)>);

impl<C: Table, const JOB: Job, B: Backend> NodeAt for Root<C, JOB, B> {
    type Backend = B;
    const NETWORK: &'static Network = &{
        let (strands, count) = Strands::<C, JOB>::LIST;
        Network::new(
            B::SHAPE,
            strands.split_at(*count).0,
            C::ROW.host_size,
            C::ROW.rules.size_of(crate::layout::Scalar::Bool),
            JOB,
        )
    };
}

/// Moves whole blocks of some columns. Returns the set of those columns, and how many rows it did.
///
/// # Safety
/// `rows` must hold `count` rows, and `columns[i]` that many elements of the `i`th leaf, if it has
/// a column. For a `READ`, their enums must be valid.
#[inline]
pub(crate) unsafe fn transpose<C: Table, const JOB: Job>(
    rows: *mut u8,
    columns: &[*mut u8],
    count: usize,
    streaming: bool,
) -> (u64, usize) {
    #[inline(always)]
    unsafe fn on<C: Table, const JOB: Job, B: Backend>(
        rows: *mut u8,
        columns: &[*mut u8],
        count: usize,
        streaming: bool,
    ) -> (u64, usize) {
        let kernel: unsafe fn(*mut u8, &[*mut u8], usize, bool) = const {
            match (Root::<C, JOB, B>::NETWORK.covered, JOB) {
                (0, _) => |_, _, _, _| {},
                (_, WRITE) => B::transpose::<Root<C, JOB, B>, true>,
                _ => B::transpose::<Root<C, JOB, B>, false>,
            }
        };
        let blocks = count / block_rows::<B>();
        // SAFETY: the CPU has this back end, and the network is that of these columns.
        unsafe { kernel(rows, columns, blocks, streaming) };
        (const { Root::<C, JOB, B>::NETWORK.covered }, blocks * block_rows::<B>())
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
