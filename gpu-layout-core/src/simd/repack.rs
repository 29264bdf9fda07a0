//! Chooses the program and the kernel for the elements of a slice.

use super::backend::Backend;
use super::kernel::{self, Ends, Entry};
use super::program::{Draft, Program, Run, Shuffle};
use super::x86::{self, Avx2, Avx512, Level};
use crate::layout::flag;
use crate::plan::{Action, Job, JobType, Part, Site};
use core::marker::PhantomData;

/// The most steps in the plan of an element. Larger ones are mostly long copies, or hold arrays
/// that get shuffles of their own.
const MAX_STEPS: usize = 128;
/// Fewer bytes than this, source and destination together, do not repay the start of a kernel.
const MIN_BYTES: usize = 1536;
/// From this many bytes moved, source and destination together, stores bypass the cache.
pub(crate) const STREAMING_BYTES: usize = 24 << 20;

/// Whether shuffles can do `job` for elements of this kind.
pub(crate) const fn applies(element: &Part, job: Job) -> bool {
    // A shuffle overwrites all of an element, and calls nothing.
    let skipped = match job {
        Job::Write => flag::SKIP,
        Job::Read | Job::Update => 0,
        Job::Check => return false,
    };
    let is_fit = element.layout.needs_only(flag::BEFOREHAND | flag::BOOL | flag::PAD | skipped)
        && !element.layout.has(flag::FAULT | flag::REPORTED);
    let (from, to) = element.strides(job);
    is_fit && from > 0 && to > 0 && from + to <= 8192
}

/// A program and the kernel that suits it.
#[derive(Clone, Copy)]
struct Ready(Program, Entry);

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
        if scatters && matches!(job, Job::Write) {
            return Self(runs, None);
        }
        let direction = if scatters { Job::Write } else { job };
        let steps = element.steps::<MAX_STEPS>(job);
        let Some((steps, _)) = steps.list.split_at_checked(steps.len) else {
            return Self(runs, None);
        };
        const_for!(for step in steps {
            let (from, to) = direction.oriented(step.host, step.device);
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
        });
        Self(runs, Some(count))
    }
}

struct Listed<S, J: JobType, const SCATTERS: bool>(PhantomData<(S, J)>);

impl<S: Site, J: JobType, const SCATTERS: bool> Listed<S, J, SCATTERS> {
    const RUNS: &'static Runs = &Runs::new(&S::PART, J::JOB, SCATTERS);
}

struct Drafted<S, J: JobType, B, const SCATTERS: bool>(PhantomData<(S, J, B)>);

impl<S: Site, J: JobType, B: Backend, const SCATTERS: bool> Drafted<S, J, B, SCATTERS> {
    const DRAFT: &'static Option<Draft> = &match Listed::<S, J, SCATTERS>::RUNS {
        Runs(runs, Some(count)) => {
            let strides = S::PART.strides(if SCATTERS { Job::Write } else { J::JOB });
            Draft::new(B::SHAPE, runs.split_at(*count).0, strides, SCATTERS)
        }
        _ => None,
    };

    // Only the table that is chosen reaches the binary.
    const SHORT: &'static [Shuffle] = &Draft::table::<12>(Self::DRAFT);
    const MEDIUM: &'static [Shuffle] = &Draft::table::<40>(Self::DRAFT);

    const fn ready(streaming: bool) -> Option<Ready> {
        let Some(draft) = Self::DRAFT else { return None };
        let program = draft.program(&[Self::SHORT, Self::MEDIUM]);
        if program.pays || streaming {
            return Some(Ready(program, kernel::choose::<B, SCATTERS>(&program, streaming)));
        }
        None
    }
}

const fn choices<S: Site, J: JobType>() -> Choices {
    // With AVX2, masked stores are too slow on many of AMD's CPUs.
    let cached = match Drafted::<S, J, Avx512, true>::ready(false) {
        None => Drafted::<S, J, Avx512, false>::ready(false),
        scattering => scattering,
    };
    Choices {
        avx2: [
            Drafted::<S, J, Avx2, false>::ready(false),
            Drafted::<S, J, Avx2, false>::ready(true),
        ],
        avx512: [cached, Drafted::<S, J, Avx512, false>::ready(true)],
    }
}

/// Does the job for whole blocks of `count` elements, which are part of `total`. Returns how many.
///
/// # Safety
/// As in [`run`](crate::bytes::run), and [`applies`] must hold.
#[inline(always)]
pub(crate) unsafe fn repack<S: Site, J: JobType>(
    from: *const u8,
    to: *mut u8,
    count: usize,
    total: usize,
) -> usize {
    let bytes = const { S::PART.layout.host_size + S::PART.end };
    if count * bytes < MIN_BYTES {
        return 0;
    }
    let streaming = total * bytes >= STREAMING_BYTES;
    // SAFETY: the programs are those of these elements.
    unsafe { run_blocks(const { &choices::<S, J>() }, (from, to), count, streaming) }
}

unsafe fn run_blocks(choices: &Choices, ends: Ends, count: usize, streaming: bool) -> usize {
    let way = usize::from(streaming);
    let Ready(program, kernel) = match (x86::level(), &choices.avx512[way], &choices.avx2[way]) {
        (Level::Avx512, Some(ready), _) => ready,
        // These lanes cannot be moved to an aligned line, which streaming needs.
        _ if streaming && !ends.1.addr().is_multiple_of(Avx2::SHAPE.lane) => return 0,
        (Level::Avx2 | Level::Avx512, _, Some(ready)) => ready,
        _ => return 0,
    };
    let blocks = count / program.elements;
    if blocks > 0 {
        // SAFETY: the CPU has this kernel's features, and both sides hold that many blocks.
        unsafe { kernel(program, ends, blocks) };
    }
    blocks * program.elements
}
