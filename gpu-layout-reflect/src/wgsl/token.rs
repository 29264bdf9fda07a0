//! Turns text into tokens. Any text will do: what is not WGSL becomes single marks.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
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
pub(super) enum Suffix {
    Signed,
    Unsigned,
}

/// An index into the causes of [`Sources`](super::sources::Sources).
pub(super) type Doubt = u32;

#[derive(Clone, Copy)]
pub(super) struct Token {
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

pub(super) fn mark_at(tokens: &[Token], index: usize, mark: u8) -> bool {
    tokens.get(index).is_some_and(|token| token.is(mark))
}

/// Returns the number of tokens in the name, such as `a::b::C`, that `tokens` start with.
pub(super) fn path_len(tokens: &[Token]) -> usize {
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

/// Returns the rest of a directive's line. With `braces`, it goes on until they are closed.
pub(super) fn line_of(tokens: &[Token], braces: bool) -> &[Token] {
    let mut open = 0;
    let end = tokens.iter().position(|token| {
        let ends = token.starts_line && (open <= 0 || token.kind == Kind::Hash);
        if braces {
            open += i32::from(token.is(b'{')) - i32::from(token.is(b'}'));
        }
        ends
    });
    &tokens[..end.unwrap_or(tokens.len())]
}

// Plain loops over bytes, because iterators are many times slower in an unoptimised macro.
pub(super) fn tokenize(text: &str, file: u32) -> Vec<Token> {
    let bytes = text.as_bytes();
    let mut tokens = Vec::new();
    let (mut at, mut line, mut starts_line) = (0, 1, true);
    while at < bytes.len() {
        let mut start = at;
        let mut name_end = None;
        at += 1;
        let kind = match bytes[start] {
            b' ' | b'\t' => continue,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                at = word_end(text, at);
                Kind::Word
            }
            b'\n'..=b'\r' => {
                line += u32::from(ends_line(bytes, start));
                starts_line |= !matches!(bytes[..start], [.., b'\\'] | [.., b'\\', b'\r']);
                continue;
            }
            b'0'..=b'9' => {
                at = word_end(text, at);
                if byte(bytes, at) == b'.' {
                    at = word_end(text, at + 1);
                }
                Kind::Number
            }
            b'#' => {
                let braced = byte(bytes, at) == b'{';
                let name = blanks_end(bytes, at + usize::from(braced));
                let end = word_end(text, name);
                let close = blanks_end(bytes, end);
                if end == name || braced && byte(bytes, close) != b'}' {
                    Kind::Mark(b'#')
                } else if braced {
                    let suffix = match &text[close + 1..word_end(text, close + 1)] {
                        "i" => Some(Suffix::Signed),
                        "u" => Some(Suffix::Unsigned),
                        _ => None,
                    };
                    (start, name_end) = (name, Some(end));
                    at = close + 1 + usize::from(suffix.is_some());
                    Kind::Value(suffix)
                } else {
                    (start, at) = (name, end);
                    Kind::Hash
                }
            }
            b'"' => {
                while at < bytes.len() && !matches!(bytes[at], b'"' | b'\n' | b'\r') {
                    at += 1;
                }
                at += usize::from(byte(bytes, at) == b'"');
                Kind::Quoted
            }
            0x80.. => {
                at = word_end(text, start);
                if at == start {
                    at += text[start..].chars().next().map_or(1, char::len_utf8);
                    continue;
                }
                Kind::Word
            }
            mark => match (mark, byte(bytes, at)) {
                (b'/', b'/') => {
                    at = line_comment_end(bytes, at);
                    starts_line = true;
                    continue;
                }
                (b'/', b'*') => {
                    at = block_comment_end(bytes, at + 1, &mut line);
                    continue;
                }
                (b'\\', b'\n' | b'\r') => continue,
                (b':', b':') => {
                    at += 1;
                    Kind::Separator
                }
                (b'&', b'&') | (b'|', b'|') | (b'=' | b'!' | b'<' | b'>', b'=') => {
                    at += 1;
                    Kind::Pair
                }
                _ => Kind::Mark(mark),
            },
        };
        let (start, end) = (start as u32, name_end.unwrap_or(at) as u32);
        tokens.push(Token {
            kind,
            file,
            start,
            end,
            line,
            starts_line,
            nested: false,
            is_macro: false,
            doubt: None,
        });
        starts_line = false;
    }
    tokens
}

fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

fn ends_line(bytes: &[u8], at: usize) -> bool {
    bytes[at] == b'\n' || bytes[at] == b'\r' && byte(bytes, at + 1) != b'\n'
}

fn blanks_end(bytes: &[u8], mut at: usize) -> usize {
    while matches!(byte(bytes, at), b' ' | b'\t') {
        at += 1;
    }
    at
}

fn word_end(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    while at < bytes.len() {
        match bytes[at] {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => at += 1,
            0x80.. => match text[at..].chars().next() {
                Some('\u{200e}' | '\u{200f}' | '\u{feff}') => break,
                Some(letter) if !letter.is_whitespace() => at += letter.len_utf8(),
                _ => break,
            },
            _ => break,
        }
    }
    at
}

fn line_comment_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() {
        match bytes[at] {
            b'\n'..=b'\r' => break,
            // WGSL also breaks lines at U+0085, U+2028 and U+2029.
            0xc2 | 0xe2
                if matches!(bytes[at..], [0xc2, 0x85, ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..]) =>
            {
                break;
            }
            _ => at += 1,
        }
    }
    at
}

fn block_comment_end(bytes: &[u8], mut at: usize, line: &mut u32) -> usize {
    let mut depth = 1;
    while depth > 0 && at < bytes.len() {
        match (bytes[at], byte(bytes, at + 1)) {
            (b'/', b'*') => (depth, at) = (depth + 1, at + 2),
            (b'*', b'/') => (depth, at) = (depth - 1, at + 2),
            _ => {
                *line += u32::from(ends_line(bytes, at));
                at += 1;
            }
        }
    }
    at
}
