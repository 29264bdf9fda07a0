//! The tokens as the parser sees them: sorted into kinds, with brackets paired and pragmas apart.

use std::fmt::Display;

use gpu_layout_model::shader::Location;

use super::syntax::{Flaw, Span};
use super::words::{Sym, classify};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::source::files::Sources;
use crate::source::token::{Doubt, Kind, Token};

pub(crate) struct Stream {
    pub sources: Sources,
    pub dialect: Dialect,
    pub tokens: Vec<Token>,
    pub syms: Vec<Sym>,
    /// For an opening bracket, the one that closes it. It is 0 if there is none.
    pub closers: Vec<usize>,
    /// Each pragma's token, with the index of the token that follows it.
    pub pragmas: Vec<(usize, Token)>,
    /// The tokens before which something unknown may stand. They have taken over its doubt.
    pub gaps: Vec<usize>,
    /// The tokens that have a doubt.
    doubtful: Vec<usize>,
    /// Where the shader's tokens end, and those of the vendors' structs and of queries start.
    pub end: usize,
}

impl Stream {
    pub fn new(sources: Sources, dialect: Dialect, tokens: &[Token]) -> Self {
        let mut stream = Self {
            sources,
            dialect,
            tokens: Vec::with_capacity(tokens.len() + 64),
            syms: Vec::with_capacity(tokens.len() + 64),
            closers: Vec::new(),
            pragmas: Vec::new(),
            gaps: Vec::new(),
            doubtful: Vec::new(),
            end: 0,
        };
        stream.end = stream.append(tokens).end;
        stream
    }

    // Plain loops, because iterators are many times slower in an unoptimised macro.
    pub fn append(&mut self, tokens: &[Token]) -> Span {
        let start = self.tokens.len();
        let (mut next, mut gap) = (0, None);
        while next < tokens.len() {
            let mut token = tokens[next];
            next += 1;
            let sym = match token.kind {
                Kind::Word => match classify(self.sources.text(&token).as_bytes(), self.dialect) {
                    Sym::SoftQualifier if tokens.get(next).is_some_and(Token::is_word) => {
                        Sym::Qualifier
                    }
                    Sym::SoftQualifier => Sym::Name,
                    sym => sym,
                },
                Kind::Mark(b'.') if self.dialect == Dialect::Slang => Sym::Separator,
                Kind::Mark(mark) => Sym::Mark(mark),
                Kind::Number => Sym::Number,
                Kind::Character => Sym::Character,
                Kind::Quoted => Sym::Quoted,
                Kind::Separator => Sym::Separator,
                Kind::Unread => Sym::Unread,
                Kind::Pragma(_) => {
                    self.pragmas.push((self.tokens.len(), token));
                    continue;
                }
                Kind::Gap => {
                    self.gaps.push(self.tokens.len());
                    gap = gap.or(token.doubt);
                    continue;
                }
                _ if self.sources.text(&token) == ">>" => {
                    token.end -= 1;
                    self.push(token, Sym::Mark(b'>'));
                    Sym::Mark(b'>')
                }
                _ => Sym::Pair,
            };
            if let Some(doubt) = gap {
                (token.doubt, gap) = (Some(doubt), None);
            }
            self.push(token, sym);
        }
        let span = Span { start, end: self.tokens.len() };
        // A message can always point at the token after a span.
        self.push(tokens.last().copied().unwrap_or(Token::START), Sym::End);
        self.pair_brackets(span);
        span
    }

    fn push(&mut self, token: Token, sym: Sym) {
        if token.doubt.is_some() {
            self.doubtful.push(self.tokens.len());
        }
        self.tokens.push(token);
        self.syms.push(sym);
    }

    fn pair_brackets(&mut self, span: Span) {
        self.closers.resize(self.syms.len(), 0);
        let (syms, mut open, mut at) = (&self.syms[..], Vec::new(), span.start);
        while at < span.end {
            match syms[at] {
                Sym::Mark(b'(') => open.push((at, b')')),
                Sym::Mark(b'[') => open.push((at, b']')),
                Sym::Mark(b'{') => open.push((at, b'}')),
                // After a wrong closer nothing that is open can be trusted to end where it seems to.
                Sym::Mark(mark @ (b')' | b']' | b'}')) => match open.pop() {
                    Some((opener, wanted)) if wanted == mark => self.closers[opener] = at,
                    _ => open.clear(),
                },
                _ => {}
            }
            at += 1;
        }
    }

    pub fn text(&self, at: usize) -> &str {
        self.sources.text(&self.tokens[at])
    }

    /// Returns the text of `span`, with a space between words and after commas.
    pub fn spelling(&self, span: Span) -> String {
        let is_word = |at: usize| matches!(self.tokens[at].kind, Kind::Word | Kind::Number);
        let mut text = String::new();
        for at in span.start..span.end {
            if at > span.start && (is_word(at) && is_word(at - 1) || text.ends_with(',')) {
                text.push(' ');
            }
            text += self.text(at);
        }
        text
    }

    /// Returns the first of `tokens` that is one of `words`.
    pub fn find(&self, tokens: &[usize], words: &[&str]) -> Option<usize> {
        tokens.iter().copied().find(|&at| words.contains(&self.text(at)))
    }

    /// Returns the first doubt in `span`.
    pub fn doubt(&self, span: Span) -> Option<Doubt> {
        self.tokens[first_in(&self.doubtful, span)?].doubt
    }

    pub fn has_gap(&self, span: Span) -> bool {
        first_in(&self.gaps, span).is_some()
    }

    /// Whether it is known what the tokens of `span` are, and only not whether they are there.
    pub fn is_conditional(&self, span: Span) -> bool {
        let tokens = &self.tokens[span.start..span.end];
        !self.has_gap(span) && tokens.iter().all(|it| it.doubt == tokens[0].doubt && !it.is_macro)
    }

    /// Whether a word is written as the names of macros are.
    pub fn looks_like_macro(&self, at: usize) -> bool {
        let word = self.text(at);
        let is_attribute =
            word.starts_with("__") && (word.contains("pack") || word.contains("align"));
        is_attribute || word.len() > 2 && !word.contains(char::is_lowercase)
    }

    pub fn location(&self, at: usize) -> Location {
        self.sources.location(&self.tokens[at])
    }

    pub fn error(&self, kind: ErrorKind, at: usize, cause: impl Display, fix: &str) -> Error {
        let text = format!("{cause}\nfix: {fix}");
        match at > self.end {
            true => Error::at(kind, &self.sources.file(0).name, None, text),
            false => self.sources.error_of(kind, &self.tokens[at], text),
        }
    }

    pub fn explain(&self, flaw: Flaw) -> Error {
        match flaw {
            Flaw::Doubt(doubt) => self.sources.explain(doubt),
            Flaw::Stray(at) => {
                // A branch for another language has words that this one lacks.
                if let Some(doubt) = self.tokens[at].doubt {
                    return self.sources.explain(doubt);
                }
                let word = self.text(at);
                let cause = format!("`{word}` seems to be a macro, but nothing defines it");
                self.error(ErrorKind::Undecided, at, cause, &define_macro(word))
            }
            // In `float *RESTRICT a` the macro has been taken for the name.
            Flaw::Unparsed(at)
                if at > 0
                    && self.syms[at - 1..=at] == [Sym::Name; 2]
                    && self.looks_like_macro(at - 1) =>
            {
                self.explain(Flaw::Stray(at - 1))
            }
            Flaw::Unparsed(at) => {
                let cause = match self.syms[at] {
                    Sym::End => "the text ends too early".to_owned(),
                    Sym::Mark(b'(' | b'[' | b'{') if self.closers[at] == 0 => {
                        format!("this `{}` is never closed", self.text(at))
                    }
                    _ => format!("cannot read the declaration at `{}`", self.text(at)),
                };
                let fix = "if it uses a macro, give that among the defines or add its header's \
                           folder to `include`; otherwise correct or simplify it";
                self.error(ErrorKind::Invalid, at, cause, fix)
            }
        }
    }

    pub fn refuse(&self, flaw: Option<Flaw>) -> Result<(), Error> {
        flaw.map_or(Ok(()), |flaw| Err(self.explain(flaw)))
    }
}

pub(crate) fn define_macro(word: &str) -> String {
    format!(
        "add the folder of its header to `include`, or give it among the defines, as `{word} = \"\"` \
         if it stands for nothing"
    )
}

fn first_in(sorted: &[usize], span: Span) -> Option<usize> {
    if sorted.is_empty() {
        return None;
    }
    sorted.get(sorted.partition_point(|&at| at < span.start)).copied().filter(|&at| at < span.end)
}
