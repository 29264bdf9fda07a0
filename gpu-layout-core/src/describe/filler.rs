//! The layouts of `pad` and `skip` fields.

use super::derived::finished;
use super::traits::{GpuLayout, Of};
use crate::layout::{Hooks, Layout, Markers, flag};
use crate::place::sets::{HasRules, Host};
use crate::place::{Memory, leaves};
use core::marker::PhantomData;

/// A `pad` field of the type `T`. The bound is here for the same reason as on [`Of`].
pub struct Pad<T: GpuLayout, R>(PhantomData<(T, R)>);

impl<T: GpuLayout, R: HasRules> Pad<T, R> {
    /// The layout.
    pub const LAYOUT: &'static Layout =
        &finished(&leaves::pad(R::RULES, Of::<T, Host>::LAYOUT, Memory::of::<T>()));
}

/// A `skip` field of the type `T`. Where `T` has no `Default`, `LAYOUT` is [`WithoutDefault`]'s.
pub struct Skipped<T, R>(PhantomData<(T, R)>);

impl<T: Default, R: HasRules> Skipped<T, R> {
    /// The layout.
    pub const LAYOUT: &'static Layout = &{
        let layout = finished(&leaves::skipped(R::RULES, Memory::of::<T>()));
        if size_of::<T>() == 0 {
            Layout { flags: flag::MARKER, markers: Markers::Itself(make_markers::<T>), ..layout }
        } else {
            let hooks = &Hooks { write: nothing, read: write_default::<T>, update: nothing };
            Layout { flags: flag::SKIP, hooks: Some(hooks), ..layout }
        }
    };
}

impl<T: ?Sized, R> Skipped<PhantomData<T>, R> {
    /// Whether a reader need not call its `Default`, which is known to do nothing.
    pub const IS_PHANTOM: bool = true;
}

/// Describes a skipped field that a reader cannot make.
pub trait WithoutDefault {
    /// The layout.
    const LAYOUT: &'static Layout;
    /// Stands in for the const that only a skipped `PhantomData` has.
    const IS_PHANTOM: bool = false;
}

impl<T, R: HasRules> WithoutDefault for Skipped<T, R> {
    const LAYOUT: &'static Layout = &Layout {
        flags: if size_of::<T>() == 0 { 0 } else { flag::SKIP } | flag::NO_DEFAULT,
        ..finished(&leaves::skipped(R::RULES, Memory::of::<T>()))
    };
}

/// The values have no bytes to store. They are dropped with the values that hold them.
fn make_markers<T: Default>(count: usize) {
    (0..count).for_each(|_| core::mem::forget(T::default()));
}

fn nothing(_: *const u8, _: *mut u8) {}

/// # Safety
/// `host` must be writable for a `T`.
#[inline]
unsafe fn write_default<T: Default>(_: *const u8, host: *mut u8) {
    // SAFETY: the caller provides the memory, and this write takes any alignment.
    unsafe { host.cast::<T>().write_unaligned(T::default()) }
}
