//! Reads `#define` and conditions as naga_oil 0.23 does.
//!
//! It gathers every `#define` before it looks at any condition, so the last one holds everywhere,
//! even against the host. A value is one integer or flag, and a condition one comparison. The rest
//! of the line is dropped.

use super::condition::{Condition, compare};
use super::defines::{Define, Defines};
use super::lex::line_of;
use crate::source::files::Sources;
use crate::source::token::{Kind, Token};
use crate::source::truth::Truth;

#[derive(Clone, Copy)]
enum Literal {
    Flag(bool),
    Integer(i64),
}

impl Literal {
    fn parse(text: &str) -> Option<Self> {
        let integer = text.parse::<u32>().map(i64::from).or(text.parse::<i32>().map(i64::from));
        integer.map(Self::Integer).ok().or(text.parse().map(Self::Flag).ok())
    }

    /// Reads what follows the name in a `#define`.
    fn defined(text: &str) -> Self {
        match take(&mut { text }, in_value) {
            "" => Self::Flag(true),
            value => Self::parse(value).unwrap_or(Self::Flag(false)),
        }
    }

    fn number(self) -> i64 {
        match self {
            Self::Flag(flag) => flag.into(),
            Self::Integer(integer) => integer,
        }
    }
}

fn in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '|'
}

fn in_value(letter: char) -> bool {
    in_name(letter) || letter == '-'
}

fn take<'a>(text: &mut &'a str, belongs: impl Fn(char) -> bool) -> &'a str {
    let (taken, rest) = text.split_at(text.find(|letter| !belongs(letter)).unwrap_or(text.len()));
    *text = rest.trim_start();
    taken
}

/// Applies every `#define` among `tokens`, whichever branch it is in.
pub(super) fn hoist(tokens: &[Token], mut defines: Defines, sources: &Sources) -> Defines {
    let mut at = 0;
    while at < tokens.len() {
        if let Token { kind: Kind::Hash, starts_line: true, .. } = tokens[at]
            && sources.text(&tokens[at]) == "define"
            && let [name, value @ ..] = line_of(&tokens[at + 1..], false)
        {
            defines.set(name, Define::On(value.into()), sources);
        }
        at += 1;
    }
    defines
}

/// Returns what naga_oil makes of the `#define` of `name`, unless that is what is written.
pub(super) fn misread(name: &str, defines: &Defines, sources: &Sources) -> Option<String> {
    defines.place_of(name)?;
    let Define::On(value) = defines.get(name)? else { return None };
    let written = sources.spelling(value);
    let read = match Literal::defined(&written) {
        Literal::Flag(flag) => flag.to_string(),
        Literal::Integer(integer) => integer.to_string(),
    };
    (!written.is_empty() && read != written).then_some(read)
}

/// Evaluates the condition after `kind`, such as `ifdef`. Returns `None` if naga_oil refuses it.
pub(super) fn test(
    kind: &str,
    line: &[Token],
    place: &Token,
    defines: &Defines,
    sources: &mut Sources,
) -> Option<Truth> {
    // After `#else`, what does not look like a condition is dropped.
    let dropped = (sources.text(place) == "else").then_some(Ok(true));
    let Some(name) = line.first().filter(|name| matches!(name.kind, Kind::Word | Kind::Number))
    else {
        return dropped;
    };
    if let "ifdef" | "ifndef" = kind {
        let is_defined = Condition::new(sources, defines, place).is_defined(&[*name]);
        return Some(is_defined.map(|is_defined| is_defined == (kind == "ifdef")));
    }
    let text = sources.spelling(line);
    let rest = &mut &text[..];
    let written = take(rest, in_name);
    let (operator, value) = (take(rest, |letter| "=!<>".contains(letter)), take(rest, in_value));
    // Its pattern splits a longer name in two, and then finds no operator.
    if kind != "if" || value.is_empty() && written.chars().count() == 1 {
        return dropped;
    }
    let right =
        Literal::parse(value).filter(|_| name.is_word() && written == sources.text(name))?;
    compare(operator, 0, 0)?;
    let left = match defines.get(written) {
        Some(Define::On(value)) if defines.place_of(written).is_some() => {
            let left = Literal::defined(&sources.spelling(value));
            if matches!(left, Literal::Flag(_)) != matches!(right, Literal::Flag(_)) {
                return None;
            }
            Ok(left.number())
        }
        // The type that the host gives to its value is not known.
        _ => Condition::new(sources, defines, place).value(&[*name]),
    };
    Some(left.map(|left| compare(operator, left, right.number()) == Some(true)))
}
