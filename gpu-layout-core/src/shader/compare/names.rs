//! A field that covers exactly one member has its name.

use super::state::Walk;
use crate::layout::Field;
use crate::layout::text::same_text;
use crate::shader::cursor::Cursor;
use crate::shader::parts::{Node, Origin, Part, Shape};
use crate::shader::tree::Tree;
use gpu_layout_model::names::{Likeness, same_name};
use gpu_layout_model::shader::Format;

impl Walk<'_, '_, '_> {
    /// Decides on two heads that cover each other and lack the exact same name. If they are not to
    /// be paired, it takes the step.
    pub(super) const fn may_pair(&mut self, like: Likeness) -> bool {
        let (ours, theirs) = (self.rust.part(), self.shader.part());
        if let (None, None) = (ours.name, theirs.name) {
            return true;
        }
        self.is_exact = false;
        if let Likeness::Alike = like {
            return true;
        }
        // Once an offset is off, only a name can say what belongs together.
        if self.is_shifted && self.all.any_names {
            self.pass_both();
            return false;
        }
        if ours.name.is_some() && theirs.name.is_some() && self.has_other_name() {
            return true;
        }
        // A wrapper's name is one more to choose from, so the side that has more gives one up.
        let (ours, theirs) = (self.rust.part(), self.shader.part());
        let counts = (names_in(&self.rust.tree, ours), names_in(&self.shader.tree, theirs));
        match counts {
            (0, _) | (_, 0) => return true,
            _ if ours.name.is_none() => self.rust.open(),
            _ if theirs.name.is_none() => self.shader.open(),
            _ if counts.0 > counts.1 && stays_counterpart(&self.rust.tree, ours, theirs) => {
                self.rust.open()
            }
            _ if counts.1 > counts.0 && stays_counterpart(&self.shader.tree, theirs, ours) => {
                self.shader.open()
            }
            _ if self.all.any_names && !self.is_swapped() => {
                self.unlike = (ours.origin.name(), theirs.origin.name());
                return true;
            }
            // Two structs that start with padding.
            _ if ours.first != theirs.first && !self.is_shifted => {
                self.renamed();
                self.pass_both();
            }
            _ => self.unmatched(),
        }
        false
    }

    /// Whether the heads have traded names with the last pair whose names were unlike.
    const fn is_swapped(&self) -> bool {
        same_name(self.unlike.0, self.shader.part().origin.name())
            && same_name(self.unlike.1, self.rust.part().origin.name())
    }

    /// Whether two heads that are no wrappers lack a common name, with the wrappers around them.
    pub(super) const fn lack_common_name(&mut self) -> bool {
        let (rust, shader) = (&self.rust, &self.shader);
        if self.all.any_names
            || rust.tree.wrapped(rust.part()).is_some()
            || shader.tree.wrapped(shader.part()).is_some()
        {
            return false;
        }
        let (mut ours, mut is_demanded) = (outermost_wrapper(rust), false);
        while ours <= rust.head {
            let mut theirs = outermost_wrapper(shader);
            while theirs <= shader.head {
                match (rust.parts[ours].name, shader.parts[theirs].name) {
                    (Some(ours), Some(theirs)) if same_name(ours, theirs) => return false,
                    (Some(_), Some(_)) => is_demanded = true,
                    _ => {}
                }
                theirs += 1;
            }
            ours += 1;
        }
        is_demanded && !self.has_other_name()
    }

    /// Whether a name other than the field's own is the member's.
    const fn has_other_name(&mut self) -> bool {
        let (ours, name) = (self.rust.part(), self.shader.part().origin.name());
        if let Origin::Field(field) = ours.origin
            && (matches!(self.all.shader.format, Format::Reference)
                && same_name(field.name(), name)
                || is_flattened_wrapper(&self.rust, field, name))
        {
            return true;
        }
        let (ours, theirs) = (Spelling::of(&self.rust), Spelling::of(&self.shader));
        let mut len = 0;
        while len < ours.len && len < theirs.len && ours.letters[len] == theirs.letters[len] {
            if let (Some(x), Some(y)) = (ours.starts[len], theirs.starts[len]) {
                self.borrowed +=
                    (x as usize <= self.rust.scope || y as usize <= self.shader.scope) as usize;
                return true;
            }
            len += 1;
        }
        false
    }
}

/// The position of the outermost struct that holds only the head, or else the head's.
const fn outermost_wrapper(cursor: &Cursor<'_>) -> usize {
    let mut depth = cursor.head;
    while depth > 0 && cursor.tree.wrapped(&cursor.parts[depth - 1]).is_some() {
        depth -= 1;
    }
    depth
}

/// How many names `part` and the wrappers inside it have.
const fn names_in<'a>(tree: &Tree<'a>, part: &Part<'a>) -> usize {
    let (mut part, mut count) = (Some(*part), 0);
    while let Some(wrapper) = &part {
        count += wrapper.name.is_some() as usize;
        part = tree.wrapped(wrapper);
    }
    count
}

/// Whether what is in `wrapper` will be paired with `other` too, so that its name is looked at.
const fn stays_counterpart<'a>(tree: &Tree<'a>, wrapper: &Part<'a>, other: &Part<'a>) -> bool {
    wrapper.size() == other.size()
        || matches!(tree.wrapped(wrapper), Some(Part { shape: Shape::Struct, .. }))
}

/// Whether `field` is all the data of a flattened struct that is called `name`.
const fn is_flattened_wrapper(cursor: &Cursor<'_>, field: &Field, name: &str) -> bool {
    let (Some(_), Node::Rust(parent)) = (field.origin, cursor.parts[cursor.head - 1].node) else {
        return false;
    };
    if !same_name(field.name, name) {
        return false;
    }
    let (mut fields, mut count) = (parent.fields(), 0);
    while let [other, later @ ..] = fields {
        count += (other.is_data() && same_text(other.name, field.name)) as usize;
        fields = later;
    }
    count == 1
}

/// The letters of the path to a head, from the last backwards, in lower case.
struct Spelling {
    letters: [u8; 256],
    /// For each letter that starts a name, the position of that name's part in the cursor.
    starts: [Option<u8>; 256],
    len: usize,
}

impl Spelling {
    const fn of(cursor: &Cursor<'_>) -> Self {
        let mut spelling = Self { letters: [0; 256], starts: [None; 256], len: 0 };
        let mut depth = cursor.head;
        while depth > 0 {
            let part = &cursor.parts[depth];
            match part.origin {
                Origin::Field(field) => spelling.field(field, part.origin.name(), depth),
                Origin::Member(_, name) => spelling.name(name.as_bytes(), depth),
                Origin::Other => spelling.index(part.index, depth),
            }
            depth -= 1;
        }
        spelling
    }

    /// A flattened member has the names of the fields that it came through.
    const fn field(&mut self, field: &Field, own: &str, depth: usize) {
        match field.origin {
            Some(origin) => {
                self.field(origin, own, depth);
                self.name(field.name.as_bytes(), depth);
            }
            None => self.name(own.as_bytes(), depth),
        }
    }

    const fn index(&mut self, mut index: u64, depth: usize) {
        let (mut digits, mut start) = ([0; 20], 20);
        while index > 0 || start == 20 {
            start -= 1;
            (digits[start], index) = (b'0' + (index % 10) as u8, index / 10);
        }
        self.name(digits.split_at(start).1, depth);
    }

    const fn name(&mut self, mut name: &[u8], depth: usize) {
        let before = self.len;
        while let [earlier @ .., letter] = name {
            if self.len == self.letters.len() {
                return;
            }
            if *letter != b'_' {
                self.letters[self.len] = letter.to_ascii_lowercase();
                self.len += 1;
            }
            name = earlier;
        }
        if self.len > before {
            self.starts[self.len - 1] = Some(depth as u8);
        }
    }
}
