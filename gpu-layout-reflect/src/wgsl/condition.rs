//! Evaluates conditions. An error means "unknown", which `false && _` and `true || _` absorb.

use super::MAX_NESTING;
use super::defines::{Define, Defines, no_value};
use super::sources::Sources;
use super::token::{Kind, Token, mark_at, path_len};
use crate::Error;

pub(super) type Truth = Result<bool, Error>;

/// Bounds the work on defines that each name the one before twice.
const MAX_OPERANDS: u32 = 1024;

const PRECEDENCE: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

/// The branches so far of one `if`, `elif`, `else` sequence.
pub(super) struct Chain {
    none_taken: Truth,
}

impl Chain {
    pub fn new() -> Self {
        Self { none_taken: Ok(true) }
    }

    /// Returns whether the next branch is taken.
    pub fn branch(&mut self, condition: Truth) -> Truth {
        let taken = and(self.none_taken.clone(), condition.clone());
        self.none_taken = and(self.none_taken.clone(), condition.map(|holds| !holds));
        taken
    }
}

pub(super) fn and(left: Truth, right: Truth) -> Truth {
    if left == Ok(false) || right == Ok(false) { Ok(false) } else { left.and(right) }
}

pub(super) struct Condition<'a> {
    sources: &'a Sources,
    defines: &'a Defines,
    place: &'a Token,
    operands: u32,
}

type Value = Result<i64, Error>;

impl<'a> Condition<'a> {
    pub fn new(sources: &'a Sources, defines: &'a Defines, place: &'a Token) -> Self {
        Self { sources, defines, place, operands: 0 }
    }

    pub fn holds(mut self, tokens: &[Token]) -> Truth {
        Ok(self.whole(tokens, 0)? != 0)
    }

    pub fn is_defined(&self, tokens: &[Token]) -> Truth {
        let [name] = tokens else { return Err(self.unreadable()) };
        Ok(self.value_of(name)?.is_some())
    }

    fn value_of(&self, name: &Token) -> Result<Option<&'a [Token]>, Error> {
        let name = self.sources.text(name);
        match self.defines.get(name) {
            Some(Define::On(value)) => Ok(Some(value)),
            Some(Define::Off) => Ok(None),
            Some(Define::Doubtful(doubt)) => Err(self.sources.explain(*doubt)),
            None => {
                Err(self.sources.error(self.place, format!("the condition {}", no_value(name))))
            }
        }
    }

    fn unreadable(&self) -> Error {
        let message = "cannot evaluate this condition: keep it short, and use only names, \
                       integers, `defined`, `!`, `&&`, `||`, comparisons and arithmetic";
        self.sources.error(self.place, message)
    }

    fn whole(&mut self, mut tokens: &[Token], depth: usize) -> Value {
        let value = self.binary(&mut tokens, 0, depth)?;
        if tokens.is_empty() { value } else { Err(self.unreadable()) }
    }

    /// The outer error is one of syntax, which no other operand can absorb.
    fn binary(&mut self, rest: &mut &[Token], level: usize, depth: usize) -> Result<Value, Error> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.operand(rest, depth) };
        let mut left = self.binary(rest, level + 1, depth)?;
        while let Some(operator) = rest.first().map(|token| self.sources.text(token))
            && operators.contains(&operator)
        {
            *rest = &rest[1..];
            let right = self.binary(rest, level + 1, depth)?;
            left = self.apply(operator, left, right);
        }
        Ok(left)
    }

    fn apply(&self, operator: &str, left: Value, right: Value) -> Value {
        let truth = |value: Value, expected| value.map(|value| (value != 0) == expected);
        match operator {
            "&&" => return and(truth(left, true), truth(right, true)).map(i64::from),
            "||" => return and(truth(left, false), truth(right, false)).map(|no| i64::from(!no)),
            _ => {}
        }
        let (left, right) = (left?, right?);
        let value = match operator {
            "==" => Some((left == right).into()),
            "!=" => Some((left != right).into()),
            "<" => Some((left < right).into()),
            "<=" => Some((left <= right).into()),
            ">" => Some((left > right).into()),
            ">=" => Some((left >= right).into()),
            "+" => left.checked_add(right),
            "-" => left.checked_sub(right),
            "*" => left.checked_mul(right),
            "/" => left.checked_div(right),
            _ => left.checked_rem(right),
        };
        value.ok_or_else(|| self.unreadable())
    }

    fn operand(&mut self, rest: &mut &[Token], depth: usize) -> Result<Value, Error> {
        self.operands += 1;
        if rest.is_empty() || depth > MAX_NESTING || self.operands > MAX_OPERANDS {
            return Err(self.unreadable());
        }
        let (taken, after) = rest.split_at(path_len(rest).max(1));
        let token = &taken[taken.len() - 1];
        *rest = after;
        Ok(match (token.kind, self.sources.text(token)) {
            (Kind::Mark(b'!'), _) => {
                self.operand(rest, depth + 1)?.map(|value| (value == 0).into())
            }
            (Kind::Mark(b'-'), _) => self.operand(rest, depth + 1)?.map(i64::wrapping_neg),
            (Kind::Mark(b'('), _) => {
                let value = self.binary(rest, 0, depth + 1)?;
                rest.split_off_first()
                    .filter(|end| end.is(b')'))
                    .ok_or_else(|| self.unreadable())?;
                value
            }
            (Kind::Number, text) => Ok(integer(text).ok_or_else(|| self.unreadable())?),
            (Kind::Word, "true") => Ok(1),
            (Kind::Word, "false") => Ok(0),
            (Kind::Word, "defined") => {
                let bracket = usize::from(mark_at(rest, 0, b'(') && mark_at(rest, 2, b')'));
                let taken = rest.split_off(..1 + 2 * bracket).ok_or_else(|| self.unreadable())?;
                self.is_defined(&taken[bracket..=bracket]).map(i64::from)
            }
            (Kind::Word | Kind::Hash | Kind::Value(_), _) => {
                self.value_of(token).and_then(|value| match value {
                    None => Ok(0),
                    Some([]) => Ok(1),
                    Some(tokens) => self.whole(tokens, depth + 1),
                })
            }
            _ => return Err(self.unreadable()),
        })
    }
}

fn integer(literal: &str) -> Option<i64> {
    let digits = literal.trim_end_matches(['u', 'i', 'l', 'U', 'L']);
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}
