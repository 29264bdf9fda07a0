//! What decides layouts from outside of a declaration: the caller's options, and the defaults that
//! earlier text has set.

use gpu_layout_model::rules::RuleSet;

use super::attributes::Attributes;
use crate::c_family::parse::stream::Stream;
use crate::c_family::parse::syntax::{Base, Flaw};
use crate::c_family::parse::words::Sym;
use crate::c_family::preprocess::{self, Preprocessed};
use crate::c_family::unit::Unit;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::request::{Shader, TableRules};
use crate::source::token::{Kind, Token};

pub(super) const PACKINGS: &[&str] = &["std140", "std430", "scalar", "shared", "packed"];
pub(super) const ORDERS: &[&str] = &["row_major", "column_major"];
/// The attributes that make a specialization constant.
pub(super) const SPECIALIZED: &[&str] =
    &["constant_id", "specializationconstant", "specialization_constant"];

type Defines = Vec<(String, String)>;

#[derive(Default)]
pub(crate) struct Settings {
    pub(super) rules: Option<&'static RuleSet>,
    pub(super) table: Option<TableRules>,
    defines: Defines,
    /// The defines that are no macros, but the values of specialization constants.
    pub(super) constants: Defines,
    /// Whether its `#version` is before 450, so that a block without a binding is for OpenGL.
    pub(super) is_old: bool,
    /// In the order of the source.
    pub(super) changes: Vec<Change>,
}

/// A `layout(..) uniform;`, a `#pragma pack_matrix`, or text that may be one.
pub(super) struct Change {
    pub at: usize,
    /// `uniform` or `buffer`, if it is only for such blocks.
    pub storage: Option<&'static str>,
    /// The qualifier that it makes the default, if that is known.
    pub word: Option<&'static str>,
    pub flaw: Option<Flaw>,
}

impl Settings {
    /// Preprocesses a shader with those of its defines that are macros.
    pub fn preprocess(
        shader: &Shader,
        dialect: Dialect,
        name: &str,
        text: &str,
    ) -> Result<(Self, Preprocessed), Error> {
        let run = |shader: &Shader| preprocess::run(shader, dialect, name, text);
        if !matches!(dialect, Dialect::Glsl | Dialect::Hlsl | Dialect::Slang) {
            return Ok((Self::default(), run(shader)?));
        }
        let is_id = |define: &(String, String)| define.0.parse::<u32>().is_ok();
        let (mut constants, macros): (Defines, _) = shader.defines.iter().cloned().partition(is_id);
        let mut plain = Shader { defines: macros, ..shader.clone() };
        if let Some("hlsl_vulkan" | "hlsl_dx_layout") =
            shader.table.as_ref().map(|it| it.toolchain.name)
        {
            plain.defines.insert(0, ("__spirv__".into(), "true".into()));
        }
        let mut output = run(&plain)?;
        if !plain.defines.is_empty() && constant_names(&output).next().is_some() {
            // As a macro, a define has replaced its constant's name. So the names come from a
            // reading without any, which has every branch.
            let bare =
                run(&Shader { defines: Vec::new(), undefined_is_false: false, ..shader.clone() });
            let bare = bare.as_ref().unwrap_or(&output);
            let names: Vec<_> = constant_names(bare).map(|it| bare.sources.text(it)).collect();
            constants.extend(plain.defines.extract_if(.., |it| names.contains(&&*it.0)));
            output = run(&plain)?;
            if let Some(name) = constant_names(&output).find(|it| !it.is_word()) {
                let text = "a define replaces the name of this specialization constant\n\
                            fix: give its value by its id, as in `define(3 = 8)`";
                return Err(output.sources.error_of(ErrorKind::Usage, name, text));
            }
        }
        let Shader { rules, table, defines, .. } = plain;
        Ok((Self { rules, table, defines, constants, ..Self::default() }, output))
    }

    pub fn read_defaults(&mut self, stream: &Stream, unit: &Unit, pragmas: &[Vec<Token>]) {
        match stream.dialect {
            Dialect::Glsl => {
                let is_old = |words: &Vec<Token>| matches!(stream.sources.texts(words)[..], ["version", number, ..] if number < "450");
                self.is_old = pragmas.iter().any(is_old);
                self.read_qualifiers(stream, unit);
            }
            Dialect::Hlsl => self.read_pragmas(stream, pragmas),
            // Slang ignores the pragma.
            _ => return,
        }
        if unit.unread.is_some() {
            for at in (0..stream.end).filter(|&at| stream.syms[at] == Sym::Unread) {
                let flaw = stream.tokens[at].doubt.map(Flaw::Doubt);
                self.changes.push(Change { at, storage: None, word: None, flaw });
            }
        }
        self.changes.sort_by_key(|change| change.at);
    }

    fn read_qualifiers(&mut self, stream: &Stream, unit: &Unit) {
        for global in &unit.globals {
            let declaration = &global.declaration;
            let (Base::None, Some(storage)) =
                (&declaration.base, storage(stream, &declaration.qualifiers))
            else {
                continue;
            };
            for (key, attribute) in &Attributes::of(stream, declaration, None).0 {
                let word = PACKINGS.iter().chain(ORDERS).copied().find(|word| word == key);
                let flaw = global.flaw.or(word.is_none().then_some(Flaw::Stray(attribute.name)));
                self.changes.push(Change {
                    at: attribute.name,
                    storage: Some(storage),
                    word,
                    flaw,
                });
            }
        }
    }

    fn read_pragmas(&mut self, stream: &Stream, pragmas: &[Vec<Token>]) {
        for &(at, token) in &stream.pragmas {
            let Kind::Pragma(index) = token.kind else { continue };
            let tokens = &pragmas[index as usize];
            let word = match stream.sources.texts(tokens)[..] {
                ["pack_matrix", "(", order, ")"] => ORDERS.iter().copied().find(|&it| it == order),
                ["pack_matrix", ..] => None,
                _ => continue,
            };
            let doubt = token.doubt.or(tokens.iter().find_map(|it| it.doubt));
            let flaw = doubt.map(Flaw::Doubt).or(word.is_none().then_some(Flaw::Unparsed(at)));
            self.changes.push(Change { at, storage: None, word, flaw });
        }
    }

    /// Returns whether the target is SPIR-V, if a table's language or a define says so.
    pub(super) fn is_spirv(&self) -> Option<bool> {
        let is_stated = self.table.as_ref().is_some_and(|table| table.toolchain.name != "hlsl");
        if is_stated { Some(true) } else { self.flag("__spirv__") }
    }

    /// Returns whether the define `name`, which stands for an option of the compiler, is on.
    pub(super) fn flag(&self, name: &str) -> Option<bool> {
        let (_, value) = self.defines.iter().rfind(|it| it.0 == name)?;
        Some(!matches!(value.trim(), "false" | "0"))
    }
}

/// Returns `uniform` or `buffer`, if one is among the qualifiers.
pub(super) fn storage(stream: &Stream, qualifiers: &[usize]) -> Option<&'static str> {
    ["uniform", "buffer"].into_iter().find(|word| stream.find(qualifiers, &[word]).is_some())
}

/// Returns what stands before the initialiser of each specialization constant.
fn constant_names(output: &Preprocessed) -> impl Iterator<Item = &Token> {
    const LONGEST_HEAD: usize = 64;
    let tokens = &output.tokens;
    tokens.iter().enumerate().filter_map(|(at, token)| {
        let word = output.sources.text(token);
        SPECIALIZED.iter().find(|it| it.eq_ignore_ascii_case(word))?;
        let mut head = tokens[at + 1..].windows(2).take(LONGEST_HEAD);
        let end = head.find(|pair| pair[1].is(b'=') || pair[1].is(b';'))?;
        end[1].is(b'=').then_some(&end[0])
    })
}
