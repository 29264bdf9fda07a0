//! Chooses a [`network`](super::network) for the columns of a type, and runs it over blocks of rows.
//!
//! Each node is a type, so a tree unrolls into straight code with constant permutations, in the
//! way that [`run`](crate::bytes::run) unrolls a plan.
//!
//! # Safety
//!
//! The CPU must have the back end's features. The rows and each covered column must hold the block
//! that is named, of the rows and elements that the network was made for. Loads from rows, and
//! stores to them, touch only the bytes of those columns.

use super::network::{MAX_COLUMNS, Network, Node, Strand};
use super::table::{At, Places, Table, Visitor, leaf, visit_all};
use crate::layout::{Scalar, smaller};
use crate::plan::JobType;
use crate::simd::backend::{Backend, Kernel};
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

/// How many bytes ahead the rows are fetched. A column is fetched a quarter as far ahead.
const PREFETCH: usize = 2048;

/// A node of a network, as a type.
trait NodeAt: Sized {
    type Backend: Backend;
    const NETWORK: &'static Network;
    const INDEX: usize = 0;
    const NODE: &'static Node = Self::NETWORK.node(Self::INDEX);
}

/// The first child of `N`, or its next sibling.
struct Next<N, const CHILD: bool>(PhantomData<N>);

impl<N: NodeAt, const CHILD: bool> NodeAt for Next<N, CHILD> {
    type Backend = N::Backend;
    const NETWORK: &'static Network = N::NETWORK;
    const INDEX: usize = N::INDEX + if CHILD { 1 } else { N::NODE.size };
}

/// A node's vectors for one block. Only the first `Node::vectors` are used.
type Vectors<N> = [<<N as NodeAt>::Backend as Backend>::Vector; 16];

/// One block of rows and of each column.
struct Block<'a> {
    rows: *mut u8,
    columns: &'a [*mut u8],
    index: usize,
    streaming: bool,
}

/// The rest of a walk through a tree. Only the one that a const block picks is instantiated.
type Walk<N> = unsafe fn(&Block<'_>, &mut Vectors<N>);

/// The rows in a block: as many as there are lanes of four bytes.
const fn block_rows<B: Backend>() -> usize {
    B::SHAPE.width / 4
}

/// Moves blocks through the network whose first root is `N`.
struct Transposer<N, const TO_COLUMNS: bool>(PhantomData<N>);

impl<N: NodeAt, const TO_COLUMNS: bool> Kernel for Transposer<N, TO_COLUMNS> {
    /// Where each column starts.
    type Table = [*mut u8];
    /// The rows, and whether stores may bypass the cache.
    type Memory = (*mut u8, bool);

    #[inline(always)]
    unsafe fn run(columns: &[*mut u8], (rows, streaming): Self::Memory, blocks: usize) {
        let mut block = Block { rows, columns, index: 0, streaming };
        let len = const { block_rows::<N::Backend>() * N::NETWORK.row_size };
        // SAFETY: the module's contract.
        unsafe {
            while block.index < blocks {
                trees::<N, TO_COLUMNS>(&block);
                (block.rows, block.index) = (block.rows.add(len), block.index + 1);
            }
            if streaming {
                N::Backend::fence();
            }
        }
    }
}

/// Moves the window of the root `N`, and those of later roots.
#[inline(always)]
unsafe fn trees<N: NodeAt, const TO_COLUMNS: bool>(block: &Block<'_>) {
    let (offset, step) =
        const { (N::NODE.shuffles[0].offset as usize, N::NODE.len * N::NETWORK.row_size) };
    // SAFETY: each vector's window starts in its first row, and the mask stays within its rows.
    unsafe {
        let (mut vectors, mut index) = ([N::Backend::zero(); 16], 0);
        if const { !TO_COLUMNS } {
            merge::<Next<N, true>>(block, &mut vectors);
        }
        let (_, lanes) = N::Backend::decode(const { &N::NODE.shuffles[0] });
        while index < const { N::NODE.vectors } {
            let window = block.rows.add(offset + index * step);
            N::Backend::prefetch(window.wrapping_add(PREFETCH));
            if const { TO_COLUMNS } {
                vectors[index] = N::Backend::load_lanes(window, lanes);
            } else {
                N::Backend::store_lanes(window, lanes, vectors[index]);
            }
            index += 1;
        }
        if const { TO_COLUMNS } {
            split::<Next<N, true>>(block, &mut vectors);
        }
        let later: unsafe fn(&Block<'_>) =
            const { if N::NODE.is_last { |_| {} } else { trees::<Next<N, false>, TO_COLUMNS> } };
        later(block);
    }
}

/// Makes `N` and its later siblings from their parent, down to the columns.
#[inline(always)]
unsafe fn split<N: NodeAt>(block: &Block<'_>, parent: &mut Vectors<N>) {
    // SAFETY: the module's contract.
    unsafe {
        let (index, lanes) = N::Backend::decode(const { &N::NODE.shuffles[0] });
        let (mut own, mut at) = ([N::Backend::zero(); 16], 0);
        while at < const { N::NODE.vectors } {
            let both = N::Backend::permute_two(parent[2 * at], parent[2 * at + 1], index);
            own[at] = if const { N::NODE.has_padding } {
                N::Backend::select(lanes, both, own[at])
            } else {
                both
            };
            at += 1;
        }
        let below: Walk<N> =
            const { if N::NODE.size == 1 { store::<N> } else { split::<Next<N, true>> } };
        below(block, &mut own);
        let later: Walk<N> =
            const { if N::NODE.is_last { |_, _| {} } else { split::<Next<N, false>> } };
        later(block, parent);
    }
}

/// Makes `N` and its later siblings from the columns, and merges them into their parent.
#[inline(always)]
unsafe fn merge<N: NodeAt>(block: &Block<'_>, parent: &mut Vectors<N>) {
    // SAFETY: the module's contract.
    unsafe {
        let (mut own, mut at) = ([N::Backend::zero(); 16], 0);
        let below: Walk<N> =
            const { if N::NODE.size == 1 { load::<N> } else { merge::<Next<N, true>> } };
        below(block, &mut own);
        let (first, _) = N::Backend::decode(const { &N::NODE.shuffles[0] });
        let (second, _) = N::Backend::decode(const { &N::NODE.shuffles[1] });
        while at < const { N::NODE.vectors } {
            parent[2 * at] = N::Backend::permute_two(parent[2 * at], own[at], first);
            parent[2 * at + 1] = N::Backend::permute_two(parent[2 * at + 1], own[at], second);
            at += 1;
        }
        let later: Walk<N> =
            const { if N::NODE.is_last { |_, _| {} } else { merge::<Next<N, false>> } };
        later(block, parent);
    }
}

/// Where the block starts in the column of the leaf `N`.
#[inline(always)]
unsafe fn start<N: NodeAt>(block: &Block<'_>) -> *mut u8 {
    let (column, bytes) = const { (N::NODE.column, N::NODE.vectors * N::NODE.len) };
    // SAFETY: the column is covered, so it is listed and holds this block.
    unsafe { block.columns.get_unchecked(column).add(block.index * bytes) }
}

#[inline(always)]
unsafe fn store<N: NodeAt>(block: &Block<'_>, vectors: &mut Vectors<N>) {
    let (len, width) = const { (N::NODE.len, N::Backend::SHAPE.width) };
    // SAFETY: each vector is `len` bytes of the column, and streams only if it is an aligned line.
    unsafe {
        let (start, mut index) = (start::<N>(block), 0);
        while index < const { N::NODE.vectors } {
            let to = start.add(index * len);
            if len == width && block.streaming && start.addr().is_multiple_of(width) {
                N::Backend::store::<true>(to, vectors[index]);
            } else {
                N::Backend::prefetch(to.wrapping_add(PREFETCH / 4));
                N::Backend::store_lanes(to, N::Backend::lanes(0, len), vectors[index]);
            }
            index += 1;
        }
    }
}

#[inline(always)]
unsafe fn load<N: NodeAt>(block: &Block<'_>, vectors: &mut Vectors<N>) {
    let (len, bools) = const { (N::NODE.len, N::NODE.shuffles[0].bools) };
    // SAFETY: each vector is `len` bytes of the column. In Rust memory those may include padding,
    // which the mask leaves out.
    unsafe {
        let (start, mut index) = (start::<N>(block), 0);
        let (_, lanes) = N::Backend::decode(const { &N::NODE.shuffles[1] });
        while index < const { N::NODE.vectors } {
            N::Backend::prefetch(start.wrapping_add(index * len + PREFETCH / 4));
            let vector = N::Backend::load_lanes(start.add(index * len), lanes);
            vectors[index] = match const { N::NETWORK.bool_size } {
                _ if bools == 0 => vector,
                1 => N::Backend::normalize::<1>(vector, bools),
                _ => N::Backend::normalize::<4>(vector, bools),
            };
            index += 1;
        }
    }
}
