//! Repacks many elements at once with vector instructions.
//!
//! `program` turns a plan into shuffles at compile time, and `kernel` runs them. `network` and
//! `transpose` do the same for columns. Each is written once; a back end supplies a few instructions and the shape of its vectors.

mod backend;
#[cfg(feature = "alloc")]
mod columns;
mod kernel;
mod lines;
#[cfg(feature = "alloc")]
mod network;
mod program;
#[cfg(feature = "alloc")]
mod transpose;
mod x86;

pub use x86::{Level, limit};
#[cfg(feature = "alloc")]
pub(super) use {columns::transpose, network::MAX_COLUMNS};

use super::plan::{Action, Job, Part, UPDATE, WRITE};
use super::run::{Site, each, oriented, strides};
use crate::layout::flag;
use backend::{Backend, CACHED, Mode, SCATTERING, STREAMING};
use core::marker::PhantomData;
use kernel::Kernel;
use program::{Draft, Program, Run, Shuffle};
use x86::{Avx2, Avx512};

/// The most steps in the plan of an element. Larger ones are mostly long copies, or hold arrays
/// that get shuffles of their own.
const MAX_STEPS: usize = 128;
/// Fewer bytes than this, source and destination together, do not repay the start of a kernel.
const MIN_BYTES: usize = 1536;
/// From this many bytes moved, source and destination together, stores bypass the cache.
pub(super) const STREAMING_BYTES: usize = 24 << 20;

/// Whether shuffles can do `job` for elements of this kind.
pub(super) const fn applies(element: &Part, job: Job) -> bool {
    // A shuffle overwrites all of an element, and calls nothing.
    let skipped = if job == WRITE { flag::SKIP } else { 0 };
    let is_fit = element.layout.needs_only(flag::BEFOREHAND | flag::BOOL | flag::PAD | skipped)
        && !element.layout.has(flag::FAULT | flag::REPORTED);
    let (from, to) = strides(element, job);
    job <= UPDATE && is_fit && from > 0 && to > 0 && from + to <= 8192
}

/// A program and the kernel that suits it.
#[derive(Clone, Copy)]
struct Ready(Program, Kernel);

/// The ways to do a job, by back end: first in the cache, then beyond it.
struct Choices {
    avx2: [Option<Ready>; 2],
    avx512: [Option<Ready>; 2],
}

/// The runs of an element, and their count. `None` if shuffles cannot do the job that way.
struct Runs([Run; MAX_STEPS], Option<usize>);

impl Runs {
    /// Lists the copies in the order of their windows.
    const fn new(element: &Part, job: Job, scatters: bool) -> Self {
        let (mut runs, mut count) = ([Run::NONE; MAX_STEPS], 0);
        if scatters && job == WRITE {
            return Self(runs, None);
        }
        let steps = element.steps::<MAX_STEPS>(job);
        let Some((mut steps, _)) = steps.list.split_at_checked(steps.len) else {
            return Self(runs, None);
        };
        while let [step, later @ ..] = steps {
            steps = later;
            let (from, to) = oriented(if scatters { WRITE } else { job }, step.host, step.device);
            let run = match step.action {
                Action::Copy if step.len == 0 => continue,
                Action::Copy => Run { from, to, len: step.len, bool_size: 0 },
                Action::Bool => {
                    Run { from, to, len: if scatters { 1 } else { step.len }, bool_size: step.len }
                }
                // A gather zeroes whatever no run fills.
                Action::Clear if !scatters => continue,
                _ => return Self(runs, None),
            };
            let mut at = count;
            while at > 0 && runs[at - 1].from > from {
                runs[at] = runs[at - 1];
                at -= 1;
            }
            runs[at] = run;
            count += 1;
        }
        Self(runs, Some(count))
    }
}

struct Listed<S, const JOB: Job, const SCATTERS: bool>(PhantomData<S>);

impl<S: Site, const JOB: Job, const SCATTERS: bool> Listed<S, JOB, SCATTERS> {
    const RUNS: &'static Runs = &Runs::new(&S::PART, JOB, SCATTERS);
}

struct Drafted<S, const JOB: Job, B, const SCATTERS: bool>(PhantomData<(S, B)>);

impl<S: Site, const JOB: Job, B: Backend, const SCATTERS: bool> Drafted<S, JOB, B, SCATTERS> {
    const DRAFT: &'static Option<Draft> = &match Listed::<S, JOB, SCATTERS>::RUNS {
        Runs(runs, Some(count)) => {
            let strides = strides(&S::PART, if SCATTERS { WRITE } else { JOB });
            Draft::new(B::SHAPE, runs.split_at(*count).0, strides, SCATTERS)
        }
        _ => None,
    };

    // Only the table that is chosen reaches the binary.
    const SHORT: &'static [Shuffle] = &Draft::table::<12>(Self::DRAFT);
    const MEDIUM: &'static [Shuffle] = &Draft::table::<40>(Self::DRAFT);

    const PROGRAM: Option<Program> = match Self::DRAFT {
        Some(draft) => Some(draft.program(&[Self::SHORT, Self::MEDIUM])),
        None => None,
    };
}

const fn ready<B: Backend, const MODE: Mode>(program: Option<Program>) -> Option<Ready> {
    match program {
        Some(program) if program.pays || MODE == STREAMING => {
            Some(Ready(program, kernel::choose::<B, MODE>(&program)))
        }
        _ => None,
    }
}

const fn choices<S: Site, const JOB: Job>() -> Choices {
    let (narrow, wide) =
        (Drafted::<S, JOB, Avx2, false>::PROGRAM, Drafted::<S, JOB, Avx512, false>::PROGRAM);
    // With AVX2, masked stores are too slow on many of AMD's CPUs.
    let cached = match ready::<Avx512, SCATTERING>(Drafted::<S, JOB, Avx512, true>::PROGRAM) {
        None => ready::<Avx512, CACHED>(wide),
        scattering => scattering,
    };
    Choices {
        avx2: [ready::<Avx2, CACHED>(narrow), ready::<Avx2, STREAMING>(narrow)],
        avx512: [cached, ready::<Avx512, STREAMING>(wide)],
    }
}

/// Does `JOB` for `count` elements: whole blocks by shuffles, and the rest by the portable plan.
///
/// # Safety
/// As in [`run`](super::run), and [`applies`] must hold.
#[inline]
pub(super) unsafe fn repack<S: Site, const JOB: Job>(
    from: *const u8,
    to: *mut u8,
    count: usize,
    total: usize,
) -> bool {
    let (from_stride, to_stride) = const { strides(&S::PART, JOB) };
    let mut done = 0;
    if count * (from_stride + to_stride) >= MIN_BYTES {
        let streaming = total * (from_stride + to_stride) >= STREAMING_BYTES;
        // SAFETY: the programs are those of these elements.
        done = unsafe { run_blocks(const { &choices::<S, JOB>() }, from, to, count, streaming) };
    }
    // SAFETY: `done` is at most `count`.
    unsafe { each::<S, JOB>(from.add(done * from_stride), to.add(done * to_stride), count - done) }
}

/// Returns how many elements it has done.
unsafe fn run_blocks(
    choices: &Choices,
    from: *const u8,
    to: *mut u8,
    count: usize,
    streaming: bool,
) -> usize {
    let way = usize::from(streaming);
    let Ready(program, kernel) = match (x86::level(), &choices.avx512[way], &choices.avx2[way]) {
        (Level::Avx512, Some(ready), _) => ready,
        // These lanes cannot be moved to an aligned line, which streaming needs.
        _ if streaming && !to.addr().is_multiple_of(Avx2::SHAPE.lane) => return 0,
        (Level::Avx2 | Level::Avx512, _, Some(ready)) => ready,
        _ => return 0,
    };
    let blocks = count / program.elements;
    if blocks > 0 {
        // SAFETY: the CPU has this kernel's features, and both sides hold that many blocks.
        unsafe { kernel(program, from, to, blocks) };
    }
    blocks * program.elements
}
