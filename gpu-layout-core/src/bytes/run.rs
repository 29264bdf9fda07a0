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
//! without overlap. The layout has no fault. For `READ` and `UPDATE`, `CHECK` has accepted the
//! bytes; `CHECK` itself ignores `to`. They return `false` only if a `CHECK` fails.

use super::markers;
use super::plan::{Action, CHECK, Job, Loop, Part, Plan, Step, WRITE};
use super::slices::many;
use super::weight;
use crate::describe::Describe;
use core::ffi::{c_int, c_void};
use core::marker::PhantomData;
use core::ptr;

/// A part of a value, as a type.
pub(crate) trait Site {
    const PART: Part;
    /// How many pieces of a plan lie above this one.
    const DEPTH: usize = 0;
}

/// An outermost value of the type that `D` describes, without its trailing `Vec`.
pub(crate) struct Whole<D: ?Sized, R>(PhantomData<(R, D)>);

impl<D: Describe<R> + ?Sized, R> Site for Whole<D, R> {
    const PART: Part = Part::whole(D::LAYOUT, D::LAYOUT.room.size, true);
}

/// A value inside another, up to where the next field may start.
pub(crate) struct Inner<D, R, V>(PhantomData<(D, R, V)>);

impl<D: Describe<R, V>, R, V> Site for Inner<D, R, V> {
    const PART: Part = Part::whole(D::LAYOUT, D::LAYOUT.room.extent, false);
}

/// One element of a slice or `Vec` of the type that `D` describes.
#[cfg(feature = "alloc")]
pub(crate) struct Element<D, R, V = ()>(PhantomData<(D, R, V)>);

#[cfg(feature = "alloc")]
impl<D: Describe<R, V>, R, V> Site for Element<D, R, V> {
    const PART: Part = Part::whole(D::LAYOUT, D::LAYOUT.stride(), true);
}

/// One element of the runtime-sized array that the type described by `D` is or ends in.
pub(crate) struct TailElement<D: ?Sized, R>(PhantomData<(R, D)>);

impl<D: Describe<R> + ?Sized, R> Site for TailElement<D, R> {
    const PART: Part = match D::LAYOUT.runtime_array() {
        Some(array) => Part::whole(array.element, array.stride, true),
        None => Whole::<D, R>::PART,
    };
}

/// The first or second half of the plan for `S`; for a loop, its element.
struct Piece<S, const JOB: Job, const SECOND: bool>(PhantomData<S>);

impl<S: Site, const JOB: Job, const SECOND: bool> Site for Piece<S, JOB, SECOND> {
    const PART: Part = match Planned::<S, JOB>::PLAN {
        Plan::Pair(_, second) if SECOND => *second,
        Plan::Pair(first, _) => *first,
        Plan::Loop(body) => body.element,
        Plan::Steps(_) => S::PART,
    };
    const DEPTH: usize = S::DEPTH + 1;
}

type Mover = unsafe fn(*const u8, *mut u8) -> bool;

/// Beyond these, straight code would be too long or the compiler's recursion too deep.
const MAX_UNROLLED_WEIGHT: usize = 8192;
const MAX_UNROLLED_DEPTH: usize = 48;

struct Planned<S, const JOB: Job>(PhantomData<S>);

impl<S: Site, const JOB: Job> Planned<S, JOB> {
    const PLAN: &'static Plan = &S::PART.plan(JOB);

    const STEPS: &'static [Step] = match Self::PLAN {
        Plan::Steps(steps) => steps.list.split_at(steps.len).0,
        _ => &[],
    };

    const MOVER: Mover = match Self::PLAN {
        Plan::Steps(steps) => match steps.len {
            _ if cfg!(unoptimized) => listed::<S, JOB>,
            0..=2 => two_steps::<S, JOB>,
            3..=6 => six_steps::<S, JOB>,
            _ => all_steps::<S, JOB>,
        },
        _ if S::DEPTH > MAX_UNROLLED_DEPTH => interpreted::<S, JOB>,
        // No piece is heavier than its whole.
        _ if S::DEPTH == 0
            && weight::of(S::PART.layout, MAX_UNROLLED_WEIGHT) > MAX_UNROLLED_WEIGHT =>
        {
            interpreted::<S, JOB>
        }
        Plan::Pair(..) => pair::<S, JOB>,
        Plan::Loop(_) => looped::<S, JOB>,
    };
}

/// Does `JOB` for one value.
#[inline(always)]
pub(crate) unsafe fn one<S: Site, const JOB: Job>(from: *const u8, to: *mut u8) -> bool {
    if const { markers::are_due::<S>(JOB) } {
        markers::make::<S>(1);
    }
    // SAFETY: the same contract.
    unsafe { Planned::<S, JOB>::MOVER(from, to) }
}

/// Orders a distance in Rust memory and one in device bytes as (source, destination).
#[inline(always)]
pub(crate) const fn oriented(job: Job, host: usize, device: usize) -> (usize, usize) {
    match job {
        WRITE => (host, device),
        CHECK => (device, 0),
        _ => (device, host),
    }
}

/// The distances from one element to the next, as (source, destination).
pub(crate) const fn strides(element: &Part, job: Job) -> (usize, usize) {
    oriented(job, element.layout.host_size, element.end)
}

/// The portable loop, for [`many`], which has made the markers.
#[inline]
pub(crate) unsafe fn each<S: Site, const JOB: Job>(
    from: *const u8,
    to: *mut u8,
    count: usize,
) -> bool {
    let (from_stride, to_stride) = const { strides(&S::PART, JOB) };
    let (mut valid, mut index) = (true, 0);
    while index < count {
        // SAFETY: element `index` exists on both sides.
        valid &= unsafe {
            Planned::<S, JOB>::MOVER(from.add(index * from_stride), to.add(index * to_stride))
        };
        index += 1;
    }
    valid
}

#[inline(always)]
unsafe fn pair<S: Site, const JOB: Job>(from: *const u8, to: *mut u8) -> bool {
    // SAFETY: both pieces are parts of the same value, with offsets from the same origin.
    unsafe {
        one::<Piece<S, JOB, false>, JOB>(from, to) & one::<Piece<S, JOB, true>, JOB>(from, to)
    }
}

#[inline(always)]
unsafe fn looped<S: Site, const JOB: Job>(from: *const u8, to: *mut u8) -> bool {
    let ((from_offset, to_offset), count) = const {
        match Planned::<S, JOB>::PLAN {
            Plan::Loop(body) => (oriented(JOB, body.host, body.device), body.count),
            _ => ((0, 0), 0),
        }
    };
    // SAFETY: the plan puts `count` elements at these offsets inside the value.
    unsafe { many::<Piece<S, JOB, false>, JOB>(from.add(from_offset), to.add(to_offset), count) }
}

macro_rules! unrolled {
    ($name:ident: $($index:literal)+) => {
        #[inline(always)]
        unsafe fn $name<S: Site, const JOB: Job>(from: *const u8, to: *mut u8) -> bool {
            let mut valid = true;
            $(if const { $index < Planned::<S, JOB>::STEPS.len() } {
                // SAFETY: the step belongs to this site's plan.
                valid &= unsafe { apply::<JOB>(const { nth(Planned::<S, JOB>::STEPS, $index) }, from, to) };
            })+
            valid
        }
    };
}

unrolled!(two_steps: 0 1);
unrolled!(six_steps: 0 1 2 3 4 5);
unrolled!(all_steps: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);

unsafe extern "C" {
    // `core` itself needs these two. Its wrappers cost more than a short copy until they are inlined.
    fn memcpy(to: *mut c_void, from: *const c_void, len: usize) -> *mut c_void;
    fn memset(to: *mut c_void, byte: c_int, len: usize) -> *mut c_void;
}

/// Walks the steps, since unrolling gains nothing without an optimiser.
unsafe fn listed<S: Site, const JOB: Job>(from: *const u8, to: *mut u8) -> bool {
    let (mut steps, mut valid) = (Planned::<S, JOB>::STEPS, true);
    while let [step, later @ ..] = steps {
        steps = later;
        // SAFETY: as in `apply`; the step belongs to this site's plan.
        unsafe {
            match step.action {
                Action::Copy if const { JOB == WRITE } => {
                    let to = to.wrapping_add(step.device);
                    memcpy(to as _, from.wrapping_add(step.host) as _, step.len);
                    if step.zeros != 0 {
                        memset(to.wrapping_add(step.len) as _, 0, step.zeros);
                    }
                }
                Action::Copy if const { JOB != CHECK } => {
                    memcpy(
                        to.wrapping_add(step.host) as _,
                        from.wrapping_add(step.device) as _,
                        step.len,
                    );
                }
                _ => valid &= apply::<JOB>(*step, from, to),
            }
        }
    }
    valid
}

const fn nth(steps: &[Step], index: usize) -> Step {
    if index < steps.len() { steps[index].widened() } else { Step::NOTHING }
}

#[inline(always)]
unsafe fn apply<const JOB: Job>(step: Step, from: *const u8, to: *mut u8) -> bool {
    let Step { action, host, device, len, zeros } = step;
    // SAFETY: a plan's offsets and lengths lie inside the value on both sides. The bytes that a
    // step reads are scalars or pads, which are initialised. Every access takes any alignment,
    // and a hook comes from the layout of the field at this offset.
    unsafe {
        if const { JOB == CHECK } {
            return matches!(action, Action::Check(allowed) if allowed.contains(load(from.add(device), len), len));
        }
        let (from, to) = if const { JOB == WRITE } {
            (from.add(host), to.add(device))
        } else {
            (from.add(device), to.add(host))
        };
        match action {
            Action::Call(hook) => hook(from, to),
            Action::Bool if const { JOB != WRITE } => *to = (load(from, len) != 0) as u8,
            Action::Clear if const { JOB != WRITE } => to.write_bytes(0, len),
            Action::Widen { rest, width } if const { JOB == WRITE } => {
                let whole = len - width as usize;
                ptr::copy_nonoverlapping(from, to, whole);
                widen(from.add(whole), rest as usize, to.add(whole), width as usize);
            }
            _ => ptr::copy_nonoverlapping(from, to, len),
        }
        if const { JOB == WRITE } && zeros != 0 {
            to.add(len).write_bytes(0, zeros);
        }
    }
    true
}

/// Copies `len` bytes, and zeros up to a `width` of 4, 8 or 16, in one store.
#[inline(always)]
unsafe fn widen(from: *const u8, len: usize, to: *mut u8, width: usize) {
    let low_len = if len < 8 { len } else { 8 };
    // SAFETY: the caller has `len` bytes to read and `width` to write, at any alignment.
    unsafe {
        let halves = [load(from, low_len), load(from.add(low_len), len - low_len)];
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if width == 16 {
            // Left alone, the compiler stores the halves one by one.
            use core::arch::x86_64::{__m128i, _mm_set_epi64x};
            return to
                .cast::<__m128i>()
                .write_unaligned(_mm_set_epi64x(halves[1] as i64, halves[0] as i64));
        }
        ptr::copy_nonoverlapping((&raw const halves).cast(), to, width);
    }
}

/// Reads an integer of `len` bytes, at most 8.
#[inline(always)]
unsafe fn load(from: *const u8, len: usize) -> u64 {
    let mut raw = 0_u64;
    // SAFETY: the caller has `len` bytes there, and they fit in `raw`.
    unsafe { ptr::copy_nonoverlapping(from, (&raw mut raw).cast(), len) };
    raw
}

unsafe fn interpreted<S: Site, const JOB: Job>(from: *const u8, to: *mut u8) -> bool {
    // SAFETY: the same contract.
    unsafe { interpret::<JOB>(S::PART, from, to) }
}

/// Plans while it runs, for the few types that are too large to unroll.
unsafe fn interpret<const JOB: Job>(part: Part, from: *const u8, to: *mut u8) -> bool {
    // SAFETY: as in `apply`, `pair` and `looped`.
    unsafe {
        match part.plan(JOB) {
            Plan::Steps(steps) => {
                steps.list[..steps.len].iter().all(|step| apply::<JOB>(*step, from, to))
            }
            Plan::Pair(first, second) => {
                interpret::<JOB>(first, from, to) && interpret::<JOB>(second, from, to)
            }
            Plan::Loop(Loop { element, host, device, count }) => (0..count).all(|index| {
                let host = host + index * element.layout.host_size;
                let (from_offset, to_offset) = oriented(JOB, host, device + index * element.end);
                interpret::<JOB>(element, from.add(from_offset), to.add(to_offset))
            }),
        }
    }
}
