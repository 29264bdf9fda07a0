//! Finds a part of a type: by a path such as `lights[2].color`, by an offset, or by its flags.

use super::flag;
use super::text::{Trail, same_text};
use super::types::{Field, Kind, Layout, Role};

/// How a type holds others. What walks a layout asks for this, and so needs no arm for each `Kind`.
#[derive(Clone, Copy)]
pub(crate) enum Nesting {
    /// It is a struct.
    Fields,
    /// It is an array. `len` is `None` where that is known only at run time.
    Elements { element: &'static Layout, len: Option<usize>, stride: usize },
    /// It is moved as a whole, and is one column.
    Leaf,
}

impl Layout {
    pub(crate) const fn nesting(&self) -> Nesting {
        match self.kind {
            Kind::Struct => Nesting::Fields,
            Kind::Array { element, len, stride } => Nesting::Elements { element, len, stride },
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) | Kind::Opaque => Nesting::Leaf,
            Kind::Vector(..) | Kind::Matrix { .. } => Nesting::Leaf,
        }
    }

    pub(crate) const fn is_struct(&self) -> bool {
        matches!(self.kind, Kind::Struct)
    }

    /// The layout of an element or entry, and its offsets in Rust memory and in device bytes.
    pub(crate) const fn member(&self, index: usize) -> (&'static Layout, usize, usize) {
        if let Nesting::Elements { element, stride, .. } = self.nesting() {
            return (element, index * self.host_stride, index * stride);
        }
        let field = &self.entries[index];
        (field.layout, field.host_offset, field.offset)
    }
}

/// A part of a type.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub layout: &'a Layout,
    pub offset: usize,
    pub host_offset: usize,
    /// The bytes that no other part may use.
    pub size: usize,
    /// The last field on the path, with the struct that holds it.
    pub field: Option<(&'a Layout, &'static Field)>,
    /// Whether the Rust value lies whole and in place at `host_offset`.
    pub direct: bool,
    /// Whether an index on the path counts other elements than it would in Rust.
    pub renumbered: bool,
    /// Whether a name on the path may mean another member in Rust.
    pub relabelled: bool,
}

/// Follows `path` from `root`.
///
/// The search starts at the `hint`th declared field, so that a list of offsets in declaration
/// order takes linear time.
pub(crate) const fn find<'a>(
    root: &'a Layout,
    mut path: &str,
    mut hint: usize,
) -> Option<Place<'a>> {
    let mut place = Place {
        layout: root,
        offset: 0,
        host_offset: 0,
        size: 0,
        field: None,
        direct: true,
        renumbered: false,
        relabelled: false,
    };
    let mut has_other_names = false;
    loop {
        let parent = place.layout;
        place.direct &= parent.hooks.is_none();
        place.renumbered |= parent.has(flag::RENUMBERED);
        has_other_names |= parent.has(flag::RELABELLED);
        match parent.kind {
            Kind::Struct => {
                let Some((field, rest, whole)) = find_field(parent, path, hint) else {
                    return None;
                };
                place.layout = field.layout;
                place.offset += field.offset;
                place.host_offset += field.host_offset;
                place.size = field.size;
                place.field = Some((parent, field));
                place.direct &= whole;
                place.relabelled |= has_other_names || field.relabelled;
                (path, hint) = (rest, 0);
            }
            Kind::Array { element, len: Some(len), stride } => {
                let (segment, rest) = split(path);
                let index = match usize::from_str_radix(segment, 10) {
                    Ok(index) if index < len => index,
                    _ => return None,
                };
                place.layout = element;
                place.offset += index * stride;
                place.host_offset += index * parent.host_stride;
                place.size = element.room.extent;
                path = rest;
            }
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) | Kind::Opaque => return None,
            Kind::Vector(..) | Kind::Matrix { .. } | Kind::Array { len: None, .. } => return None,
        }
        if path.is_empty() {
            return Some(place);
        }
    }
}

/// Goes from the byte at `offset` to the innermost part that starts at or before it, and extends
/// `path` on the way. If a `pad` has the byte, that is returned too, with its end.
pub(crate) const fn descend<'a>(
    mut layout: &'a Layout,
    offset: u64,
    mut path: Option<&mut Trail>,
) -> (&'a Layout, Option<(&'static Field, u64)>) {
    let mut start = 0;
    loop {
        if let Nesting::Elements { element, len, stride } = layout.nesting() {
            let index = (offset - start) / stride as u64;
            if matches!(len, Some(len) if index >= len as u64) {
                return (layout, None);
            }
            if let Some(path) = &mut path {
                **path = path.index(index as usize);
            }
            (layout, start) = (element, start + index * stride as u64);
            continue;
        }
        let Some(field) = field_at(layout, offset - start) else { return (layout, None) };
        if let Some(path) = &mut path {
            **path = path.field(field);
        }
        (layout, start) = (field.layout, start + field.offset as u64);
        if let Role::Pad = field.role {
            return (layout, Some((field, start + field.size as u64)));
        }
    }
}

/// The pad that has the byte at `offset`, or else the last field with data that starts no later.
const fn field_at(layout: &Layout, offset: u64) -> Option<&'static Field> {
    let (mut low, mut high) = (0, layout.placed);
    while low < high {
        let middle = (low + high) / 2;
        if layout.entries[middle].offset as u64 <= offset {
            low = middle + 1
        } else {
            high = middle
        }
    }
    while low > 0 {
        low -= 1;
        let field = &layout.entries[low];
        match field.role {
            Role::Data => return Some(field),
            Role::Pad if offset < (field.offset + field.size) as u64 => return Some(field),
            Role::Pad | Role::Skip => {}
        }
    }
    None
}

/// Steps into the first part of `layout` that has one of the `flags`.
pub(crate) const fn part_with(
    layout: &Layout,
    flags: u32,
    path: Trail,
) -> Option<(&'static Layout, Trail)> {
    if let Nesting::Elements { element, .. } = layout.nesting() {
        return if element.has(flags) { Some((element, path.index(0))) } else { None };
    }
    const_for!(for index in 0..layout.entries.len() {
        let field = layout.declared(index);
        if field.layout.has(flags) {
            return Some((field.layout, path.field(field)));
        }
    });
    None
}

/// The first part that has one of the `flags` of its own, and its path.
pub(crate) const fn innermost(mut layout: &Layout, flags: u32) -> (&Layout, Trail) {
    let mut path = Trail::of(layout);
    while let Some(part) = part_with(layout, flags, path) {
        (layout, path) = part;
    }
    (layout, path)
}

/// Returns the longest start of a wrong `path` that names a part of `root`, and that part.
pub(crate) const fn longest_start<'a, 'p>(
    root: &'a Layout,
    path: &'p str,
) -> (&'p str, &'a Layout) {
    let mut end = path.len();
    while end > 0 {
        end -= 1;
        if let b'.' | b'[' = path.as_bytes()[end]
            && let Some(place) = find(root, path.split_at(end).0, 0)
            && !matches!(place.field, Some((_, field)) if field.origin.is_some() && !place.direct)
        {
            return (path.split_at(end).0.trim_ascii_end(), place.layout);
        }
    }
    ("", root)
}

/// Returns the field that `path` starts with, the rest of the path, and whether the path names
/// that field rather than a flattened struct that starts with it.
const fn find_field<'p>(
    parent: &Layout,
    path: &'p str,
    hint: usize,
) -> Option<(&'static Field, &'p str, bool)> {
    let (segment, after) = split(path);
    let count = parent.entries.len();
    let placed = parent.fields().len();
    let mut by_shader_name = None;
    const_for!(for turn in 0..count {
        let position = parent.entries[(hint + turn) % count].declared;
        let field = &parent.entries[position];
        if position >= placed {
            continue;
        }
        if same_text(field.name, segment) {
            match follow_origin(field, after) {
                Some((rest, true)) => return Some((field, rest, true)),
                // A flattened struct starts at its first member, which the hint may have passed.
                Some(_) if hint > 0 => return find_field(parent, path, 0),
                Some(_) => return Some((field, "", false)),
                None => {}
            }
        } else if matches!((field.origin, field.rename), (Some(_), _) | (_, Some(_)))
            && by_shader_name.is_none()
            && same_text(field.shader_name(), segment)
        {
            by_shader_name = Some((field, after, true));
        }
    });
    by_shader_name
}

const fn follow_origin<'p>(field: &Field, path: &'p str) -> Option<(&'p str, bool)> {
    let Some(origin) = field.origin else { return Some((path, true)) };
    if path.is_empty() {
        return Some((path, false));
    }
    let (segment, rest) = split(path);
    if same_text(origin.name, segment) { follow_origin(origin, rest) } else { None }
}

/// Splits off the first name or index, dropping punctuation, spaces and `r#`.
const fn split(path: &str) -> (&str, &str) {
    const fn count(text: &str, separators: bool) -> usize {
        let mut rest = text.as_bytes();
        while let [byte, later @ ..] = rest
            && matches!(*byte, b'.' | b'[' | b']' | b' ' | b'\n') == separators
        {
            rest = later;
        }
        text.len() - rest.len()
    }
    let mut path = path.split_at(count(path, true)).1;
    if let [b'r', b'#', ..] = path.as_bytes() {
        path = path.split_at(2).1;
    }
    let (segment, rest) = path.split_at(count(path, false));
    (segment, rest.split_at(count(rest, true)).1)
}
