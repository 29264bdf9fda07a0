//! Spells types, and declares each named one before its first use.

use super::DeclareError;
use super::names::{arguments, comment, global, identifier, type_name};
use super::pointers::{chain, is_endless};
use super::structs::Member;
use super::syntax::{extension, promoted};
use crate::declare::syntax::Syntax;
use crate::layout::{Footprint, Kind, Language, Layout, RuleSet, Scalar, Variant, flag};
use crate::place::arrays;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use gpu_layout_model::hash::mix;

/// A type as it is written in a declaration.
#[derive(Clone)]
pub(crate) struct Spelled {
    pub base: String,
    /// The lengths that follow a name, outermost first. WGSL has them inside `base`.
    pub dimensions: Vec<Option<usize>>,
    /// What stands before and after a name to make it a pointer.
    pub around: (String, String),
    /// The room that the language gives it. Fillers make up the difference from ours.
    pub room: Footprint,
    /// What the type alone does not say.
    pub note: String,
}

impl Spelled {
    pub fn plain(base: String, room: Footprint) -> Self {
        Self { base, dimensions: Vec::new(), around: Default::default(), room, note: String::new() }
    }

    /// Whether it is no array without a length, in the languages that put lengths after a name.
    pub fn is_sized(&self) -> bool {
        self.dimensions.first() != Some(&None)
    }

    /// Declares `name` as this type, without the `;`.
    pub fn declare(&self, name: &str, language: Language) -> String {
        if language == Language::Wgsl {
            return format!("{name}: {}", self.base);
        }
        format!(
            "{} {}{name}{}{}",
            self.base,
            self.around.0,
            brackets(&self.dimensions),
            self.around.1
        )
    }
}

pub(super) fn brackets(dimensions: &[Option<usize>]) -> String {
    dimensions
        .iter()
        .map(|len| format!("[{}]", len.map(|len| len.to_string()).unwrap_or_default()))
        .collect()
}

/// The name of a block's only member, where nothing else gives it one.
pub(crate) fn anonymous(layout: &Layout) -> &'static str {
    if layout.has(flag::TAIL) { "items" } else { "value" }
}

fn hash(text: &str) -> u128 {
    text.bytes().fold(0, |hash, byte| mix(hash, byte.into()))
}

/// Whether values of this type, one after another, may start inside a 32-bit word.
pub(super) fn splits_words(layout: &Layout) -> bool {
    layout.has(flag::SUB_WORD) && layout.room.array_align(layout.rules) < 4
}

/// The text of a file, and what it has declared.
#[derive(Clone)]
pub(crate) struct Writer {
    pub rules: &'static RuleSet,
    pub language: Language,
    /// Includes and extensions, each once.
    pub requirements: Vec<String>,
    /// In HLSL, for each way to compile the file, whether it would misplace a buffer's bytes.
    pub ruled_out: [bool; 4],
    pub text: String,
    pub error: Option<DeclareError>,
    /// Every name at file scope, with a hash of what it means.
    names: BTreeMap<String, u128>,
    pub(super) structs: BTreeMap<String, Spelled>,
    /// For each struct, the rule set that it was last needed under, its text and its `fix`.
    struct_texts: BTreeMap<String, (&'static str, String, Option<String>)>,
    /// Types that an address points to, which must be declared after the struct that holds it.
    pub(super) pointees: Vec<(String, &'static Layout)>,
    pub(super) announced: BTreeSet<String>,
}

impl Writer {
    pub fn new(rules: &'static RuleSet) -> Self {
        let language = rules.language;
        let mut writer = Self {
            rules,
            language,
            requirements: language.prelude().into_iter().collect(),
            ruled_out: [false; 4],
            text: String::new(),
            error: None,
            names: BTreeMap::new(),
            structs: BTreeMap::new(),
            struct_texts: BTreeMap::new(),
            pointees: Vec::new(),
            announced: BTreeSet::new(),
        };
        writer.use_rules(rules);
        writer
    }

    /// Switches to another rule set that the language can have.
    pub fn use_rules(&mut self, rules: &'static RuleSet) {
        self.rules = rules;
        if self.language == Language::Glsl && self.block_layout() == "scalar" {
            self.require(extension("scalar_block_layout"));
        }
    }

    /// GLSL's name for the rules.
    pub fn block_layout(&self) -> &'static str {
        match (self.rules.reuses_tails, self.rules.aggregate_align) {
            (true, _) => "scalar",
            (_, 16) => "std140",
            _ => "std430",
        }
    }

    pub fn require(&mut self, lines: String) {
        // A line stands alone unless it is part of a condition.
        let parts =
            if lines.starts_with("#if") { Vec::from([&*lines]) } else { lines.lines().collect() };
        for part in parts {
            if !self.requirements.iter().any(|known| known == part) {
                self.requirements.push(part.into());
            }
        }
    }

    /// The declarations alone. Panics on an error.
    #[track_caller]
    pub fn into_text(self) -> String {
        match self.error {
            Some(error) => panic!("{error}"),
            None => self.text,
        }
    }

    pub fn refuse(&mut self, message: String) {
        self.error.get_or_insert(DeclareError(message));
    }

    /// Adds a declaration after an empty line.
    pub fn item(&mut self, text: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text += text;
    }

    /// Adds a struct's declaration, unless another rule set has given the same one.
    ///
    /// `fix` says how to do without a part of the text that only these rules have.
    pub fn struct_item(&mut self, name: &str, text: String, fix: Option<String>) {
        match self.struct_texts.insert(name.into(), (self.rules.name, text.clone(), fix.clone())) {
            None => self.item(&text),
            Some((_, known, _)) if known == text => {}
            Some((other, _, other_fix)) => self.refuse(format!(
                "`{name}` needs one declaration under {other} and another under {}\nfix: {}",
                self.rules.name,
                fix.or(other_fix)
                    .as_deref()
                    .unwrap_or("give each use a struct of its own, or declare them in two files")
            )),
        }
    }

    /// Claims a name whose meaning is the text that declares it.
    pub fn claim_text(&mut self, name: &str, text: &str) -> bool {
        self.claim(name, hash(text))
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    /// Claims a name at file scope. Returns whether it is new; another `meaning` is an error.
    pub fn claim(&mut self, name: &str, meaning: u128) -> bool {
        let known = self.names.insert(name.into(), meaning);
        if known.is_some_and(|known| known != meaning) {
            self.refuse(format!(
                "two different things would both be called `{name}` in {}\n\
                 fix: give one another name, for a type with `#[gpu(rename = \"..\")]`",
                self.rules.name
            ));
        }
        known.is_none()
    }

    /// The identifier of a struct or enum.
    pub fn name_of(&self, layout: &Layout) -> String {
        let arguments = layout.rust_type.map(|name| arguments(name())).unwrap_or_default();
        type_name(&format!("{}{arguments}", layout.name), self.language)
    }

    /// Declares `layout` and everything that it leads to.
    pub fn declare(&mut self, layout: &Layout) -> Spelled {
        let spelled = self.spell(layout);
        self.finish_pointees();
        spelled
    }

    pub fn scalar(&mut self, scalar: Scalar, lanes: usize) -> Spelled {
        if let Some(lines) = self.language.requirement(scalar) {
            self.require(lines);
        }
        if lanes == 1 {
            return Spelled::plain(self.language.scalar(scalar).into(), self.rules.scalar(scalar));
        }
        Spelled::plain(self.language.vector(scalar, lanes), self.rules.vector(scalar, lanes))
    }

    pub fn spell(&mut self, layout: &Layout) -> Spelled {
        match layout.kind {
            Kind::Scalar(scalar) if layout.is_atomic() => self.atomic(scalar),
            Kind::Scalar(scalar) => {
                let note = if self.language.scalar(scalar) != "bool" && scalar == Scalar::Bool {
                    "bool"
                } else {
                    ""
                };
                Spelled { note: note.into(), ..self.scalar(scalar, 1) }
            }
            Kind::Enum(repr, variants) => {
                Spelled { note: self.enumeration(layout, repr, variants), ..self.scalar(repr, 1) }
            }
            Kind::Pointer(pointee) => self.pointer(pointee()),
            Kind::Vector(scalar, lanes) => self.scalar(scalar, lanes),
            Kind::Matrix { .. } => self.matrix(layout, false),
            Kind::Array { element, len, stride } => {
                if splits_words(element) {
                    self.refuse(format!(
                        "a shader cannot index `{}`, whose elements share words\nfix: use `u32` elements",
                        layout.type_name()
                    ));
                }
                let element = self.element(element, stride);
                self.array(element, len)
            }
            Kind::Struct | Kind::Opaque => {
                let name = self.name_of(layout);
                // Offsets differ between rule sets, so there the texts are compared.
                if self.struct_texts.get(&name).is_some_and(|known| known.0 != self.rules.name) {
                    self.names.remove(&name);
                }
                if self.claim(&name, layout.identity) {
                    // What a newtype adds is for its holder to fill.
                    let room = layout.own_room.unwrap_or(layout.room);
                    let spelled = self.structure(&name, &Layout { room, ..*layout });
                    self.structs.insert(name.clone(), spelled);
                }
                // After a clash of names there is no entry, and the text is never used.
                self.structs
                    .get(&name)
                    .cloned()
                    .unwrap_or_else(|| Spelled::plain(name, layout.room))
            }
        }
    }

    fn atomic(&mut self, scalar: Scalar) -> Spelled {
        let plain = self.scalar(scalar, 1);
        match self.language {
            Language::Wgsl if !self.rules.strict_uniform => {
                Spelled { base: format!("atomic<{}>", plain.base), ..plain }
            }
            Language::Msl if scalar != Scalar::I64 => {
                Spelled { base: format!("atomic_{}", plain.base), ..plain }
            }
            _ => Spelled { note: "atomic".into(), ..plain },
        }
    }

    /// With `as_array`, or where the language has no such matrix, it is an array of vectors.
    pub fn matrix(&mut self, layout: &Layout, as_array: bool) -> Spelled {
        let Kind::Matrix { scalar, columns, rows, row_major, .. } = layout.kind else {
            return self.spell(layout);
        };
        let (lines, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
        let line = self.scalar(scalar, lanes);
        let array = self.array(line, Some(lines));
        let matrix = match self.language {
            _ if as_array => None,
            Language::Hlsl => {
                return Spelled::plain(
                    self.language.matrix(scalar, columns, rows, row_major).unwrap_or_default(),
                    array.room,
                );
            }
            // A struct's member cannot have `layout(row_major)`.
            Language::Glsl if row_major => None,
            _ => self.language.matrix(scalar, lines, lanes, false),
        };
        match matrix {
            Some(base) => Spelled {
                note: if row_major { "transposed" } else { "" }.into(),
                ..Spelled::plain(base, array.room)
            },
            None => Spelled { note: if row_major { "rows" } else { "columns" }.into(), ..array },
        }
    }

    /// A type whose arrays have this `stride`: `layout` itself, or else a struct around it.
    pub fn element(&mut self, layout: &Layout, stride: usize) -> Spelled {
        if !layout.has(flag::LOOSE | flag::SUB_WORD) {
            // Slang ignores `row_major` on an array, and DXC does not.
            let is_contested = layout.room.ends_in_half_matrix
                || self.language == Language::Hlsl
                    && matches!(layout.kind, Kind::Matrix { row_major: true, .. });
            let spelled = self.matrix(layout, is_contested);
            if spelled.room.stride(self.rules) == stride
                && spelled.room.extent <= layout.room.extent
            {
                return spelled;
            }
        }
        self.wrapped(layout, stride)
    }

    /// A struct of `stride` bytes whose one member is `layout`.
    pub fn wrapped(&mut self, layout: &Layout, stride: usize) -> Spelled {
        let (name, is_new) = self.claim_helper("Padded", layout, &format!("_{stride}"));
        if is_new {
            let mut members = Vec::new();
            self.add_members(&mut members, Member::new(anonymous(layout), 0), layout);
            let room = Footprint { size: stride, ..arrays::as_element(layout, layout.room) };
            let spelled = self.emit_struct(&name, "", members, room);
            self.structs.insert(name.clone(), spelled);
        }
        self.structs.get(&name).cloned().unwrap_or_else(|| Spelled::plain(name, layout.room))
    }

    /// Claims a name for a type of our own making around `layout`, and says whether it is new.
    ///
    /// Attributes are not in a type's name, so a number tells such types apart.
    pub(super) fn claim_helper(
        &mut self,
        prefix: &str,
        layout: &Layout,
        suffix: &str,
    ) -> (String, bool) {
        // An identity does not cover what an address points to.
        let meaning = chain(layout).fold(hash(self.rules.name), |hash, layout| {
            let Footprint { size, extent, align, .. } = layout.room;
            let numbers = [size, extent, align].map(|number| number as u128);
            numbers.into_iter().fold(mix(hash, layout.identity), mix)
        });
        let wanted =
            format!("{prefix}{}{suffix}", arguments(&format!("<{}", self.plain_name(layout))));
        let name = identifier(&wanted, self.language, |name| {
            self.names.get(name).is_some_and(|&known| known != meaning)
        });
        let is_new = self.claim(&name, meaning);
        (name, is_new)
    }

    /// Any type's name, with a struct's arguments in it.
    fn plain_name(&self, layout: &Layout) -> String {
        match layout.kind {
            Kind::Struct => self.name_of(layout),
            Kind::Pointer(pointee) if !is_endless(pointee()) => {
                format!("Ptr {}", self.plain_name(pointee()))
            }
            Kind::Array { element, len, .. } => format!(
                "{} {}",
                self.plain_name(element),
                len.map_or("array".into(), |len| len.to_string())
            ),
            _ => layout.type_name().to_string(),
        }
    }

    pub fn array(&self, mut element: Spelled, len: Option<usize>) -> Spelled {
        element.room = self.rules.array(&element.room, len.unwrap_or(0));
        match (self.language, len) {
            (Language::Wgsl, Some(len)) => element.base = format!("array<{}, {len}>", element.base),
            (Language::Wgsl, None) => element.base = format!("array<{}>", element.base),
            _ => element.dimensions.insert(0, len),
        }
        element
    }

    /// Declares the values as constants, and returns the enum's name.
    pub fn enumeration(&mut self, layout: &Layout, repr: Scalar, variants: &[Variant]) -> String {
        let name = self.name_of(layout);
        // The constants are the same with `words` and without.
        let values: Vec<_> = variants.iter().map(|variant| (variant.name, variant.value)).collect();
        if self.claim_text(&name, &format!("{repr:?} {values:?}")) {
            let scalar = promoted(repr);
            let mut text = comment(layout.doc, "");
            for variant in variants {
                text += &comment(variant.doc, "");
                text += &self.constant(
                    &format!("{name}_{}", variant.name),
                    scalar,
                    &variant.value.to_string(),
                );
            }
            self.item(&text);
        }
        name
    }

    /// Returns the declaration of a constant, or nothing if the same one is declared already.
    pub fn constant(&mut self, name: &str, scalar: Scalar, value: &str) -> String {
        let name = global(name, self.language);
        if self.rules.lacks(scalar, 1).is_some() {
            self.refuse(format!(
                "the constant `{name}` is `{}`, which {} lacks\nfix: use a 32-bit type",
                scalar.name(),
                self.rules.name
            ));
        }
        self.scalar(scalar, 1);
        let text = self.language.constant(&name, scalar, value);
        if self.claim_text(&name, &text) { text } else { String::new() }
    }
}
