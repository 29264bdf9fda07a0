//! Each of a kernel's parameters is one field.
//!
//! A launch passes its arguments one by one, each with its size. So grouping may differ only
//! inside a parameter.

use super::sizes::resize;
use super::state::Walk;
use crate::layout::text::{Text, text};
use crate::layout::{Field, Layout};
use crate::shader::difference::{At, DifferenceKind};
use gpu_layout_model::shader::{Member, Type};

impl<'a> Walk<'a, '_, '_> {
    /// Pairs the fields of `layout`, whose data agrees with the kernel's, with its parameters.
    pub(super) const fn parameters(&mut self, layout: &Layout) {
        let mut parameters = self.shader.parts[0].node.members();
        if !layout.is_struct() {
            return self.unpaired(None, None, text!("is no struct"), FIX);
        }
        const_for!(for index in 0..layout.entries.len() {
            let field = layout.declared(index);
            if !field.is_argument() {
                continue;
            }
            let [parameter, later @ ..] = parameters else {
                return self.unpaired(Some(field), None, text!("has no parameter of its own"), FIX);
            };
            if !self.is_parameter(field, parameter) {
                return;
            }
            parameters = later;
        });
        if let [parameter, ..] = parameters {
            let fix = "add a field for it that is no `pad`";
            self.unpaired(None, Some(parameter), text!("has no more fields"), fix);
        }
    }

    /// Returns whether `field` has the place and size of `parameter`, or else reports it.
    const fn is_parameter(&mut self, field: &Field, parameter: &'a Member) -> bool {
        let size = self.size_of(parameter);
        if field.offset as u64 == parameter.offset && field.size as u64 == size {
            return true;
        }
        let ours = text!("is {} bytes at byte {}", [field.size, field.offset]);
        let is_only_padded = field.offset as u64 == parameter.offset
            && field.layout.is_struct()
            && matches!(self.shader.tree.types[parameter.ty], Type::Struct { .. })
            && field.layout.used as u64 <= size;
        let fix = if is_only_padded { resize(field.layout, size) } else { Text::of(FIX) };
        self.unpaired(Some(field), Some(parameter), ours, fix.as_str());
        false
    }

    const fn size_of(&self, parameter: &Member) -> u64 {
        self.shader.tree.size_of(&self.shader.tree.types[parameter.ty])
    }

    const fn unpaired(
        &mut self,
        field: Option<&Field>,
        parameter: Option<&'a Member>,
        fault: Text,
        fix: &str,
    ) {
        let mut scene = self.scene(&self.rust.within(0), &self.shader.within(0));
        if let Some(field) = field {
            scene.ours.path = text!("{}::{}", [scene.ours.path, field.name()]);
        }
        let theirs = match parameter {
            Some(parameter) => {
                scene.at = At::of(&parameter.location);
                text!(
                    "the parameter `{}` of `{}` is {} bytes at byte {}",
                    [
                        parameter.name.get(),
                        scene.theirs.path,
                        self.size_of(parameter),
                        parameter.offset
                    ],
                )
            }
            None => {
                let count = self.shader.parts[0].node.members().len();
                text!("`{}` takes {}", [scene.theirs.path, count])
            }
        };
        let text = text!(
            "`{}` {} {}, but {} ({})\n\
             a launch passes one argument for each parameter\nfix: {}",
            [scene.ours.path, fault, scene.rules, theirs, scene.at.text(), fix],
        );
        self.report(DifferenceKind::Parameters, &scene, text);
    }
}

const FIX: &str = "write one field for each parameter, in their order and of their sizes";
