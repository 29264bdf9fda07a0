//! `GpuLayout` for the types of `core`.

use super::derived::finish;
use super::traits::{GpuLayout, Of, ScalarsOf, describe, describe_scalar};
use crate::layout::Field;
use crate::place::header::header;
use crate::place::structs::place;
use crate::place::{Memory, leaves, readings};
use core::marker::PhantomData;
use core::mem::offset_of;
use core::num::{NonZero, Wrapping};

// SAFETY: each type is the scalar named, and readers turn any byte into a valid `bool`.
// `Option<NonZero<_>>` is documented to be its integer, with `None` as zero.
describe_scalar!(unsafe impl
    bool = Bool, i8 = I8, u8 = U8, i16 = I16, u16 = U16, i32 = I32, u32 = U32, i64 = I64,
    u64 = U64, f32 = F32, f64 = F64,
    Option<NonZero<i32>> = I32, Option<NonZero<u32>> = U32, Option<NonZero<u64>> = U64,
);

// SAFETY: `Wrapping` is `repr(transparent)`, and its field is public.
describe!(unsafe impl [T: GpuLayout] Wrapping<T> = Of::<T, R, V>::LAYOUT, key = [T::__KEY]);

// SAFETY: these have no bytes, and anyone can make one.
describe!(unsafe impl [T: ?Sized] PhantomData<T> = Of::<(), R>::LAYOUT);
describe!(unsafe impl [] () = &leaves::skipped(R::RULES, Memory::of::<Self>()));

// SAFETY: an array is `N` values of `T`, `size_of::<T>()` apart, and `array` describes those.
describe!(unsafe impl [T: GpuLayout, const N: usize] [T; N] = &readings::array(
    ScalarsOf::<R>::ALL,
    V::BITS,
    (Of::<T, R>::LAYOUT, Of::<T, R, V>::LAYOUT),
    N,
    Memory::of::<Self>(),
).made_of(Of::<T, R>::LAYOUT, N), key = [T::__KEY, N as u64]);

/// Describes each tuple up to the longest as a struct with its fields in their written order.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($ty:ident $index:tt)*] $next_ty:ident $next_index:tt $($later:tt)*) => {
        tuples!(@one $($ty $index)* $next_ty $next_index);
        tuples!([$($ty $index)* $next_ty $next_index] $($later)*);
    };
    (@one $($ty:ident $index:tt)+) => {
        // SAFETY: every field is listed, with its own description and its real offset.
        describe!(unsafe impl [$($ty: GpuLayout),+] ($($ty,)+) = &finish(&place(
            header::<Self, R, V>(("Tuple", "", 0), 0, false).with_arguments::<Self>(),
            [$(Field::new(stringify!($index), Of::<$ty, R>::LAYOUT, offset_of!(Self, $index))),+],
        )), key = [$($ty::__KEY),+]);
    };
}

tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
