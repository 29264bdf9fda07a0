//! Finds and explains bytes that no scalar or `pad` field covers.

use crate::layout::path::Nesting;
use crate::layout::text::{Text, Trail, append, text, under};
use crate::layout::{Field, Layout, flag};

pub(super) const fn has_gap(layout: &Layout) -> bool {
    layout.filled != layout.room.size
        || layout.flags & flag::TAIL != 0
            && matches!(layout.runtime_array(), Some(array) if array.element.filled != array.stride)
}

/// Whether a pad pins the struct's end, which a `size` attribute then cannot move.
pub(super) const fn ends_in_pad(layout: &Layout) -> bool {
    matches!(layout.fields(), [.., last] if last.is_pad())
}

/// Where the field ends in Rust.
pub(super) const fn host_end(field: &Field) -> usize {
    field.host_offset + field.layout.host_size
}

/// Where the entry declared before `field` ends in Rust.
pub(super) const fn host_end_before(parent: &Layout, field: &Field) -> usize {
    let (mut index, mut end) = (0, 0);
    while parent.declared(index).host_offset < field.host_offset {
        end = host_end(parent.declared(index));
        index += 1;
    }
    end
}

/// The advice to fill Rust's bytes `start..end` of `parent`, on one `side` of the field `beside`.
pub(super) const fn add_pad(
    parent: &Layout,
    (start, end): (usize, usize),
    side: &str,
    beside: &Field,
) -> Text {
    if !parent.has(flag::REPR_C) {
        return text!(
            "add `#[repr(C)]` to `{}`, then fill any gap with a `#[gpu(pad)]` field",
            [parent],
        );
    }
    let mut text = text!("add `#[gpu(pad)] ");
    // The fields of a tuple struct have no names.
    if !matches!(beside.name().as_bytes(), [b'0'..=b'9', ..]) {
        append!(text, "_pad{}: ", [start]);
    }
    let beside = Trail::of(parent).field(beside);
    append!(text, "[u8; {}]` {} `{}`", [end - start, side, beside]);
    text
}

/// Explains the first gap in a layout that has one. With `in_rust`, the gap is in Rust's memory.
pub(super) const fn first_gap(mut layout: &Layout, mut path: Trail, in_rust: bool) -> Text {
    'inward: loop {
        if let Nesting::Elements { element, stride, .. } = layout.nesting()
            && (element.filled != element.used
                || element.room.size == stride && element.is_struct())
        {
            (layout, path) = (element, path.index(0));
            continue;
        }
        if !layout.is_struct() {
            let padding = match layout.runtime_array() {
                Some(array) => array.stride - array.element.filled,
                None => layout.room.size - layout.filled,
            };
            return text!(
                "`{}` is `{}`, which has {} bytes of padding {}\n\
                 the padding is inside the type, in a spare lane or between columns or elements\n\
                 fix: use a type that fills its room, such as vectors of 4 lanes",
                [path, layout, padding, under(layout.rules)],
            );
        }

        let (mut fields, mut end) = (layout.fields(), 0);
        let mut before = None;
        while let [field, later @ ..] = fields {
            if field.offset > end {
                return gap(layout, &path, (before, Some(field)), (end, field.offset));
            }
            let inner = field.layout;
            if field.is_data() {
                // What follows a type's last scalar is a gap of its own only if no pad can cover it.
                let covered = in_rust || !matches!(later, [next, ..] if next.is_pad());
                let tail =
                    covered && inner.used < inner.room.extent && (in_rust || inner.is_struct());
                if inner.filled != inner.used || tail || inner.has(flag::TAIL) {
                    (layout, path) = (inner, path.field(field));
                    continue 'inward;
                }
            }
            end = field.offset + if field.is_data() { inner.used } else { field.size };
            (before, fields) = (Some(field), later);
        }
        return gap(layout, &path, (before, None), (end, layout.room.size));
    }
}

const fn gap(
    layout: &Layout,
    path: &Trail,
    (before, after): (Option<&Field>, Option<&Field>),
    (start, end): (usize, usize),
) -> Text {
    let mut text = text!(
        "`{}` has {} bytes of padding {}, at bytes {}..{}, ",
        [path, end - start, under(layout.rules), start, end],
    );
    let name_before = if let Some(field) = before { field.name() } else { "" };
    match after {
        Some(field) => append!(
            text,
            "between `{}` and `{}`\n`{}` aligns to {} bytes\nfix: ",
            [name_before, field.name(), field.layout, field.align()],
        ),
        None => append!(
            text,
            "between `{}` and the end\nthe size is a multiple of the alignment, {}\nfix: ",
            [name_before, layout.room.align],
        ),
    }
    match before {
        Some(field) if host_end(field) == start || !layout.has(flag::REPR_C) => {
            text.push(add_pad(layout, (start, end), "after", field).as_str());
        }
        _ => text.push("reorder the fields, or put another field there"),
    }
    text
}
