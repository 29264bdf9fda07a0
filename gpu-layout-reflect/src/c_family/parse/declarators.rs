//! The names in a declaration, with their pointers, dimensions, parameters and initialisers.

use gpu_layout_model::limits::MAX_DEPTH;

use super::cursor::{Parse, Parser};
use super::syntax::{Base, Declaration, Declarator, Flaw, Span, Step, Style};
use super::words::Sym;

impl Parser<'_> {
    /// Takes the rest of a declaration, after its specifiers.
    pub(super) fn declarators(&mut self, into: &mut Declaration) -> Parse<()> {
        // They are gone through for each name, and for each member of a block.
        if into.qualifiers.len() + into.attributes.len() > 4 * MAX_DEPTH {
            return self.fail();
        }
        let is_lone_word = matches!(into.base, Base::Name(_)) && into.qualifiers.is_empty();
        if !is_lone_word && self.eat(b';') || self.ends_with_body(into) {
            return Ok(());
        }
        if self.starts_special_function(&into.base) {
            into.base = Base::None;
        } else if let Base::None = into.base {
            return self.fail();
        }
        let shared = self.shared_dimensions()?;
        loop {
            let mut declarator = Declarator { steps: shared.clone(), ..Declarator::default() };
            match into.base {
                Base::None => self.special_function(&mut declarator)?,
                _ => self.named_declarator(&mut declarator)?,
            }
            let has_body = match declarator.parameters() {
                Some(_) => self.function_tail(&mut declarator)?,
                None => self.variable_tail(&mut declarator).map(|()| false)?,
            };
            self.suspect_macro(into, &declarator);
            into.declarators.push(declarator);
            if has_body || self.eat(b';') {
                return Ok(());
            }
            self.expect(b',')?;
        }
    }

    /// Takes all that is left as one type, or as one parameter with its name.
    pub fn parameter(&mut self) -> Parse<Declaration> {
        let mut declaration = Declaration { at: self.at, ..Declaration::default() };
        self.specifiers(&mut declaration)?;
        if let Base::None = declaration.base {
            return self.fail();
        }
        let mut declarator = Declarator { steps: self.shared_dimensions()?, ..Default::default() };
        self.declarator(&mut declarator, 0)?;
        self.semantics(&mut declarator.attributes)?;
        declaration.declarators.push(declarator);
        if self.is(b'=') {
            self.at = self.end;
        }
        self.finish()?;
        self.flaw.map_or(Ok(declaration), Err)
    }

    /// Takes the `[3]` of `float[3] a, b`.
    fn shared_dimensions(&mut self) -> Parse<Vec<Step>> {
        let mut steps = Vec::new();
        while self.is(b'[') && self.is_shading() && steps.len() <= MAX_DEPTH {
            steps.insert(0, Step::Array(self.brackets(b'[')?));
        }
        Ok(steps)
    }

    /// Whether a constructor, a destructor or a conversion follows. Its name may be in `base`.
    fn starts_special_function(&self, base: &Base) -> bool {
        match (base, self.peek()) {
            (Base::None, Sym::Operator | Sym::Mark(b'~')) | (Base::Name(_), Sym::Separator) => true,
            (Base::Name(path), Sym::Mark(b'(')) if !self.starts_nested_declarator() => {
                let last = self.within(*path).path().unwrap_or(path.start);
                let is_own = |class| self.stream.text(class) == self.stream.text(last);
                last > path.start || self.class.is_some_and(is_own)
            }
            _ => false,
        }
    }

    /// Takes such a function or an operator, up to the end of its parameters.
    fn special_function(&mut self, into: &mut Declarator) -> Parse<()> {
        while !self.is(b'(') {
            match (self.peek(), self.ahead(1)) {
                (Sym::Operator, Sym::Mark(b'(')) => self.at += 3,
                (Sym::Mark(b';' | b'{'), _) => return self.fail(),
                _ => self.skip()?,
            }
        }
        into.steps.push(Step::Function(self.brackets(b'(')?));
        Ok(())
    }

    fn starts_nested_declarator(&self) -> bool {
        let qualifiers = usize::from(matches!(self.ahead(1), Sym::Qualifier));
        let is_wrapped_name = matches!(
            (self.ahead(1), self.ahead(2), self.ahead(3)),
            (Sym::Name, Sym::Mark(b')'), Sym::Mark(b'(' | b'['))
        );
        self.is(b'(')
            && (is_wrapped_name || matches!(self.ahead(1 + qualifiers), Sym::Mark(b'*' | b'&')))
    }

    /// A function with a type needs a name, so `FIELDS(a);` is none. A constructor or a conversion
    /// has no type, so in `FIELDS S();` the first word is none.
    fn named_declarator(&mut self, into: &mut Declarator) -> Parse<()> {
        let start = self.at;
        self.declarator(into, 0)?;
        let Some(parameters) = into.parameters() else { return Ok(()) };
        let is_right = match into.name {
            Some(name) => {
                self.class.is_none_or(|it| self.stream.text(it) != self.stream.text(name))
            }
            None => (start..parameters.start).any(|at| {
                let is_conversion = self.stream.tokens[at + 1].is_word()
                    && !matches!(self.stream.text(at + 1), "new" | "delete");
                self.stream.syms[at] == Sym::Operator && !is_conversion
            }),
        };
        if is_right { Ok(()) } else { Err(Flaw::Unparsed(start)) }
    }

    fn declarator(&mut self, into: &mut Declarator, depth: usize) -> Parse<()> {
        self.pointers(into)?;
        let mut nested = None;
        match self.peek() {
            Sym::Name => {
                let start = self.at;
                let name = self.path()?;
                (into.name, into.is_qualified) = (Some(name), name > start);
                if let (Sym::Separator, Sym::Operator) = (self.peek(), self.ahead(1)) {
                    into.name = None;
                    return self.special_function(into);
                }
            }
            Sym::Operator => return self.special_function(into),
            _ if self.starts_nested_declarator() => nested = Some(self.brackets(b'(')?),
            _ => {}
        }
        let first = into.steps.len();
        loop {
            let known = into.attributes.len();
            self.attributes(&mut into.attributes, false)?;
            for attribute in &mut into.attributes[known..] {
                attribute.is_misplaced =
                    into.steps.len() > first && attribute.style == Style::Standard;
            }
            let step = match self.peek() {
                Sym::Mark(b'[') => Step::Array(self.brackets(b'[')?),
                Sym::Mark(b'(') => Step::Function(self.brackets(b'(')?),
                _ => break,
            };
            into.steps.insert(first, step);
            if into.steps.len() > 4 * MAX_DEPTH {
                return self.fail();
            }
        }
        if let Some(nested) = nested {
            let mut inner = self.within(nested);
            if depth == MAX_DEPTH {
                return inner.fail();
            }
            inner.declarator(into, depth + 1)?;
            inner.finish()?;
        }
        into.end = self.at;
        Ok(())
    }

    fn pointers(&mut self, into: &mut Declarator) -> Parse<()> {
        loop {
            let step = match self.peek() {
                Sym::Mark(b'*') => Step::Pointer,
                Sym::Mark(b'&') => Step::Reference,
                Sym::Pair if self.text() == "&&" => Step::Reference,
                Sym::Qualifier => Step::Qualifier(self.at),
                Sym::Attribute | Sym::Attributes => {
                    let known = into.attributes.len();
                    self.attributes(&mut into.attributes, false)?;
                    into.attributes[known..].iter_mut().for_each(|it| it.is_misplaced = true);
                    continue;
                }
                _ => return Ok(()),
            };
            into.steps.push(step);
            self.at += 1;
        }
    }

    fn variable_tail(&mut self, into: &mut Declarator) -> Parse<()> {
        self.semantics(&mut into.attributes)?;
        if self.eat(b':') {
            let start = self.at;
            while !matches!(self.peek(), Sym::Mark(b',' | b';' | b'=' | b'{') | Sym::Attributes) {
                self.skip()?;
            }
            into.width = Some(self.since(start));
            self.attributes(&mut into.attributes, false)?;
        } else if into.name.is_none() {
            return self.fail();
        }
        if self.is(b'{') || self.eat(b'=') {
            let value = self.expression(&[])?;
            into.value = Some(self.leave_out(value));
        }
        Ok(())
    }

    /// Takes what follows a function's parameters, and returns whether that ends in a body.
    fn function_tail(&mut self, into: &mut Declarator) -> Parse<bool> {
        loop {
            self.attributes(&mut into.attributes, false)?;
            self.semantics(&mut into.attributes)?;
            match (self.peek(), self.text().as_bytes()) {
                (Sym::Qualifier, _) | (_, b"&" | b"&&" | b"override" | b"final") => self.at += 1,
                (_, b"noexcept" | b"throw") => {
                    self.at += 1;
                    if self.is(b'(') {
                        self.skip()?;
                    }
                }
                (_, b"->" | b"requires" | b"where" | b"=" | b":") => self.skip_to_body()?,
                (_, b"{") => {
                    let body = self.brackets(b'{')?;
                    // A gap at the end of the body has left its doubt on the brace.
                    self.leave_out(Span { end: self.at, ..body });
                    into.value = Some(body);
                    return Ok(true);
                }
                _ => return Ok(false),
            }
        }
    }

    /// Skips a trailing return type, a constraint, `= default` or a constructor's initialisers.
    fn skip_to_body(&mut self) -> Parse<()> {
        let has_initializers = self.is(b':');
        loop {
            match (self.stream.syms[self.at - 1], self.peek()) {
                (Sym::Name | Sym::Mark(b'>'), Sym::Mark(b'{')) if has_initializers => {}
                (_, Sym::Mark(b';' | b'{')) => return Ok(()),
                _ => {}
            }
            self.skip_operand()?;
        }
    }

    /// `struct S { .. } PACKED;` and `float ALIGNED(x);` parse as a variable and as a function.
    fn suspect_macro(&mut self, declaration: &Declaration, declarator: &Declarator) {
        let Some(name) = declarator.name.filter(|_| !self.is_shading()) else { return };
        let follows_body = matches!(self.stream.syms[name - 1], Sym::Mark(b'}' | b')'))
            && declaration.record().is_some();
        let is_suspect = match declarator.steps[..] {
            [] if follows_body && !declaration.is_typedef && declarator.value.is_none() => {
                self.stream.looks_like_macro(name)
            }
            [Step::Function(_)] if follows_body => true,
            [Step::Function(Span { start, end })] if declarator.value.is_none() => {
                let is_name = matches!(self.stream.syms[start], Sym::Name);
                let is_alone = end == start + 1 || self.stream.syms[start + 1] == Sym::Mark(b',');
                is_name && is_alone && self.stream.looks_like_macro(name)
            }
            _ => false,
        };
        if is_suspect {
            self.flaw = self.flaw.or(Some(Flaw::Stray(name)));
        }
    }
}
