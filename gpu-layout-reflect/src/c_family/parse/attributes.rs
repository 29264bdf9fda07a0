//! Attributes, in every spelling.

use super::cursor::{Parse, Parser};
use super::syntax::{Attribute, Span, Style};
use super::words::Sym;

impl Parser<'_> {
    /// Adds the attributes that come next to `found`. `[name]` is one only `at_start`.
    pub(super) fn attributes(&mut self, found: &mut Vec<Attribute>, at_start: bool) -> Parse<()> {
        loop {
            match self.peek() {
                Sym::Attribute => {
                    let is_standard = matches!(self.text(), "alignas" | "_Alignas");
                    let style = if is_standard { Style::Standard } else { Style::Vendor };
                    found.push(self.attribute(style)?);
                }
                Sym::Attributes => {
                    let style = if self.text() == "layout" { Style::Layout } else { Style::Vendor };
                    self.at += 1;
                    self.attribute_list(b'(', style, found)?;
                }
                Sym::Mark(b'[')
                    if at_start && self.is_hlsl() || matches!(self.ahead(1), Sym::Mark(b'[')) =>
                {
                    self.attribute_list(b'[', Style::Standard, found)?;
                }
                _ => return Ok(()),
            }
        }
    }

    /// Takes a list in single or double brackets.
    fn attribute_list(&mut self, open: u8, style: Style, found: &mut Vec<Attribute>) -> Parse<()> {
        let outer = self.brackets(open)?;
        let mut list = self.within(outer);
        if list.is(open) {
            let inner = list.brackets(open)?;
            list.finish()?;
            list = self.within(inner);
        }
        while !list.is_done() {
            if !list.eat(b',') {
                found.push(list.attribute(style)?);
            }
        }
        Ok(())
    }

    /// Takes `name`, `a::name(arguments)` or `name = argument`. Keywords are names here.
    pub(super) fn attribute(&mut self, style: Style) -> Parse<Attribute> {
        let (mut namespace, mut name) = (None, self.word()?);
        while let Sym::Separator = self.peek() {
            self.at += 1;
            (namespace, name) = (namespace.or(Some(name)), self.word()?);
        }
        let arguments: Vec<Span> = if self.is(b'(') {
            let inner = self.brackets(b'(')?;
            self.list(inner)?
        } else if style == Style::Layout && self.eat(b'=') {
            vec![self.expression(&[])?]
        } else {
            Vec::new()
        };
        Ok(Attribute { style, namespace, name, arguments, is_misplaced: false })
    }

    fn word(&mut self) -> Parse<usize> {
        let is_word = !self.is_done() && self.stream.tokens[self.at].is_word();
        if is_word { Ok(self.bump()) } else { self.fail() }
    }

    /// Adds HLSL's `: SEMANTIC`, `: register(..)` and `: packoffset(..)` to `found`.
    pub(super) fn semantics(&mut self, found: &mut Vec<Attribute>) -> Parse<()> {
        while self.is(b':') && self.is_hlsl() && matches!(self.ahead(1), Sym::Name) {
            self.at += 1;
            found.push(self.attribute(Style::Semantic)?);
        }
        Ok(())
    }
}
