//! Makes the cases: pairs of a Rust type and a shader, of which at most one is edited.

use crate::c_family::Writer;
use crate::language::{LANGUAGES, Language};
use crate::model::{EDITS, Edit, Family};
use crate::position::{Position, Selection, Source};
use crate::scratch::Scratch;
use crate::{rust, wgsl};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::process::Command;

/// A family stands in one of so many of each language's positions, since Rust types are slow to build.
const SHARE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Rust,
    Shader,
}

#[derive(Clone)]
pub struct Case {
    pub ty: String,
    pub rules: &'static str,
    pub language: Language,
    pub position: Position,
    pub edit: Option<(Side, Edit)>,
    pub any_names: bool,
    pub file: String,
    pub selection: Selection,
}

impl Case {
    pub fn must_fail(&self) -> bool {
        self.edit.is_some_and(|(_, edit)| edit != Edit::Rename || !self.any_names)
    }
}

pub struct Trial {
    pub scratch: Scratch,
    pub rust: String,
    pub cases: Vec<Case>,
    /// The unedited sources, for the compilers.
    originals: BTreeMap<Language, String>,
    rounds: usize,
    rng: Rng,
}

impl Trial {
    pub fn new(scratch: Scratch, seed: u64, structs: usize, rounds: usize) -> Self {
        let (rust, rng) = (rust::HOLDERS.into(), Rng::with_seed(seed));
        let mut trial =
            Self { scratch, rust, cases: Vec::new(), originals: BTreeMap::new(), rounds, rng };
        for index in 0..structs {
            let (family, name) = (Family::random(&mut trial.rng), format!("F{index}"));
            trial.rust += &rust::declare(&family, &name);
            let first = trial.cases.len();
            for language in LANGUAGES {
                let positions = language.positions().iter().skip(index % SHARE).step_by(SHARE);
                trial.edit_shaders(&family, &name, language, positions.copied());
            }
            trial.edit_rust(&family, &name, first);
        }
        trial
    }

    /// Adds the original and each kind of edit in each position. All share a file, but for tables.
    fn edit_shaders(
        &mut self,
        family: &Family,
        name: &str,
        language: Language,
        positions: impl Iterator<Item = Position>,
    ) {
        let (mut shared, mut bindings) = (String::new(), 0..);
        for position in positions {
            let rules = *self.rng.choice(language.rules(position)).unwrap();
            let is_table = position == Position::Table;
            // Each table of SPIR-V needs a run of the compiler.
            let rounds = if is_table { 1 } else { self.rounds };
            let edits = [&EDITS, language.own_edits()].concat().repeat(rounds);
            for edit in [None].into_iter().chain(edits.into_iter().map(Some)) {
                let edited =
                    edit.map_or(Some(family.clone()), |it| family.edited(it, &mut self.rng));
                let binding = if is_table { 0 } else { bindings.next().unwrap() };
                let source =
                    edited.and_then(|it| self.source(&it, language, position, rules, binding));
                let Some(Source { text, mut selection }) = source else { continue };
                if edit.is_none() {
                    *self.originals.entry(language).or_default() += &text;
                }
                let mut stem = name.to_string();
                if is_table {
                    (stem, selection) = (format!("{name}_{}", self.cases.len()), Selection::Table);
                    self.save(&stem, language, &text);
                } else {
                    shared += &text;
                }
                self.cases.push(Case {
                    ty: rust::holder(&family.root(name), position),
                    rules,
                    language,
                    position,
                    edit: edit.map(|edit| (Side::Shader, edit)),
                    any_names: self.rng.u32(..4) == 0,
                    file: path(&stem, language),
                    selection,
                });
            }
        }
        self.save(name, language, &shared);
    }

    /// Adds each kind of edit of the Rust type, against some originals among the cases from `first` on.
    fn edit_rust(&mut self, family: &Family, name: &str, first: usize) {
        let originals: Vec<_> =
            self.cases[first..].iter().filter(|case| case.edit.is_none()).cloned().collect();
        for edit in EDITS.into_iter().chain([Edit::Align]) {
            let Some(edited) = family.edited(edit, &mut self.rng) else { continue };
            let name = format!("{name}{edit:?}");
            self.rust += &rust::declare(&edited, &name);
            for original in self.rng.choose_multiple(&originals, self.rounds) {
                self.cases.push(Case {
                    ty: rust::holder(&edited.root(&name), original.position),
                    edit: Some((Side::Rust, edit)),
                    ..original.clone()
                });
            }
        }
    }

    fn source(
        &mut self,
        family: &Family,
        language: Language,
        position: Position,
        rules: &str,
        binding: usize,
    ) -> Option<Source> {
        let prefix = &format!("S{}", self.cases.len());
        if language == Language::Wgsl {
            return Some(wgsl::source(family, prefix, position, binding));
        }
        Writer::new(family, language, prefix, &mut self.rng).source(position, rules, binding)
    }

    /// Writes the file in one of the ways that people do.
    fn save(&mut self, stem: &str, language: Language, text: &str) {
        let file = path(stem, language);
        let text = match (language, self.rng.u32(..3)) {
            (Language::Wgsl, _) => text.into(),
            (Language::SpirV, _) => {
                let source = format!("{file}.comp");
                self.scratch.write(&source, &whole_file(language, text));
                return self
                    .run(&format!("{} {source} -o {file}", Language::Glsl.compiler().unwrap()));
            }
            (_, 0) => whole_file(language, text),
            (_, 1) => format!("\u{feff}{}", whole_file(language, text).replace('\n', "\r\n")),
            _ => {
                let guard = ["#ifndef TYPES_H\n#define TYPES_H\n", text, "#endif\n"];
                self.scratch.write(&format!("{file}.h"), &guard.concat());
                let include = format!("#include \"{stem}.{}.h\"\n", language.extension());
                whole_file(language, &include.repeat(2))
            }
        };
        self.scratch.write(&file, &text);
    }

    /// Shows that the spellings are those of the real languages.
    pub fn compile_originals(&self) {
        self.scratch.write("metal_stdlib", include_str!("../../compilers/include/metal_stdlib"));
        for (&language, text) in &self.originals {
            let Some(compiler) = language.compiler() else { continue };
            let file = path("originals", language);
            self.scratch.write(&file, &whole_file(language, text));
            self.run(&format!("{compiler} {file}"));
        }
    }

    fn run(&self, command: &str) {
        let (program, arguments) = command.split_once(' ').unwrap();
        let output = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(&self.scratch.0)
            .output()
            .unwrap_or_else(|error| panic!("cannot run `{program}` from PATH: {error}"));
        let log = [output.stdout, output.stderr].concat();
        assert!(output.status.success(), "`{command}`: {}", String::from_utf8_lossy(&log));
    }
}

fn path(stem: &str, language: Language) -> String {
    format!("shaders/{stem}.{}", language.extension())
}

fn whole_file(language: Language, text: &str) -> String {
    let syntax = language.syntax().unwrap();
    [syntax.header, text, syntax.footer].concat()
}
