//! Says why a type has no layout, or no bytes, under a rule set.

use super::problems::{WEBGL2_BLOCK_SIZE, explain};
use crate::layout::path::{Nesting, innermost, part_with};
use crate::layout::text::{Text, Trail, fail, text};
use crate::layout::{Fault, Kind, Layout, MAX_DEPTH, Problem, flag};

/// Stops the build unless `layout` is valid as an outermost type. `name` may be empty.
///
/// Returns `false` if the derive has already reported an error, so that checks can stay quiet.
#[track_caller]
pub(crate) const fn require_valid(layout: &Layout, name: &str) -> bool {
    // The first test spares most types the call.
    if (layout.flags & (flag::FAULT | flag::BARE) != 0 || layout.rules.mirrors_std140)
        && let Some(text) = refusal(layout, name)
    {
        text.fail();
    }
    layout.flags & flag::REPORTED == 0
}

const fn refusal(layout: &Layout, name: &str) -> Option<Text> {
    let strides = (layout.stride(), layout.room_as_array.stride(layout.rules));
    let problem = if layout.has(flag::REPORTED) {
        return None;
    } else if layout.has(flag::FAULT) {
        return Some(first_fault(layout, Trail::named(layout, name)).1);
    } else if layout.flags & (flag::BARE | flag::TAIL) == flag::BARE && strides.0 != strides.1 {
        Problem::Ambiguous("the stride", strides.0, strides.1)
    } else if layout.rules.mirrors_std140 && !layout.room.size.is_multiple_of(16) {
        Problem::NotMultipleOf16(layout.room.size)
    } else if layout.rules.mirrors_std140 && layout.min_binding_size() > WEBGL2_BLOCK_SIZE {
        Problem::BlockTooLarge(layout.min_binding_size())
    } else {
        return None;
    };
    Some(explain(problem, layout, None, Trail::named(layout, name)))
}

/// Stops the build if an attribute does not fit its field, which is so under every rule set.
#[track_caller]
pub const fn well_formed(layout: &Layout, name: &str) {
    if layout.flags & (flag::FAULT | flag::REPORTED) == flag::FAULT
        && let (Problem::Misuse(_), text) = first_fault(layout, Trail::new(name))
    {
        text.fail();
    }
}

/// Stops the build unless values can be written, or read into existing ones.
#[track_caller]
pub(crate) const fn require_bytes(layout: &Layout) {
    if let Some(text) = refusal_of_bytes(layout, "") {
        text.fail();
    }
}

/// Says why `layout` has no bytes as an outermost type, if it has none.
pub(crate) const fn refusal_of_bytes(layout: &Layout, name: &str) -> Option<Text> {
    match refusal(layout, name) {
        None if layout.flags & (flag::NO_BYTES | flag::REPORTED) == flag::NO_BYTES => {
            let (part, path) = innermost(layout, flag::NO_BYTES);
            let why = if let Kind::Matrix { .. } = part.kind {
                "it is `row_major`, but Rust's memory holds its columns"
            } else {
                "its data is converted, or lies behind a pointer"
            };
            Some(text!(
                "`{}` has no bytes under Host: {}\nfix: use a language's rule set, or `Packed`",
                [path, why],
            ))
        }
        found => found,
    }
}

/// Stops the build if a reader that makes the parts of `made` would lack a `Default`.
#[track_caller]
pub(crate) const fn require_defaults(made: &Layout) {
    if made.has(flag::NO_DEFAULT) {
        let (layout, path) = innermost(made, flag::NO_DEFAULT);
        // A newtype, a vector or a matrix leaves no entry for a skipped field.
        let what = if let Kind::Opaque = layout.kind {
            "is skipped and has no `Default`"
        } else {
            "has a skipped field without `Default`"
        };
        fail!(
            "`{}` {}, so a reader cannot make it\n\
             fix: implement `Default` for the field's type, or use `read_into` with an existing value",
            [path, what],
        );
    }
}

/// Explains the innermost fault, since those around it may only follow from it.
const fn first_fault(mut layout: &Layout, mut path: Trail) -> (Problem, Text) {
    if layout.depth > MAX_DEPTH {
        return (Problem::TooDeep, explain(Problem::TooDeep, layout, None, path));
    }
    let mut to_field = path;
    while let Some(part) = part_with(layout, flag::FAULT, path) {
        if !matches!(layout.nesting(), Nesting::Elements { .. }) {
            to_field = part.1;
        }
        (layout, path) = part;
    }
    match layout.fault {
        // An attribute that fits no array is handed down to the elements, but is written on the field.
        Some(Fault { problem: problem @ Problem::Misuse(_), field: None }) => {
            (problem, explain(problem, layout, None, to_field))
        }
        Some(fault) => (fault.problem, explain(fault.problem, layout, fault.field, path)),
        None => unreachable!(),
    }
}
