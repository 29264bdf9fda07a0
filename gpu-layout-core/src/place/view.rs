//! The attributes that change what a type stands for, such as `vector` and `row_major`.
//!
//! A view is a type parameter of a description, so the compiler caches each reading of a type.

use crate::layout::{Layout, Problem};
use core::marker::PhantomData;
pub(crate) use gpu_layout_model::view::*;

/// A set of attributes, as a type.
pub trait View: 'static {
    /// The set.
    const BITS: u16;
}

impl View for () {
    const BITS: u16 = 0;
}

/// The attributes `BITS`, overridden by those of an outer view.
pub struct Viewed<const BITS: u16, Outer = ()>(PhantomData<Outer>);

impl<const BITS: u16, Outer: View> View for Viewed<BITS, Outer> {
    const BITS: u16 = combine(BITS, Outer::BITS);
}

/// Refuses `layout` if `view` holds an attribute that was not `applied`.
pub(crate) const fn only(layout: Layout, view: u16, applied: u16) -> Layout {
    match view & !applied {
        0 => layout,
        stray => layout.refused(unapplied(stray)),
    }
}

/// Says what the first of the attributes in `view` needs.
pub(super) const fn unapplied(view: u16) -> Problem {
    Problem::Misuse(match 1 << view.trailing_zeros() {
        VECTOR => {
            "`vector` needs 2 to 4 scalars of one type, such as `[f32; 3]`, or an array of those\n\
             no lane may be converted or boxed, or have `align` or `size`\n\
             fix: remove the attribute, or write `#[gpu(array)]`"
        }
        MATRIX => {
            "`matrix` needs 2 to 4 columns of 2 to 4 floats, such as `[[f32; 3]; 4]` or `[Vec4; 3]`, \
             or 9 or 16 floats\n\
             no part may be converted or boxed, or have `align`, `size` or a `repr(align)` that the rules heed\n\
             fix: write the type as `[[f32; ROWS]; COLUMNS]`, or remove the attribute"
        }
        ARRAY => "`array` needs a Rust array\nfix: remove the attribute",
        STRUCT => "`struct` needs a struct\nfix: remove the attribute",
        FLATTEN => {
            "`flatten` needs a struct, a vector or an array of scalars\nfix: remove the attribute"
        }
        ROW_MAJOR => "`row_major` needs a matrix\nfix: remove the attribute",
        WORDS => {
            "`words` needs numbers, vectors of at most 16 bytes, or arrays of those\n\
             fix: remove the attribute; for a `Pod` struct, write `#[gpu(pod = [u32; N], array)]`"
        }
        ATOMIC => {
            "`atomic` needs a 32- or 64-bit integer, or an array of those\nfix: remove the attribute"
        }
        _ => "the type takes no such attribute\nfix: remove the attribute",
    })
}
