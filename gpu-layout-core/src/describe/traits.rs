//! The traits that give a type its layout, and the macros that implement them.

use super::annotations::Annotations;
use super::derived::finished;
use crate::layout::{Field, Layout, Scalar};
use crate::place::readings::Scalars;
use crate::place::sets::HasRules;
use crate::place::view::{View, Viewed};
use crate::place::{Memory, leaves};
use core::marker::PhantomData;
use gpu_layout_model::hash::mix;
use gpu_layout_model::names::Keys;

/// A type with a layout in GPU memory. Implement it with `#[derive(GpuLayout)]`.
///
/// # Safety
///
/// The writers and readers trust the description: each scalar in it must be initialised memory
/// of `Self`, and any values of those scalars must make a valid `Self`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no GPU layout",
    label = "cannot be stored in a GPU buffer",
    note = "derive `GpuLayout` for your own types, and use `u32` or `u64` in place of `usize`",
    note = "for another crate's type, turn on its feature of gpu-layout and use the version that it supports, or add `#[gpu(pod = T)]` \
            or `#[gpu(via = T)]` to the field; `#[gpu(skip)]` keeps a field on the host"
)]
pub unsafe trait GpuLayout: Sized {
    /// The values of `#[gpu(annotate(..))]` on the type and on its fields.
    const ANNOTATIONS: Annotations = Annotations::NONE;

    /// The type that describes `Self`. It lets `T: GpuLayout` stand for every `T: Describe<R, V>`.
    #[doc(hidden)]
    type In<R: HasRules, V: View>: Describe<R, V>;

    /// Where the type is declared.
    #[doc(hidden)]
    const __PLACE: &'static str;

    /// Stands for the type behind an address. It does not depend on the layout, which may lead back
    /// here, but only on the place and on the arguments.
    #[doc(hidden)]
    const __KEY: u64 = key_of(Self::__PLACE, &[]);

    /// Never called. The derive's version builds only if the struct has the fields that it saw.
    #[doc(hidden)]
    fn __same_fields(&mut self) {}
}

/// A type's layout under the rules `R` and the attributes `V`.
///
/// # Safety
///
/// As for [`GpuLayout`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no GPU layout",
    label = "cannot be stored in a GPU buffer",
    note = "derive `GpuLayout` for your own types, and use `u32` or `u64` in place of `usize`",
    note = "for another crate's type, turn on its feature of gpu-layout and use the version that it supports, or add `#[gpu(pod = T)]` \
            or `#[gpu(via = T)]` to the field; `#[gpu(skip)]` keeps a field on the host"
)]
pub unsafe trait Describe<R, V = ()> {
    /// The layout. Evaluating it never fails; it may hold a fault.
    const LAYOUT: &'static Layout;
}

/// Reaches the layout of any `T: GpuLayout`.
///
/// The bound is on the type, or else a `LAYOUT` of some trait in scope could stand in for this one.
pub struct Of<T: GpuLayout, R, V = ()>(PhantomData<(T, R, V)>);

impl<T: GpuLayout, R: HasRules, V: View> Of<T, R, V> {
    /// The layout, which may hold a fault.
    pub const LAYOUT: &'static Layout = <T::In<R, V> as Describe<R, V>>::LAYOUT;
}

/// Makes the key of a type, which is never zero.
pub const fn key_of(place: &str, arguments: &[u64]) -> u64 {
    let mut key = Keys::of(place).exact as u128;
    const_for!(for argument in arguments {
        key = mix(mix(key, *argument as u128 >> 3), *argument as u128 & 7);
    });
    key as u64 | 1
}

/// The facts about a field that has no attributes.
pub const fn field<T: Describe<R>, R>(name: &'static str, host_offset: usize) -> Field {
    Field::new(name, T::LAYOUT, host_offset)
}

/// A `T` with the attributes `BITS`, as the pointee of a column's address.
#[repr(transparent)]
pub struct Seen<T, const BITS: u16>(T);

// SAFETY: it is `repr(transparent)`, and adds no invariant.
describe!(unsafe impl [T: GpuLayout, const BITS: u16] Seen<T, BITS> = Of::<T, R, Viewed<BITS, V>>::LAYOUT, key = [T::__KEY, BITS as u64]);

pub(crate) struct ScalarsOf<R>(PhantomData<R>);

impl<R: HasRules> ScalarsOf<R> {
    pub const ALL: &'static Scalars = &{
        let mut all = [leaves::reported(R::RULES); Scalar::ALL.len()];
        const_for!(for index in 0..all.len() {
            let (scalar, size) = (Scalar::ALL[index], Scalar::ALL[index].host_size());
            all[index] = finished(&leaves::scalar(R::RULES, scalar, Memory { size, align: size }));
        });
        all
    };
}

/// Implements `GpuLayout` for a type of this crate's choosing. `R` and `V` are in scope in the
/// layout. Each use says `unsafe`, and proves the trait's contract in a comment. A generic type lists
/// in `key` what tells its instances apart.
macro_rules! describe {
    (unsafe impl [$($generics:tt)*] $ty:ty = $layout:expr $(, key = [$($argument:expr),+])?) => {
        // SAFETY: proved where the macro is used.
        unsafe impl<$($generics)*> $crate::describe::GpuLayout for $ty {
            type In<R: $crate::place::sets::HasRules, V: $crate::place::view::View> = Self;
            const __PLACE: &'static str = concat!(module_path!(), "::", stringify!($ty));
            $(const __KEY: u64 = $crate::describe::key_of(Self::__PLACE, &[$($argument),+]);)?
        }
        // SAFETY: proved where the macro is used.
        unsafe impl<R: $crate::place::sets::HasRules, V: $crate::place::view::View, $($generics)*>
            $crate::describe::Describe<R, V> for $ty
        {
            const LAYOUT: &'static $crate::layout::Layout = &$crate::describe::finished($layout);
        }
    };
}

/// Describes a type whose memory is one scalar.
macro_rules! describe_scalar {
    (unsafe impl $($ty:ty = $scalar:ident),+ $(,)?) => {$(
        $crate::describe::describe!(unsafe impl [] $ty = &$crate::place::readings::scalar(
            $crate::describe::ScalarsOf::<R>::ALL,
            V::BITS,
            $crate::layout::Scalar::$scalar,
            $crate::place::Memory::of::<Self>(),
        ));
    )+};
}

/// Describes a type whose memory starts with `$lanes` values of `$lane` and holds nothing else.
macro_rules! describe_vector {
    (unsafe impl [$($generics:tt)*] $ty:ty = [$lane:ty; $lanes:expr]) => {
        $crate::describe::describe!(unsafe impl [$($generics)*] $ty = &$crate::place::readings::vector(
            $crate::describe::ScalarsOf::<R>::ALL,
            V::BITS,
            $crate::describe::Of::<$lane, R>::LAYOUT,
            $lanes,
            $crate::place::Memory::of::<Self>(),
        ).made_of($crate::describe::Of::<$lane, R>::LAYOUT, $lanes), key = [<$lane as $crate::describe::GpuLayout>::__KEY, $lanes as u64]);
    };
}

/// Describes a type whose memory starts with `$columns` values of `$column` and holds nothing else.
macro_rules! describe_matrix {
    (unsafe impl [$($generics:tt)*] $ty:ty = [$column:ty; $columns:expr]) => {
        $crate::describe::describe!(unsafe impl [$($generics)*] $ty = &$crate::place::leaves::matrix(
            R::RULES,
            V::BITS,
            $crate::place::leaves::Grid::of_columns($crate::describe::Of::<$column, R>::LAYOUT, $columns),
            $crate::place::Memory::of::<Self>(),
        ).made_of($crate::describe::Of::<$column, R>::LAYOUT, $columns), key = [<$column as $crate::describe::GpuLayout>::__KEY, $columns as u64]);
    };
}

pub(crate) use {describe, describe_matrix, describe_scalar, describe_vector};
