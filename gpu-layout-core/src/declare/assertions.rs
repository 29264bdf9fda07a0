//! The `static_assert`s of a struct's size, alignment and offsets, in the C family.

use super::spelled::{Member, Members};
use super::writer::Writer;
use crate::language::syntax::CFamily;
use crate::layout::Footprint;
use alloc::format;
use alloc::string::String;

/// A type that is asserted on.
#[derive(Clone)]
pub(super) struct Subject {
    /// How the compiler finds it.
    pub ty: String,
    /// How a message names it, such as `Scene.lights[0]`.
    pub path: String,
}

impl Subject {
    pub fn named(name: &str) -> Self {
        Self { ty: name.into(), path: name.into() }
    }
}

impl Writer {
    /// Defines what [`places`] needs.
    pub(super) fn define_offsetof(&mut self, c: &CFamily) {
        if let Some(definition) = c.offset_of_macro {
            self.item_once(c.offset_of, definition);
        }
    }
}

pub(super) fn assertion(c: &CFamily, condition: &str, message: &str) -> String {
    format!("{}({condition}, \"{message}\");\n", c.static_assert)
}

/// Asserts that `expression`, which a message calls `what`, has `value`.
fn equal(c: &CFamily, expression: &str, what: &str, value: usize) -> String {
    assertion(c, &format!("{expression} == {value}"), &format!("{what} must be {value}"))
}

pub(super) fn size(c: &CFamily, Subject { ty, path }: &Subject, size: usize) -> String {
    equal(c, &format!("sizeof({ty})"), &format!("the size of {path}"), size)
}

/// Asserts a struct's size, its alignment and the offset of each member.
pub(super) fn places(c: &CFamily, subject: &Subject, members: &Members, room: Footprint) -> String {
    let (Subject { ty, path }, CFamily { align_of, offset_of, .. }) = (subject, c);
    let is_sized = members.iter().all(|(_, spelled)| spelled.is_sized());
    let mut text = if is_sized { size(c, subject, room.size) } else { String::new() };
    text +=
        &equal(c, &format!("{align_of}({ty})"), &format!("the alignment of {path}"), room.align);
    for (Member { name, offset, .. }, _) in members {
        let what = format!("the offset of {path}.{name}");
        text += &equal(c, &format!("{offset_of}({ty}, {name})"), &what, *offset);
    }
    text
}
