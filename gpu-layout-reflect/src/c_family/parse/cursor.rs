//! A position in a span of tokens, and the steps that every part of the grammar takes.

use gpu_layout_model::limits::MAX_DEPTH;

use super::stream::Stream;
use super::syntax::{Flaw, Span};
use super::words::Sym;
use crate::dialect::Dialect;

/// The outcome of parsing. A failure is cheap, since most are never reported.
pub(crate) type Parse<T> = Result<T, Flaw>;

#[derive(Clone, Copy)]
pub(crate) struct Parser<'a> {
    pub stream: &'a Stream,
    syms: &'a [Sym],
    pub at: usize,
    pub end: usize,
    /// The name of the struct whose body this is.
    pub class: Option<usize>,
    /// The first flaw of the current item, and how far its tokens have been searched for one.
    pub(super) flaw: Option<Flaw>,
    pub(super) checked: usize,
}

impl<'a> Parser<'a> {
    pub fn new(stream: &'a Stream, span: Span) -> Self {
        let Span { start: at, end } = span;
        Self { stream, syms: &stream.syms, at, end, class: None, flaw: None, checked: at }
    }

    pub fn peek(&self) -> Sym {
        if self.at < self.end { self.syms[self.at] } else { Sym::End }
    }

    pub fn ahead(&self, count: usize) -> Sym {
        if self.at + count < self.end { self.syms[self.at + count] } else { Sym::End }
    }

    /// Returns the text of the next token.
    pub fn text(&self) -> &'a str {
        if self.at < self.end { self.stream.text(self.at) } else { "" }
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.end
    }

    pub fn is(&self, mark: u8) -> bool {
        self.at < self.end && matches!(self.syms[self.at], Sym::Mark(found) if found == mark)
    }

    /// Moves on by one token, and returns that.
    pub fn bump(&mut self) -> usize {
        self.at += 1;
        self.at - 1
    }

    pub fn eat(&mut self, mark: u8) -> bool {
        let is_there = self.is(mark);
        self.at += is_there as usize;
        is_there
    }

    pub fn eat_text(&mut self, text: &str) -> bool {
        let is_there = self.text() == text;
        self.at += is_there as usize;
        is_there
    }

    /// Takes a `::`, or Slang's `.`.
    pub fn eat_separator(&mut self) -> bool {
        let is_there = matches!(self.peek(), Sym::Separator);
        self.at += is_there as usize;
        is_there
    }

    pub fn fail<T>(&self) -> Parse<T> {
        Err(Flaw::Unparsed(self.at.min(self.end)))
    }

    pub fn expect(&mut self, mark: u8) -> Parse<()> {
        if self.eat(mark) { Ok(()) } else { self.fail() }
    }

    pub fn finish(&self) -> Parse<()> {
        if self.is_done() { Ok(()) } else { self.fail() }
    }

    pub fn name(&mut self) -> Parse<usize> {
        if let Sym::Name = self.peek() { Ok(self.bump()) } else { self.fail() }
    }

    pub fn since(&self, start: usize) -> Span {
        Span { start, end: self.at }
    }

    pub fn rest(&self) -> Span {
        Span { start: self.at, end: self.end }
    }

    /// Returns a parser of `span`.
    pub fn within(&self, span: Span) -> Self {
        Self::new(self.stream, span)
    }

    pub(super) fn is_hlsl(&self) -> bool {
        matches!(self.stream.dialect, Dialect::Hlsl | Dialect::Slang)
    }

    pub(super) fn is_slang(&self) -> bool {
        matches!(self.stream.dialect, Dialect::Slang)
    }

    pub(super) fn is_shading(&self) -> bool {
        matches!(self.stream.dialect, Dialect::Glsl | Dialect::Hlsl | Dialect::Slang)
    }

    /// Takes the bracket `open` and its partner, and returns what is between them.
    pub fn brackets(&mut self, open: u8) -> Parse<Span> {
        if !self.is(open) || self.stream.closers[self.at] == 0 {
            return self.fail();
        }
        let span = Span { start: self.at + 1, end: self.stream.closers[self.at] };
        self.at = span.end + 1;
        Ok(span)
    }

    /// Moves past one token, or past a pair of brackets.
    pub fn skip(&mut self) -> Parse<()> {
        match self.peek() {
            Sym::Mark(open @ (b'(' | b'[' | b'{')) => _ = self.brackets(open)?,
            Sym::Mark(b')' | b']' | b'}') | Sym::End => return self.fail(),
            _ => self.at += 1,
        }
        Ok(())
    }

    /// Skips like [`Self::skip`], but does not run on into another declaration for want of a `;`.
    pub(super) fn skip_operand(&mut self) -> Parse<()> {
        let is_complete = matches!(self.peek(), Sym::Number | Sym::Mark(b'{'));
        self.skip()?;
        let runs_on = is_complete && !self.is_done() && self.stream.tokens[self.at].is_word();
        if runs_on { self.fail() } else { Ok(()) }
    }

    /// Takes `<..>`, and returns the arguments.
    pub fn angles(&mut self) -> Parse<Vec<Span>> {
        self.expect(b'<')?;
        let (mut arguments, mut start, mut depth) = (Vec::new(), self.at, 1);
        loop {
            match self.peek() {
                Sym::Mark(b'<') if self.opens_arguments() => depth += 1,
                Sym::Mark(b'>') if depth > 1 => depth -= 1,
                Sym::Mark(mark @ (b'>' | b',')) if depth == 1 => {
                    if self.at > start || mark == b',' {
                        arguments.push(self.since(start));
                    }
                    start = self.at + 1;
                    if self.eat(b'>') {
                        return Ok(arguments);
                    }
                }
                Sym::Mark(b';') => return self.fail(),
                _ => {}
            }
            if depth > 2 * MAX_DEPTH {
                return self.fail();
            }
            self.skip_operand()?;
        }
    }

    fn opens_arguments(&self) -> bool {
        matches!(self.syms[self.at - 1], Sym::Name | Sym::Template)
    }

    /// Takes an expression, up to a `,` or `;` that is no part of it, or up to one of `stops`.
    ///
    /// In `a = b < c, d = e > f` the comma ends it, and in `a = b<c, d>()` it does not. Only a
    /// further `=` can make a `>` part of the next declarator, so that tells them apart.
    pub fn expression(&mut self, stops: &[u8]) -> Parse<Span> {
        let start = self.at;
        loop {
            match self.peek() {
                Sym::End | Sym::Mark(b',' | b';') => return Ok(self.since(start)),
                Sym::Mark(b'<') if self.opens_arguments() => {
                    let mut trial = *self;
                    let is_closed = trial.angles().is_ok();
                    let is_template =
                        is_closed && !self.syms[self.at..trial.at].contains(&Sym::Mark(b'='));
                    self.at = if is_template { trial.at } else { self.at + 1 };
                }
                Sym::Mark(mark) if !stops.is_empty() && stops.contains(&mark) => {
                    return Ok(self.since(start));
                }
                _ => self.skip_operand()?,
            }
        }
    }

    /// Cuts `span` at its commas.
    pub fn list(&self, span: Span) -> Parse<Vec<Span>> {
        let (mut parser, mut parts) = (self.within(span), Vec::new());
        while !parser.is_done() {
            parts.push(parser.expression(&[])?);
            if !parser.eat(b',') {
                parser.finish()?;
            }
        }
        Ok(parts)
    }

    /// Takes a name with its scopes and template arguments, and returns its last word. It stops
    /// after a `::` that no name follows.
    pub fn path(&mut self) -> Parse<usize> {
        self.at += matches!(self.peek(), Sym::Separator) as usize;
        loop {
            self.at += matches!(self.peek(), Sym::Template) as usize;
            let name = self.name()?;
            if self.is(b'<') {
                self.angles()?;
            }
            match (self.peek(), self.ahead(1)) {
                (Sym::Separator, Sym::Name | Sym::Template) => self.at += 1,
                _ => return Ok(name),
            }
        }
    }

    /// Takes note of the doubts before `hole`. Those in it are left to whoever reads it.
    pub(super) fn leave_out(&mut self, hole: Span) -> Span {
        if let None = self.flaw
            && let Some(doubt) = self.stream.doubt(Span { start: self.checked, end: hole.start })
        {
            self.flaw = Some(Flaw::Doubt(doubt));
        }
        self.checked = hole.end;
        hole
    }
}
