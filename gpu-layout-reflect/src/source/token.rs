//! The words, numbers and marks of source code.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Word,
    Number,
    /// Text in double quotes, which are part of the token.
    Quoted,
    /// `#name`, a directive or a define's value. The token's text is the name.
    Hash,
    /// `#{NAME}`, with the type that a `u` or `i` after it stands for. The text is the name.
    Value(Option<Suffix>),
    /// `::`
    Separator,
    /// A comparison or logical operator of two characters.
    Pair,
    Mark(u8),
    /// The braces of `@if(..) { .. }` around declarations. The preprocessor marks them.
    BlockStart,
    BlockEnd,
    /// Stands for text that could not be had. Its doubt says why.
    Gap,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Suffix {
    Signed,
    Unsigned,
}

/// An index into the causes of [`Sources`](super::files::Sources).
pub(crate) type Doubt = u32;

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub kind: Kind,
    pub file: u32,
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub starts_line: bool,
    /// Whether braces enclose it. The preprocessor fills in this and what follows.
    pub nested: bool,
    /// Whether C would replace this word, because of a `#define` before it.
    pub is_macro: bool,
    pub doubt: Option<Doubt>,
}

impl Token {
    /// The start of the shader itself, as the place of a name that the host asks for.
    pub const START: Self = Self {
        kind: Kind::Gap,
        file: 0,
        start: 0,
        end: 0,
        line: 1,
        starts_line: true,
        nested: false,
        is_macro: false,
        doubt: None,
    };

    pub fn is(&self, mark: u8) -> bool {
        matches!(self.kind, Kind::Mark(found) if found == mark)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word)
    }
}

pub(crate) fn mark_at(tokens: &[Token], index: usize, mark: u8) -> bool {
    tokens.get(index).is_some_and(|token| token.is(mark))
}

/// Returns the number of tokens in the name, such as `a::b::C`, that `tokens` start with.
pub(crate) fn path_len(tokens: &[Token]) -> usize {
    if !matches!(tokens, [Token { kind: Kind::Word | Kind::Quoted, .. }, ..]) {
        return 0;
    }
    let mut len = 1;
    while let [Token { kind: Kind::Separator, .. }, Token { kind: Kind::Word, .. }, ..] =
        tokens[len..]
    {
        len += 2;
    }
    len
}
