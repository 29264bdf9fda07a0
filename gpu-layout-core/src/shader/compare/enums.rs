//! The values of an enum agree, where the shader has them.
//!
//! A reference layout lists them with the enum. So does C, where all names may have one prefix. Source
//! may also have constants, such as `MODE_OFF` for `Mode::Off`.

use super::state::Walk;
use crate::layout::text::{same_text, text};
use crate::layout::{Layout, Variant, flag};
use crate::shader::difference::{At, DifferenceKind, Sighting};
use crate::shader::memo::key;
use crate::shader::parts::{Meaning, Node, Shape};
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
        let prefix = if self.all.shader.format.is_c_family() {
            prefix(values, variants)
        } else {
            Keys::of("")
        };
        while let [variant, later @ ..] = rest {
            match named(values, prefix.then(variant.name).alike, variant) {
                Ok(true) => {}
                Ok(false) if self.all.any_names && has_value(values, variant) => is_settled = false,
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
            Some(_) if ours.is_none() => {
                "add that variant, even if it only counts the others, or make the field an integer"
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

/// What the most `values` have before the name of a variant, such as `MODE_` or `kMode`.
///
/// It is one of the prefixes that the first or the last variant has. None wins a tie.
const fn prefix(values: &Constants, variants: &[Variant]) -> Keys {
    let (mut best, mut index) = (Keys::of(""), 0);
    let mut most = namesakes(values, best, variants);
    while most < variants.len() && index < 2 * values.len() {
        let variant = &variants[if index < values.len() { 0 } else { variants.len() - 1 }];
        if let Some(prefix) = before(values.get(index % values.len()).name, variant.name) {
            let count = namesakes(values, Keys::of(prefix), variants);
            if count > most {
                (best, most) = (Keys::of(prefix), count);
            }
        }
        index += 1;
    }
    best
}

/// Counts the variants for which `values` has a name that starts with `prefix`.
const fn namesakes(values: &Constants, prefix: Keys, mut variants: &[Variant]) -> usize {
    let mut count = 0;
    while let [variant, later @ ..] = variants {
        let (start, end) = values.find(prefix.then(variant.name).alike);
        (count, variants) = (count + (start < end) as usize, later);
    }
    count
}

/// What comes before `end` in `name`, regardless of case and underscores.
const fn before<'a>(name: &'a str, end: &str) -> Option<&'a str> {
    let (mut rest, mut end) = (name.as_bytes(), end.as_bytes());
    loop {
        match (rest, end) {
            (_, []) => return Some(name.split_at(rest.len()).0),
            (_, [earlier @ .., b'_']) => end = earlier,
            ([earlier @ .., b'_'], _) => rest = earlier,
            ([own @ .., x], [other @ .., y]) if x.eq_ignore_ascii_case(y) => {
                (rest, end) = (own, other)
            }
            _ => return None,
        }
    }
}

const fn has_value(values: &Constants, variant: &Variant) -> bool {
    let mut index = 0;
    while index < values.len()
        && !matches!(values.get(index).value, Some(value) if value == variant.value)
    {
        index += 1;
    }
    index < values.len()
}

const fn has_variant(mut variants: &[Variant], wanted: &Constant<'_>) -> bool {
    while let [first, later @ ..] = variants
        && !matches!(wanted.value, Some(value) if value == first.value)
    {
        variants = later;
    }
    !variants.is_empty()
}
