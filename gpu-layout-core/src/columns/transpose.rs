//! Runs a [`network`](super::network) over blocks of rows.
//!
//! Each node is a type, so a tree unrolls into straight code with constant permutations, in the
//! way that [`run`](crate::bytes::run) unrolls a plan.
//!
//! # Safety
//!
//! The CPU must have the back end's features. The rows and each covered column must hold the block
//! that is named, of the rows and elements that the network was made for. Loads from rows, and
//! stores to them, touch only the bytes of those columns.

use super::network::{Network, Node};
use crate::simd::backend::{Backend, Kernel};
use core::marker::PhantomData;

/// How many bytes ahead the rows are fetched. A column is fetched a quarter as far ahead.
const PREFETCH: usize = 2048;

/// A node of a network, as a type.
pub(super) trait NodeAt: Sized {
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
pub(super) const fn block_rows<B: Backend>() -> usize {
    B::SHAPE.width / 4
}

/// Moves blocks through the network whose first root is `N`.
pub(super) struct Transposer<N, const TO_COLUMNS: bool>(PhantomData<N>);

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
