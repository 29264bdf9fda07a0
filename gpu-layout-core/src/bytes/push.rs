//! Push constants, packed on the stack.

use super::data::Root;
use crate::check::refusal::require_bytes;
use crate::describe::GpuLayout;
use crate::layout::text::fail;
use crate::layout::{Layout, flag, round_up};
use crate::place::sets::HasRules;
use core::fmt;
use core::mem::MaybeUninit;
use core::ops::Deref;

/// The bytes of push constants (wgpu's immediates), at most `BUDGET` of them, on the stack.
///
/// It dereferences to `[u8]`. The length is rounded up to a multiple of 4, as the APIs demand.
///
/// ```
/// # use gpu_layout::{prelude::*, PushConstants};
/// #[derive(GpuLayout)]
/// struct Draw { bones: [Matrix<f32, 4, 4>; 3] }
///
/// let draw = Draw { bones: Default::default() };
/// assert_eq!(Std430::push_constants(&draw.bones[0]).len(), 64);
/// assert_eq!(PushConstants::<256>::new(Std430, &draw).len(), 192);
/// ```
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PushConstants<const BUDGET: usize = 128> {
    /// The first `len` are initialised.
    bytes: [MaybeUninit<u8>; BUDGET],
    len: usize,
}

impl<const BUDGET: usize> PushConstants<BUDGET> {
    /// # Safety
    /// `require_budget` must accept `T` under `R` for `BUDGET`.
    #[inline(always)]
    pub(super) unsafe fn pack<T: GpuLayout, R: HasRules>(value: &T) -> Self {
        let size = Root::<T, R>::HEAD;
        let mut packed = Self { bytes: [MaybeUninit::uninit(); BUDGET], len: round_up(size, 4) };
        // SAFETY: the value has no `Vec`, so it takes `size` bytes, which is within the budget.
        unsafe { Root::<T, R>::write(value, packed.bytes.as_mut_ptr().cast()) };
        packed.bytes[size..packed.len].fill(MaybeUninit::new(0));
        packed
    }
}

/// How to ask for a larger budget.
pub(super) const RAISE: (&str, &str) = ("use `PushConstants::<", ">::new`");

/// `raise` says how to ask for more, before and after the size.
#[track_caller]
pub(crate) const fn require_budget(layout: &Layout, budget: usize, raise: (&str, &str)) {
    require_bytes(layout);
    let size = round_up(layout.room.size, 4);
    if layout.has(flag::TAIL) {
        fail!(
            "`{}` has no fixed size, which push constants need\nfix: use an array of fixed length",
            [layout],
        );
    }
    crate::check::immediates::require_immediate(layout);
    if size > budget {
        fail!(
            "`{}` is {} bytes under {}, but the budget for push constants is {}\n\
             Vulkan guarantees only 128 bytes\n\
             fix: remove {} bytes, or {}{}{} if the device allows that many",
            [layout, size, layout.rules.name, budget, size - budget, raise.0, size, raise.1],
        );
    }
}

impl<const BUDGET: usize> Deref for PushConstants<BUDGET> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        // SAFETY: `pack` initialised the first `len` bytes.
        unsafe { core::slice::from_raw_parts(self.bytes.as_ptr().cast(), self.len) }
    }
}

impl<const BUDGET: usize> AsRef<[u8]> for PushConstants<BUDGET> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl<const BUDGET: usize> fmt::Debug for PushConstants<BUDGET> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PushConstants").field(&&self[..]).finish()
    }
}

impl<const BUDGET: usize> PartialEq for PushConstants<BUDGET> {
    fn eq(&self, other: &Self) -> bool {
        self[..] == other[..]
    }
}

impl<const BUDGET: usize> Eq for PushConstants<BUDGET> {}
