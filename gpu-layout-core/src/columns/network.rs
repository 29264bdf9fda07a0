//! Plans the transposition of rows into columns and back, at compile time.
//!
//! A block of rows is loaded into vectors of a few rows each. Each level of a tree then permutes
//! pairs of vectors into one that has twice the rows and fewer of the columns, until a leaf has
//! one column. Going back runs the same tree from the leaves to the root.
//!
//! # Example
//!
//! Take vectors of 16 bytes, and rows of four `u32`: `a`, `b`, `c` and `d`. Each column is a
//! [`Strand`], which says where the bytes of its element lie in a row. Strands that one load can
//! reach share a *window* of the row, and each window is the root of a tree; a row of 32 bytes
//! would have two. A block is four rows, so the tree is:
//!
//! ```text
//! root        a0 b0 c0 d0 | a1 b1 c1 d1 | a2 b2 c2 d2 | a3 b3 c3 d3
//!   a, b      a0 b0 a1 b1 | a2 b2 a3 b3
//!     a       a0 a1 a2 a3
//!     b       b0 b1 b2 b3
//!   c, d      c0 d0 c1 d1 | c2 d2 c3 d3
//!     c       c0 c1 c2 c3
//!     d       d0 d1 d2 d3
//! ```
//!
//! Each line is a [`Node`], in the order of the table. Its one permutation serves all its vectors:
//! `a, b` takes the words 0, 1, 4 and 5 of each pair above it, and `a` takes 0, 2, 4 and 6.
//!
//! Slices of whole elements need no tree. [`program`](crate::simd::program) builds their shuffles,
//! and its example explains `Deal`, `Draft`, `Window` and `Piece`.

use crate::layout::{flag, larger};
use crate::plan::{Action, Job, Part};
use crate::simd::program::{NO_SHUFFLE, Shape, Shuffle};

/// The most columns that a network can carry; later ones are moved one by one.
pub(super) const MAX_COLUMNS: usize = 64;
const MAX_NODES: usize = 112;
/// The widest element of a column. A leaf holds at least two.
const MAX_STRIDE: usize = 32;
const NONE: usize = usize::MAX;

/// A node of the tree. Its children follow it in the table, each with its own subtree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// To columns: the first makes this node's vector from two of its parent's, and zeroes the
    /// lanes outside its mask. To rows: each merges it into one of those two. For a root, the first
    /// has the window's offset in a row and its mask; for a leaf, it has the `bool`s of its column,
    /// and the second has the mask of its data.
    pub shuffles: [Shuffle; 2],
    /// The nodes in its subtree, itself included, and whether it has no later sibling.
    pub size: usize,
    pub is_last: bool,
    /// Its vectors for one block.
    pub vectors: usize,
    /// Whether it is the first to hold a column's padding, which it must zero.
    pub has_padding: bool,
    /// A leaf's column, and the bytes of that column in one vector. A root's rows in one vector.
    pub column: usize,
    pub len: usize,
}

const NO_NODE: Node = Node {
    shuffles: [NO_SHUFFLE; 2],
    size: 1,
    is_last: true,
    vectors: 0,
    has_padding: false,
    column: 0,
    len: 0,
};

/// One tree for each window of a row.
pub(super) struct Network {
    nodes: [Node; MAX_NODES],
    len: usize,
    /// The latest root.
    root: Option<usize>,
    /// The set of columns that it moves.
    pub covered: u64,
    pub row_size: usize,
    pub bool_size: usize,
    shape: Shape,
    to_columns: bool,
}

/// How the bytes of one element of a column lie in a row.
#[derive(Clone, Copy)]
pub(super) struct Strand {
    column: usize,
    stride: usize,
    /// For each byte of the element, its offset in the row; `NONE` for padding.
    sources: [usize; MAX_STRIDE],
    /// The bytes of the row that are loaded or stored, from `start` on, and where they end.
    pub start: usize,
    end: usize,
    mask: u64,
    /// The bytes of the element that hold data, and the first byte of each `bool` there.
    data: u64,
    bools: u64,
    /// The OR of every offset and length.
    grain: usize,
}

impl Strand {
    pub const NONE: Self = Self {
        column: 0,
        stride: 0,
        sources: [NONE; MAX_STRIDE],
        start: 0,
        end: 0,
        mask: 0,
        data: 0,
        bools: 0,
        grain: 0,
    };

    /// Returns `None` for a column that is too wide, or that plain copies cannot move.
    pub const fn new(column: usize, element: &Part, start: usize, job: Job) -> Option<Self> {
        let (stride, size) = (element.end, element.layout.host_size);
        if column >= MAX_COLUMNS
            || stride == 0
            || stride > MAX_STRIDE
            || size > MAX_STRIDE
            || element.layout.has(flag::FAULT)
            || !element.layout.needs_only(flag::ENUM | flag::BOOL)
        {
            return None;
        }
        let mut strand =
            Self { column, stride, start, end: start + size, grain: stride | start, ..Self::NONE };
        let steps = element.steps::<{ MAX_STRIDE + 1 }>(job);
        let Some((steps, _)) = steps.list.split_at_checked(steps.len) else { return None };
        const_for!(for step in steps {
            let len = match step.action {
                Action::Bool => 1,
                Action::Copy | Action::Clear => step.len,
                Action::Widen { .. } | Action::Call(_) | Action::Check(_) => return None,
            };
            strand.mask |= ((1 << len) - 1) << step.host;
            strand.grain |= len | step.host | step.device;
            if let Action::Clear = step.action {
                continue;
            }
            const_for!(for byte in 0..len {
                strand.sources[step.device + byte] = start + step.host + byte;
            });
            strand.data |= ((1 << step.len) - 1) << step.device;
            if let Action::Bool = step.action {
                strand.bools |= 1 << step.device;
            }
        });
        if strand.mask == 0 { None } else { Some(strand) }
    }
}

/// What a node holds of each row.
#[derive(Clone, Copy)]
enum Content {
    /// The bytes of the row itself, from this offset.
    Window(usize),
    /// This many bytes: the elements of its columns, one after another.
    Elements(usize),
}

impl Network {
    /// `strands` are sorted by `start`.
    pub const fn new(
        shape: Shape,
        strands: &[Strand],
        row_size: usize,
        bool_size: usize,
        job: Job,
    ) -> Self {
        let (nodes, to_columns) = ([NO_NODE; MAX_NODES], matches!(job, Job::Write));
        let mut network =
            Self { nodes, len: 0, root: None, covered: 0, row_size, bool_size, shape, to_columns };
        let (mut group, mut count, mut start) = ([Strand::NONE; MAX_COLUMNS], 0, 0);
        const_for!(for strand in strands {
            // Where lanes are wide, masked stores may be slow, so leaves must be whole vectors.
            let is_whole = shape.lane == 1 || strand.stride.is_power_of_two() || !to_columns;
            if !(strand.grain | row_size).is_multiple_of(shape.lane)
                || 2 * strand.stride > shape.width
                || !is_whole
            {
                continue;
            }
            if count > 0 && strand.end - start > shape.width {
                network.add_tree(group.split_at(count).0, start);
                count = 0;
            }
            if count == 0 {
                start = strand.start;
            }
            // The widest come first, so that neighbours fill a node well.
            let mut at = count;
            while at > 0 && group[at - 1].stride < strand.stride {
                group[at] = group[at - 1];
                at -= 1;
            }
            group[at] = *strand;
            count += 1;
        });
        network.add_tree(group.split_at(count).0, start);
        network
    }

    const fn add_tree(&mut self, strands: &[Strand], start: usize) {
        let (Shape { width, lane, .. }, row_size) = (self.shape, self.row_size);
        let (mut mask, mut span, mut covered) = (0, 0, 0);
        const_for!(for strand in strands {
            mask |= strand.mask << (strand.start - start);
            span = larger(span, strand.end - start);
            covered |= 1 << strand.column;
        });
        // A tree has at most four nodes for each column, and its root.
        if strands.is_empty() || self.len + 4 * strands.len() >= MAX_NODES {
            return;
        }
        let mut rows = 1;
        while (2 * rows - 1) * row_size + span <= width
            && 4 * rows * larger(strands[0].stride, 4) <= width
        {
            mask |= mask << (rows * row_size);
            rows *= 2;
        }
        // One column alone in each row's window gains nothing over plain moves.
        if rows * strands.len() == 1
            || lane > 1 && !self.to_columns && mask.count_ones() as usize != width
        {
            return;
        }

        let root = self.len;
        self.len += 1;
        self.nodes[root].len = rows;
        self.nodes[root].shuffles[0] =
            Shuffle { mask, offset: start as u32, ..NO_SHUFFLE }.with_mask_in_index(self.shape);
        self.nodes[root].vectors = width / 4 / rows;
        self.add_children(strands, Content::Window(start), rows);
        self.nodes[root].size = self.len - root;
        if let Some(earlier) = self.root.replace(root) {
            self.nodes[earlier].is_last = false;
        }
        self.covered |= covered;
    }

    /// Deals the columns of a node with `rows` in each vector out to children.
    const fn add_children(&mut self, mut strands: &[Strand], parent: Content, rows: usize) {
        let room = self.shape.width / (2 * rows);
        let mut position = 0;
        while let [first, ..] = strands {
            let is_leaf = room == 4 || 2 * first.stride > room;
            let (mut count, mut bytes) = (1, first.stride);
            while !is_leaf && count < strands.len() && bytes + strands[count].stride <= room {
                bytes += strands[count].stride;
                count += 1;
            }
            let own;
            (own, strands) = strands.split_at(count);

            let index = self.len;
            self.len += 1;
            self.nodes[index].shuffles = self.link(own, (parent, position), rows, bytes);
            if is_leaf {
                (self.nodes[index].column, self.nodes[index].len) =
                    (first.column, 2 * rows * bytes);
            } else {
                self.add_children(own, Content::Elements(bytes), 2 * rows);
            }
            let (node, lanes) = (&mut self.nodes[index], 2 * rows * bytes / self.shape.lane);
            (node.size, node.is_last, node.vectors) =
                (self.len - index, strands.is_empty(), room / 4);
            node.has_padding = (node.shuffles[0].mask.count_ones() as usize) < lanes;
            position += bytes;
        }
    }

    /// The shuffles between a child of `bytes` a row and its parent, which holds them at a position.
    const fn link(
        &self,
        strands: &[Strand],
        (parent, position): (Content, usize),
        rows: usize,
        bytes: usize,
    ) -> [Shuffle; 2] {
        let Shape { width, lane, .. } = self.shape;
        let mut shuffles = [NO_SHUFFLE; 2];
        if !self.to_columns {
            shuffles = [Shuffle::identity(self.shape); 2];
        }
        let mut before = 0;
        const_for!(for strand in strands {
            let mut byte = 0;
            while byte < strand.stride {
                let (first, step) = match parent {
                    Content::Window(_) if strand.sources[byte] == NONE => (NONE, 0),
                    Content::Window(start) => (strand.sources[byte] - start, self.row_size),
                    Content::Elements(all) => (position + before + byte, all),
                };
                const_for!(for row in 0..2 * rows {
                    let (half, in_child) = (row / rows, row * bytes + before + byte);
                    shuffles[1].mask |= (strand.data >> byte & 1) << in_child;
                    shuffles[0].bools |= (strand.bools >> byte & 1) << (in_child / self.bool_size);
                    if first != NONE && self.to_columns {
                        shuffles[0].index[in_child] =
                            ((half * width + first + row % rows * step) / lane) as u8;
                        shuffles[0].mask |= 1 << in_child;
                    } else if first != NONE {
                        shuffles[half].index[first + row % rows * step] =
                            ((width + in_child) / lane) as u8;
                    }
                });
                byte += lane;
            }
            before += strand.stride;
        });
        [shuffles[0].with_mask_in_index(self.shape), shuffles[1].with_mask_in_index(self.shape)]
    }

    /// The node at `index`. Past the last one, it is a leaf that does nothing.
    pub const fn node(&self, index: usize) -> &Node {
        if index < self.len { &self.nodes[index] } else { &NO_NODE }
    }
}

#[cfg(test)]
#[path = "../../tests/unit/network.rs"]
mod tests;
