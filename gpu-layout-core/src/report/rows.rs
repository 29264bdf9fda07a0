//! Lists a layout's fields and padding, depth first.

use crate::layout::path::Nesting;
use crate::layout::text::Trail;
use crate::layout::{Field, Layout, flag};
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// After this many rows a struct is opened only at its first use. Types may double at each level.
const REPEAT_LIMIT: usize = 2000;

pub(super) struct Row {
    pub offset: usize,
    pub size: usize,
    pub depth: usize,
    pub content: Content,
}

pub(super) enum Content {
    /// A field, with its path from the outermost type. An array shows its first element.
    Field(&'static Field, String),
    Padding,
    TailPadding,
}

#[inline]
pub(super) fn rows(layout: &Layout) -> Vec<Row> {
    let mut list = List { rows: Vec::new(), opened: BTreeSet::new() };
    list.open(layout, 0, layout.size(), "", 0);
    list.rows
}

/// A field's name in its struct, with any flattened structs before it.
pub(super) fn name(field: &Field) -> String {
    Trail::new("").field(field).as_str().into()
}

/// A type's name, and the distance between its elements or columns.
pub(super) fn type_and_stride(layout: &Layout) -> String {
    match layout.inner_stride() {
        Some(stride) if !layout.has(flag::LOOSE) => {
            format!("{}, stride {stride}", layout.type_name())
        }
        _ => format!("{}", layout.type_name()),
    }
}

struct List {
    rows: Vec<Row>,
    opened: BTreeSet<u128>,
}

impl List {
    /// Lists what lies inside `layout`, which has `room` bytes at `start`.
    #[inline]
    fn open(&mut self, layout: &Layout, start: usize, room: usize, path: &str, depth: usize) {
        if let Nesting::Elements { element, len, stride } = layout.nesting() {
            let room = if len == Some(1) { room.min(stride) } else { stride };
            return self.open(element, start, room, &format!("{path}[0]"), depth);
        }
        let fields = layout.fields();
        if fields.is_empty()
            || !self.opened.insert(layout.identity) && self.rows.len() > REPEAT_LIMIT
        {
            return;
        }

        let mut end = 0;
        for field in fields {
            self.gap(start + end, start + field.offset, depth, Content::Padding);
            let size = shown_size(field);
            let dot = if path.is_empty() { "" } else { "." };
            let path = format!("{path}{dot}{}", name(field));
            let offset = start + field.offset;
            let content = Content::Field(field, path.clone());
            self.rows.push(Row { offset, size, depth, content });
            self.open(field.layout, offset, size, &path, depth + 1);
            end = end.max(field.offset + size);
        }
        self.gap(start + end, start + room, depth, Content::TailPadding);
    }

    fn gap(&mut self, offset: usize, end: usize, depth: usize, content: Content) {
        if end > offset {
            self.rows.push(Row { offset, size: end - offset, depth, content });
        }
    }
}

/// A field's own bytes. What a `size` attribute adds shows as padding.
fn shown_size(field: &Field) -> usize {
    if field.asked.size.is_some() { field.layout.room.extent } else { field.size }
}
