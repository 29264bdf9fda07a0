//! The const data that describes a type under one rule set. Everything else reads it.

mod fault;
mod field;
mod layout;
pub(crate) mod path;
pub(crate) mod pointee;
mod rule_set;
pub(crate) mod text;

pub(crate) use fault::{Fault, Problem};
pub use field::{Field, VertexUse};
pub(crate) use field::{Role, Split};
pub use gpu_layout_model::Scalar;
#[cfg(feature = "alloc")]
pub(crate) use layout::Tail;
pub(crate) use layout::{Footprint, Hooks, Markers, flag};
pub use layout::{Kind, Layout, Variant};
pub(crate) use rule_set::Language;
pub use rule_set::RuleSet;

/// The deepest nesting of structs and array dimensions.
pub const MAX_DEPTH: usize = 32;
/// The most fields in one struct, counted after flattening.
pub const MAX_FIELDS: usize = 1024;
/// The largest size of a type. Two sizes and an alignment still add up without overflow.
pub(crate) const MAX_SIZE: usize = usize::MAX >> 2;

/// Rounds `value` up to a multiple of `align`, a power of two.
///
/// Like [`larger`], it spares the compiler's interpreter the calls inside the standard version.
pub(crate) const fn round_up(value: usize, align: usize) -> usize {
    (value + (align - 1)) & !(align - 1)
}

pub(crate) const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

pub(crate) const fn smaller(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}
