//! Typed device addresses.

use super::{Describe, GpuLayout, Of, describe};
use crate::model::{Kind, Layout, Scalar};
use crate::rules::arrays;
use crate::rules::sets::HasRules;
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;
use core::{fmt, hash};

/// A 64-bit address of a `T` or `[T]` in device memory. The host never follows it.
///
/// It is a buffer reference in Vulkan and a pointer in CUDA, HIP, Metal and OpenCL.
///
/// ```
/// # use gpu_layout::{prelude::*, DevicePtr};
/// #[derive(GpuLayout)]
/// struct Node { next: DevicePtr<Node>, value: u32 }
///
/// let node = Node { next: DevicePtr::new(0x7000), value: 1 };
/// assert_eq!(ScalarBlock::to_vec(&node)[..8], 0x7000_u64.to_le_bytes());
/// ```
#[repr(transparent)]
pub struct DevicePtr<T: ?Sized> {
    address: u64,
    pointee: PhantomData<fn() -> *const T>,
}

impl<T: ?Sized> DevicePtr<T> {
    /// The address zero.
    pub const NULL: Self = Self::new(0);

    /// Wraps an address that the GPU API returned.
    pub const fn new(address: u64) -> Self {
        Self { address, pointee: PhantomData }
    }

    /// Returns the address.
    pub const fn address(self) -> u64 {
        self.address
    }

    /// Returns whether the address is zero.
    pub const fn is_null(self) -> bool {
        self.address == 0
    }

    /// Returns the same address with another pointee.
    pub const fn cast<U: ?Sized>(self) -> DevicePtr<U> {
        DevicePtr::new(self.address)
    }
}

// SAFETY: the type is `repr(transparent)` over a `u64` that may have any value.
describe!(unsafe impl [T: GpuLayout] DevicePtr<T> = &pointer(Of::<u64, R, V>::LAYOUT, pointee::<T::In<R, ()>, R>));
describe!(unsafe impl [T: GpuLayout] DevicePtr<[T]> = &pointer(Of::<u64, R, V>::LAYOUT, pointee::<[T], R>));

// SAFETY: a slice is values of `T`, `size_of::<T>()` apart. Its users supply the count.
unsafe impl<T: GpuLayout, R: HasRules> Describe<R> for [T] {
    const LAYOUT: &'static Layout = &arrays::runtime(Of::<T, R>::LAYOUT);
}

// A function, not a const, so that a struct may point to itself.
fn pointee<T: Describe<R> + ?Sized, R>() -> &'static Layout {
    T::LAYOUT
}

const fn pointer(address: &Layout, pointee: fn() -> &'static Layout) -> Layout {
    match address.kind {
        Kind::Scalar(Scalar::U64) => Layout {
            kind: Kind::Pointer(pointee),
            identity: crate::rules::mix(address.identity, 11),
            ..*address
        },
        _ => *address,
    }
}

impl<T: ?Sized> Clone for DevicePtr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for DevicePtr<T> {}

impl<T: ?Sized> Default for DevicePtr<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T: ?Sized> PartialEq for DevicePtr<T> {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address
    }
}

impl<T: ?Sized> Eq for DevicePtr<T> {}

impl<T: ?Sized> hash::Hash for DevicePtr<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.address.hash(state);
    }
}

impl<T: ?Sized> fmt::Debug for DevicePtr<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DevicePtr({:#x})", self.address)
    }
}

// SAFETY: the type is `repr(transparent)` over a `u64` that may have any value.
unsafe impl<T: ?Sized> Zeroable for DevicePtr<T> {}
// SAFETY: as above.
unsafe impl<T: ?Sized + 'static> Pod for DevicePtr<T> {}
