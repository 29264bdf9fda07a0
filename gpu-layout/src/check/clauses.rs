//! One function for each clause of `#[gpu_assert]` and `assert_layout!`.
//!
//! Each takes the type's layout and its name as written, and stops the build if it does not hold.
#![allow(missing_docs)]

use super::refusal::require_valid;
use super::{fail, padding, same_as as types, same_bytes as bytes};
use crate::model::path::{self, Place};
use crate::model::text::Arg::{Num, Str, Type};
use crate::model::text::{Text, Trail};
use crate::model::{Layout, RuleSet, flag};

#[track_caller]
pub const fn valid(layout: &Layout, name: &str) {
    require_valid(layout, name);
}

#[track_caller]
pub const fn size(layout: &Layout, name: &str, expected: usize) {
    if require_valid(layout, name) && layout.room.size != expected {
        fail(&wrong_size(layout, name, "size", expected));
    }
}

#[track_caller]
pub const fn max_size(layout: &Layout, name: &str, most: usize) {
    if require_valid(layout, name) && layout.min_binding_size() > most {
        fail(&wrong_size(layout, name, "max_size", most));
    }
}

#[track_caller]
pub const fn align(layout: &Layout, name: &str, expected: usize) {
    if !require_valid(layout, name) || layout.room.align == expected {
        return;
    }
    let actual = Num(layout.room.align);
    let mut text = Text::of(
        "`{}` aligns to {} bytes {}, but `align = {}` is asserted\n\
         a struct aligns as its most aligned field does, or as the rules or an attribute demand\nfix: ",
        &[Str(name), actual, under(layout.rules).arg(), Num(expected)],
    );
    if expected > layout.room.align && expected.is_power_of_two() {
        let attribute = if layout.rules.host {
            "add `#[repr(align({}))]`, or "
        } else {
            "add `#[gpu(align = {})]`, or "
        };
        text.fill(attribute, &[Num(expected)]);
    }
    text.fill("assert `align = {}`", &[actual]);
    fail(&text)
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
    let mut text = Text::of(
        "`{}::{}` is at byte {} {}, but {} is asserted\n",
        &[Str(name), Str(path), Num(place.offset), under(layout.rules).arg(), Num(expected)],
    );
    match place.field {
        Some((parent, _)) if layout.rules.host && !parent.has(flag::REPR_C) => text.fill(
            "Rust may reorder the fields of a struct without a `repr`\nfix: add `#[repr(C)]` to `{}`, or ",
            &[Type(parent)],
        ),
        Some((_, field)) => {
            text.fill(
                "`{}` aligns to {} bytes, after the fields before it\nfix: ",
                &[Type(field.layout), Num(field.align())],
            );
            text.push(if expected > place.offset { "pad before the field, or " } else { "move the field up, or " });
        }
        None => text.push("fix: "),
    }
    text.fill("assert {}", &[Num(place.offset)]);
    fail(&text)
}

#[track_caller]
pub const fn no_padding(layout: &Layout, name: &str) {
    if require_valid(layout, name) && padding::has_gap(layout) {
        fail(&padding::first_gap(layout, Trail::new(name), layout.rules.host));
    }
}

#[track_caller]
pub const fn exact(layout: &Layout, name: &str) {
    if require_valid(layout, name)
        && (layout.flags & (flag::MOVED | flag::TAIL) != 0 || layout.room.size != layout.host_size)
    {
        fail(&bytes::from_rust(layout, Trail::new(name)));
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
        && (a.placement != b.placement || a.room.size != b.room.size)
    {
        fail(&bytes::between(a, b, Trail::new(name)));
    }
}

#[track_caller]
pub const fn same_as(a: &Layout, a_name: &str, b: &Layout, b_name: &str) {
    if require_valid(a, a_name)
        && require_valid(b, b_name)
        && a.identity != b.identity
        && let Some(text) = types::difference((a, &Trail::new(a_name)), (b, &Trail::new(b_name)))
    {
        fail(&text);
    }
}

/// Stops the build unless the Rust memory of a value, or of a slice's elements, is its bytes.
#[track_caller]
pub(crate) const fn require_verbatim(root: &Layout) {
    if !require_valid(root, "") {
        return;
    }
    let (layout, stride) = match root.kind {
        crate::model::Kind::Array { element, len: None, stride } => (element, stride),
        _ => (root, root.room.size),
    };
    if layout.is_verbatim() && stride == layout.host_size {
        return;
    }
    let mut text = Text::of(
        "`as_bytes` needs Rust memory that is the device's bytes; `to_vec` and `write` do not\n",
        &[],
    );
    let path = Trail::of(layout);
    let reason = if layout.has(flag::MOVED | flag::TAIL) || layout.room.size != layout.host_size {
        bytes::from_rust(layout, path)
    } else if stride != layout.host_size {
        bytes::from_rust(root, Trail::of(root))
    } else if layout.has(flag::SKIP) {
        let skipped = super::refusal::innermost(layout, flag::SKIP);
        Text::of(
            "`{}` is skipped, and its memory must not be sent\nfix: use `to_vec` or `write`",
            &[skipped.arg()],
        )
    } else {
        padding::first_gap(layout, path, true)
    };
    text.push(reason.as_str());
    fail(&text)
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
    let mut text = Text::of(
        "`{}` has no field `{}` {}\nfix: start the path with one of:",
        &[super::refusal::trail(layout, name).arg(), Str(path), under(layout.rules).arg()],
    );
    let mut fields = layout.fields();
    while let [field, later @ ..] = fields {
        text.fill(" `{}`", &[Trail::new("").field(field).arg()]);
        fields = later;
    }
    fail(&text)
}

/// "in Rust" or "under Std140".
pub(crate) const fn under(rules: &RuleSet) -> Text {
    if rules.host { Text::of("in Rust", &[]) } else { Text::of("under {}", &[Str(rules.name)]) }
}

const fn wrong_size(layout: &Layout, name: &str, clause: &str, expected: usize) -> Text {
    let size =
        if clause.len() > "size".len() { layout.min_binding_size() } else { layout.room.size };
    let mut text = Text::of(
        "`{}` is {} bytes {}, but `{} = {}` is asserted\n",
        &[Str(name), Num(size), under(layout.rules).arg(), Str(clause), Num(expected)],
    );
    if let [.., last] = layout.fields() {
        text.fill(
            "its last field, `{}`, ends at byte {}, and the size is a multiple of its alignment, {}\n",
            &[Str(last.name()), Num(last.offset + last.size), Num(layout.room.align)],
        );
    }
    text.push("fix: ");
    if size > expected {
        text.fill("remove {} bytes of fields or padding, or ", &[Num(size - expected)]);
    } else if expected % layout.room.align != 0 {
    } else if let (true, [.., last]) = (layout.rules.host, layout.fields()) {
        let end = last.offset + last.size;
        text.fill("end it with {}, or ", &[padding::pad_field(end, expected).arg()]);
    } else if !layout.rules.no_language {
        text.fill("add `#[gpu(size = {})]` to the struct, or ", &[Num(expected)]);
    }
    text.fill("assert `{} = {}`", &[Str(clause), Num(size)]);
    text
}
