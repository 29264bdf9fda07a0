//! Refuses the attributes that would have no effect where they are written.

use super::view::{self, ARRAY, ATOMIC};
use crate::layout::{Fault, Field, Kind, Problem, Role, flag};

pub(super) const SIZE_OF_OPEN_STRUCT: Problem = Problem::Misuse(
    "a struct that ends in a `Vec` is as long as its elements make it, so `size` does not apply\n\
     fix: remove `size`; to move the `Vec`, put `size` on the field before it",
);

pub(super) const ON_A_LANE: Problem = Problem::Misuse(
    "a lane of a vector or a column of a matrix is no member of its own, so `align`, `size`, \
     `location`, `constant_id`, `normalized`, `integer` and `soa` do not apply\n\
     fix: put the attribute on the field that holds the vector or matrix",
);

pub(super) const ON_A_VIEWED_STRUCT: Problem = Problem::Misuse(
    "a struct that stands for a vector or matrix has the room of that type, so its own `align` \
     and `size` do not apply\n\
     fix: put them on the field that holds it",
);

pub(super) const FLATTEN_IN_A_NEWTYPE: Problem = Problem::Misuse(
    "a newtype has no members to put a struct's among\n\
     fix: put `flatten` on the field that holds the newtype",
);

const ON_NO_DATA: Problem = Problem::Misuse(
    "a field that holds no data is nothing to a shader, so only `annotate` applies to it\n\
     fix: remove the attribute, or put it on a field that holds data",
);

const fn has_any(field: &Field) -> bool {
    field.view != 0 || field.rename.is_some() || field.asks_for_a_place()
}

/// What the layout of a field's type cannot know to refuse.
pub(super) const fn without_effect(field: &Field) -> Option<Problem> {
    // A flattened member was checked in its own struct.
    if matches!(field.role, Role::Skip) && field.origin.is_none() && has_any(field) {
        return Some(ON_NO_DATA);
    }
    // Beside `atomic`, the type is not told of `array`.
    let is_untold = field.view & (ARRAY | ATOMIC) == ARRAY | ATOMIC;
    if is_untold && !matches!(field.layout.kind, Kind::Array { .. }) {
        return Some(view::unapplied(ARRAY));
    }
    None
}

/// What is wrong with a field of no size in a `repr(transparent)` struct, which no plan visits.
pub(super) const fn beside_a_newtypes_data(field: &Field) -> Option<Problem> {
    if !field.layout.needs_only(flag::UNSEEN) {
        Some(Problem::Misuse(
            "a `repr(transparent)` struct is its one field, so no other may be converted or hold data\n\
             fix: remove `repr(transparent)`, or mark the other field `#[gpu(skip)]`",
        ))
    } else if has_any(field) {
        Some(ON_NO_DATA)
    } else {
        None
    }
}

/// What a flattened struct has that its members cannot take over.
pub(super) const fn lost_by_flattening(field: &Field) -> Option<Problem> {
    let inner = field.layout;
    let mut first = 0;
    while first < inner.entries.len() && !inner.declared(first).is_data() {
        first += 1;
    }
    let is_numbered_twice = first < inner.entries.len() && {
        let member = inner.declared(first);
        field.location.is_some() && member.location.is_some()
            || field.constant_id.is_some() && member.constant_id.is_some()
    };
    Some(Problem::Misuse(match inner.fault {
        Some(Fault { problem: Problem::Misuse(advice), .. }) => advice,
        _ if inner.is_indirect() || field.asked.is_some() => {
            "a flattened struct cannot be boxed or converted, or have `align` or `size`\n\
             fix: put those on its fields, or remove `flatten`"
        }
        _ if inner.has(flag::WIDENED) => {
            "a flattened struct has no room of its own, so the `align`, `size` or `repr(align)` \
             of its type would be lost\n\
             fix: put `align` on its first field and `size` on its last, or remove `flatten`"
        }
        _ if field.rename.is_some() => {
            "a shader sees only the members of a flattened struct, so `rename` does not apply\n\
             fix: rename its fields, or remove `flatten`"
        }
        _ if is_numbered_twice => {
            "a flattened struct and its first field both have a `location` or a `constant_id`\n\
             fix: remove one"
        }
        _ if first == inner.entries.len() && field.asks_for_a_place() => return Some(ON_NO_DATA),
        // No member would be left to make the marker of a newtype.
        _ if inner.entries.is_empty() && inner.has(flag::MARKER) => return Some(Problem::Empty),
        _ => return None,
    }))
}
