//! Turns the copies of one element into the shuffles of a block of elements, at compile time.
//!
//! Each vector of output is the OR of one or more shuffles. A shuffle loads a window of the source
//! under a mask, which zeroes every other lane without touching its memory, and then permutes it.
//! Lanes of output that it does not fill take a zeroed lane, which is how padding becomes zero.
//!
//! A read may instead scatter, which is a write run backwards: it loads each vector of device bytes
//! once, permutes it, and stores a window of Rust memory under the mask. That halves the loads.
//!
//! # Example
//!
//! Take vectors of 16 bytes, and elements of 12 bytes that the device pads to 16. An element is one
//! [`Run`], of 12 bytes from 0 to 0. A block is two elements, so its runs go from 0 to 0 and from
//! 12 to 16. A [`Deal`] hands each to the vector that it ends up in, by opening a [`Window`] on the
//! source: one at 0 for the first vector, and one at 12 for the second. A run that crossed the end
//! of a vector or a window would be cut there; here each is a single [`Piece`].
//!
//! The [`Draft`] then makes a [`Shuffle`] of each window. Both load 12 bytes, and have the index
//! `0, 1, .. 11, 12, 12, 12, 12`: lane 12 is not loaded, so it gives the padding. A draft has room
//! for the most shuffles there can be, and the [`Program`] keeps only those that are used.

use crate::layout::{larger, smaller};

const MAX_WIDTH: usize = 64;
const MAX_SHUFFLES: usize = 160;
/// The most pieces that runs may be cut into, at the ends of vectors and windows.
const MAX_PIECES: usize = 512;
/// The most vectors in a block, unless one element has more.
const MAX_VECTORS: usize = 11;

const MOVE_COST: usize = 6;

/// The vectors of a back end.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// The bytes in a vector.
    pub width: usize,
    /// The bytes in the smallest unit that it can mask and permute: 1 or 4.
    pub lane: usize,
    /// How many shuffles its registers hold.
    pub registers: usize,
    /// The time of a shuffle in registers and of one in memory, where a move of the portable plan
    /// takes [`MOVE_COST`]. Both are ruled by their loads.
    pub costs: (usize, usize),
}

/// Bytes of an element that move together, `from` a window `to` a vector; back, in a scatter.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub from: usize,
    pub to: usize,
    pub len: usize,
    /// For a `bool` that must become 0 or 1, its size on the device; otherwise zero.
    pub bool_size: usize,
}

impl Run {
    pub const NONE: Self = Self { from: 0, to: 0, len: 0, bool_size: 0 };
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Shuffle {
    /// The window's lane for each lane of output. Lanes of 4 bytes also have their bit of `mask`
    /// here, as the sign.
    pub index: [u8; MAX_WIDTH],
    /// The bytes of the window that are loaded.
    pub mask: u64,
    /// The first byte of each `bool` in the window, counted in `bool`s.
    pub bools: u64,
    /// The window's offset in the block.
    pub offset: u32,
    /// Whether this completes a vector.
    pub last: bool,
}

/// What a kernel runs for each block.
#[derive(Clone, Copy)]
pub(crate) struct Program {
    pub shuffles: &'static [Shuffle],
    pub elements: usize,
    /// The bytes of a block, on the side of the windows and on that of the vectors.
    pub from_len: usize,
    pub to_len: usize,
    /// The size of a `bool` that must be made 0 or 1, or zero if there is none.
    pub bool_size: usize,
    /// The number of shuffles in every vector, or zero if it varies.
    pub each: usize,
    /// Whether it beats the portable plan in the cache. Beyond it, streaming stores always do.
    pub pays: bool,
}

/// A program whose shuffles are not yet cut to size.
pub(crate) struct Draft {
    shuffles: [Shuffle; MAX_SHUFFLES],
    len: usize,
    program: Program,
}

pub(crate) const NO_SHUFFLE: Shuffle =
    Shuffle { index: [0; MAX_WIDTH], mask: 0, bools: 0, offset: 0, last: false };

/// The index table of a permutation that changes nothing, for lanes of 1 byte and of 4.
const IDENTITY: [[u8; MAX_WIDTH]; 2] = {
    let mut tables = [[0; MAX_WIDTH]; 2];
    const_for!(for byte in 0..MAX_WIDTH {
        tables[0][byte] = byte as u8;
        tables[1][byte] = if byte % 4 == 0 { byte as u8 / 4 } else { 0 };
    });
    tables
};

impl Shuffle {
    #[cfg(feature = "alloc")]
    pub const fn identity(shape: Shape) -> Self {
        Self { index: IDENTITY[shape.lane / 4], ..NO_SHUFFLE }
    }

    /// Copies the mask into the signs of the index, if the lanes are wide enough to have those.
    pub const fn with_mask_in_index(mut self, shape: Shape) -> Self {
        let mut byte = 0;
        while shape.lane == 4 && byte < shape.width {
            self.index[byte + 3] = ((self.mask >> byte) as u8 & 1) << 7;
            byte += 4;
        }
        self
    }
}

/// A window while runs are being dealt out.
#[derive(Clone, Copy)]
struct Window {
    vector: usize,
    /// How many windows of that vector come before it.
    turn: usize,
    offset: usize,
    mask: u64,
    /// The bytes that are not zero after `bool`s are made 0 or 1.
    used: u64,
    bools: u64,
}

/// Part of a run that lies in one window: its index, the offsets there and in the vector, a length.
type Piece = (usize, usize, usize, usize);

struct Deal {
    windows: [Window; MAX_SHUFFLES],
    window_count: usize,
    pieces: [Piece; MAX_PIECES],
    piece_count: usize,
    /// For each vector: its latest window, and how many it has.
    latest: [(usize, usize); MAX_SHUFFLES],
}

impl Draft {
    /// `runs` are sorted by source offset. Returns `None` where the portable plan is the better one.
    pub const fn new(
        shape: Shape,
        runs: &[Run],
        (from_stride, to_stride): (usize, usize),
        scatters: bool,
    ) -> Option<Self> {
        let (mut offsets, mut bool_size, mut moves) = (from_stride | to_stride, 0, 0);
        const_for!(for run in runs {
            offsets |= run.from | run.to | if run.bool_size == 0 { run.len } else { 1 };
            bool_size |= run.bool_size;
            moves += run.len / 16 + (run.len % 16).count_ones() as usize;
        });
        let device_stride = if scatters { to_stride } else { from_stride };
        if offsets % shape.lane != 0 || bool_size > 1 && device_stride % bool_size != 0 {
            return None;
        }
        // A gather's windows must not cut a `bool`.
        let step = if scatters { shape.lane } else { larger(shape.lane, bool_size) };

        let elements = block_elements(shape.width, to_stride);
        let (from_len, to_len) = (elements * from_stride, elements * to_stride);
        let vectors = to_len.div_ceil(shape.width);
        let window = Window { vector: 0, turn: 0, offset: 0, mask: 0, used: 0, bools: 0 };
        let mut deal = Deal {
            windows: [window; MAX_SHUFFLES],
            window_count: 0,
            pieces: [(0, 0, 0, 0); MAX_PIECES],
            piece_count: 0,
            latest: [(0, 0); MAX_SHUFFLES],
        };
        if vectors > MAX_SHUFFLES {
            return None;
        }
        const_for!(for element in 0..elements {
            const_for!(for run in runs {
                let moved = Run {
                    from: run.from + element * from_stride,
                    to: run.to + element * to_stride,
                    ..*run
                };
                if !deal.add(moved, shape.width, step, scatters) {
                    return None;
                }
            });
        });

        let program =
            Program { shuffles: &[], elements, from_len, to_len, bool_size, each: 0, pays: false };
        let mut draft = Self { shuffles: [NO_SHUFFLE; MAX_SHUFFLES], len: 0, program };
        if !draft.arrange(&deal, shape, vectors, scatters) {
            return None;
        }
        let cost = if draft.len <= shape.registers { shape.costs.0 } else { shape.costs.1 };
        draft.program.pays = draft.len * cost < larger(moves * elements, to_len / 16) * MOVE_COST;
        Some(draft)
    }

    /// Puts the windows in the order of their vectors, and fills in their indices.
    const fn arrange(&mut self, deal: &Deal, shape: Shape, vectors: usize, scatters: bool) -> bool {
        let mut most = 1;
        const_for!(for vector in 0..vectors {
            most = larger(most, deal.latest[vector].1);
        });
        // Shuffles that load nothing cost less than a branch after each.
        let is_grid = most <= 4 && vectors * most <= smaller(2 * deal.window_count, MAX_SHUFFLES);
        self.program.each = if is_grid { most } else { 0 };

        let mut firsts = [0; MAX_SHUFFLES];
        const_for!(for vector in 0..vectors {
            firsts[vector] = self.len;
            self.len += if is_grid { most } else { larger(1, deal.latest[vector].1) };
            if self.len > MAX_SHUFFLES {
                return false;
            }
            self.shuffles[self.len - 1].last = true;
        });

        let identity = &IDENTITY[shape.lane / 4];
        const_for!(for index in 0..deal.window_count {
            let window = &deal.windows[index];
            let shuffle = &mut self.shuffles[firsts[window.vector] + window.turn];
            // If no lane is zero, then every lane of output is filled below.
            let zero = (!window.used).trailing_zeros() as usize % shape.width;
            shuffle.index = [identity[zero]; MAX_WIDTH];
            (shuffle.mask, shuffle.bools, shuffle.offset) =
                (window.mask, window.bools, window.offset as u32);
        });
        const_for!(for index in 0..deal.piece_count {
            let (window, from, to, len) = deal.pieces[index];
            let window = &deal.windows[window];
            let shuffle = &mut self.shuffles[firsts[window.vector] + window.turn];
            let (from, to) = if scatters { (to, from) } else { (from, to) };
            let out = shuffle.index.split_at_mut(to).1.split_at_mut(len).0;
            out.copy_from_slice(identity.split_at(from).1.split_at(len).0);
        });
        if shape.lane == 4 {
            const_for!(for index in 0..self.len {
                self.shuffles[index] = self.shuffles[index].with_mask_in_index(shape);
            });
        }
        true
    }

    /// The first `N` shuffles.
    pub const fn table<const N: usize>(draft: &Option<Self>) -> [Shuffle; N] {
        match draft {
            Some(Self { shuffles, .. }) => *shuffles.first_chunk().expect("`N` is small"),
            None => [NO_SHUFFLE; N],
        }
    }

    /// The program, with the first of `tables` that is long enough.
    pub const fn program(&'static self, tables: &[&'static [Shuffle]]) -> Program {
        const_for!(for table in tables {
            if table.len() >= self.len {
                return Program { shuffles: table.split_at(self.len).0, ..self.program };
            }
        });
        Program { shuffles: self.shuffles.split_at(self.len).0, ..self.program }
    }
}

/// Chooses how many elements make a block: whole vectors if few suffice, or else nearly whole.
const fn block_elements(width: usize, stride: usize) -> usize {
    let period =
        width >> smaller(stride.trailing_zeros() as usize, width.trailing_zeros() as usize);
    let vectors = period * stride / width;
    if vectors == 1 {
        2 * period
    } else if vectors <= MAX_VECTORS {
        period
    } else {
        larger(1, 7 * width / stride)
    }
}

impl Deal {
    /// Deals a run out to windows that start at multiples of `step`. Returns whether it fits.
    ///
    /// Runs come in source order, so filling each vector's latest window needs the fewest.
    const fn add(&mut self, mut run: Run, width: usize, step: usize, scatters: bool) -> bool {
        while run.len > 0 {
            let (vector, to) = (run.to / width, run.to % width);
            let (mut index, count) = self.latest[vector];
            if count == 0 || run.from >= self.windows[index].offset + width {
                if self.window_count == MAX_SHUFFLES {
                    return false;
                }
                index = self.window_count;
                self.window_count += 1;
                self.latest[vector] = (index, count + 1);
                let offset = run.from - run.from % step;
                self.windows[index] =
                    Window { vector, turn: count, offset, mask: 0, used: 0, bools: 0 };
            }
            if self.piece_count == MAX_PIECES {
                return false;
            }

            let window = &mut self.windows[index];
            let from = run.from - window.offset;
            let room = width - if from > to { from } else { to };
            let len = if run.bool_size != 0 || run.len < room { run.len } else { room };
            let bytes = u64::MAX >> (64 - len) << from;
            window.mask |= bytes;
            if let Some(position) = if scatters { to } else { from }.checked_div(run.bool_size) {
                window.used |= 1 << from;
                window.bools |= 1 << position;
            } else {
                window.used |= bytes;
            }
            self.pieces[self.piece_count] =
                (index, from, to, if run.bool_size == 0 { len } else { 1 });
            self.piece_count += 1;
            (run.from, run.to, run.len) = (run.from + len, run.to + len, run.len - len);
        }
        true
    }
}

#[cfg(test)]
#[path = "../../tests/unit/program.rs"]
mod tests;
