//! Typed device addresses.

use super::derived::finished;
use super::traits::{Describe, GpuLayout, Of, describe, key_of};
use crate::layout::pointee::{Pointee, Pointees, Reach, gather};
use crate::layout::{Kind, Layout, Scalar, Target, flag};
use crate::place::arrays;
#[cfg(feature = "c-family")]
use crate::place::sets;
use crate::place::sets::{HasRules, RelaxedStd430, ScalarBlock, Std140, Std430};
use crate::place::view::{self, ATOMIC};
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
describe!(unsafe impl [T: GpuLayout] DevicePtr<T> = &Address::<T, R>::of(Of::<u64, R, V>::LAYOUT), key = [T::__KEY]);
describe!(unsafe impl [T: GpuLayout] DevicePtr<[T]> = &Address::<[T], R>::of(Of::<u64, R, V>::LAYOUT), key = [T::__KEY]);

// SAFETY: a slice is values of `T`, `size_of::<T>()` apart. Its users supply the count.
unsafe impl<T: GpuLayout, R: HasRules> Describe<R> for [T] {
    const LAYOUT: &'static Layout = &finished(&arrays::runtime(Of::<T, R>::LAYOUT));
}

/// What an address may point to.
pub trait Pointed {
    const KEY: u64;
    type In<R: HasRules>: Describe<R> + ?Sized;
}

impl<T: GpuLayout> Pointed for T {
    const KEY: u64 = T::__KEY;
    type In<R: HasRules> = T::In<R, ()>;
}

impl<T: GpuLayout> Pointed for [T] {
    const KEY: u64 = key_of("[T]", &[T::__KEY]);
    type In<R: HasRules> = Self;
}

/// An address of a `T`, under `R`.
struct Address<T: ?Sized, R>(PhantomData<(R, T)>);

impl<T: Pointed + ?Sized, R: HasRules> Address<T, R> {
    const TARGET: &'static Target =
        &Target { pointee: Self::pointee, reached: <R::Follow<Self> as Reach>::TABLE };

    /// Makes it from its integer, unless an attribute has changed that.
    const fn of(integer: &Layout) -> Layout {
        if integer.is_atomic() {
            return view::only(*integer, ATOMIC, 0);
        }
        let Kind::Scalar(Scalar::U64) = integer.kind else { return *integer };
        Layout {
            kind: Kind::Pointer(Self::layout),
            flags: integer.flags | flag::ADDRESS,
            identity: 0,
            targets: T::KEY,
            target: Some(Self::TARGET),
            ..*integer
        }
    }

    // Functions, not consts, so that a struct may point to itself.
    fn layout() -> &'static Layout {
        <T::In<R> as Describe<R>>::LAYOUT
    }

    const fn pointee() -> Pointee {
        let layouts = const {
            &[
                <T::In<R::Base> as Describe<R::Base>>::LAYOUT,
                #[cfg(feature = "c-family")]
                <T::In<sets::Cuda> as Describe<sets::Cuda>>::LAYOUT,
                #[cfg(feature = "c-family")]
                <T::In<sets::Hip> as Describe<sets::Hip>>::LAYOUT,
                #[cfg(feature = "c-family")]
                <T::In<sets::Msl> as Describe<sets::Msl>>::LAYOUT,
                #[cfg(feature = "c-family")]
                <T::In<sets::OpenCl> as Describe<sets::OpenCl>>::LAYOUT,
                <T::In<Std430> as Describe<Std430>>::LAYOUT,
                <T::In<ScalarBlock> as Describe<ScalarBlock>>::LAYOUT,
                <T::In<RelaxedStd430> as Describe<RelaxedStd430>>::LAYOUT,
                <T::In<Std140> as Describe<Std140>>::LAYOUT,
            ]
        };
        Pointee { key: T::KEY, layouts }
    }
}

impl<T: Pointed + ?Sized, R: HasRules> Reach for Address<T, R> {
    const TABLE: &'static Pointees =
        &gather(Some(Self::pointee()), <T::In<R::Nearer> as Describe<R::Nearer>>::LAYOUT);
}

/// The types that the addresses in a `T` lead to. `R` has one `Further` for each step.
pub struct Reached<T: ?Sized, R>(PhantomData<(R, T)>);

impl<T: Pointed + ?Sized, R: HasRules> Reached<T, R> {
    /// The table, in which the first layout of each is that under the rule set inside `R`.
    pub const TABLE: &'static Pointees = &gather(None, <T::In<R> as Describe<R>>::LAYOUT);
}

always_copy!([T: ?Sized] DevicePtr<T>);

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
