//! The layouts of `pad` and `skip` fields.

use super::{GpuLayout, Of};
use crate::model::{Hooks, Layout, flag};
use crate::rules::sets::{HasRules, Host};
use crate::rules::{Memory, leaves};
use core::marker::PhantomData;

/// A `pad` field of the type `T`. The bound is here for the same reason as on [`Of`].
pub struct Pad<T: GpuLayout, R>(PhantomData<(T, R)>);

impl<T: GpuLayout, R: HasRules> Pad<T, R> {
    /// The layout.
    pub const LAYOUT: &'static Layout =
        &leaves::pad(R::RULES, Of::<T, Host>::LAYOUT, Memory::of::<T>());
}

/// A `skip` field of the type `T`. Where `T` has no `Default`, `LAYOUT` is [`WithoutDefault`]'s.
pub struct Skipped<T, R>(PhantomData<(T, R)>);

impl<T: Default, R: HasRules> Skipped<T, R> {
    /// The layout.
    pub const LAYOUT: &'static Layout = &Layout {
        flags: if is_marker::<T>() { 0 } else { flag::SKIP },
        hooks: Some(&Hooks { write: nothing, read: write_default::<T>, update: nothing }),
        ..leaves::skipped(R::RULES, Memory::of::<T>())
    };
}

/// Describes a skipped field that a reader cannot make.
pub trait WithoutDefault {
    /// The layout.
    const LAYOUT: &'static Layout;
}

impl<T, R: HasRules> WithoutDefault for Skipped<T, R> {
    const LAYOUT: &'static Layout = &Layout {
        flags: if size_of::<T>() == 0 { 0 } else { flag::SKIP } | flag::NO_DEFAULT,
        ..leaves::skipped(R::RULES, Memory::of::<T>())
    };
}

/// Whether a `T` has no bytes, no drop and some value, so that its struct may be copied whole.
const fn is_marker<T>() -> bool {
    size_of::<T>() == 0 && !core::mem::needs_drop::<T>() && size_of::<Option<T>>() != 0
}

fn nothing(_: *const u8, _: *mut u8) {}

/// # Safety
/// `host` must be writable for a `T`.
#[inline]
unsafe fn write_default<T: Default>(_: *const u8, host: *mut u8) {
    // SAFETY: the caller provides the memory, and this write takes any alignment.
    unsafe { host.cast::<T>().write_unaligned(T::default()) }
}
