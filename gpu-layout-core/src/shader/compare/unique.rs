//! A name that each side has once, at any depth, is at the same bytes.
//!
//! Each name counts twice: as it is written, and without case and underscores. So where `m` and `M`
//! both exist, the exact match wins. A scope whose names all met their exact namesakes needs no check.

use super::state::Walk;
use crate::layout::{Field, flag};
use crate::shader::cursor::Cursor;
use crate::shader::memo::{Memo, key};
use crate::shader::parts::{Node, OPEN, Origin, Part, Shape};
use gpu_layout_model::names::Keys;
use gpu_layout_model::shader::Format;

impl<'a> Walk<'a, '_, '_> {
    pub(super) const fn unique_names(&mut self) {
        // An entry has the count in the shader, the bytes there, and the count in Rust.
        let names = &mut self.all.names;
        let format = self.all.shader.format;
        let is_reference = matches!(format, Format::Reference);
        names.clear();
        let mut theirs = Named::new(&self.shader, Pass::CountInShader, false);
        while let Some((part, keys)) = theirs.next(names) {
            let mut keys: &[u64] = &keys;
            while let [key, later @ ..] = keys {
                let count = if let Some([count, ..]) = names.get(*key) { count } else { 0 };
                names.set(*key, [count + 1, part.first, part.end, 0]);
                keys = later;
            }
        }

        let (mut ours, mut is_suspect) =
            (Named::new(&self.rust, Pass::CountInRust, is_reference), false);
        while let Some((part, keys)) = ours.next(names) {
            let mut keys: &[u64] = &keys;
            while let [key, later @ ..] = keys {
                if let Some([1, first, end, count]) = names.get(*key) {
                    names.set(*key, [1, first, end, count + 1]);
                    is_suspect |= !is_at(&part, (first, end), format);
                }
                keys = later;
            }
        }

        let mut ours = Named::new(&self.rust, Pass::Blame, is_reference);
        while is_suspect && let Some((part, [exact, alike])) = ours.next(&mut self.all.names) {
            if let (Some([1, first, end, 1]), _) | (_, Some([1, first, end, 1])) =
                (self.all.names.get(exact), self.all.names.get(alike))
                && !is_at(&part, (first, end), format)
            {
                let theirs = match self.shader.search(self.shader.scope, part.origin.name(), first)
                {
                    (_, Some(theirs)) => theirs,
                    (_, None) => self.shader.within(self.shader.scope),
                };
                return self.moved(&ours.cursor, &theirs);
            }
        }
    }
}

/// Whether a Rust `part` is at these bytes. The shader may count a pad or the rest of a word too.
const fn is_at(part: &Part<'_>, (first, end): (u64, u64), format: Format) -> bool {
    let Node::Rust(layout) = part.node else { return false };
    let (mut low, mut high) = (part.start, part.start + layout.used as u64);
    if format.is_c_family() && matches!(part.shape, Shape::Struct | Shape::Row(_)) {
        // A union counts the tail padding of its alternatives.
        high = part.start + layout.room.size as u64;
    }
    if layout.has(flag::SUB_WORD) || matches!(part.shape, Shape::Struct) {
        (low, high) = (low / 4 * 4, high.next_multiple_of(4));
    }
    low <= first && first <= part.first && (end == OPEN || part.end <= end && end <= high)
}

/// Each pass over a scope counts its visits apart.
#[derive(Clone, Copy)]
enum Pass {
    CountInShader,
    CountInRust,
    Blame,
}

/// The parts of a scope that have a name. A struct that is used more than twice is entered twice.
struct Named<'a> {
    cursor: Cursor<'a>,
    pass: Pass,
    /// A reference layout has Rust's own names, so those count where it has them.
    is_reference: bool,
}

impl<'a> Named<'a> {
    const fn new(side: &Cursor<'a>, pass: Pass, is_reference: bool) -> Self {
        Self { cursor: side.within(side.scope), pass, is_reference }
    }

    const fn next(&mut self, names: &mut Memo<'_>) -> Option<(Part<'a>, [u64; 2])> {
        let cursor = &mut self.cursor;
        loop {
            let visits = match &cursor.parts[cursor.head] {
                part @ Part { shape: Shape::Struct, .. } if cursor.head > cursor.scope => {
                    let known = key(part.key(), self.pass as u64);
                    let visits = if let Some([visits, ..]) = names.get(known) { visits } else { 0 };
                    names.set(known, [visits + 1, 0, 0, 0]);
                    visits
                }
                _ => 0,
            };
            if visits < 2 {
                cursor.descend()
            } else {
                cursor.advance_in_struct()
            }
            if cursor.is_done {
                return None;
            }
            let part = &cursor.parts[cursor.head];
            if let Some(mut name) = part.name {
                if self.is_reference
                    && let Origin::Field(field @ Field { origin: None, .. }) = part.origin
                    && names.get(Keys::of(field.name).exact).is_some()
                {
                    name = field.name;
                }
                let Keys { exact, alike } = Keys::of(name);
                return Some((*part, [exact, alike]));
            }
        }
    }
}
