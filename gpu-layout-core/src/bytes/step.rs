//! Does the steps of a plan. The functions have the contract of [`run`](super::run).

use crate::plan::{Action, JobType, Loop, Part, Plan, Site, Step};
use core::ptr;

/// Moves one value.
pub(super) type Mover = unsafe fn(*const u8, *mut u8) -> bool;
/// Moves a count of elements, which are part of a job of the last argument's count.
pub(super) type Repeater = unsafe fn(*const u8, *mut u8, usize, usize) -> bool;

#[inline(always)]
pub(super) unsafe fn apply<J: JobType>(step: Step, from: *const u8, to: *mut u8) -> bool {
    let Step { action, host, device, len, zeros } = step;
    // SAFETY: a plan's offsets and lengths lie inside the value on both sides. The bytes that a
    // step reads are scalars or pads, which are initialised. Every access takes any alignment,
    // and a hook comes from the layout of the field at this offset.
    unsafe {
        if J::CHECKS {
            return matches!(action, Action::Check(allowed) if allowed.contains(load(from.add(device), len), len));
        }
        let (from, to) = if J::WRITES {
            (from.add(host), to.add(device))
        } else {
            (from.add(device), to.add(host))
        };
        match action {
            Action::Call(hook) => hook(from, to),
            Action::Bool if !J::WRITES => *to = (load(from, len) != 0) as u8,
            Action::Clear if !J::WRITES => to.write_bytes(0, len),
            Action::Widen { rest, width } if J::WRITES => {
                let whole = len - width as usize;
                ptr::copy_nonoverlapping(from, to, whole);
                widen(from.add(whole), rest as usize, to.add(whole), width as usize);
            }
            // No plan has the others for this job. One arm for all spares the compiler their code.
            Action::Copy
            | Action::Bool
            | Action::Clear
            | Action::Widen { .. }
            | Action::Check(_) => ptr::copy_nonoverlapping(from, to, len),
        }
        if J::WRITES && zeros != 0 {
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

pub(super) unsafe fn interpreted<S: Site, J: JobType>(from: *const u8, to: *mut u8) -> bool {
    // SAFETY: the same contract.
    unsafe { interpret::<J>(S::PART, from, to) }
}

/// Plans while it runs, for the few types that are too large to unroll.
unsafe fn interpret<J: JobType>(part: Part, from: *const u8, to: *mut u8) -> bool {
    // SAFETY: as in `apply`, `pair` and `looped`.
    unsafe {
        match part.plan(J::JOB) {
            Plan::Steps(steps) => {
                steps.list[..steps.len].iter().all(|step| apply::<J>(*step, from, to))
            }
            Plan::Pair(first, second) => {
                interpret::<J>(first, from, to) && interpret::<J>(second, from, to)
            }
            Plan::Loop(Loop { element, host, device, count }) => (0..count).all(|index| {
                let host = host + index * element.layout.host_size;
                let (from_offset, to_offset) = J::JOB.oriented(host, device + index * element.end);
                interpret::<J>(element, from.add(from_offset), to.add(to_offset))
            }),
        }
    }
}
