//! Names parts of values by types, so that each can have consts and functions of its own.

use super::part::Part;
use crate::describe::{Describe, GpuLayout};
use core::marker::PhantomData;

/// A part of a value, as a type.
pub(crate) trait Site {
    const PART: Part;
    /// How many pieces of a plan lie above this one.
    const DEPTH: usize = 0;
}

/// An outermost value of the type that `D` describes, without its trailing `Vec`.
pub(crate) struct Whole<D: ?Sized, R>(PhantomData<(R, D)>);

impl<D: Describe<R> + ?Sized, R> Site for Whole<D, R> {
    const PART: Part = Part::whole(D::LAYOUT, D::LAYOUT.room.size, true);
}

/// A value inside another, up to where the next field may start.
pub(crate) type Inner<T, R, V> = Described<<T as GpuLayout>::In<R, V>, R, V, false>;
/// One element of a `Vec`.
#[cfg(feature = "alloc")]
pub(crate) type Element<T, R, V> = Described<<T as GpuLayout>::In<R, V>, R, V, true>;

pub(crate) struct Described<D, R, V, const ELEMENT: bool>(PhantomData<(D, R, V)>);

impl<D: Describe<R, V>, R, V, const ELEMENT: bool> Site for Described<D, R, V, ELEMENT> {
    const PART: Part = match ELEMENT {
        true => Part::whole(D::LAYOUT, D::LAYOUT.stride(), true),
        false => Part::whole(D::LAYOUT, D::LAYOUT.room.extent, false),
    };
}

/// One element of the runtime-sized array that the type described by `D` is or ends in.
pub(crate) struct TailElement<D: ?Sized, R>(PhantomData<(R, D)>);

impl<D: Describe<R> + ?Sized, R> Site for TailElement<D, R> {
    const PART: Part = match D::LAYOUT.runtime_array() {
        Some(array) => Part::whole(array.element, array.stride, true),
        None => Whole::<D, R>::PART,
    };
}
