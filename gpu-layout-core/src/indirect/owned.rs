//! Types that keep their data on the heap: a trailing `Vec`, and `Box`.

use super::convert::{AsPod, Conversion, Converted, hooked};
use crate::bytes::run::{many, one};
use crate::describe::{GpuLayout, Of, describe};
use crate::layout::{Hooks, Layout, Tail};
use crate::place::sets::HasRules;
use crate::place::view::{self, FLATTEN, View};
use crate::place::{Memory, arrays};
use crate::plan::{Element, Inner, Read, Update, Write};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;

// SAFETY: the layout reaches the elements only through these functions of `Vec<T>`.
describe!(unsafe impl [T: GpuLayout] Vec<T> = &vec::<T, T, R, V>(), key = [T::__KEY]);

/// A `Vec` whose elements are described as an `S`, by `pod`, `via` or `flags`.
#[repr(transparent)]
pub struct VecOf<Field, S>(Field, PhantomData<S>);

// SAFETY: as for `Vec`, and an `S` describes the memory of an `S::For`.
describe!(unsafe impl [S: StandIn] VecOf<Vec<S::For>, S> = &vec::<S::For, S, R, V>(), key = [S::__KEY]);

/// A description of another type's memory.
///
/// # Safety
/// `Self` must be `repr(transparent)` over `For`, or an array of such, and add no invariant.
pub unsafe trait StandIn: GpuLayout {
    /// The other type.
    type For;
}

// SAFETY: see the definition.
unsafe impl<C: Conversion> StandIn for Converted<C> {
    type For = C::Field;
}

// SAFETY: see the definition.
unsafe impl<F: bytemuck::Pod, S: GpuLayout, Lengths: GpuLayout> StandIn for AsPod<F, S, Lengths> {
    type For = F;
}

// SAFETY: it is an array of such.
unsafe impl<S: StandIn, const N: usize> StandIn for [S; N] {
    type For = [S::For; N];
}

/// The layout of a `Vec<T>`, where `S` describes the memory of a `T`.
const fn vec<T, S: GpuLayout, R: HasRules, V: View>() -> Layout {
    let tail =
        &Tail { items: items::<T>, read: read_vec::<T, S, R, V>, update: update_vec::<T, S, R, V> };
    let element = Of::<S, R, V>::LAYOUT;
    let layout =
        Layout { host_size: size_of::<Vec<T>>(), tail: Some(tail), ..arrays::runtime(element) };
    // A struct leaves `flatten` to its holder, and a `Vec` has no members to put its own among.
    if element.is_struct() { view::only(layout, V::BITS, !FLATTEN) } else { layout }
}

#[inline]
unsafe fn items<T>(host: *const u8) -> (*const u8, usize) {
    // SAFETY: `host` holds a `Vec<T>`. The copy is only looked at, and never dropped.
    let vec = unsafe { host.cast::<ManuallyDrop<Vec<T>>>().read_unaligned() };
    (vec.as_ptr().cast(), vec.len())
}

#[inline]
unsafe fn read_vec<T, S: GpuLayout, R: HasRules, V: View>(
    device: *const u8,
    host: *mut u8,
    count: usize,
) {
    let mut vec = Vec::<T>::with_capacity(count);
    // SAFETY: `device` holds `count` checked elements and `vec` has room for them. A `Read`
    // initialises each, and `host` has room for a `Vec<T>`.
    unsafe {
        many::<Element<S, R, V>, Read>(device, vec.as_mut_ptr().cast(), count);
        vec.set_len(count);
        host.cast::<Vec<T>>().write_unaligned(vec);
    }
}

#[inline]
unsafe fn update_vec<T, S: GpuLayout, R: HasRules, V: View>(
    device: *const u8,
    host: *mut u8,
    count: usize,
) {
    let host = host.cast::<Vec<T>>();
    // SAFETY: `host` holds a `Vec<T>`. An empty one takes its place, so a panic leaves it valid.
    let mut vec = unsafe {
        let vec = host.read_unaligned();
        host.write_unaligned(Vec::new());
        vec
    };
    vec.truncate(count);
    let kept = vec.len();
    vec.reserve(count - kept);
    let stride = const { Of::<S, R, V>::LAYOUT.stride() };
    // SAFETY: `device` holds `count` checked elements. The first `kept` in `vec` are initialised,
    // it has room for the rest, and a `Read` initialises those. The empty `Vec` needs no drop.
    unsafe {
        let to = vec.as_mut_ptr();
        many::<Element<S, R, V>, Update>(device, to.cast(), kept);
        many::<Element<S, R, V>, Read>(
            device.add(kept * stride),
            to.add(kept).cast(),
            count - kept,
        );
        vec.set_len(count);
        host.write_unaligned(vec);
    }
}

// SAFETY: the layout reaches the `T` only through these functions of `Box<T>`.
describe!(unsafe impl [T: GpuLayout] Box<T> = &hooked(
    Of::<T, R, V>::LAYOUT,
    Memory::of::<Self>(),
    &Hooks { write: write_box::<T, R, V>, read: read_box::<T, R, V>, update: update_box::<T, R, V> },
), key = [T::__KEY]);

#[inline]
unsafe fn write_box<T: GpuLayout, R: HasRules, V: View>(host: *const u8, device: *mut u8) {
    // SAFETY: `host` holds a `Box<T>`, which for a sized `T` is a pointer to it.
    unsafe { one::<Inner<T, R, V>, Write>(host.cast::<*const u8>().read_unaligned(), device) };
}

#[inline]
unsafe fn update_box<T: GpuLayout, R: HasRules, V: View>(device: *const u8, host: *mut u8) {
    // SAFETY: as above, and the `Box` is borrowed mutably.
    unsafe { one::<Inner<T, R, V>, Update>(device, host.cast::<*mut u8>().read_unaligned()) };
}

#[inline]
unsafe fn read_box<T: GpuLayout, R: HasRules, V: View>(device: *const u8, host: *mut u8) {
    let mut value = Box::<T>::new_uninit();
    // SAFETY: a `Read` initialises the `T`, and `host` has room for a `Box<T>`.
    unsafe {
        one::<Inner<T, R, V>, Read>(device, value.as_mut_ptr().cast());
        host.cast::<Box<T>>().write_unaligned(value.assume_init());
    }
}
