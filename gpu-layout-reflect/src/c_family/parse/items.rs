//! One item after another, and the way back in after text that does not parse.

use std::sync::Arc;

use super::cursor::{Parse, Parser};
use super::syntax::{Declaration, Flaw, Item, Parameter, Parsed, Span};
use super::words::Sym;

/// The most unknown words that are skipped in front of one item.
const MAX_STRAYS: usize = 4;

impl Parser<'_> {
    /// Takes the next item. There must be a token left.
    pub fn item(&mut self) -> Parsed {
        let start = self.at;
        (self.flaw, self.checked) = (None, start);
        let before = *self;
        let (item, strays) = match self.plain_item() {
            Ok(item) => (item, start),
            Err(flaw) => {
                *self = before;
                self.item_after_strays(flaw).unwrap_or_else(|| {
                    *self = before;
                    self.recover();
                    // What is in doubt is the likelier cause.
                    self.flaw =
                        self.stream.doubt(self.since(start)).map(Flaw::Doubt).or(Some(flaw));
                    (Item::Unparsed, start)
                })
            }
        };
        self.leave_out(self.since(self.at));
        Parsed {
            item,
            span: self.since(start),
            flaw: self.flaw,
            strays: Span { start, end: strays },
        }
    }

    /// Takes the first words for macros, and returns the item after them with its first token.
    fn item_after_strays(&mut self, failure: Flaw) -> Option<(Item, usize)> {
        // In `T a ALIGNED;` it is not the first word that is to blame.
        let is_macro =
            |at: usize| self.stream.syms[at] == Sym::Name && self.stream.looks_like_macro(at);
        self.flaw = Some(Flaw::Stray(match failure {
            Flaw::Unparsed(at) if is_macro(at) && !is_macro(self.at) => at,
            _ => self.at,
        }));
        for _ in 0..MAX_STRAYS {
            self.name().ok()?;
            if self.is(b'(') {
                self.skip().ok()?;
            }
            let mut trial = *self;
            if let Ok(item) = if trial.is_done() { Ok(Item::Nothing) } else { trial.plain_item() } {
                return Some((item, std::mem::replace(self, trial).at));
            }
        }
        None
    }

    /// Skips to where the next item most likely starts.
    pub(super) fn recover(&mut self) {
        let mut has_tag = false;
        while !self.is_done() {
            let sym = self.peek();
            has_tag |= matches!(sym, Sym::Record | Sym::Enum);
            if self.skip().is_err() {
                // Nothing after a bracket without a partner has a known scope.
                self.at = self.end;
            }
            let is_body = sym == Sym::Mark(b'{') && (!has_tag || self.is_hlsl());
            if sym == Sym::Mark(b';') || is_body && !self.is(b';') && !self.is(b',') {
                return;
            }
        }
    }

    fn plain_item(&mut self) -> Parse<Item> {
        match (self.peek(), self.ahead(1)) {
            (Sym::Mark(b';'), _) => self.at += 1,
            (Sym::Unread, _) => {
                self.at += 1;
                return Ok(Item::Unread);
            }
            (Sym::Name, Sym::Mark(b':'))
                if matches!(self.text(), "public" | "protected" | "private") =>
            {
                let is_public = self.text() == "public";
                self.at += 2;
                return Ok(if is_public { Item::Nothing } else { Item::Hidden });
            }
            (Sym::StaticAssert, _) => {
                self.at += 1;
                let condition = self.brackets(b'(')?;
                self.leave_out(condition);
            }
            (Sym::Qualifier, Sym::Quoted) if self.ahead(2) == Sym::Mark(b'{') => {
                self.at += 2;
                let body = self.brackets(b'{')?;
                return Ok(Item::Linkage(self.leave_out(body)));
            }
            (Sym::Namespace, _) | (Sym::Qualifier, Sym::Namespace) => return self.namespace(),
            (Sym::Template, Sym::Mark(b'<')) => {
                let mut template = None;
                while let (Sym::Template, Sym::Mark(b'<')) = (self.peek(), self.ahead(1)) {
                    self.at += 1;
                    template = Some(self.template_parameters()?);
                }
                return self.declaration(template);
            }
            (Sym::Template, _) | (Sym::Qualifier, Sym::Template) => self.recover(),
            _ => return self.declaration(None),
        }
        Ok(Item::Nothing)
    }

    fn declaration(&mut self, template: Option<Vec<Parameter>>) -> Parse<Item> {
        if let Sym::Using = self.peek() {
            return self.using(template);
        }
        let mut declaration = Declaration { at: self.at, template, ..Declaration::default() };
        if self.is_slang()
            && let Some(item) = self.slang_item(&mut declaration)?
        {
            return Ok(item);
        }
        self.specifiers(&mut declaration)?;
        if self.is_slang() {
            self.make_generic(&mut declaration);
        }
        self.declarators(&mut declaration)?;
        Ok(Item::Declaration(Arc::new(declaration)))
    }

    fn namespace(&mut self) -> Parse<Item> {
        let mut is_inline = self.eat_text("inline");
        self.at += 1;
        self.attributes(&mut Vec::new(), false)?;
        let mut names = Vec::new();
        while let Ok(name) = self.name() {
            if self.eat(b'=') {
                return Ok(Item::NamespaceAlias(name, self.last_path()?));
            }
            names.push((name, is_inline));
            if !self.eat_separator() {
                break;
            }
            is_inline = self.eat_text("inline");
        }
        self.attributes(&mut Vec::new(), false)?;
        let body = self.brackets(b'{')?;
        Ok(Item::Namespace { names, body: self.leave_out(body) })
    }

    fn using(&mut self, template: Option<Vec<Parameter>>) -> Parse<Item> {
        self.at += 1;
        if self.eat_text("namespace") {
            return Ok(Item::UsingNamespace(self.last_path()?));
        }
        if !matches!(self.ahead(1), Sym::Mark(b'=' | b'[') | Sym::Attributes) {
            self.eat_text("typename");
            let mut trial = *self;
            if trial.path().is_ok() && trial.ahead(1) == Sym::Operator {
                self.recover();
                return Ok(Item::Nothing);
            }
            return Ok(Item::Using(self.last_path()?));
        }
        let (name, mut attributes) = (self.name()?, Vec::new());
        self.attributes(&mut attributes, false)?;
        self.expect(b'=')?;
        let start = self.at;
        while !self.is(b';') {
            self.skip_operand()?;
        }
        let mut declaration = self.within(self.since(start)).parameter()?;
        let declarator = &mut declaration.declarators[0];
        if let Some(name) = declarator.name.replace(name) {
            return Err(Flaw::Unparsed(name));
        }
        // Within the type, GCC heeds an alignment and clang does not.
        for attribute in declaration.attributes.iter_mut().chain(&mut declarator.attributes) {
            attribute.is_misplaced = true;
        }
        declarator.attributes.append(&mut attributes);
        declarator.end = self.bump();
        Ok(Item::Declaration(Arc::new(Declaration { template, is_typedef: true, ..declaration })))
    }

    /// Takes a path and the `;` after it.
    fn last_path(&mut self) -> Parse<Span> {
        let start = self.at;
        self.path()?;
        let path = self.since(start);
        self.expect(b';').map(|()| path)
    }

    pub(super) fn template_parameters(&mut self) -> Parse<Vec<Parameter>> {
        let mut parameters = Vec::new();
        for span in self.angles()? {
            let exotic = Parameter { name: None, ty: None, default: None, is_exotic: true };
            parameters.push(self.within(span).template_parameter().unwrap_or(exotic));
        }
        Ok(parameters)
    }

    pub(super) fn template_parameter(&mut self) -> Parse<Parameter> {
        let head = self.expression(b"=")?;
        let default = self.eat(b'=').then(|| self.rest());
        let mut head = self.within(head);
        if let (Sym::Typename | Sym::Record, Sym::Name | Sym::End, Sym::End) =
            (head.peek(), head.ahead(1), head.ahead(2))
        {
            head.at += 1;
            return Ok(Parameter { name: head.name().ok(), ty: None, default, is_exotic: false });
        }
        let ty = head.parameter()?;
        Ok(Parameter {
            name: ty.declarators[0].name,
            ty: Some(ty.into()),
            default,
            is_exotic: false,
        })
    }
}
