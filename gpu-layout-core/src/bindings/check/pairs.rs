//! Pairs each resource with a binding, by slot and by name, and applies `ignore`.

use super::kinds::{describe, same_kind};
use super::table::{Table, slot, slot_key, slot_of};
use crate::layout::text::{same_text, text};
use crate::shader::compare::state::Comparison;
use crate::shader::difference::{At, DifferenceKind};
use crate::shader::ignore::{Search, split};
use crate::shader::memo::{Memo, Tag, key};
use gpu_layout_model::names::{Keys, Likeness, likeness};
use gpu_layout_model::shader::Format;

/// The keys of what is noted of bindings, resources and entry points.
#[derive(Clone, Copy)]
pub(super) enum Note {
    /// By a slot: the index of the binding in it.
    InSlot,
    /// By a name: the index of a binding that has it, and not its namesake's slot.
    Stray,
    /// By a binding's index: a resource in its slot has its name.
    Settled,
    /// By a binding's index: it was compared, reported or ignored.
    Done,
    /// By their indices.
    IgnoredBinding,
    IgnoredResource,
    IgnoredEntryPoint,
}

impl Note {
    pub const fn get(self, notes: &Memo<'_>, of: u64) -> Option<usize> {
        match notes.get(key(Tag::Note.key(self as u64), of)) {
            Some([value, ..]) => Some(value as usize),
            None => None,
        }
    }

    const fn set(self, notes: &mut Memo<'_>, of: u64, value: usize) {
        notes.set(key(Tag::Note.key(self as u64), of), [value as u64; 4]);
    }
}

impl Table<'_> {
    /// Notes the bindings by their slots, and by their names those that lack a namesake there.
    pub(super) const fn index(&self, notes: &mut Memo<'_>) {
        let mut index = 0;
        while index < self.bindings.len() {
            Note::InSlot.set(notes, slot_key(slot_of(&self.bindings[index])), index);
            index += 1;
        }
        let mut resources = self.clause.shader.resources.get();
        while let [resource, later @ ..] = resources {
            if let Some(index) = Note::InSlot.get(notes, slot_key(resource.slot))
                && let Likeness::Exact = likeness(self.bindings[index].name, resource.name.get())
            {
                Note::Settled.set(notes, index as u64, 0);
            }
            resources = later;
        }
        while index > 0 {
            index -= 1;
            if Note::Settled.get(notes, index as u64).is_none() {
                let Keys { exact, alike } = Keys::of(self.bindings[index].name);
                Note::Stray.set(notes, exact, index);
                Note::Stray.set(notes, alike, index);
            }
        }
    }

    /// Notes what `path` names, and returns whether it names anything. An exact match wins.
    pub(super) const fn ignore(
        &self,
        notes: &mut Memo<'_>,
        marks: &mut Memo<'_>,
        path: &str,
    ) -> bool {
        let (name, member) = split(path);
        let (resources, entry_points) =
            (self.clause.shader.resources.get(), self.clause.shader.workgroups.get());
        let mut is_found = false;
        let mut lists: &[_] = &[
            (Note::IgnoredBinding, self.bindings.len()),
            (Note::IgnoredResource, resources.len()),
            (Note::IgnoredEntryPoint, if member.is_none() { entry_points.len() } else { 0 }),
        ];
        while let [(note, len), later @ ..] = lists {
            let (mut index, mut best) = (0, None);
            while index < *len {
                let own = match note {
                    Note::IgnoredBinding => self.bindings[index].name,
                    Note::IgnoredResource => resources[index].name.get(),
                    _ => entry_points[index].0.get(),
                };
                match (likeness(own, name), best) {
                    (Likeness::Exact, _) => {
                        is_found |= self.ignore_one(notes, marks, (*note, index), member);
                        best = Some(None);
                    }
                    (Likeness::Alike, None) => best = Some(Some(index)),
                    _ => {}
                }
                index += 1;
            }
            if let Some(Some(index)) = best {
                is_found |= self.ignore_one(notes, marks, (*note, index), member);
            }
            lists = later;
        }
        is_found
    }

    /// Ignores one binding, resource or entry point, or else a `member` of the buffers in its slot.
    const fn ignore_one(
        &self,
        notes: &mut Memo<'_>,
        marks: &mut Memo<'_>,
        (note, index): (Note, usize),
        member: Option<&str>,
    ) -> bool {
        let mut resources = self.clause.shader.resources.get();
        let (slot, path) = match (note, member) {
            (Note::IgnoredBinding, Some(path)) => (slot_key(slot_of(&self.bindings[index])), path),
            (_, Some(path)) => (slot_key(resources[index].slot), path),
            (_, None) => {
                note.set(notes, index as u64, 0);
                if let Note::IgnoredBinding = note {
                    Note::Done.set(notes, index as u64, 0);
                }
                return true;
            }
        };
        let Some(index) = Note::InSlot.get(notes, slot) else { return false };
        let search =
            Search { shader: self.clause.shader, pointees: self.pointees(index), seed: slot };
        let mut is_found = false;
        while let [resource, later @ ..] = resources {
            if slot_key(resource.slot) == slot
                && let (Some(layout), Some(ty)) = (self.bindings[index].layout(), resource.ty)
            {
                is_found |= search.both(marks, (layout, ty), path);
            }
            resources = later;
        }
        is_found
    }

    /// Ends a message about the `index`th resource, if another kind of register has its number.
    pub(super) const fn shared_slot(&self, index: usize) -> Option<&'static str> {
        let (Format::Hlsl | Format::Slang) = self.clause.shader.format else { return None };
        let mut others = self.clause.shader.resources.get();
        let own = &others[index];
        while let [other, later @ ..] = others {
            if slot_key(other.slot) == slot_key(own.slot)
                && !same_text(other.name.get(), own.name.get())
                && !same_kind(&other.kind, &own.kind)
            {
                return Some(
                    "a table has one series of bindings in each set, so `b0`, `t0`, `u0` and `s0` are one slot\n\
                     fix: give each of the shader's resources a number of its own, or a `[[vk::binding(..)]]`",
                );
            }
            others = later;
        }
        None
    }

    /// Returns the binding to compare the `index`th resource with, or reports that there is none.
    pub(super) const fn counterpart(
        &self,
        comparison: &mut Comparison<'_, '_>,
        notes: &mut Memo<'_>,
        index: usize,
    ) -> Option<usize> {
        let resource = &self.clause.shader.resources.get()[index];
        let (name, in_slot) =
            (resource.name.get(), Note::InSlot.get(notes, slot_key(resource.slot)));
        let like = match in_slot {
            Some(index) => likeness(self.bindings[index].name, name),
            None => Likeness::Different,
        };
        let namesake = match like {
            Likeness::Exact => in_slot,
            _ => match (Note::Stray.get(notes, Keys::of(name).exact), like) {
                (None, Likeness::Different) => Note::Stray.get(notes, Keys::of(name).alike),
                (found, _) => found,
            },
        };
        let mut binding = if namesake.is_some() { namesake } else { in_slot };
        let is_ignored = Note::IgnoredResource.get(notes, index as u64).is_some();
        let has_ignored = is_ignored
            || matches!(binding, Some(binding) if Note::IgnoredBinding.get(notes, binding as u64).is_some());
        // What is ignored does not take along one of another name that has its slot.
        if has_ignored
            && namesake.is_none()
            && matches!(like, Likeness::Different)
            && !name.is_empty()
        {
            binding = None;
        }
        if let Some(binding) = binding {
            Note::Done.set(notes, binding as u64, 0);
        }
        if is_ignored || has_ignored && binding.is_some() {
            return None;
        }
        if matches!((binding, in_slot), (Some(binding), Some(in_slot)) if binding == in_slot) {
            return binding;
        }
        let (at, theirs) = (At::of(&resource.location).text(), slot(resource.slot));
        match binding {
            Some(binding) => {
                let binding = &self.bindings[binding];
                let advice = match self.shared_slot(index) {
                    Some(advice) => advice,
                    None => "fix: give both the same slot",
                };
                let text = text!(
                    "`{}` is at {} in Rust, but at {} in the shader ({})\n{}",
                    [binding.name, slot(slot_of(binding)), theirs, at, advice],
                );
                let sides = (Some(binding), Some(resource));
                self.report(comparison, DifferenceKind::Slot, sides, text);
            }
            None => {
                let text = text!(
                    "the shader has `{}`, {} at {} ({}), and the struct has no field for it\n\
                     fix: add the field, or add `ignore({})` if another struct has it",
                    [name, describe(&resource.kind), theirs, at, name],
                );
                self.report(comparison, DifferenceKind::OnlyInShader, (None, Some(resource)), text);
            }
        }
        None
    }
}
