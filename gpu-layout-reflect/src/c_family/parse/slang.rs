//! The declarations that only Slang has.

use std::sync::Arc;

use super::cursor::{Parse, Parser};
use super::syntax::{Base, Declaration, Declarator, Item, Parameter, Span};
use super::words::Sym;

impl Parser<'_> {
    /// Takes the attributes and qualifiers of a declaration `into` it. If one of Slang's own
    /// follows, takes that too and returns it.
    pub(super) fn slang_item(&mut self, into: &mut Declaration) -> Parse<Option<Item>> {
        loop {
            self.attributes(&mut into.attributes, true)?;
            match self.peek() {
                Sym::Qualifier => into.qualifiers.push(self.bump()),
                Sym::Name if self.eat_text("__generic") => {
                    let spans = self.angles()?;
                    into.template = Some(self.generic_parameters(&spans));
                }
                _ => break,
            }
        }
        match (self.text(), self.ahead(1)) {
            // An attribute may make it an entry point.
            ("func", Sym::Name) if !into.attributes.is_empty() => return self.fail(),
            ("module" | "implementing", Sym::Name | Sym::Quoted)
            | ("property" | "func" | "associatedtype", Sym::Name | Sym::Primitive)
            | ("extension", Sym::Name | Sym::Primitive | Sym::Mark(b'<'))
            | ("__init" | "__subscript", Sym::Mark(b'(' | b'<')) => {
                self.recover();
                return Ok(Some(Item::Nothing));
            }
            ("typealias", Sym::Name) => self.named_type(into, b'=')?,
            ("var" | "let", Sym::Name) => self.named_type(into, b':')?,
            _ => return Ok(None),
        }
        Ok(Some(Item::Declaration(Arc::new(std::mem::take(into)))))
    }

    /// Takes `typealias A<T> = B;`, `var a : B = value;` or `static let a = value;`.
    fn named_type(&mut self, into: &mut Declaration, mark: u8) -> Parse<()> {
        self.bump();
        let name = self.bump();
        if self.is(b'<') {
            let spans = self.angles()?;
            into.template = Some(self.generic_parameters(&spans));
        }
        let is_static = self.stream.find(&into.qualifiers, &["static"]).is_some();
        let mut ty = if mark == b':' && is_static && self.is(b'=') {
            // Its value gives it a type, and no layout has it.
            Declaration { declarators: vec![Declarator::default()], ..Declaration::default() }
        } else {
            self.expect(mark)?;
            let span = self.expression(b"=")?;
            self.within(span).parameter()?
        };
        let declarator = &mut ty.declarators[0];
        if declarator.name.replace(name).is_some() {
            return self.fail();
        }
        if self.eat(b'=') {
            declarator.value = Some(self.expression(&[])?);
        }
        declarator.end = self.at;
        into.qualifiers.append(&mut ty.qualifiers);
        into.attributes.append(&mut ty.attributes);
        (into.is_typedef, into.base, into.declarators) = (mark == b'=', ty.base, ty.declarators);
        self.expect(b';')
    }

    /// What follows the name of a struct in angles are its parameters, and never arguments.
    pub(super) fn make_generic(&self, declaration: &mut Declaration) {
        if let Base::Record(record) = &mut declaration.base
            && let Some(spans) = record.arguments.take()
        {
            declaration.template = Some(self.generic_parameters(&spans));
        }
    }

    fn generic_parameters(&self, spans: &[Span]) -> Vec<Parameter> {
        let exotic = |_| Parameter { name: None, ty: None, default: None, is_exotic: true };
        spans
            .iter()
            .map(|&span| self.within(span).generic_parameter().unwrap_or_else(exotic))
            .collect()
    }

    /// Takes `T : I = A`, `let N : int = 4`, or a parameter as C++ writes it.
    fn generic_parameter(&mut self) -> Parse<Parameter> {
        let is_value = self.eat_text("let");
        if !is_value && !matches!(self.ahead(1), Sym::End | Sym::Mark(b':' | b'=')) {
            return if self.text() == "each" { self.fail() } else { self.template_parameter() };
        }
        let name = Some(self.name()?);
        let bound = if self.eat(b':') { Some(self.expression(b"=")?) } else { None };
        let ty = match (is_value, bound) {
            (true, Some(span)) => Some(Arc::new(self.within(span).parameter()?)),
            (true, None) => return self.fail(),
            (false, _) => None,
        };
        let default = self.eat(b'=').then(|| self.rest());
        Ok(Parameter { name, ty, default, is_exotic: false })
    }

    /// Skips the constraints between a struct's bases and its body.
    pub(super) fn skip_constraints(&mut self) -> Parse<()> {
        if self.text() == "where" {
            while !self.is(b'{') && !self.is(b';') {
                self.skip()?;
            }
        }
        Ok(())
    }
}
