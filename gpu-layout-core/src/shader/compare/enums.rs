//! The values of an enum agree, where the shader has them.
//!
//! A reference layout lists them with the enum. WGSL has constants, such as `MODE_OFF` for `Mode::Off`.

use super::state::Walk;
use crate::layout::text::{same_text, text};
use crate::layout::{Layout, Variant, flag};
use crate::shader::difference::{At, DifferenceKind, Sighting};
use crate::shader::memo::key;
use crate::shader::tree::{Meaning, Node, Shape};
use gpu_layout_model::names::Keys;
use gpu_layout_model::shader::{Constant, Constants};

impl<'a> Walk<'a, '_, '_> {
    /// Compares the heads, which are two enums.
    pub(super) const fn variants(&mut self, variants: &[Variant], values: &'a Constants) {
        let (Node::Rust(layout), theirs) = (self.rust.part().node, self.shader.part().key()) else {
            return;
        };
        if !self.is_first_visit(key(layout.identity as u64, theirs)) {
            return;
        }
        let (mut rest, mut is_settled) = (variants, values.len() == variants.len());
        while let [variant, later @ ..] = rest {
            match named(values, Keys::of(variant.name).alike, variant) {
                Ok(true) => {}
                Ok(false) if self.all.any_names && values.len() >= variants.len() => {
                    is_settled = false
                }
                Ok(false) => return self.other_value(layout, Some(variant), None),
                Err(value) => return self.other_value(layout, Some(variant), Some(value)),
            }
            rest = later;
        }
        // No two variants have one value, so the lists are equal if the shader has no other.
        let mut index = 0;
        while !is_settled && index < values.len() {
            if !has_variant(variants, &values.get(index)) {
                return self.other_value(layout, None, Some(values.get(index)));
            }
            index += 1;
        }
    }

    /// Compares each enum in the Rust type with the shader's constants.
    pub(super) const fn constants(&mut self) {
        let (constants, mut cursor) = (&self.all.shader.constants, self.rust.within(0));
        while !cursor.is_done && !constants.is_empty() {
            let part = *cursor.part();
            // An identity does not cover an enum's own name, which its constants start with.
            let is_new = matches!(part.node, Node::Rust(layout) if layout.has(flag::ENUM)
                && (layout.name.is_empty() || self.is_first_visit(key(part.key(), Keys::of(layout.name).exact))));
            if !is_new {
                cursor.advance_in_struct();
                continue;
            }
            if let (Node::Rust(layout), Shape::Scalar(_, Meaning::Variants(mut variants))) =
                (part.node, part.shape)
            {
                let prefix = Keys::of(layout.name);
                while let [variant, later @ ..] = variants {
                    if let Err(constant) =
                        named(constants, prefix.then(variant.name).alike, variant)
                    {
                        self.other_value(layout, Some(variant), Some(constant));
                    }
                    variants = later;
                }
            }
            cursor.descend();
        }
    }

    const fn is_first_visit(&mut self, visit: u64) -> bool {
        let known = key(self.salt, visit);
        let is_first = self.all.memo.get(known).is_none();
        self.all.memo.set(known, [0; 4]);
        is_first
    }

    const fn other_value(
        &mut self,
        layout: &Layout,
        ours: Option<&Variant>,
        theirs: Option<Constant<'a>>,
    ) {
        let at = if let Some(theirs) = theirs {
            At(theirs.file, Some(theirs.line))
        } else {
            self.place_of(&self.shader)
        };
        let (rust, in_rust) = match ours {
            Some(ours) => {
                let (path, value) =
                    (text!("{}::{}", [layout.name, ours.name]), text!("{}", [ours.value]));
                (Sighting::of(path.as_str(), value), text!("`{}` is {} in Rust", [path, value]))
            }
            None => (None, text!("`{}` has no such variant", [layout.name])),
        };
        let (shader, in_shader) = match theirs {
            Some(Constant { name, value, .. }) => {
                let value = if let Some(it) = value { text!("{}", [it]) } else { text!("unknown") };
                (Sighting::of(name, value), text!("`{}` is {}", [name, value]))
            }
            None => (None, text!("enum has no such variant")),
        };
        let fix = match theirs {
            Some(Constant { value: None, .. }) => {
                "give a value to each define that the constant depends on"
            }
            _ => "give both the same names and values",
        };
        let text =
            text!("{}, but the shader's {} ({})\nfix: {}", [in_rust, in_shader, at.text(), fix]);
        self.all.findings.add(DifferenceKind::Value, (rust, shader), at, text);
    }
}

/// Returns whether any of `constants` has this key, or one that has it and not the variant's value.
const fn named<'a>(
    constants: &'a Constants,
    key: u64,
    variant: &Variant,
) -> Result<bool, Constant<'a>> {
    let ((mut index, end), mut found) = (constants.find(key), Ok(false));
    while index < end {
        let constant = constants.get(index);
        let is_equal = matches!(constant.value, Some(value) if value == variant.value);
        // Two variants may be alike, and then an exact match wins.
        if same_text(constant.name, variant.name) {
            return if is_equal { Ok(true) } else { Err(constant) };
        }
        found = match found {
            Ok(_) if is_equal => Ok(true),
            Ok(_) => Err(constant),
            Err(_) => found,
        };
        index += 1;
    }
    found
}

const fn has_variant(mut variants: &[Variant], wanted: &Constant<'_>) -> bool {
    while let [first, later @ ..] = variants
        && !matches!(wanted.value, Some(value) if value == first.value)
    {
        variants = later;
    }
    !variants.is_empty()
}
