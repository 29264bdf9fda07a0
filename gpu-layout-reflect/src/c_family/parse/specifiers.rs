//! The part of a declaration before its names: qualifiers, attributes and a type.

use super::cursor::{Parse, Parser};
use super::syntax::{Base, Declaration, Enumerator, Flaw, Keyword, Record, Span, Style};
use super::words::Sym;
use crate::dialect::Dialect;

impl Parser<'_> {
    pub(super) fn specifiers(&mut self, into: &mut Declaration) -> Parse<()> {
        loop {
            let is_open = matches!(into.base, Base::None);
            match self.peek() {
                Sym::Qualifier => {
                    into.qualifiers.push(self.bump());
                    match self.peek() {
                        Sym::Quoted => self.at += 1,
                        Sym::Mark(b'(') if self.stream.text(self.at - 1) == "explicit" => {
                            self.skip()?;
                        }
                        _ => {}
                    }
                }
                Sym::Typedef => (into.is_typedef, self.at) = (true, self.at + 1),
                Sym::Typename => self.at += 1,
                Sym::Primitive => match &mut into.base {
                    Base::None => into.base = Base::Primitive(vec![self.bump()]),
                    Base::Primitive(words) => words.push(self.bump()),
                    _ => return self.fail(),
                },
                Sym::Name if is_open && self.starts_block(into) => into.base = self.block()?,
                Sym::Name | Sym::Separator if is_open => {
                    let start = self.at;
                    self.path()?;
                    into.base = Base::Name(self.since(start));
                }
                Sym::Record | Sym::Enum | Sym::Buffer if is_open => {
                    into.base = self.record()?;
                    if self.ends_with_body(into) {
                        return Ok(());
                    }
                }
                Sym::Decltype if is_open => {
                    self.at += 1;
                    into.base = Base::Decltype(self.brackets(b'(')?);
                }
                Sym::Attribute | Sym::Attributes | Sym::Mark(b'[') => {
                    let (start, known) = (self.at, into.attributes.len());
                    self.attributes(&mut into.attributes, is_open)?;
                    if self.at == start {
                        return Ok(());
                    }
                    for attribute in &mut into.attributes[known..] {
                        attribute.is_misplaced = !is_open && attribute.style == Style::Standard;
                    }
                }
                _ => return Ok(()),
            }
        }
    }

    /// Whether a body has just ended the declaration, with no need for a `;`.
    pub(super) fn ends_with_body(&self, declaration: &Declaration) -> bool {
        let Base::Record(record) = &declaration.base else { return false };
        let names_variable = matches!(
            (self.peek(), self.ahead(1)),
            (Sym::Name, Sym::Mark(b';' | b',' | b'[' | b'=' | b':'))
        );
        record.keyword == Keyword::Buffer
            || self.stream.dialect == Dialect::Slang && record.body.is_some() && !names_variable
    }

    fn starts_block(&self, declaration: &Declaration) -> bool {
        matches!((self.stream.dialect, self.ahead(1)), (Dialect::Glsl, Sym::Mark(b'{')))
            && !declaration.qualifiers.is_empty()
    }

    fn block(&mut self) -> Parse<Base> {
        let mut record = new_record(Keyword::Block, self.at);
        record.name = Some(self.bump());
        self.body(&mut record)?;
        Ok(Base::Record(record))
    }

    fn record(&mut self) -> Parse<Base> {
        let at = self.bump();
        let keyword = match self.stream.text(at).as_bytes() {
            b"struct" => Keyword::Struct,
            b"class" => Keyword::Class,
            b"union" => Keyword::Union,
            b"interface" => Keyword::Interface,
            b"enum" if self.eat_text("class") || self.eat_text("struct") => Keyword::ScopedEnum,
            b"enum" => Keyword::Enum,
            _ => Keyword::Buffer,
        };
        let mut record = new_record(keyword, at);
        self.attributes(&mut record.attributes, true)?;
        self.strays_before_name();
        let start = self.at;
        if let Sym::Name | Sym::Separator = self.peek() {
            let name = self.path()?;
            record.name = Some(name);
            record.home = (name > start).then(|| Span { start, end: name - 1 });
            if self.at > name + 1 {
                record.arguments = Some(self.within(self.since(name + 1)).angles()?);
            }
        }
        let path = self.since(start);
        if matches!(self.ahead(1), Sym::Mark(b'{' | b':')) {
            self.eat_text("final");
        }
        if keyword == Keyword::Buffer {
            self.semantics(&mut record.attributes)?;
        } else if self.is(b':') && !matches!(self.ahead(1), Sym::Number) {
            while self.eat(if record.bases.is_empty() { b':' } else { b',' }) {
                let start = self.at;
                match self.peek() {
                    Sym::Name if self.is_slang() => _ = self.path()?,
                    _ => _ = self.expression(b"{")?,
                }
                record.bases.push(self.since(start));
            }
        }
        self.skip_constraints()?;
        if self.is(b'{') {
            self.body(&mut record)?;
        } else if path.is_empty() {
            return self.fail();
        } else if !self.is(b';') {
            let is_bare = record.bases.is_empty() && record.attributes.is_empty();
            return if is_bare { Ok(Base::Tag(path)) } else { self.fail() };
        }
        Ok(Base::Record(record))
    }

    /// Skips the `API` of `struct API S {` and the `ALIGN(16)` of `struct ALIGN(16) S {`.
    fn strays_before_name(&mut self) {
        let mut trial = *self;
        if trial.name().is_ok()
            && (!trial.is(b'(') || trial.skip().is_ok())
            && trial.text() != "final"
            && trial.starts_definition()
        {
            self.flaw = self.flaw.or(Some(Flaw::Stray(self.at)));
            self.at = trial.at;
        }
    }

    /// Whether a name and a body follow, perhaps with bases. `enum E e : 4;` has none.
    fn starts_definition(mut self) -> bool {
        let is_named = self.name().is_ok();
        self.eat_text("final");
        if self.eat(b':') {
            while self.expression(b"{").is_ok() && self.eat(b',') {}
        }
        is_named && self.is(b'{')
    }

    fn body(&mut self, record: &mut Record) -> Parse<()> {
        let body = self.brackets(b'{')?;
        record.body = Some(self.leave_out(body));
        if record.is_enum() {
            record.enumerators = self.enumerators(body)?;
        }
        // Only a vendor's attributes belong to the type here.
        while !self.is_shading()
            && matches!(self.peek(), Sym::Attribute | Sym::Attributes)
            && !matches!(self.text(), "alignas" | "_Alignas")
        {
            let known = record.attributes.len();
            self.attributes(&mut record.attributes, false)?;
            for attribute in &mut record.attributes[known..] {
                attribute.is_misplaced = attribute.style == Style::Standard;
            }
        }
        Ok(())
    }

    fn enumerators(&self, body: Span) -> Parse<Vec<Enumerator>> {
        let (mut parser, mut enumerators) = (self.within(body), Vec::new());
        while !parser.is_done() {
            let name = parser.name()?;
            parser.attributes(&mut Vec::new(), false)?;
            let value = if parser.eat(b'=') { Some(parser.expression(&[])?) } else { None };
            enumerators.push(Enumerator { name, value });
            if !parser.eat(b',') {
                parser.finish()?;
            }
        }
        Ok(enumerators)
    }
}

fn new_record(keyword: Keyword, at: usize) -> Box<Record> {
    Box::new(Record {
        keyword,
        at,
        name: None,
        home: None,
        arguments: None,
        attributes: Vec::new(),
        bases: Vec::new(),
        body: None,
        enumerators: Vec::new(),
    })
}
