//! Host types with the size and alignment of CUDA's built-in vectors.

use crate::describe::{Of, Vector, describe};
use crate::layout::{Footprint, Layout, flag};
use bytemuck::{AnyBitPattern, NoUninit, Pod, Zeroable};

/// Reinterprets the bits of a value as another type, in a const too. Other sizes are a build error.
///
/// ```
/// use gpu_layout::cuda::{Float2, Uchar4, bit_cast};
///
/// const RED: u32 = bit_cast(Uchar4::new(255, 0, 0, 128));
/// assert_eq!(RED, 0x8000_00FF);
/// assert_eq!(bit_cast::<u64, Float2>(0x3F80_0000), Float2::new(1.0, 0.0));
/// ```
/// ```compile_fail,E0080
/// const WIDE: u64 = gpu_layout::cuda::bit_cast(1.0_f32);
/// ```
#[inline]
pub const fn bit_cast<From: NoUninit, To: AnyBitPattern>(value: From) -> To {
    bytemuck::must_cast(value)
}

/// A vector keeps its alignment where `alignas` would, as that of a derived struct does.
const fn aligned(vector: &Layout, align: usize) -> Layout {
    let mut layout = *vector;
    let rules = layout.rules;
    if (rules.host || rules.has_alignas) && align > layout.room.align && !layout.has(flag::LOOSE) {
        layout.room = Footprint { align, ..layout.room };
        layout.room_as_array = layout.room;
        layout.flags |= if rules.host { 0 } else { flag::WIDENED };
    }
    layout
}

/// Lets cudarc allocate and copy a type that is `Pod`, and has the memory of its CUDA namesake.
macro_rules! plain_to_cudarc {
    ([$($generics:tt)*] $ty:ty) => {
        #[cfg(feature = "cuda")]
        // SAFETY: it is `Pod`, so its memory has a fixed layout and may have any value.
        unsafe impl<$($generics)*> cudarc::driver::DeviceRepr for $ty where Self: Pod {}
        #[cfg(feature = "cuda")]
        // SAFETY: as above.
        unsafe impl<$($generics)*> cudarc::driver::ValidAsZeroBits for $ty where Self: Pod {}
    };
}

plain_to_cudarc!([T, const N: usize] Vector<T, N>);
plain_to_cudarc!([T, const C: usize, const N: usize] crate::describe::Matrix<T, C, N>);
plain_to_cudarc!([T: ?Sized] crate::describe::DevicePtr<T>);

macro_rules! vectors {
    ($($(#[$cfg:meta])* $name:ident $cuda:literal: [$lane:ty; $lanes:literal] align $align:literal { $($field:ident)+ })+) => {$(
        $(#[$cfg])*
        #[doc = concat!("CUDA's `", $cuda, "`, aligned to ", $align, ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[repr(C, align($align))]
        #[allow(missing_docs)]
        pub struct $name {
            $(pub $field: $lane),+
        }

        $(#[$cfg])*
        const _: () = {
            assert!(size_of::<$name>() == $lanes * size_of::<$lane>());
            // SAFETY: it is `repr(C)` over numbers, and by the assertion has no padding.
            unsafe impl Zeroable for $name {}
            // SAFETY: as above.
            unsafe impl Pod for $name {}
            // SAFETY: as above, so it has the memory of the array, which the type named describes.
            describe!(unsafe impl [] $name = &aligned(Of::<Vector<$lane, $lanes>, R, V>::LAYOUT, $align));

            plain_to_cudarc!([] $name);

            impl $name {
                /// Makes one from its lanes.
                pub const fn new($($field: $lane),+) -> Self {
                    Self { $($field),+ }
                }
            }

            impl From<[$lane; $lanes]> for $name {
                fn from(lanes: [$lane; $lanes]) -> Self {
                    bit_cast(lanes)
                }
            }

            impl From<$name> for [$lane; $lanes] {
                fn from(vector: $name) -> Self {
                    bit_cast(vector)
                }
            }
        };
    )+};
}

vectors! {
    Char2 "char2": [i8; 2] align 2 { x y }
    Char3 "char3": [i8; 3] align 1 { x y z }
    Char4 "char4": [i8; 4] align 4 { x y z w }
    Uchar2 "uchar2": [u8; 2] align 2 { x y }
    Uchar3 "uchar3": [u8; 3] align 1 { x y z }
    Uchar4 "uchar4": [u8; 4] align 4 { x y z w }
    Short2 "short2": [i16; 2] align 4 { x y }
    Short3 "short3": [i16; 3] align 2 { x y z }
    Short4 "short4": [i16; 4] align 8 { x y z w }
    Ushort2 "ushort2": [u16; 2] align 4 { x y }
    Ushort3 "ushort3": [u16; 3] align 2 { x y z }
    Ushort4 "ushort4": [u16; 4] align 8 { x y z w }
    Int2 "int2": [i32; 2] align 8 { x y }
    Int3 "int3": [i32; 3] align 4 { x y z }
    Int4 "int4": [i32; 4] align 16 { x y z w }
    Uint2 "uint2": [u32; 2] align 8 { x y }
    Uint3 "uint3": [u32; 3] align 4 { x y z }
    Uint4 "uint4": [u32; 4] align 16 { x y z w }
    Longlong2 "longlong2": [i64; 2] align 16 { x y }
    Longlong3 "longlong3": [i64; 3] align 8 { x y z }
    Longlong4 "longlong4_16a": [i64; 4] align 16 { x y z w }
    Longlong4A32 "longlong4_32a": [i64; 4] align 32 { x y z w }
    Ulonglong2 "ulonglong2": [u64; 2] align 16 { x y }
    Ulonglong3 "ulonglong3": [u64; 3] align 8 { x y z }
    Ulonglong4 "ulonglong4_16a": [u64; 4] align 16 { x y z w }
    Ulonglong4A32 "ulonglong4_32a": [u64; 4] align 32 { x y z w }
    Float2 "float2": [f32; 2] align 8 { x y }
    Float3 "float3": [f32; 3] align 4 { x y z }
    Float4 "float4": [f32; 4] align 16 { x y z w }
    Double2 "double2": [f64; 2] align 16 { x y }
    Double3 "double3": [f64; 3] align 8 { x y z }
    Double4 "double4_16a": [f64; 4] align 16 { x y z w }
    Double4A32 "double4_32a": [f64; 4] align 32 { x y z w }
    #[cfg(feature = "half")] Half2 "__half2": [half::f16; 2] align 4 { x y }
    #[cfg(feature = "half")] Bfloat162 "__nv_bfloat162": [half::bf16; 2] align 4 { x y }
}
