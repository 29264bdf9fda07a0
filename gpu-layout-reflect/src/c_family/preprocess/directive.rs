//! Hands out the tokens of the open files, and obeys the directives between them.

use std::rc::Rc;

use super::definition::{Definition, spells_alignment};
use super::lex::line_at;
use super::macros::Macro;
use super::state::{Branch, Preprocessor};
use crate::error::Error;
use crate::source::token::{Kind, Token};

impl Preprocessor {
    /// Returns `None` at the end of the shader, or of the text that a macro's arguments must be in.
    pub fn next_in_file(&mut self) -> Result<Option<Token>, Error> {
        while let Some(file) = self.open.last_mut() {
            let Some(&token) = file.tokens.get(file.at) else {
                if self.call == Some(self.open.len()) {
                    break;
                }
                self.leave_file()?;
                continue;
            };
            let found = if let Kind::Hash = token.kind {
                let (tokens, start) = (Rc::clone(&file.tokens), file.at + 1);
                let line = line_at(&tokens, start);
                if self.call.is_some() && self.ends_other_branch(line) {
                    break;
                }
                self.advance(1 + line.len());
                self.directive(line)?
            } else {
                file.at += 1;
                match self.module_name(&token) {
                    Some(name) => self.import(&name, &token)?,
                    None if self.is_muted => None,
                    None => return Ok(Some(Token { doubt: token.doubt.or(self.doubt), ..token })),
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Returns the tokens that are left in the innermost file.
    pub fn rest(&self) -> &[Token] {
        self.open.last().map_or(&[], |file| &file.tokens[file.at..])
    }

    pub fn advance(&mut self, tokens: usize) {
        if let Some(file) = self.open.last_mut() {
            file.at += tokens;
        }
    }

    /// A call that starts in a branch which the plain build skips must not take what follows it.
    fn ends_other_branch(&self, line: &[Token]) -> bool {
        let name = line.first().map(|name| self.sources.text(name));
        matches!(name, Some("else" | "elif" | "elifdef" | "elifndef" | "endif"))
            && self.groups.last().is_some_and(|group| matches!(group.branch, Branch::Other(_)))
    }

    /// Obeys the `line` after a `#`. Returns a token if the parser must hear of it.
    fn directive(&mut self, line: &[Token]) -> Result<Option<Token>, Error> {
        let [place, rest @ ..] = line else { return Ok(None) };
        match self.sources.text(place) {
            "define" => self.define(place, rest)?,
            "undef" => {
                let name = self.macro_name(place, rest)?;
                self.set_macro(name, Macro::default());
            }
            "if" | "ifdef" | "ifndef" => return self.open_group(place, rest),
            "else" | "elif" | "elifdef" | "elifndef" => return self.next_branch(place, rest),
            "endif" => self.close_group(place)?,
            "include" | "include_next" | "import" => return self.include(place, rest),
            "pragma" => return self.pragma(place, rest, self.doubt),
            "version" | "extension" | "language" | "lang" => {
                return self.pragma(place, line, self.doubt);
            }
            "line" => self.renumber(place, rest)?,
            _ if place.kind == Kind::Number => self.renumber(place, line)?,
            "error" if self.doubt.is_none() => {
                let message = format!(
                    "the source stops with `#{:.200}`\nfix: check the defines that are given",
                    self.sources.spelling(line)
                );
                return Err(self.sources.error(place, message));
            }
            "error" => self.rule_out_branch(),
            "warning" | "ident" => {}
            name => {
                let message = format!("`#{name}` is no known directive: correct or remove it");
                if self.doubt.is_none() {
                    return Err(self.sources.error(place, message));
                }
                return Ok(Some(self.gap(place, &message)));
            }
        }
        Ok(None)
    }

    pub fn macro_name<'a>(&self, place: &Token, line: &'a [Token]) -> Result<&'a Token, Error> {
        line.first().filter(|name| name.is_word()).ok_or_else(|| {
            self.sources.error(place, "this directive lacks the name of a macro: add one")
        })
    }

    /// A definition that breaks the rules matters only where it is used.
    pub fn define(&mut self, place: &Token, line: &[Token]) -> Result<(), Error> {
        let name = self.macro_name(place, line)?;
        self.has_packing_macro |= line.iter().any(|token| match token.kind {
            Kind::Word => token.end - token.start == 4 && self.sources.text(token) == "pack",
            Kind::Quoted => self.sources.text(token).contains("pack"),
            _ => false,
        });
        self.has_alignment_word_macro |= spells_alignment(self.sources.text(name));
        let new = match Definition::parse(&line[1..], &self.sources) {
            Ok(definition) => Macro::new(definition),
            Err(flaw) => {
                let message =
                    format!("cannot read the macro `{}`, as {flaw}", self.sources.text(name));
                Macro::doubtful(self.sources.doubt(place, &message))
            }
        };
        self.set_macro(name, new);
        Ok(())
    }

    /// Obeys `#line`. It changes `__LINE__` and `__FILE__`, but messages keep the real place.
    fn renumber(&mut self, place: &Token, line: &[Token]) -> Result<(), Error> {
        let last = line.last().unwrap_or(place).line;
        let line = self.expand_alone(line.to_vec(), place)?;
        let number = line.first().and_then(|number| self.sources.text(number).parse::<u32>().ok());
        if let (Some(number), Some(file)) = (number, self.open.last_mut()) {
            file.line_offset = i64::from(number) - i64::from(last) - 1;
            file.alias =
                line.get(1).filter(|name| name.kind == Kind::Quoted).copied().or(file.alias);
        }
        Ok(())
    }
}
