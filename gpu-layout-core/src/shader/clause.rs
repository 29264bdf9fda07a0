//! Runs a comparison for the `shader(..)` and `reference(..)` clauses.

use super::compare::state::{Buffer, Comparison};
use super::difference::{At, DifferenceKind, Finding, Findings};
use super::ignore::Search;
use super::marks::Marks;
use super::memo::{Memo, Slot};
use crate::layout::pointee::Pointees;
use crate::layout::text::{fail, same_text, text};
use crate::layout::{Layout, RuleSet, flag};
use gpu_layout_model::shader::Reflection;

/// The memory that a comparison needs for each part of a shader, binding, and letter of `ignored`.
pub(crate) type Scratch = [Slot; 16];

pub(crate) const SCRATCH: Scratch = [Slot::FREE; 16];

/// What a clause has read and says.
pub struct Clause<'a> {
    /// The shader.
    pub shader: &'a Reflection,
    /// Whether names need not be equal.
    pub any_names: bool,
    /// The paths of what is left out on both sides.
    pub ignored: &'a [&'a str],
    /// The fingerprint of each resource's type, then of the root. A check at run time needs none.
    pub fingerprints: &'a [u128],
}

/// Stops the build at the first difference. `PARTS` is from [`Reflection::parts`].
#[track_caller]
pub const fn shader<const PARTS: usize>(
    layout: &Layout,
    name: &str,
    clause: &Clause<'_>,
    pointees: &Pointees,
) {
    let mut found = [None];
    clause.compare((layout, name, pointees), &mut [SCRATCH; PARTS], &mut found);
    require_none(&found[0]);
}

/// Stops the build unless `rules` are those that a macro has read a shader by, from their `name`.
#[track_caller]
pub const fn named_rules(rules: &RuleSet, name: &str) {
    if !same_text(rules.name, name) {
        fail!(
            "`{}` stands for {} here, but the shader was read by {}, since a macro sees only the name\n\
             fix: write `gpu_layout::{}`",
            [name, rules.name, name, rules.name],
        );
    }
}

#[track_caller]
pub(crate) const fn require_none(found: &Option<Finding>) {
    if let Some(finding) = found {
        finding.message.fail();
    }
}

impl<'a> Clause<'a> {
    /// Starts a comparison, and returns it with the table for the marks of what is ignored.
    pub(crate) const fn start<'m>(
        &self,
        scratch: &'m mut [Scratch],
        found: &'m mut [Option<Finding>],
    ) -> (Comparison<'a, 'm>, Memo<'m>) {
        let slots = scratch.as_flattened_mut();
        let (memo, rest) = slots.split_at_mut(slots.len() / 2);
        let (names, marks) = rest.split_at_mut(rest.len() / 2);
        let comparison = Comparison {
            shader: self.shader,
            any_names: self.any_names,
            findings: Findings::new(found),
            memo: Memo::new(memo),
            names: Memo::new(names),
            steps: 0,
            open_unions: 0,
            is_looking_ahead: false,
        };
        (comparison, Memo::new(marks))
    }

    pub(crate) const fn fingerprint(&self, index: usize) -> Option<u128> {
        if index < self.fingerprints.len() { Some(self.fingerprints[index]) } else { None }
    }

    /// The shader's file, for what has no better place.
    pub(crate) const fn at(&self) -> At<'a> {
        At(self.shader.file.get(), None)
    }

    /// Compares a Rust type with the shader's root.
    pub(crate) const fn compare(
        &self,
        (layout, name, pointees): (&Layout, &str, &Pointees),
        scratch: &mut [Scratch],
        found: &mut [Option<Finding>],
    ) {
        let Some(ty) = self.shader.root else { unreachable!() };
        let (mut comparison, mut marks) = self.start(scratch, found);
        let search = Search { shader: self.shader, pointees, seed: 0 };
        let mut paths = if layout.has(flag::FAULT | flag::REPORTED) { &[] } else { self.ignored };
        while let [path, later @ ..] = paths {
            if !search.both(&mut marks, (layout, ty), path) {
                let wanted = "a member by its path from the checked type, such as `fog.spare`";
                self.unused(&mut comparison, path, wanted);
            }
            paths = later;
        }
        // The length of a `Vec` is known only at run time.
        let is_sized = self.shader.is_buffer && !layout.has(flag::TAIL);
        comparison.buffer(&Buffer {
            layout,
            name,
            pointees,
            ty,
            fingerprint: self.fingerprint(0),
            at: self.at(),
            resource: None,
            least_size: if is_sized { Some(layout.room.size) } else { None },
            strides: self.shader.strides.get(),
            marks: Marks(if self.ignored.is_empty() { None } else { Some(&marks) }),
            seed: 0,
        });
    }

    /// Reports a `path` of `ignore` that matches nothing. `wanted` is what it may name.
    pub(crate) const fn unused(
        &self,
        comparison: &mut Comparison<'_, '_>,
        path: &str,
        wanted: &str,
    ) {
        let text = text!(
            "`ignore({})` matches nothing in Rust or in the shader ({})\nfix: remove it, or name {}",
            [path, self.at().text(), wanted],
        );
        comparison.findings.add_text(DifferenceKind::Ignore, self.at(), text);
    }
}
