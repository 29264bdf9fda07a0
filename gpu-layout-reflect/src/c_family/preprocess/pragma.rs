//! Obeys the pragmas that concern the preprocessor, and passes the others on to the parser.

use super::definition::Definition;
use super::lex;
use super::macros::Macro;
use super::state::{Preprocessor, blank};
use crate::dialect::Dialect;
use crate::error::Error;
use crate::source::token::{Doubt, Kind, Token};

impl Preprocessor {
    /// Returns the token for a pragma of these `words`, unless it ends here.
    pub fn pragma(
        &mut self,
        place: &Token,
        words: &[Token],
        mut doubt: Option<Doubt>,
    ) -> Result<Option<Token>, Error> {
        let mut words = words.to_vec();
        match self.sources.texts(&words)[..] {
            [] => return Ok(None),
            ["once"] => {
                let once = self.open.last().map(|open| self.known[&open.file].once);
                once.inspect(|&once| {
                    self.macros.set(once, Some(Macro::new(Definition::default())))
                });
                return Ok(None);
            }
            [action @ ("push_macro" | "pop_macro"), "(", name, ")"] => {
                let (pushes, name) = (action == "push_macro", name.trim_matches('"').to_owned());
                if let Some([name]) = lex::made(name, place, &mut self.sources).as_deref() {
                    self.push_or_pop(name, pushes, doubt);
                }
                return Ok(None);
            }
            ["version", number, ref profile @ ..] if self.dialect == Dialect::Glsl => {
                let table = glsl_version(number, profile.first().copied());
                self.define_table(&table, place)?;
            }
            ["pack" | "pack_matrix", ..] => {
                let written = words.split_off(1);
                words.extend(self.expand_alone(written.clone(), place)?);
                doubt = doubt.or(words.iter().find_map(|word| word.doubt));
                if self.dialect == Dialect::Cuda
                    && self.sources.texts(&written) != self.sources.texts(&words[1..])
                {
                    let message = "whether a macro is replaced in this pragma depends on the \
                                   host's compiler\nfix: write the number";
                    doubt = Some(self.sources.doubt(place, message));
                }
            }
            _ => {}
        }
        self.pragmas.push(words);
        Ok(Some(blank(Kind::Pragma(self.pragmas.len() as u32 - 1), place, doubt)))
    }

    /// Returns what replaces `_Pragma(argument)` or `__pragma(argument)`.
    pub fn pragma_operator(
        &mut self,
        name: &Token,
        argument: Vec<Token>,
    ) -> Result<Vec<Token>, Error> {
        let argument = self.expand_alone(argument, name)?;
        let doubt = name.doubt.or(argument.iter().find_map(|token| token.doubt));
        let words = match (self.sources.text(name), &argument[..]) {
            ("__pragma", _) => Some(argument),
            (_, [string @ Token { kind: Kind::Quoted, .. }]) => {
                let text = unquoted(self.sources.text(string));
                self.spend(text.len(), name)?;
                lex::made(text, name, &mut self.sources)
            }
            _ => None,
        };
        let Some(words) = words else {
            return Ok(vec![self.gap(name, "`_Pragma` takes one string: correct its argument")]);
        };
        // Another build may have another macro's pragma here.
        let other = doubt
            .filter(|_| self.has_packing_macro && doubt != self.doubt)
            .map(|doubt| self.unknown_packing(name, doubt));
        Ok(self.pragma(name, &words, doubt)?.into_iter().chain(other).collect())
    }

    /// Returns a `#pragma pack` whose effect is in `doubt`.
    pub fn unknown_packing(&mut self, place: &Token, doubt: Doubt) -> Token {
        self.pragmas
            .push(lex::made("pack(1)".into(), place, &mut self.sources).unwrap_or_default());
        blank(Kind::Pragma(self.pragmas.len() as u32 - 1), place, Some(doubt))
    }

    fn push_or_pop(&mut self, name: &Token, pushes: bool, doubt: Option<Doubt>) {
        let slot = self.names.add(name, &self.sources);
        let (saved, unsteady) = self.pushed.entry(slot).or_default();
        *unsteady = unsteady.or(doubt);
        if pushes {
            return saved.push(self.macros.get(slot).cloned());
        }
        match (saved.pop(), *unsteady) {
            (Some(old), None) => self.macros.set(slot, old),
            (None, None) => {}
            (old, Some(doubt)) => {
                let definition = old.flatten().and_then(|old| old.definition);
                self.macros.set(slot, Some(Macro { definition, ..Macro::doubtful(doubt) }));
            }
        }
    }
}

/// Returns the macros that GLSL's `#version` settles.
fn glsl_version(number: &str, profile: Option<&str>) -> String {
    let profile = match (number.parse().unwrap_or(0), profile) {
        (100, _) | (_, Some("es")) => "GL_ES=1",
        (150.., None | Some("core")) => "!GL_ES GL_core_profile=1",
        _ => "!GL_ES",
    };
    format!("__VERSION__={number} {profile}")
}

fn unquoted(literal: &str) -> String {
    let inner = literal.split_once('"').and_then(|(_, rest)| rest.strip_suffix('"'));
    let parts = inner.unwrap_or_default().split("\\\\").map(|part| part.replace("\\\"", "\""));
    parts.collect::<Vec<_>>().join("\\")
}
