//! Turns text into tokens. Any text will do: what is not WGSL becomes single marks.

use crate::error::Error;
use crate::source::files::Sources;
use crate::source::scan::{blanks_end, byte, ends_line, word_end};
use crate::source::token::{Kind, Suffix, Token};

impl Sources {
    pub(super) fn tokenize(&mut self, file: u32) -> Result<Vec<Token>, Error> {
        self.count_pass(file)?;
        Ok(tokenize(&self.file(file).text, file))
    }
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
        tokens.push(Token { kind, file, start, end, line, starts_line, ..Token::START });
        starts_line = false;
    }
    tokens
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
