//! One function for each clause of `#[gpu_assert]` and `assert_layout!`.
//!
//! Each takes the type's layout and its name as written, and stops the build if it does not hold.
#![allow(missing_docs)]

use super::padding::{add_pad, ends_in_pad, first_gap, has_gap, host_end, host_end_before};
use super::refusal::require_valid;
use super::{same_as as types, same_bytes as bytes};
use crate::layout::path::{self, Nesting, Place};
use crate::layout::pointee::Pointees;
use crate::layout::text::{Text, Trail, append, fail, text, under};
use crate::layout::{Layout, flag};

/// The most fields that a message offers in place of an unknown one.
pub(crate) const MOST_LISTED: usize = 16;

/// For tests that choose types by it.
pub const fn is_valid(layout: &Layout) -> bool {
    super::refusal::refusal_of_bytes(layout, "").is_none()
}

#[track_caller]
pub const fn valid(layout: &Layout, name: &str) {
    require_valid(layout, name);
}

#[track_caller]
pub const fn size(layout: &Layout, name: &str, expected: usize) {
    if require_valid(layout, name) && layout.room.size != expected {
        wrong_size(layout, name, "size", layout.room.size, expected).fail();
    }
}

#[track_caller]
pub const fn max_size(layout: &Layout, name: &str, most: usize) {
    if require_valid(layout, name) && layout.min_binding_size() > most {
        wrong_size(layout, name, "max_size", layout.min_binding_size(), most).fail();
    }
}

#[track_caller]
pub const fn align(layout: &Layout, name: &str, expected: usize) {
    if !require_valid(layout, name) || layout.room.align == expected {
        return;
    }
    let actual = layout.room.align;
    let mut text = text!(
        "`{}` aligns to {} bytes {}, but `align = {}` is asserted\n\
         a struct aligns as its most aligned field does, or as the rules or an attribute demand\nfix: ",
        [name, actual, under(layout.rules), expected],
    );
    if expected > layout.room.align && expected.is_power_of_two() && !layout.fields().is_empty() {
        if layout.rules.host {
            append!(text, "add `#[repr(align({}))]` to the struct, or ", [expected]);
        } else if !layout.rules.no_language() {
            append!(text, "add `#[gpu(align = {})]` to the struct, or ", [expected]);
        }
    }
    append!(text, "assert `align = {}`", [actual]);
    text.fail()
}

#[track_caller]
pub const fn load_width(layout: &Layout, name: &str, expected: usize) {
    let width = match layout.load_width() {
        _ if !require_valid(layout, name) => return,
        Some(width) if width == expected => return,
        Some(width) => width,
        None => fail!(
            "`{}` has no load width {}\nfix: write `under(Cuda, load_width = {})`",
            [name, under(layout.rules), expected],
        ),
    };
    let mut text = text!(
        "`{}` has a load width of {} {}, but `load_width = {}` is asserted\n\
         a load is as wide as the type's alignment, {}, and at most 16 bytes\nfix: ",
        [name, width, under(layout.rules), expected, layout.room.align],
    );
    if width < expected && expected <= 16 && expected.is_power_of_two() {
        append!(
            text,
            "add `#[repr(align({}))]`, and `alignas({})` in the kernel, or ",
            [expected, expected],
        );
    }
    append!(text, "assert `load_width = {}`", [width]);
    text.fail()
}

/// `hint` is a guess at the field's declaration index.
#[track_caller]
pub const fn offset(layout: &Layout, name: &str, path: &str, hint: usize, expected: usize) {
    if !require_valid(layout, name) {
        return;
    }
    let place = require_field(layout, name, path, hint);
    if place.offset == expected {
        return;
    }
    let mut text = text!(
        "`{}::{}` is at byte {} {}, but byte {} is asserted\n",
        [name, path, place.offset, under(layout.rules), expected],
    );
    match place.field {
        Some((parent, _)) if layout.rules.host && !parent.has(flag::REPR_C) => append!(
            text,
            "Rust may reorder the fields of a struct without `repr(C)`\nfix: add `#[repr(C)]` to `{}`, or ",
            [parent],
        ),
        Some((parent, field)) => {
            append!(
                text,
                "`{}` aligns to {} bytes, after the fields before it\nfix: ",
                [field.layout, field.align()],
            );
            let distance = expected.abs_diff(place.offset);
            if !distance.is_multiple_of(field.align()) {
                // No order and no pad puts it there.
            } else if expected < place.offset {
                text.push("move the field up, or ");
            } else if field.offset >= field.host_offset {
                let (start, end) =
                    (host_end_before(parent, field), field.offset.saturating_add(distance));
                append!(text, "{}, or ", [add_pad(parent, (start, end), "before", field)]);
            }
        }
        None => text.push("fix: "),
    }
    append!(text, "assert offset {}", [place.offset]);
    text.fail()
}

#[track_caller]
pub const fn no_padding(layout: &Layout, name: &str) {
    if require_valid(layout, name) && has_gap(layout) {
        first_gap(layout, Trail::new(name), layout.rules.host).fail();
    }
}

#[track_caller]
pub const fn exact(layout: &Layout, name: &str) {
    if require_valid(layout, name) && !layout.is_exact() {
        bytes::from_rust(layout, Trail::new(name)).fail();
    }
}

#[track_caller]
pub const fn same_bytes(a: &Layout, name: &str, b: &Layout) {
    if a.rules.host {
        exact(b, name);
    } else if b.rules.host {
        exact(a, name);
    } else if require_valid(a, name)
        && require_valid(b, name)
        && (!bytes::same_places(a, b) || a.room.size != b.room.size)
    {
        bytes::between(a, b, Trail::new(name)).fail();
    }
}

#[track_caller]
pub const fn same_as(
    a: &Layout,
    a_name: &str,
    b: &Layout,
    b_name: &str,
    pointees: (&Pointees, &Pointees),
) {
    if require_valid(a, a_name)
        && require_valid(b, b_name)
        && let Some(text) =
            types::with_pointees((a, &Trail::new(a_name)), (b, &Trail::new(b_name)), pointees)
    {
        text.fail();
    }
}

/// Stops the build unless the Rust memory of a value, or of a slice's elements, is exact.
///
/// The message starts with `consequence`. Returns the value's or the element's layout, or `None` if
/// the derive has already reported an error.
#[track_caller]
pub(crate) const fn require_exact_elements<'a>(
    root: &'a Layout,
    consequence: &str,
) -> Option<&'a Layout> {
    if !require_valid(root, "") {
        return None;
    }
    let (layout, stride) = match root.nesting() {
        Nesting::Elements { element, len: None, stride } => (element, stride),
        Nesting::Elements { .. } | Nesting::Fields | Nesting::Leaf => (root, root.room.size),
    };
    let reason = if !layout.is_exact() {
        bytes::from_rust(layout, Trail::of(layout))
    } else if stride != layout.host_size {
        bytes::from_rust(root, Trail::of(root))
    } else {
        super::refusal::require_bytes(root);
        return Some(layout);
    };
    fail!("{}{}", [consequence, reason])
}

/// Stops the build unless the Rust memory of a value, or of a slice's elements, is its bytes.
#[track_caller]
pub(crate) const fn require_verbatim(root: &Layout) {
    const CONSEQUENCE: &str = "`as_bytes` cannot lend this memory as the device's bytes; `to_vec` and `write` can pack it\n";
    let reason = match require_exact_elements(root, CONSEQUENCE) {
        Some(layout) if layout.has(flag::SKIP) => text!(
            "`{}` is skipped, and its memory must not be sent\nfix: use `to_vec` or `write`",
            [path::innermost(layout, flag::SKIP).1],
        ),
        Some(layout) if !layout.is_verbatim(flag::BEFOREHAND | flag::BOOL | flag::PAD) => {
            first_gap(layout, Trail::of(layout), true)
        }
        _ => return,
    };
    fail!("{}{}", [CONSEQUENCE, reason])
}

/// Stops the build unless `path` names a part of `layout`.
#[track_caller]
pub(crate) const fn require_field<'a>(
    layout: &'a Layout,
    name: &str,
    path: &str,
    hint: usize,
) -> Place<'a> {
    if let Some(place) = path::find(layout, path, hint) {
        return place;
    }
    let root = Trail::named(layout, name);
    let mut text = text!("`{}` has no field `{}` {}\n", [root, path, under(layout.rules)]);
    let (known, part) = path::longest_start(layout, path);
    let at = if known.is_empty() { root } else { root.name(known) };
    match part.nesting() {
        Nesting::Fields => {
            append!(text, "fix: name a field of `{}`:", [at]);
            let (mut fields, mut listed) = (part.fields(), 0);
            while let [field, later @ ..] = fields
                && listed < MOST_LISTED
            {
                let comma = if listed == 0 { "" } else { "," };
                append!(text, "{} `{}`", [comma, Trail::new("").field(field)]);
                (fields, listed) = (later, listed + 1);
            }
            if !fields.is_empty() {
                append!(text, " and {} more", [fields.len()]);
            }
        }
        Nesting::Elements { len: Some(len), .. } => {
            append!(text, "`{}` is `{}`\nfix: give it an index below {}", [at, part, len]);
        }
        Nesting::Elements { len: None, .. } | Nesting::Leaf => {
            append!(
                text,
                "`{}` is `{}`, and a path goes only into structs and arrays of fixed length\nfix: end the path there",
                [at, part],
            );
            if part.has(flag::IS_BARE) {
                text.push(", or add `#[gpu(array)]` to the field");
            }
        }
    }
    text.fail()
}

const fn wrong_size(
    layout: &Layout,
    name: &str,
    clause: &str,
    size: usize,
    expected: usize,
) -> Text {
    let mut text = text!(
        "`{}` is {} bytes {}, but `{} = {}` is asserted\n",
        [name, size, under(layout.rules), clause, expected],
    );
    if let [.., last] = layout.fields() {
        append!(
            text,
            "its last field, `{}`, ends at byte {}, and the size is a multiple of its alignment, {}\n",
            [last.name(), last.offset + last.size, layout.room.align],
        );
    }
    text.push("fix: ");
    if size > expected {
        append!(text, "remove {} bytes of fields or padding, or ", [size - expected]);
    } else if expected.is_multiple_of(layout.room.align)
        && !layout.fields().is_empty()
        && !layout.has(flag::TAIL)
    {
        let last = layout.declared(layout.entries.len() - 1);
        if !layout.rules.no_language() && !ends_in_pad(layout) {
            append!(text, "add `#[gpu(size = {})]` to the struct, or ", [expected]);
        } else if layout.host_size <= expected {
            let bytes = (host_end(last), expected);
            append!(text, "{}, or ", [add_pad(layout, bytes, "after", last)]);
        }
    }
    append!(text, "assert `{} = {}`", [clause, size]);
    text
}
