//! Turns text into C's preprocessing tokens.
//!
//! It has plain loops over bytes, because iterators are many times slower in an unoptimised macro.

use std::char::REPLACEMENT_CHARACTER;

use crate::error::{Error, ErrorKind};
use crate::source::files::Sources;
use crate::source::scan::{blanks_end, byte, ends_line};
use crate::source::token::{Kind, Token};

/// The most bytes in a name or a number. Macros can repeat one many times.
pub(super) const MAX_WORD: usize = 1024;
pub(super) const TOO_LONG: &str = "a name or a number has over 1024 bytes: shorten it";

/// Returns the tokens of `file`.
pub(super) fn file(file: u32, sources: &mut Sources) -> Result<Vec<Token>, Error> {
    let (home, splices) = match splice(&sources.file(file).text) {
        Some((text, splices)) => (sources.add_made(text), splices),
        None => (file, Vec::new()),
    };
    let first = Token { file, home, ..Token::START };
    let mut tokens =
        tokenize(&sources.file(home).text, first, &splices).map_err(|(kind, line, cause)| {
            Error::at(kind, &sources.file(file).name, Some(line), cause)
        })?;
    if sources.file(home).text.contains(REPLACEMENT_CHARACTER) {
        // Different names may have become one.
        for word in tokens.iter_mut().filter(|token| token.is_word()) {
            if sources.text(word).contains(REPLACEMENT_CHARACTER) {
                let message = "this name is not UTF-8: save the file as UTF-8";
                word.doubt = Some(sources.doubt_of_kind(ErrorKind::Invalid, word, message));
            }
        }
    }
    Ok(tokens)
}

/// Returns the tokens of a `text` that the preprocessor has made at `place`.
pub(crate) fn made(text: String, place: &Token, sources: &mut Sources) -> Option<Vec<Token>> {
    let home = sources.add_made(text);
    let first = Token { home, starts_line: false, is_spaced: false, ..*place };
    tokenize(&sources.file(home).text, first, &[]).ok()
}

/// Returns the tokens from `start` to the end of the line before it.
pub(super) fn line_at(tokens: &[Token], start: usize) -> &[Token] {
    let mut end = start;
    while end < tokens.len() && !tokens[end].starts_line {
        end += 1;
    }
    &tokens[start..end]
}

/// Returns the index of the directive that ends the branch in which `tokens` start, or their number.
pub(super) fn branch_end(tokens: &[Token], sources: &Sources) -> usize {
    let (mut at, mut depth) = (0, 0);
    while at + 1 < tokens.len() {
        if let (Kind::Hash, false) = (tokens[at].kind, tokens[at + 1].starts_line) {
            match sources.text(&tokens[at + 1]) {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "else" | "elif" | "elifdef" | "elifndef" | "endif" if depth == 0 => return at,
                "endif" => depth -= 1,
                _ => {}
            }
        }
        at += 1;
    }
    tokens.len()
}

/// Joins the lines that end in a backslash, if any does. Returns where the line breaks were, too.
fn splice(text: &str) -> Option<(String, Vec<usize>)> {
    let bytes = text.as_bytes();
    let (mut joined, mut splices, mut copied) = (String::new(), Vec::new(), 0);
    for (at, _) in text.match_indices('\\') {
        let end = blanks_end(bytes, at + 1);
        if matches!(byte(bytes, end), b'\n' | b'\r') {
            joined += &text[copied..at];
            splices.push(joined.len());
            copied = if ends_line(bytes, end) { end + 1 } else { end + 2 };
        }
    }
    (copied > 0).then(|| (joined + &text[copied..], splices))
}

/// What is wrong at some line.
type Flaw = (ErrorKind, u32, &'static str);

/// `next` has all that the tokens share, and the line of the first.
fn tokenize(text: &str, mut next: Token, mut splices: &[usize]) -> Result<Vec<Token>, Flaw> {
    let (bytes, len) = (text.as_bytes(), text.len());
    let mut tokens = Vec::with_capacity(len / 8);
    let mut at = 0;
    while at < len {
        let start = at;
        at += 1;
        if let b' ' | b'\t' | 0x0b | 0x0c | 0x1a = bytes[start] {
            next.is_spaced = true;
            continue;
        }
        while let [splice, rest @ ..] = splices
            && *splice <= start
        {
            (next.line, splices) = (next.line + 1, rest);
        }
        next.hash = 0;
        next.kind = match bytes[start] {
            b'\n' | b'\r' => {
                next.line += ends_line(bytes, start) as u32;
                (next.starts_line, next.is_spaced) = (true, true);
                continue;
            }
            b'/' if at < len && matches!(bytes[at], b'/' | b'*') => {
                let unclosed = (ErrorKind::Invalid, next.line, "this comment has no `*/`: add one");
                at = comment_end(bytes, at, &mut next.line).ok_or(unclosed)?;
                next.is_spaced = true;
                continue;
            }
            0x80.. if starts_space(text, start) => {
                (at, next.is_spaced) = (text.ceil_char_boundary(at), true);
                continue;
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80.. => {
                (at, next.hash) = word(text, start);
                Kind::Word
            }
            b'0'..=b'9' | b'.' if bytes[start] != b'.' || byte(bytes, at).is_ascii_digit() => {
                at = number_end(bytes, at);
                Kind::Number
            }
            b'"' | b'\'' => {
                at = start;
                Kind::Word
            }
            mark @ (b'(' | b')' | b',' | b';' | b'{' | b'}' | b'[' | b']') => Kind::Mark(mark),
            _ => {
                let (kind, len) = operator(&bytes[start..]);
                at = start + len;
                if next.starts_line && matches!(kind, Kind::Mark(b'#')) { Kind::Hash } else { kind }
            }
        };
        if at - start > MAX_WORD {
            return Err((ErrorKind::Limit, next.line, TOO_LONG));
        }
        let mut lines = 0;
        if at < len
            && let (Kind::Word, b'"' | b'\'') = (next.kind, bytes[at])
            && let Some((kind, end)) = literal(text, start, at, &mut lines)
        {
            (next.kind, next.hash, at) = (kind, 0, end);
        }
        (next.start, next.end) = (start as u32, at as u32);
        tokens.push(next);
        (next.line, next.starts_line, next.is_spaced) = (next.line + lines, false, false);
    }
    Ok(tokens)
}

/// Whether a space of Unicode, such as a no-break one, starts `at`. To clang it ends a name.
fn starts_space(text: &str, at: usize) -> bool {
    text.get(at..).is_some_and(|rest| rest.starts_with(char::is_whitespace))
}

/// Returns the end of the word at `at`, and its hash, which is never 0.
fn word(text: &str, mut at: usize) -> (usize, u32) {
    let (bytes, mut hash) = (text.as_bytes(), 0_u64);
    while at < bytes.len()
        && let b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 0x80.. = bytes[at]
        && (bytes[at] < 0x80 || !starts_space(text, at))
    {
        hash = (hash * 16_777_619 + bytes[at] as u64) & 0xffff_ffff;
        at += 1;
    }
    (at, (hash ^ hash >> 16) as u32 | 1 << 31)
}

fn number_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() {
        match bytes[at] {
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' => at += 1,
            b'+' | b'-' if matches!(bytes[at - 1], b'e' | b'E' | b'p' | b'P') => at += 1,
            b'\'' if byte(bytes, at + 1).is_ascii_alphanumeric() => at += 2,
            _ => break,
        }
    }
    at
}

/// `at` is the second byte of the comment. A line comment ends before its line break.
fn comment_end(bytes: &[u8], mut at: usize, line: &mut u32) -> Option<usize> {
    if bytes[at] == b'/' {
        while at < bytes.len() && !matches!(bytes[at], b'\n' | b'\r') {
            at += 1;
        }
        return Some(at);
    }
    at += 1;
    while at < bytes.len() {
        match bytes[at] {
            b'*' if byte(bytes, at + 1) == b'/' => return Some(at + 2),
            b'\n' | b'\r' => *line += ends_line(bytes, at) as u32,
            _ => {}
        }
        at += 1;
    }
    None
}

/// Reads the literal whose prefix is from `start` to `quote`, unless that word is no prefix.
///
/// One that is not closed, as in `#error can't`, is a stray mark that takes the rest of its line.
fn literal(text: &str, start: usize, quote: usize, lines: &mut u32) -> Option<(Kind, usize)> {
    let bytes = text.as_bytes();
    let kind = if bytes[quote] == b'"' { Kind::Quoted } else { Kind::Character };
    match (&text[start..quote], kind) {
        ("" | "L" | "u" | "U" | "u8", _) => {}
        ("R" | "LR" | "uR" | "UR" | "u8R", Kind::Quoted) => {
            let open = quote + bytes[quote..].iter().take(18).position(|byte| *byte == b'(')?;
            let close = format!("){}\"", &text[quote + 1..open]);
            let end = text[open..].find(&close).map_or(text.len(), |at| open + at + close.len());
            *lines = (open..end).filter(|&at| ends_line(bytes, at)).count() as u32;
            return Some((kind, end));
        }
        _ => return None,
    }
    let mut at = quote + 1;
    while at < bytes.len() && !matches!(bytes[at], b'\n' | b'\r') {
        if bytes[at] == bytes[quote] {
            return Some((kind, at + 1));
        }
        at += if bytes[at] == b'\\' && !matches!(byte(bytes, at + 1), 0 | b'\n' | b'\r') {
            2
        } else {
            1
        };
    }
    Some((Kind::Mark(bytes[quote]), at))
}

/// Returns the kind and the length of the longest operator that `bytes` start with.
fn operator(bytes: &[u8]) -> (Kind, usize) {
    match *bytes {
        [b':', b':', ..] => (Kind::Separator, 2),
        [b'%', b':', b'%', b':', ..] => (Kind::Pair, 4),
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => (Kind::Pair, 3),
        [b'-', b'>', b'*', ..] => (Kind::Pair, 3),
        // In `a<::b>` the first two marks are no digraph.
        [b'<', b':', b':', after, ..] if after != b':' && after != b'>' => (Kind::Mark(b'<'), 1),
        [b'<', b':', ..] => (Kind::Mark(b'['), 2),
        [b':', b'>', ..] => (Kind::Mark(b']'), 2),
        [b'<', b'%', ..] => (Kind::Mark(b'{'), 2),
        [b'%', b'>', ..] => (Kind::Mark(b'}'), 2),
        [b'%', b':', ..] => (Kind::Mark(b'#'), 2),
        [b'-', b'>', ..] | [b'.', b'*', ..] => (Kind::Pair, 2),
        [
            b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^',
            b'=',
            ..,
        ] => (Kind::Pair, 2),
        [first @ (b'<' | b'>' | b'+' | b'-' | b'&' | b'|' | b'#'), second, ..]
            if first == second =>
        {
            (Kind::Pair, 2)
        }
        _ => (Kind::Mark(bytes[0]), 1),
    }
}
