//! Runs a program over blocks of elements.
//!
//! # Safety
//!
//! The CPU must have the back end's features. `from` and `to` must hold `blocks` blocks, at least
//! one, of the elements that the program was made for. Loads touch only the bytes of its runs, and
//! stores only those of the blocks; a pointer that may lie outside is made by wrapping arithmetic.

use super::backend::{Backend, Kernel};
use super::lines::Lines;
use super::program::{Program, Shuffle};
use core::marker::PhantomData;

/// The source and the destination.
pub(super) type Ends = (*const u8, *mut u8);
pub(super) type Entry = unsafe fn(&Program, Ends, usize);

/// How far ahead of the loads the source is fetched when it is not in the cache.
const PREFETCH: usize = 2048;

/// Picks the kernel for a program. Types share kernels, and only those picked are compiled.
pub(super) const fn choose<B: Backend, const SCATTERS: bool>(
    program: &Program,
    streaming: bool,
) -> Entry {
    match program.bool_size {
        0 => choose_grid::<B, 0, SCATTERS>(program, streaming),
        1 => choose_grid::<B, 1, SCATTERS>(program, streaming),
        _ => choose_grid::<B, 4, SCATTERS>(program, streaming),
    }
}

const fn choose_grid<B: Backend, const BOOLS: usize, const SCATTERS: bool>(
    program: &Program,
    streaming: bool,
) -> Entry {
    macro_rules! grids {
        ($($each:literal: $($vectors:literal)+;)+) => {
            match (program.each, program.to_len.div_ceil(B::SHAPE.width)) {
                _ if streaming => B::enter::<Streaming<B, BOOLS>>,
                $($(($each, $vectors) => B::enter::<Grid<B, $vectors, $each, BOOLS, SCATTERS>>,)+
                ($each, _) => B::enter::<Grid<B, 0, $each, BOOLS, SCATTERS>>,)+
                _ => B::enter::<Grid<B, 0, 0, BOOLS, SCATTERS>>,
            }
        };
    }
    grids! {
        1: 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16;
        2: 2 3 4 5 6 7 8 9;
        3: 2 3 4 5;
        4: 2 3 4;
    }
}

/// Gathers with stores that bypass the cache. The destination must be aligned to a lane.
///
/// Memory is then the limit, so one kernel serves every grid.
struct Streaming<B, const BOOLS: usize>(PhantomData<B>);

impl<B: Backend, const BOOLS: usize> Kernel for Streaming<B, BOOLS> {
    type Table = Program;
    type Memory = Ends;

    #[inline(always)]
    unsafe fn run(program: &Program, ends: Ends, blocks: usize) {
        // SAFETY: the module's contract.
        unsafe { gather_by_table::<B, 0, BOOLS, true>(program, ends, blocks) }
    }
}

/// A block has `VECTORS` vectors of `EACH` shuffles, where zero stands for any number.
struct Grid<B, const VECTORS: usize, const EACH: usize, const BOOLS: usize, const SCATTERS: bool>(
    PhantomData<B>,
);

impl<B: Backend, const VECTORS: usize, const EACH: usize, const BOOLS: usize, const SCATTERS: bool>
    Kernel for Grid<B, VECTORS, EACH, BOOLS, SCATTERS>
{
    type Table = Program;
    type Memory = Ends;

    #[inline(always)]
    unsafe fn run(program: &Program, ends: Ends, blocks: usize) {
        // SAFETY: the module's contract.
        unsafe {
            if SCATTERS {
                scatter::<B, VECTORS, EACH, BOOLS>(program, ends, blocks);
            } else if const { VECTORS != 0 } {
                gather::<B, VECTORS, EACH, BOOLS>(program, ends, blocks);
            } else {
                gather_by_table::<B, EACH, BOOLS, false>(program, ends, blocks);
            }
        }
    }
}

/// A shuffle in registers.
struct Loaded<B: Backend> {
    index: B::Vector,
    mask: B::Mask,
    bools: u64,
    offset: usize,
}

always_copy!([B: Backend] Loaded<B>);

impl<B: Backend> Loaded<B> {
    #[inline(always)]
    unsafe fn new(shuffle: &Shuffle) -> Self {
        // SAFETY: the module's contract.
        let (index, mask) = unsafe { B::decode(shuffle) };
        Self { index, mask, bools: shuffle.bools, offset: shuffle.offset as usize }
    }

    /// Loads a whole grid, with its output rotated by `bytes`.
    #[inline(always)]
    unsafe fn grid<const VECTORS: usize, const EACH: usize>(
        program: &Program,
        bytes: usize,
    ) -> [[Self; EACH]; VECTORS] {
        // SAFETY: the kernel was chosen for a program of `VECTORS * EACH` shuffles, at least one.
        unsafe {
            let (table, rotation) = (program.shuffles.as_ptr(), B::rotation(bytes));
            let (mut grid, mut index) = ([[Self::new(&*table); EACH]; VECTORS], 0);
            while index < VECTORS * EACH {
                let loaded = Self::new(&*table.add(index));
                grid[index / EACH][index % EACH] =
                    Self { index: B::permute(loaded.index, rotation), ..loaded };
                index += 1;
            }
            grid
        }
    }

    #[inline(always)]
    unsafe fn permute<const BOOLS: usize>(&self, mut vector: B::Vector) -> B::Vector {
        // SAFETY: the module's contract.
        unsafe {
            if const { BOOLS != 0 } {
                vector = B::normalize::<BOOLS>(vector, self.bools);
            }
            B::permute(vector, self.index)
        }
    }

    #[inline(always)]
    unsafe fn gather<const BOOLS: usize>(&self, block: *const u8) -> B::Vector {
        // SAFETY: the window starts inside the block, and its mask covers only the runs there.
        unsafe {
            let window = block.add(self.offset);
            B::prefetch(window.wrapping_add(PREFETCH));
            self.permute::<BOOLS>(B::load_lanes(window, self.mask))
        }
    }
}

/// Keeps the shuffles in registers, with the rotation folded into them.
///
/// If a block ends inside a vector, the rotation would change with each, so lines are not aligned.
#[inline(always)]
unsafe fn gather<B: Backend, const VECTORS: usize, const EACH: usize, const BOOLS: usize>(
    program: &Program,
    (mut from, to): Ends,
    mut blocks: usize,
) {
    let (from_len, part) = (program.from_len, program.to_len % B::SHAPE.width);
    // SAFETY: the module's contract. Each block is `VECTORS` vectors, of which the last is cut to
    // `part` bytes unless that is zero.
    unsafe {
        let mut lines = Lines::<B, false>::new(to, part == 0);
        let (grid, last_lanes) =
            (Loaded::<B>::grid::<VECTORS, EACH>(program, lines.filled), B::lanes(0, part));
        while blocks > 0 {
            let mut vector = 0;
            while vector < VECTORS {
                let (mut output, mut turn) = (grid[vector][0].gather::<BOOLS>(from), 1);
                while turn < EACH {
                    output = B::or(output, grid[vector][turn].gather::<BOOLS>(from));
                    turn += 1;
                }
                if vector == VECTORS - 1 && part != 0 {
                    B::store_lanes(lines.at, last_lanes, output);
                    lines.at = lines.at.add(part);
                } else {
                    lines.push(output, vector == 0);
                }
                vector += 1;
            }
            from = from.add(from_len);
            blocks -= 1;
        }
        lines.finish();
    }
}

/// Reads each shuffle from the table.
#[inline(always)]
unsafe fn gather_by_table<B: Backend, const EACH: usize, const BOOLS: usize, const STREAM: bool>(
    program: &Program,
    (mut from, to): Ends,
    mut blocks: usize,
) {
    let Program { shuffles, from_len, to_len, .. } = *program;
    let (whole, part) = (to_len / B::SHAPE.width, to_len % B::SHAPE.width);
    // SAFETY: the module's contract. A block has at least one whole vector, and the table has
    // shuffles for each of its vectors.
    unsafe {
        let mut lines = Lines::<B, STREAM>::new(to, true);
        let mut rotation = B::rotation(lines.filled);
        while blocks > 0 {
            let mut table = Table::<EACH>(shuffles.as_ptr());
            lines.push(B::permute(table.gather::<B, BOOLS>(from), rotation), true);
            let mut left = whole - 1;
            while left > 0 {
                lines.push(B::permute(table.gather::<B, BOOLS>(from), rotation), false);
                left -= 1;
            }
            if part != 0 {
                lines.push_part(B::permute(table.gather::<B, BOOLS>(from), rotation), part);
                rotation = B::rotation(lines.filled);
            }
            from = from.add(from_len);
            blocks -= 1;
        }
        lines.finish();
    }
}

/// The next shuffle of a program that has `EACH` for a vector; with zero, any number.
struct Table<const EACH: usize>(*const Shuffle);

impl<const EACH: usize> Table<EACH> {
    /// Returns the next shuffle, which is the `turn`th of its vector, and whether it is the last.
    #[inline(always)]
    unsafe fn next<B: Backend>(&mut self, turn: usize) -> (Loaded<B>, bool) {
        // SAFETY: the caller stops at the last shuffle of the last vector.
        unsafe {
            let shuffle = &*self.0;
            self.0 = self.0.add(1);
            let is_last = if const { EACH == 0 } { shuffle.last } else { turn + 1 == EACH };
            (Loaded::new(shuffle), is_last)
        }
    }

    /// Makes the next vector of output.
    #[inline(always)]
    unsafe fn gather<B: Backend, const BOOLS: usize>(&mut self, block: *const u8) -> B::Vector {
        // SAFETY: the module's contract, and the caller knows of one more vector.
        unsafe {
            let (mut output, mut turn) = (B::zero(), 0);
            loop {
                let (shuffle, last) = self.next::<B>(turn);
                output = B::or(output, shuffle.gather::<BOOLS>(block));
                if last {
                    return output;
                }
                turn += 1;
            }
        }
    }
}

/// Loads each vector of device bytes once, and stores its runs into Rust memory.
#[inline(always)]
unsafe fn scatter<B: Backend, const VECTORS: usize, const EACH: usize, const BOOLS: usize>(
    program: &Program,
    (mut from, mut to): Ends,
    mut blocks: usize,
) {
    let Program { shuffles, from_len: host_len, to_len: device_len, .. } = *program;
    let width = B::SHAPE.width;
    let vectors = if const { VECTORS == 0 } { device_len.div_ceil(width) } else { VECTORS };
    // SAFETY: the module's contract. Device bytes are all initialised, and the last load of a block
    // stops at its end. A window starts inside the block, and its mask covers only the runs there.
    unsafe {
        let grid = Loaded::<B>::grid::<VECTORS, EACH>(program, 0);
        let last_lanes = B::lanes(0, device_len - (vectors - 1) * width);
        while blocks > 0 {
            let (mut table, mut vector) = (Table::<EACH>(shuffles.as_ptr()), 0);
            while vector < vectors {
                let at = from.add(vector * width);
                B::prefetch(at.wrapping_add(PREFETCH));
                let input =
                    if vector == vectors - 1 { B::load_lanes(at, last_lanes) } else { B::load(at) };
                let (mut turn, mut last) = (0, false);
                while !last {
                    let shuffle;
                    (shuffle, last) = if const { VECTORS == 0 } {
                        table.next::<B>(turn)
                    } else {
                        (grid[vector][turn], turn + 1 == EACH)
                    };
                    let output = shuffle.permute::<BOOLS>(input);
                    B::store_lanes(to.add(shuffle.offset), shuffle.mask, output);
                    turn += 1;
                }
                vector += 1;
            }
            (from, to) = (from.add(device_len), to.add(host_len));
            blocks -= 1;
        }
    }
}
