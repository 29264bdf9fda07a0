//! Reads attributes, such as `@align(16)`.

use crate::source::files::Sources;
use crate::source::token::{Token, mark_at};

pub(super) struct Attribute<'a> {
    pub name: &'a Token,
    pub arguments: &'a [Token],
}

/// Returns the attributes that `tokens` start with, and the number of their tokens.
pub(super) fn attributes<'a>(
    tokens: &'a [Token],
    sources: &Sources,
) -> (Vec<Attribute<'a>>, usize) {
    let mut found = Vec::new();
    let mut at = 0;
    while let [sign, name, rest @ ..] = &tokens[at..]
        && sign.is(b'@')
    {
        at += 2;
        let mut arguments = &rest[..0];
        // A statement after `@else` may start with a bracket.
        if mark_at(rest, 0, b'(') && sources.text(name) != "else" {
            let mut open = 0;
            let close = rest.iter().position(|token| {
                open += i32::from(token.is(b'(')) - i32::from(token.is(b')'));
                open == 0 || token.is(b';') || token.is(b'@')
            });
            arguments = without_separator(&rest[1..close.unwrap_or(rest.len())]);
            at += close.map_or(rest.len(), |close| close + 1);
        }
        found.push(Attribute { name, arguments });
    }
    (found, at)
}

pub(super) fn without_separator(tokens: &[Token]) -> &[Token] {
    match tokens {
        [rest @ .., last] if last.is(b',') || last.is(b';') => rest,
        _ => tokens,
    }
}
