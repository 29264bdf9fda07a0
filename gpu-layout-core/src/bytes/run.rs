//! Unrolls a plan into straight code.
//!
//! A [`Site`] is a type that names a part of a value, so each piece of a plan is a function of
//! its own with constant offsets. Pieces refer to each other through const function pointers:
//! the compiler then instantiates only those that a plan uses, and still inlines them.
//!
//! # Safety
//!
//! Every function here has one contract. `from` and `to` point to a value of the site's layout in
//! Rust memory and to its device bytes, in the order that the job moves them, at any alignment and
//! without overlap. The layout has no fault. For `Read` and `Update`, `Check` has accepted the
//! bytes; `Check` itself ignores `to`. They return `false` only if a `Check` fails.

use super::markers;
use super::step::{Mover, Repeater, apply, interpreted};
use crate::layout::flag;
use crate::plan::{Action, JobType, Part, Plan, Site, Step, weight};
use core::ffi::{c_int, c_void};
use core::marker::PhantomData;

/// The first or second half of the plan for `S`; for a loop, its element.
struct Piece<S, J: JobType, const SECOND: bool>(PhantomData<(S, J)>);

impl<S: Site, J: JobType, const SECOND: bool> Site for Piece<S, J, SECOND> {
    const PART: Part = match Planned::<S, J>::PLAN {
        Plan::Pair(_, second) if SECOND => *second,
        Plan::Pair(first, _) => *first,
        Plan::Loop(body) => body.element,
        Plan::Steps(_) => S::PART,
    };
    const DEPTH: usize = S::DEPTH + 1;
}

/// Beyond these, straight code would be too long or the compiler's recursion too deep.
const MAX_UNROLLED_WEIGHT: usize = 8192;
const MAX_UNROLLED_DEPTH: usize = 48;

struct Planned<S, J>(PhantomData<(S, J)>);

impl<S: Site, J: JobType> Planned<S, J> {
    const PLAN: &'static Plan = &S::PART.plan(J::JOB);

    const STEPS: &'static [Step] = match Self::PLAN {
        Plan::Steps(steps) => steps.list.split_at(steps.len).0,
        _ => &[],
    };

    const MOVER: Mover = match Self::PLAN {
        Plan::Steps(steps) => match steps.len {
            _ if cfg!(unoptimized) => listed::<S, J>,
            0..=2 => two_steps::<S, J>,
            3..=6 => six_steps::<S, J>,
            _ => all_steps::<S, J>,
        },
        _ if S::DEPTH > MAX_UNROLLED_DEPTH => interpreted::<S, J>,
        // No piece is heavier than its whole.
        _ if S::DEPTH == 0
            && weight::of(S::PART.layout, MAX_UNROLLED_WEIGHT) > MAX_UNROLLED_WEIGHT =>
        {
            interpreted::<S, J>
        }
        Plan::Pair(..) => pair::<S, J>,
        Plan::Loop(_) => looped::<S, J>,
    };

    /// Moves many elements by one copy, threads, vector instructions or the plain loop.
    const REPEATER: Repeater = match () {
        () if S::PART.is_memcpy(J::JOB) => copy_all::<S>,
        () if J::CHECKS && !S::PART.layout.has(flag::ENUM) => |_, _, _, _| true,
        #[cfg(feature = "rayon")]
        () if super::threads::applies(&S::PART, J::JOB) => shared::<S, J>,
        () => Self::ON_ONE_THREAD,
    };

    const ON_ONE_THREAD: Repeater = match () {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        () if crate::simd::applies(&S::PART, J::JOB) => shuffled::<S, J>,
        () => each::<S, J>,
    };
}

/// Does the job for one value.
#[inline(always)]
pub(crate) unsafe fn one<S: Site, J: JobType>(from: *const u8, to: *mut u8) -> bool {
    if const { markers::are_due::<S>(J::JOB) } {
        markers::make::<S>(1);
    }
    // SAFETY: the same contract.
    unsafe { Planned::<S, J>::MOVER(from, to) }
}

/// Does the job for `count` values that follow each other on both sides.
#[inline(always)]
pub(crate) unsafe fn many<S: Site, J: JobType>(from: *const u8, to: *mut u8, count: usize) -> bool {
    if const { markers::are_due::<S>(J::JOB) } {
        markers::make::<S>(count);
    }
    // SAFETY: the same contract.
    unsafe { Planned::<S, J>::REPEATER(from, to, count, count) }
}

#[inline(always)]
unsafe fn copy_all<S: Site>(from: *const u8, to: *mut u8, count: usize, _: usize) -> bool {
    // SAFETY: both sides hold `count` elements of this size, all of whose bytes are initialised.
    unsafe { core::ptr::copy_nonoverlapping(from, to, count * const { S::PART.end }) };
    true
}

/// The portable loop.
#[inline]
unsafe fn each<S: Site, J: JobType>(from: *const u8, to: *mut u8, count: usize, _: usize) -> bool {
    let (from_stride, to_stride) = const { S::PART.strides(J::JOB) };
    let (mut valid, mut index) = (true, 0);
    while index < count {
        // SAFETY: element `index` exists on both sides.
        valid &= unsafe {
            Planned::<S, J>::MOVER(from.add(index * from_stride), to.add(index * to_stride))
        };
        index += 1;
    }
    valid
}

/// Moves whole blocks by shuffles, and the rest by the portable loop.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline]
unsafe fn shuffled<S: Site, J: JobType>(
    from: *const u8,
    to: *mut u8,
    count: usize,
    total: usize,
) -> bool {
    let (from_stride, to_stride) = const { S::PART.strides(J::JOB) };
    // SAFETY: the same contract. This is chosen only where shuffles apply, and `done <= count`.
    unsafe {
        let done = crate::simd::repack::<S, J>(from, to, count, total);
        each::<S, J>(from.add(done * from_stride), to.add(done * to_stride), count - done, total)
    }
}

#[cfg(feature = "rayon")]
#[inline(always)]
unsafe fn shared<S: Site, J: JobType>(
    from: *const u8,
    to: *mut u8,
    count: usize,
    _: usize,
) -> bool {
    use super::threads::{Buffers, MIN_BYTES, in_chunks};
    let strides = const { S::PART.strides(J::JOB) };
    // SAFETY: the same contract, and this is chosen only where threads apply.
    unsafe {
        if count < MIN_BYTES / (strides.0 + strides.1).max(1) {
            Planned::<S, J>::ON_ONE_THREAD(from, to, count, count)
        } else {
            in_chunks(Planned::<S, J>::ON_ONE_THREAD, &Buffers(from, to), strides, count)
        }
    }
}

#[inline(always)]
unsafe fn pair<S: Site, J: JobType>(from: *const u8, to: *mut u8) -> bool {
    // SAFETY: both pieces are parts of the same value, with offsets from the same origin.
    unsafe { one::<Piece<S, J, false>, J>(from, to) & one::<Piece<S, J, true>, J>(from, to) }
}

#[inline(always)]
unsafe fn looped<S: Site, J: JobType>(from: *const u8, to: *mut u8) -> bool {
    let ((from_offset, to_offset), count) = const {
        match Planned::<S, J>::PLAN {
            Plan::Loop(body) => (J::JOB.oriented(body.host, body.device), body.count),
            _ => ((0, 0), 0),
        }
    };
    // SAFETY: the plan puts `count` elements at these offsets inside the value.
    unsafe { many::<Piece<S, J, false>, J>(from.add(from_offset), to.add(to_offset), count) }
}

macro_rules! unrolled {
    ($name:ident: $($index:literal)+) => {
        #[inline(always)]
        unsafe fn $name<S: Site, J: JobType>(from: *const u8, to: *mut u8) -> bool {
            let mut valid = true;
            $(if const { $index < Planned::<S, J>::STEPS.len() } {
                // SAFETY: the step belongs to this site's plan.
                valid &= unsafe { apply::<J>(const { nth(Planned::<S, J>::STEPS, $index) }, from, to) };
            })+
            valid
        }
    };
}

unrolled!(two_steps: 0 1);
unrolled!(six_steps: 0 1 2 3 4 5);
unrolled!(all_steps: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);

const fn nth(steps: &[Step], index: usize) -> Step {
    if index < steps.len() { steps[index].widened() } else { Step::NOTHING }
}

unsafe extern "C" {
    // `core` itself needs these two. Its wrappers cost more than a short copy until they are inlined.
    fn memcpy(to: *mut c_void, from: *const c_void, len: usize) -> *mut c_void;
    fn memset(to: *mut c_void, byte: c_int, len: usize) -> *mut c_void;
}

/// Walks the steps, since unrolling gains nothing without an optimiser.
unsafe fn listed<S: Site, J: JobType>(from: *const u8, to: *mut u8) -> bool {
    let (mut steps, mut valid) = (Planned::<S, J>::STEPS, true);
    while let [step, later @ ..] = steps {
        steps = later;
        // SAFETY: as in `apply`; the step belongs to this site's plan.
        unsafe {
            match step.action {
                Action::Copy if J::WRITES => {
                    let to = to.wrapping_add(step.device);
                    memcpy(to as _, from.wrapping_add(step.host) as _, step.len);
                    if step.zeros != 0 {
                        memset(to.wrapping_add(step.len) as _, 0, step.zeros);
                    }
                }
                Action::Copy if !J::CHECKS => {
                    let from = from.wrapping_add(step.device);
                    memcpy(to.wrapping_add(step.host) as _, from as _, step.len);
                }
                _ => valid &= apply::<J>(*step, from, to),
            }
        }
    }
    valid
}
