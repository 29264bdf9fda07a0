//! The two sides of a comparison of resources, and how it reports them.

use super::kinds::{as_resource, describe};
use crate::bindings::{Binding, WorkgroupSize};
use crate::layout::pointee::Pointees;
use crate::layout::text::{Text, text};
use crate::shader::clause::Clause;
use crate::shader::compare::state::Comparison;
use crate::shader::difference::{At, DifferenceKind, Sighting};
use gpu_layout_model::shader::{Resource, ResourceKind};

pub(super) struct Table<'a> {
    pub bindings: &'a [Binding],
    pub size: Option<WorkgroupSize>,
    /// For each binding, unless the shader has no addresses.
    pub pointees: &'a [&'a Pointees],
    pub clause: &'a Clause<'a>,
}

impl<'a> Table<'a> {
    pub const fn pointees(&self, index: usize) -> &'a Pointees {
        if index < self.pointees.len() { self.pointees[index] } else { &[] }
    }

    pub const fn report(
        &self,
        comparison: &mut Comparison<'_, '_>,
        kind: DifferenceKind,
        (binding, resource): (Option<&Binding>, Option<&Resource>),
        message: Text,
    ) {
        let rust = match binding {
            Some(it) => {
                Sighting::of(it.name, describe(&as_resource(it.kind, &ResourceKind::Uniform)))
            }
            None => None,
        };
        let (shader, at) = match resource {
            Some(it) => (Sighting::of(it.name.get(), describe(&it.kind)), At::of(&it.location)),
            None => (None, self.clause.at()),
        };
        comparison.findings.add(kind, (rust, shader), at, message);
    }
}

pub(super) const fn slot_of(binding: &Binding) -> Option<(u32, u32)> {
    if binding.is_push_constants() { None } else { Some((binding.set, binding.binding)) }
}

pub(super) const fn slot_key(slot: Option<(u32, u32)>) -> u64 {
    if let Some((set, binding)) = slot { (set as u64) << 32 | binding as u64 } else { u64::MAX }
}

pub(super) const fn slot(slot: Option<(u32, u32)>) -> Text {
    match slot {
        Some((set, binding)) => {
            text!("set {}, binding {}", [set, binding])
        }
        None => text!("the push constants"),
    }
}
