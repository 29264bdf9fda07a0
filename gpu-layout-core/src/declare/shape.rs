//! What the generators ask about a type's kind. Each answer lists every kind.

use crate::check::refusal::refusal_of_bytes;
use crate::layout::Kind::{Array, Enum, Matrix, Opaque, Pointer, Scalar, Struct, Vector};
use crate::layout::{self, Layout, MAX_DEPTH, Variant, flag};

const LONGEST_CHAIN: usize = 2 * MAX_DEPTH;

/// Whether it is declared as a struct of its fields.
pub(crate) fn is_struct(layout: &Layout) -> bool {
    match layout.kind {
        Struct => true,
        Scalar(_) | Enum(..) | Pointer(_) | Vector(..) | Matrix { .. } | Array { .. } => false,
        Opaque => false,
    }
}

/// The integer type and the values of a type that is declared as constants.
pub(super) fn as_enum(layout: &Layout) -> Option<(layout::Scalar, &'static [Variant])> {
    match layout.kind {
        Enum(repr, variants) => Some((repr, variants)),
        Scalar(_) | Pointer(_) | Vector(..) | Matrix { .. } | Array { .. } | Struct => None,
        Opaque => None,
    }
}

/// A type, then its element or pointee, and so on.
pub(super) fn chain(layout: &Layout) -> impl Iterator<Item = &Layout> {
    let all = core::iter::successors(Some(layout), |layout| match layout.kind {
        Array { element, .. } => Some(element),
        Pointer(pointee) => Some(pointee()),
        Scalar(_) | Enum(..) | Vector(..) | Matrix { .. } | Struct | Opaque => None,
    });
    all.take(LONGEST_CHAIN)
}

/// Whether it is a newtype of its own address, or as good as one, which no language can spell.
pub(super) fn is_endless(layout: &Layout) -> bool {
    chain(layout).count() == LONGEST_CHAIN
}

/// The type behind a pointer to `pointee`, if a language can have one.
pub(super) fn target(pointee: &'static Layout) -> Option<&'static Layout> {
    let target = match pointee.kind {
        Opaque => return None,
        Array { element, len: None, .. } => element,
        Array { .. } | Struct => pointee,
        Scalar(_) | Enum(..) | Pointer(_) | Vector(..) | Matrix { .. } => pointee,
    };
    let has_bytes = refusal_of_bytes(pointee, "").is_none();
    (has_bytes && !is_endless(pointee) && !splits_words(target)).then_some(target)
}

/// Whether a pointer to it can name it before it is complete: a struct that no newtype resizes.
pub(super) fn is_plain_struct(layout: &Layout) -> bool {
    is_struct(layout) && layout.own_room.is_none()
}

/// Whether values of this type, one after another, may start inside a 32-bit word.
pub(super) fn splits_words(layout: &Layout) -> bool {
    layout.has(flag::SUB_WORD) && layout.room.array_align(layout.rules) < 4
}

/// The name of a block's only member, where nothing else gives it one.
pub(crate) fn anonymous(layout: &Layout) -> &'static str {
    if layout.has(flag::TAIL) { "items" } else { "value" }
}
