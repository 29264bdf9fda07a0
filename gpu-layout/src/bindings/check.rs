//! Compares a table of bindings with a real shader's resources.

use super::{Binding, BindingKind, SampleType, SamplerKind, WorkgroupSize};
use crate::check::fail;
use crate::model::text::Arg::{Num, Str};
use crate::model::text::{Text, Trail, same_text};
use crate::model::{Kind, Layout};
use crate::shader::compare::shader;
use crate::shader::data::{Declared, Interface, Resource, ResourceKind};
use crate::shader::{is_listed, same_name};

/// The `shader(..)` clause of `derive(GpuBindings)`.
#[track_caller]
pub const fn shader_bindings(
    bindings: &'static [Binding],
    size: Option<WorkgroupSize>,
    interface: &Interface<'_>,
) {
    let (table, mut step) = (Table(bindings, size), 0);
    while let Some(outcome) = table.compare(interface, step) {
        match outcome {
            Outcome::Same => {}
            Outcome::Differs(text) => fail(&text),
            Outcome::Buffer(layout, name, declared) => {
                shader(layout, name.text.as_str(), &declared)
            }
        }
        step += 1;
    }
}

#[cfg(feature = "reflect")]
impl crate::Shader {
    /// Compares the slots, kinds, access, buffer types and workgroup size of `B` with the shader's.
    ///
    /// A resource that only one side has is a difference, unless its name is [ignored](Self::ignore).
    pub fn check_bindings<B: super::GpuBindings>(&mut self) -> Result<(), crate::ShaderError> {
        use std::string::ToString;
        let table = Table(B::BINDINGS, B::WORKGROUP_SIZE);
        self.compare(&gpu_layout_reflect::Query::Resources, |interface| {
            let outcomes = (0..).map_while(|step| table.compare(interface, step));
            let texts = outcomes.flat_map(|outcome| match outcome {
                Outcome::Same => std::vec![],
                Outcome::Differs(text) => std::vec![text.to_string()],
                Outcome::Buffer(layout, name, declared) => {
                    crate::shader::run_time::differences(layout, name, &declared)
                }
            });
            texts.collect()
        })
    }
}

struct Table(&'static [Binding], Option<WorkgroupSize>);

enum Outcome<'a> {
    Same,
    Differs(Text),
    /// Both sides have a buffer, whose types are still to be compared.
    Buffer(&'static Layout, Trail, Declared<'a>),
}

impl Table {
    /// Does the `step`th part: each of the shader's resources, each binding, each entry point.
    const fn compare<'a>(&self, interface: &Interface<'a>, step: usize) -> Option<Outcome<'a>> {
        let (resources, bindings) = (interface.resources.len(), self.0.len());
        Some(if step < resources {
            self.resource(&interface.resources[step], interface)
        } else if step < resources + bindings {
            missing(&self.0[step - resources], interface)
        } else if step <= resources + bindings + interface.workgroups.len() {
            self.workgroup(interface, step - resources - bindings)
        } else {
            return None;
        })
    }

    const fn resource<'a>(
        &self,
        resource: &Resource<'a>,
        interface: &Interface<'a>,
    ) -> Outcome<'a> {
        let (mut in_slot, mut namesake, mut rest) = (None, None, self.0);
        while let [binding, later @ ..] = rest {
            if is_in(binding, resource) {
                in_slot = Some(binding);
            } else if same_name(binding.name, resource.name) {
                namesake = Some(binding);
            }
            rest = later;
        }
        let (name, at, ignored) =
            (Str(resource.name), resource.at.text(), interface.declared.ignored);
        let binding = match (in_slot, namesake) {
            _ if is_listed(ignored, resource.name) => return Outcome::Same,
            (Some(binding), _) if is_listed(ignored, binding.name) => return Outcome::Same,
            (Some(binding), None) => binding,
            (_, Some(binding)) => {
                return Outcome::Differs(Text::of(
                    "`{}` is at {} in Rust, but at {} in the shader ({})\nfix: give both the same slot",
                    &[
                        Str(binding.name),
                        slot_of(binding).arg(),
                        slot(resource.slot).arg(),
                        at.arg(),
                    ],
                ));
            }
            (None, None) => {
                return Outcome::Differs(Text::of(
                    "the shader has `{}`, {} at {} ({}), and the struct has no field for it\n\
                     fix: add the field, or add `ignore({})` if another struct has it",
                    &[
                        name,
                        describe(&resource.kind).arg(),
                        slot(resource.slot).arg(),
                        at.arg(),
                        name,
                    ],
                ));
            }
        };

        let ours = describe(&as_resource(binding.kind, &resource.kind));
        let count = if let Some(count) = binding.count { count } else { 1 };
        if !same_text(ours.as_str(), describe(&resource.kind).as_str()) {
            Outcome::Differs(Text::of(
                "`{}` is {} in Rust, but the shader's `{}` at {} is {} ({})\nfix: give both the same kind and options",
                &[
                    Str(binding.name),
                    ours.arg(),
                    name,
                    slot(resource.slot).arg(),
                    describe(&resource.kind).arg(),
                    at.arg(),
                ],
            ))
        } else if count != resource.count && (resource.count != 0 || binding.count.is_none()) {
            let theirs = Text::of(
                if resource.count == 0 { "any number" } else { "{}" },
                &[Num(resource.count as usize)],
            );
            Outcome::Differs(Text::of(
                "`{}` has a count of {} in Rust, but of {} in the shader ({})\nfix: give both the same `count`",
                &[Str(binding.name), Num(count as usize), theirs.arg(), at.arg()],
            ))
        } else if let (Some(layout), Some(root)) = (binding.layout(), resource.ty) {
            // Only a struct's name says which buffer is meant.
            let name = if let Kind::Struct = layout.kind {
                Trail::of(layout)
            } else {
                Trail::new(binding.name)
            };
            Outcome::Buffer(layout, name, Declared { root, at: resource.at, ..interface.declared })
        } else {
            Outcome::Same
        }
    }

    /// Compares the `index`th entry point. One past the last, it checks that there was any.
    const fn workgroup<'a>(&self, interface: &Interface<'_>, index: usize) -> Outcome<'a> {
        let Some(size) = self.1 else { return Outcome::Same };
        let ours = triple(size.get());
        match interface.workgroups.split_at(index) {
            ([], []) => Outcome::Differs(Text::of(
                "the workgroup size is {} in Rust, but the shader ({}) has no compute entry point\n\
                 fix: name the compute shader, or remove `workgroup_size`",
                &[ours.arg(), interface.declared.at.text().arg()],
            )),
            (_, [(name, theirs, at), ..])
                if !is_listed(interface.declared.ignored, name)
                    && !same_text(ours.as_str(), triple(*theirs).as_str()) =>
            {
                Outcome::Differs(Text::of(
                    "the workgroup size is {} in Rust, but {} for `{}` in the shader ({})\n\
                     fix: give both the same size, or add `ignore({})` if the struct is not for that entry point",
                    &[ours.arg(), triple(*theirs).arg(), Str(name), at.text().arg(), Str(name)],
                ))
            }
            _ => Outcome::Same,
        }
    }
}

const fn missing<'a>(binding: &Binding, interface: &Interface<'_>) -> Outcome<'a> {
    let (mut is_there, mut rest) =
        (is_listed(interface.declared.ignored, binding.name), interface.resources);
    while let [resource, later @ ..] = rest {
        is_there |= is_in(binding, resource) || same_name(binding.name, resource.name);
        rest = later;
    }
    if is_there {
        return Outcome::Same;
    }
    Outcome::Differs(Text::of(
        "`{}` is at {} in Rust, but the shader ({}) has nothing there; SPIR-V may lack unused resources\n\
         fix: remove the field, or add `ignore({})` if another shader uses it",
        &[
            Str(binding.name),
            slot_of(binding).arg(),
            interface.declared.at.text().arg(),
            Str(binding.name),
        ],
    ))
}

const fn is_in(binding: &Binding, resource: &Resource<'_>) -> bool {
    match resource.slot {
        Some((set, number)) => set == binding.set && number == binding.binding,
        None => binding.is_push_constants(),
    }
}

const fn slot_of(binding: &Binding) -> Text {
    slot(if binding.is_push_constants() { None } else { Some((binding.set, binding.binding)) })
}

const fn slot(slot: Option<(u32, u32)>) -> Text {
    match slot {
        Some((set, binding)) => {
            Text::of("set {}, binding {}", &[Num(set as usize), Num(binding as usize)])
        }
        None => Text::of("the push constants", &[]),
    }
}

const fn triple([x, y, z]: [u32; 3]) -> Text {
    Text::of("{} x {} x {}", &[Num(x as usize), Num(y as usize), Num(z as usize)])
}

/// A binding as a shader would declare it. What the shader leaves open is left open here too.
const fn as_resource(kind: BindingKind, theirs: &ResourceKind) -> ResourceKind {
    match kind {
        BindingKind::Uniform { .. } => ResourceKind::Uniform,
        BindingKind::Storage { read_only, .. } => ResourceKind::Storage { read_only },
        BindingKind::PushConstants { .. } => ResourceKind::PushConstants,
        BindingKind::Texture { dimension, sample, multisampled, combined } => {
            // A depth texture can be sampled as floats, and SPIR-V often does not tell them apart.
            let as_float = matches!((sample, theirs), (SampleType::Depth, ResourceKind::Texture { sample, .. }) if same_text(sample, "f32"));
            let sample = if as_float { "f32" } else { sample.name() };
            ResourceKind::Texture { dimension: dimension.name(), sample, multisampled, combined }
        }
        BindingKind::StorageTexture { dimension, format, reads, writes } => {
            let is_open =
                matches!(theirs, ResourceKind::StorageTexture { format, .. } if format.is_empty());
            ResourceKind::StorageTexture {
                dimension: dimension.name(),
                format: if is_open { "" } else { format },
                reads,
                writes,
            }
        }
        BindingKind::Sampler(_) if matches!(theirs, ResourceKind::Sampler { comparison: None }) => {
            *theirs
        }
        BindingKind::Sampler(kind) => {
            ResourceKind::Sampler { comparison: Some(matches!(kind, SamplerKind::Comparison)) }
        }
        BindingKind::AccelerationStructure => ResourceKind::AccelerationStructure,
    }
}

/// Says all that a kind holds, so that two are equal if their texts are.
const fn describe(kind: &ResourceKind) -> Text {
    const fn word(present: bool, word: &str) -> crate::model::text::Arg<'_> {
        Str(if present { word } else { "" })
    }
    match *kind {
        ResourceKind::Uniform => Text::of("a uniform buffer", &[]),
        ResourceKind::Storage { read_only } => Text::of(
            "a {} storage buffer",
            &[Str(if read_only { "read-only" } else { "writable" })],
        ),
        ResourceKind::PushConstants => Text::of("a block of push constants", &[]),
        ResourceKind::Texture { dimension, sample, multisampled, combined } => Text::of(
            "a {}{} texture of {}{}",
            &[
                word(multisampled, "multisampled "),
                Str(dimension),
                Str(sample),
                word(combined, " with a combined sampler"),
            ],
        ),
        ResourceKind::StorageTexture { dimension, format, reads, writes } => {
            let access = if !writes {
                "read-only"
            } else if reads {
                "read-write"
            } else {
                "write-only"
            };
            Text::of(
                "a {} {} storage texture{}{}",
                &[Str(access), Str(dimension), word(!format.is_empty(), " of "), Str(format)],
            )
        }
        ResourceKind::Sampler { comparison } => {
            Text::of("a {}sampler", &[word(matches!(comparison, Some(true)), "comparison ")])
        }
        ResourceKind::AccelerationStructure => Text::of("an acceleration structure", &[]),
        ResourceKind::Other(name) => Text::of("a resource of the kind `{}`", &[Str(name)]),
    }
}
