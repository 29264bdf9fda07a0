//! Compares a table of bindings with a real shader's resources.

mod kinds;
mod pairs;
mod table;

use super::{Binding, WorkgroupSize};
use crate::layout::path::Nesting;
use crate::layout::pointee::Pointees;
use crate::layout::text::{Text, same_text, text};
use crate::shader::clause::{Clause, SCRATCH, Scratch, require_none};
use crate::shader::compare::state::{Buffer, Comparison};
use crate::shader::difference::{At, DifferenceKind, Finding, Sighting};
use crate::shader::marks::Marks;
use crate::shader::memo::Memo;

use kinds::{as_resource, describe, kind_advice, same_kind};
use pairs::Note;
use table::{Table, slot, slot_key, slot_of};

/// The `shader(..)` clause of `derive(GpuBindings)`. `PARTS` also counts the bindings.
#[track_caller]
pub const fn shader_bindings<const PARTS: usize>(
    bindings: &[Binding],
    size: Option<WorkgroupSize>,
    clause: &Clause<'_>,
    pointees: &[&Pointees],
) {
    let mut found = [None];
    Table { bindings, size, pointees, clause }.compare(&mut [SCRATCH; PARTS], &mut found);
    require_none(&found[0]);
}

#[cfg(feature = "reflect")]
impl crate::shader::run_time::Shader {
    /// Compares the slots, kinds, access, buffer types and workgroup size of `B` with the shader's.
    ///
    /// A resource that only one side has is a difference, unless its name is [ignored](Self::ignore).
    pub fn check_bindings<B: super::GpuBindings>(
        &mut self,
    ) -> Result<(), crate::shader::error::ShaderError> {
        use crate::shader::run_time::pointees;
        use gpu_layout_reflect::{BindingRules, Query, TableRules, Under};
        use std::vec::Vec;
        let (bindings, size) = (B::BINDINGS, B::WORKGROUP_SIZE);
        let tables =
            bindings.iter().map(|binding| binding.layout().map(pointees).unwrap_or_default());
        let tables: Vec<_> = tables.collect();
        let pointees: &Vec<_> = &tables.iter().map(Vec::as_slice).collect();
        let own = bindings.iter().filter_map(|it| {
            let is_uniform = matches!(it.kind, super::BindingKind::Uniform { .. });
            Some(BindingRules { slot: slot_of(it), is_uniform, rules: it.layout()?.rules })
        });
        let under = bindings.first().map_or(Under::Unknown, |first| {
            Under::Table(TableRules { toolchain: first.toolchain, own: own.collect() })
        });
        self.compare((&Query::Resources, under), bindings.len(), |clause, scratch, found| {
            Table { bindings, size, pointees, clause }.compare(scratch, found);
        })
    }
}

impl<'a> Table<'a> {
    const fn compare(&self, scratch: &mut [Scratch], found: &mut [Option<Finding>]) {
        let (own, rest) = scratch.split_at_mut(scratch.len() / 2);
        let (mut comparison, mut marks) = self.clause.start(rest, found);
        let notes = &mut Memo::new(own.as_flattened_mut());
        let resources = self.clause.shader.resources.get();
        self.index(notes);
        let mut paths = self.clause.ignored;
        while let [path, later @ ..] = paths {
            if !self.ignore(notes, &mut marks, path) {
                let wanted = "a resource, an entry point, or a member after its resource, such as `camera.spare`";
                self.clause.unused(&mut comparison, path, wanted);
            }
            paths = later;
        }

        let marks = Marks(if self.clause.ignored.is_empty() { None } else { Some(&marks) });
        let mut index = 0;
        while index < resources.len() && !comparison.findings.is_full {
            if let Some(binding) = self.counterpart(&mut comparison, notes, index) {
                self.resource(&mut comparison, marks, (binding, index));
            }
            index += 1;
        }
        index = 0;
        while index < self.bindings.len() {
            if Note::Done.get(notes, index as u64).is_none() {
                self.missing(&mut comparison, &self.bindings[index]);
            }
            index += 1;
        }
        self.workgroups(&mut comparison, notes);
    }

    const fn resource<'c>(
        &self,
        comparison: &mut Comparison<'c, '_>,
        marks: Marks<'c>,
        (index, theirs): (usize, usize),
    ) where
        'a: 'c,
    {
        let resource = &self.clause.shader.resources.get()[theirs];
        let (binding, at) = (&self.bindings[index], At::of(&resource.location));
        let (name, sides) = (resource.name.get(), (Some(binding), Some(resource)));
        let ours = as_resource(binding.kind, &resource.kind);
        let count = if let Some(count) = binding.count { count } else { 1 };
        if !same_kind(&ours, &resource.kind) {
            let advice = match self.shared_slot(theirs) {
                Some(advice) => advice,
                None => kind_advice(&ours, &resource.kind, self.clause.shader.format),
            };
            let (ours, theirs) = (describe(&ours), describe(&resource.kind));
            let text = text!(
                "`{}` is {} in Rust, but the shader's `{}` at {} is {} ({})\n{}",
                [binding.name, ours, name, slot(resource.slot), theirs, at.text(), advice],
            );
            self.report(comparison, DifferenceKind::Type, sides, text);
        } else if count != resource.count && (resource.count != 0 || binding.count.is_none()) {
            let theirs = if resource.count == 0 {
                text!("any number")
            } else {
                text!("{}", [resource.count])
            };
            let text = text!(
                "`{}` has a count of {} in Rust, but of {} in the shader ({})\nfix: give both the same `count`",
                [binding.name, count, theirs, at.text()],
            );
            self.report(comparison, DifferenceKind::Length, sides, text);
        }
        if let (Some(layout), Some(ty)) = (binding.layout(), resource.ty) {
            comparison.buffer(&Buffer {
                layout,
                // Only a struct's name says which buffer is meant.
                name: if let Nesting::Fields = layout.nesting() { "" } else { binding.name },
                pointees: self.pointees(index),
                ty,
                fingerprint: self.clause.fingerprint(theirs),
                at,
                resource: Some(if name.is_empty() { binding.name } else { name }),
                least_size: binding.min_binding_size(),
                strides: &[],
                marks,
                seed: slot_key(resource.slot),
            });
        }
    }

    const fn missing(&self, comparison: &mut Comparison<'_, '_>, binding: &Binding) {
        let unless = if self.clause.ignored.is_empty() { "" } else { " that is not ignored" };
        let text = text!(
            "`{}` is at {} in Rust, but the shader ({}) has nothing there{}; SPIR-V may lack unused resources\n\
             fix: remove the field, or add `ignore({})` if another shader uses it",
            [binding.name, slot(slot_of(binding)), self.clause.at().text(), unless, binding.name],
        );
        self.report(comparison, DifferenceKind::OnlyInRust, (Some(binding), None), text);
    }

    const fn workgroups(&self, comparison: &mut Comparison<'_, '_>, notes: &Memo<'_>) {
        let (Some(size), entry_points) = (self.size, self.clause.shader.workgroups.get()) else {
            return;
        };
        let (ours, kind) = (triple(size.get()), DifferenceKind::WorkgroupSize);
        if entry_points.is_empty() {
            let text = text!(
                "the workgroup size is {} in Rust, but the shader ({}) has no compute entry point\n\
                 fix: name the compute shader, or remove `workgroup_size`",
                [ours, self.clause.at().text()],
            );
            comparison.findings.add_text(kind, self.clause.at(), text);
        }
        let mut index = 0;
        while index < entry_points.len() {
            let (name, theirs, location) = &entry_points[index];
            let (name, theirs, at) = (name.get(), triple(*theirs), At::of(location));
            if Note::IgnoredEntryPoint.get(notes, index as u64).is_none()
                && !same_text(ours.as_str(), theirs.as_str())
            {
                let text = text!(
                    "the workgroup size is {} in Rust, but {} for `{}` in the shader ({})\n\
                     fix: give both the same size, or add `ignore({})` if the struct is not for that entry point",
                    [ours, theirs, name, at.text(), name],
                );
                let sides = (Sighting::of(name, ours), Sighting::of(name, theirs));
                comparison.findings.add(kind, sides, at, text);
            }
            index += 1;
        }
    }
}

const fn triple([x, y, z]: [u32; 3]) -> Text {
    text!("{} x {} x {}", [x, y, z])
}
