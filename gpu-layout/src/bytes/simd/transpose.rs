//! Runs a [`network`](super::network) over blocks of rows.
//!
//! # Safety
//!
//! The CPU must have the back end's features. `rows` and each covered column must hold `blocks`
//! blocks of the rows and elements that the network was made for. Loads from rows, and stores to
//! them, touch only the bytes of those columns.

use super::backend::Backend;
use super::network::{Network, Node};

/// How many bytes ahead the rows are fetched; columns are fetched by as many rows.
const PREFETCH: usize = 2048;

/// The walk over the nodes for one block.
struct Walk<'a> {
    node: *const Node,
    columns: &'a [*mut u8],
    block: usize,
    bool_size: usize,
    streaming: bool,
}

impl Walk<'_> {
    #[inline(always)]
    unsafe fn next(&mut self) -> &'static Node {
        // SAFETY: the table is static, and callers take only the children that a node announces.
        unsafe {
            self.node = self.node.add(1);
            &*self.node.sub(1)
        }
    }

    /// Where the block starts in a leaf's column, if the leaf has `N` vectors.
    #[inline(always)]
    unsafe fn start<const N: usize>(&self, leaf: &Node) -> *mut u8 {
        // SAFETY: the column is covered, so it is listed and holds this block.
        unsafe { self.columns.get_unchecked(leaf.column).add(self.block * N * leaf.len) }
    }

    #[inline(always)]
    unsafe fn store<B: Backend, const N: usize>(&self, leaf: &Node, vectors: &[B::Vector; N]) {
        // SAFETY: each vector is `leaf.len` bytes of the column, and streams only if it is aligned.
        unsafe {
            let (to, len, mut index) = (self.start::<N>(leaf), leaf.len, 0);
            if len < B::SHAPE.width {
                let lanes = B::lanes(0, len);
                while index < N {
                    B::prefetch(to.wrapping_add(index * len + PREFETCH / 4));
                    B::store_lanes(to.add(index * len), lanes, vectors[index]);
                    index += 1;
                }
            } else if self.streaming && to.addr() % B::SHAPE.width == 0 {
                while index < N {
                    B::store::<true>(to.add(index * len), vectors[index]);
                    index += 1;
                }
            } else {
                while index < N {
                    B::prefetch(to.wrapping_add(index * len + PREFETCH / 4));
                    B::store::<false>(to.add(index * len), vectors[index]);
                    index += 1;
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn load<B: Backend, const N: usize>(&self, leaf: &Node) -> [B::Vector; N] {
        // SAFETY: each vector is `leaf.len` bytes of the column. In Rust memory those may include
        // padding, and the second shuffle's mask leaves it out.
        unsafe {
            let (from, (_, lanes)) = (self.start::<N>(leaf), B::decode(&leaf.shuffles[1]));
            let (mut vectors, mut index, bools) = ([B::zero(); N], 0, leaf.shuffles[0].bools);
            while index < N {
                B::prefetch(from.wrapping_add(index * leaf.len + PREFETCH / 4));
                vectors[index] = B::load_lanes(from.add(index * leaf.len), lanes);
                index += 1;
            }
            while bools != 0 && index > 0 {
                index -= 1;
                vectors[index] = match self.bool_size {
                    1 => B::normalize::<1>(vectors[index], bools),
                    _ => B::normalize::<4>(vectors[index], bools),
                };
            }
            vectors
        }
    }
}

/// The work on a node that has `N` vectors for a block.
trait Level<const N: usize> {
    /// Makes each of the node's children, down to the columns.
    unsafe fn split<B: Backend>(&mut self, node: &Node, vectors: &[B::Vector; N]);
    /// Makes the node from its children, up from the columns.
    unsafe fn merge<B: Backend>(&mut self, node: &Node) -> [B::Vector; N];
}

impl Level<1> for Walk<'_> {
    #[inline(always)]
    unsafe fn split<B: Backend>(&mut self, leaf: &Node, vectors: &[B::Vector; 1]) {
        // SAFETY: a node of one vector is a leaf.
        unsafe { self.store::<B, 1>(leaf, vectors) }
    }

    #[inline(always)]
    unsafe fn merge<B: Backend>(&mut self, leaf: &Node) -> [B::Vector; 1] {
        // SAFETY: as above.
        unsafe { self.load::<B, 1>(leaf) }
    }
}

macro_rules! levels {
    ($($count:literal => $half:literal),+) => {$(
        impl Level<$count> for Walk<'_> {
            #[inline(always)]
            unsafe fn split<B: Backend>(&mut self, node: &Node, vectors: &[B::Vector; $count]) {
                // SAFETY: the module's contract.
                unsafe {
                    let mut left = node.children;
                    if left == 0 {
                        return self.store::<B, $count>(node, vectors);
                    }
                    while left > 0 {
                        let child = self.next();
                        let (index, lanes) = B::decode(&child.shuffles[0]);
                        let (mut halved, mut at) = ([B::zero(); $half], 0);
                        while at < $half {
                            halved[at] = B::select(lanes, B::permute_two(vectors[2 * at], vectors[2 * at + 1], index), B::zero());
                            at += 1;
                        }
                        Level::<$half>::split::<B>(self, child, &halved);
                        left -= 1;
                    }
                }
            }

            #[inline(always)]
            unsafe fn merge<B: Backend>(&mut self, node: &Node) -> [B::Vector; $count] {
                // SAFETY: the module's contract.
                unsafe {
                    let mut left = node.children;
                    if left == 0 {
                        return self.load::<B, $count>(node);
                    }
                    let mut vectors = [B::zero(); $count];
                    while left > 0 {
                        let child = self.next();
                        let halved = Level::<$half>::merge::<B>(self, child);
                        let indices = [B::decode(&child.shuffles[0]).0, B::decode(&child.shuffles[1]).0];
                        let mut at = 0;
                        while at < $count {
                            vectors[at] = B::permute_two(vectors[at], halved[at / 2], indices[at % 2]);
                            at += 1;
                        }
                        left -= 1;
                    }
                    vectors
                }
            }
        }
    )+};
}

levels!(2 => 1, 4 => 2, 8 => 4, 16 => 8);

/// Moves one window of a block of rows, which is `N` vectors.
#[inline(always)]
unsafe fn tree<B: Backend, const TO_COLUMNS: bool, const N: usize>(walk: &mut Walk<'_>, root: &Node, rows: *mut u8, row_size: usize)
where
    for<'a> Walk<'a>: Level<N>,
{
    // SAFETY: each vector's window starts in its first row, and the mask stays within its rows.
    unsafe {
        let (window, (_, lanes)) = (rows.add(root.shuffles[0].offset as usize), B::decode(&root.shuffles[0]));
        let (step, mut index) = (root.len * row_size, 0);
        let mut vectors = if TO_COLUMNS { [B::zero(); N] } else { walk.merge::<B>(root) };
        while index < N {
            let at = window.add(index * step);
            B::prefetch(at.wrapping_add(PREFETCH));
            if TO_COLUMNS {
                vectors[index] = B::load_lanes(at, lanes);
            } else {
                B::store_lanes(at, lanes, vectors[index]);
            }
            index += 1;
        }
        if TO_COLUMNS {
            walk.split::<B>(root, &vectors);
        }
    }
}

/// The rows in a block: as many as there are lanes of four bytes.
pub(super) const fn block_rows<B: Backend>() -> usize {
    B::SHAPE.width / 4
}

#[inline(always)]
pub(super) unsafe fn run<B: Backend, const TO_COLUMNS: bool>(
    network: &Network,
    rows: *mut u8,
    columns: &[*mut u8],
    blocks: usize,
    streaming: bool,
) {
    let (nodes, size) = (network.nodes.as_ptr_range(), network.row_size);
    let mut walk = Walk { node: nodes.start, columns, block: 0, bool_size: network.bool_size, streaming };
    // SAFETY: the module's contract. The table is a list of whole trees.
    unsafe {
        while walk.block < blocks {
            let rows = rows.add(walk.block * block_rows::<B>() * size);
            walk.node = nodes.start;
            while walk.node != nodes.end {
                let root = walk.next();
                match root.len {
                    rows_each if rows_each * 2 == block_rows::<B>() => tree::<B, TO_COLUMNS, 2>(&mut walk, root, rows, size),
                    rows_each if rows_each * 4 == block_rows::<B>() => tree::<B, TO_COLUMNS, 4>(&mut walk, root, rows, size),
                    1 if block_rows::<B>() == 16 => tree::<B, TO_COLUMNS, 16>(&mut walk, root, rows, size),
                    _ => tree::<B, TO_COLUMNS, 8>(&mut walk, root, rows, size),
                }
            }
            walk.block += 1;
        }
        if streaming {
            B::fence();
        }
    }
}
