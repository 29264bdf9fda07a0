//! What a message tells of both sides: their paths, types and bytes, and the shader's line.

use super::state::Walk;
use crate::layout::text::{Text, Trail, text, under};
use crate::shader::cursor::Cursor;
use crate::shader::difference::{At, DifferenceKind, Sighting};
use crate::shader::parts::Node;
use gpu_layout_model::shader::Type;

/// The two parts that differ.
pub(super) struct Scene<'a> {
    pub ours: Sighting,
    pub theirs: Sighting,
    /// "in Rust" or "under Std140".
    pub rules: Text,
    pub at: At<'a>,
}

impl Scene<'_> {
    /// Starts a message with both types, each followed by a remark.
    pub const fn both_types(&self, remarks: (Text, Text)) -> Text {
        let Self { ours, theirs, rules, at } = self;
        text!(
            "`{}` is `{}`{} {}, but the shader's `{}` is `{}`{} ({})",
            [ours.path, ours.ty, remarks.0, rules, theirs.path, theirs.ty, remarks.1, at.text()],
        )
    }
}

impl<'a> Walk<'a, '_, '_> {
    /// The place of the head of a cursor in the shader.
    pub(super) const fn place_of(&self, cursor: &Cursor<'a>) -> At<'a> {
        if let Some(location) = cursor.location() { At::of(location) } else { self.at }
    }

    pub(super) const fn scene(&self, ours: &Cursor<'a>, theirs: &Cursor<'a>) -> Scene<'a> {
        let (rules, at) = (under(self.rules), self.place_of(theirs));
        Scene { ours: self.see(ours), theirs: self.see(theirs), rules, at }
    }

    pub(super) const fn heads(&self) -> Scene<'a> {
        self.scene(&self.rust, &self.shader)
    }

    pub(super) const fn report(&mut self, kind: DifferenceKind, scene: &Scene<'_>, message: Text) {
        let ours = if let DifferenceKind::OnlyInShader = kind { None } else { Some(scene.ours) };
        let theirs = if let DifferenceKind::OnlyInRust = kind { None } else { Some(scene.theirs) };
        self.all.findings.add(kind, (ours, theirs), scene.at, message);
    }

    /// What a cursor on either side is at.
    pub(super) const fn see(&self, cursor: &Cursor<'a>) -> Sighting {
        let root = match (cursor.parts[0].node, self.resource) {
            (Node::Rust(layout), _) => Trail::named(layout, self.name),
            (Node::Shader(Type::Struct { name, .. }, _), _) if !name.get().is_empty() => {
                Trail::new(name.get())
            }
            _ if !self.pointer.is_empty() => Trail::new(text!("*{}", [self.pointer]).as_str()),
            (_, Some(name)) => Trail::new(name),
            (node, None) => Trail::new(cursor.tree.type_name(node).as_str()),
        };
        let ty = cursor.tree.type_name(cursor.parts[cursor.declared()].node);
        Sighting { path: cursor.path(root).text, ty, offset: Some(cursor.part().first) }
    }
}
