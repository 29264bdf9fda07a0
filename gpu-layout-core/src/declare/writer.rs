//! The text of a file, and the names that it has declared.

use super::error::{DeclareError, DeclareErrorKind};
use super::spelled::Spelled;
use crate::language::{row, syntax::Syntax};
use crate::layout::{Layout, RuleSet};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use gpu_layout_model::hash::mix;

/// A nested struct that needs a `@size`, and that size.
pub(super) type ShortStruct = Option<(String, usize)>;

#[derive(Clone)]
pub(crate) struct Writer {
    pub rules: &'static RuleSet,
    pub syntax: &'static Syntax,
    /// Includes and extensions, each once.
    pub requirements: Vec<String>,
    /// In HLSL, for each way to compile the file, whether it would misplace a buffer's bytes.
    pub ruled_out: [bool; 4],
    pub text: String,
    pub error: Option<DeclareError>,
    /// Every name at file scope, with a hash of what it means.
    names: BTreeMap<String, u128>,
    pub(super) structs: BTreeMap<String, Spelled>,
    /// For each struct, the rule set that it was last needed under, and its text there.
    struct_texts: BTreeMap<String, (&'static str, String, ShortStruct)>,
    /// Types that an address points to, which must be declared after the struct that holds it.
    pub(super) pointees: Vec<(String, &'static Layout)>,
    pub(super) announced: BTreeSet<String>,
}

impl Writer {
    pub fn new(rules: &'static RuleSet) -> Self {
        let syntax = row(rules).syntax.expect("the rules have a language");
        let mut writer = Self {
            rules,
            syntax,
            requirements: syntax.prelude.map(String::from).into_iter().collect(),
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
        if let (Some(line), true) = (self.syntax.scalar_layout, rules.reuses_tails) {
            self.require(line);
        }
    }

    pub fn require(&mut self, lines: &str) {
        // A line stands alone unless it is part of a condition.
        let parts =
            if lines.starts_with("#if") { Vec::from([lines]) } else { lines.lines().collect() };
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

    /// Records that `name` cannot be declared. The first error stands.
    pub fn refuse(&mut self, kind: DeclareErrorKind, name: impl ToString) {
        let rules = self.rules.name;
        self.error.get_or_insert_with(|| DeclareError { kind, name: name.to_string(), rules });
    }

    /// Adds a declaration after an empty line.
    pub fn item(&mut self, text: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text += text;
    }

    /// Adds the declaration of `name`, unless the file has it.
    pub fn item_once(&mut self, name: &str, text: &str) {
        if self.claim_text(name, text) {
            self.item(text);
        }
    }

    /// Adds a struct's declaration, unless another rule set has given the same one.
    pub fn struct_item(&mut self, name: &str, text: String, short: ShortStruct) {
        let entry = (self.rules.name, text.clone(), short.clone());
        match self.struct_texts.insert(name.into(), entry) {
            None => self.item(&text),
            Some((_, known, _)) if known == text => {}
            Some((other_rules, _, other_short)) => {
                let short_struct = short.or(other_short);
                self.refuse(DeclareErrorKind::TwoDeclarations { other_rules, short_struct }, name);
            }
        }
    }

    /// Claims the name of a struct, and returns whether it must be written under these rules.
    pub fn claim_struct(&mut self, name: &str, identity: u128) -> bool {
        // Offsets differ between rule sets, so there the texts are compared.
        if self.struct_texts.get(name).is_some_and(|known| known.0 != self.rules.name) {
            self.names.remove(name);
        }
        self.claim(name, identity)
    }

    /// Claims a name whose meaning is the text that declares it.
    pub fn claim_text(&mut self, name: &str, text: &str) -> bool {
        self.claim(name, hash(text))
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    /// Whether `name` is claimed for something other than `meaning`.
    pub fn clashes(&self, name: &str, meaning: u128) -> bool {
        self.names.get(name).is_some_and(|&known| known != meaning)
    }

    /// Claims a name at file scope. Returns whether it is new; another `meaning` is an error.
    pub fn claim(&mut self, name: &str, meaning: u128) -> bool {
        if self.clashes(name, meaning) {
            self.refuse(DeclareErrorKind::NameClash, name);
        }
        self.names.insert(name.into(), meaning).is_none()
    }
}

pub(super) fn hash(text: &str) -> u128 {
    text.bytes().fold(0, |hash, byte| mix(hash, byte.into()))
}
