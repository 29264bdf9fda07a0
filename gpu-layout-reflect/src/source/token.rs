//! The words, numbers and marks of source code.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Word,
    Number,
    /// Text in double quotes, which are part of the token.
    Quoted,
    /// A literal in single quotes.
    Character,
    /// In WGSL `#name`, a directive or a define's value, whose text is the name. In the C family,
    /// the `#` that starts a directive.
    Hash,
    /// `#{NAME}`, with the type that a `u` or `i` after it stands for. The text is the name.
    Value(Option<Suffix>),
    /// `::`
    Separator,
    /// Any other operator of more than one character.
    Pair,
    Mark(u8),
    /// The braces of `@if(..) { .. }` around declarations. The preprocessor marks them.
    BlockStart,
    BlockEnd,
    /// Stands for text that could not be had. Its doubt says why.
    Gap,
    /// Stands for an included file that was not found. Its doubt says which.
    Unread,
    /// A pragma, `#version` or `#extension`, with the index of its words.
    Pragma(u32),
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
    /// With `line`, where messages place it. For a token from a macro, that is the macro's use.
    pub file: u32,
    /// The file whose text `start` and `end` point into.
    pub home: u32,
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub starts_line: bool,
    /// Whether white space comes before it. Only C's preprocessor fills in this and `hash`.
    pub is_spaced: bool,
    /// For a word that a macro may replace, a hash of its text. Otherwise 0.
    pub hash: u32,
    /// Whether braces enclose it. WGSL's preprocessor fills in this and `is_macro`.
    pub nested: bool,
    /// Whether C would replace this word, because of a `#define` before it. In the C family,
    /// whether it comes from a macro.
    pub is_macro: bool,
    pub doubt: Option<Doubt>,
}

impl Token {
    /// The start of the shader itself, as the place of a name that the host asks for.
    pub const START: Self = Self {
        kind: Kind::Gap,
        file: 0,
        home: 0,
        start: 0,
        end: 0,
        line: 1,
        starts_line: true,
        is_spaced: false,
        hash: 0,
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
