//! Evaluates conditions as C does. An error means "unknown", which `false && _` and `true || _`
//! absorb.

use gpu_layout_model::limits::MAX_DEPTH;

use super::defines::{Define, Defines};
use crate::source::files::Sources;
use crate::source::token::{Doubt, Kind, Token, mark_at, path_len};
use crate::source::truth::{Truth, and};

pub(super) type Value = Result<i64, Doubt>;

/// Bounds the work on defines that each name the one before twice.
const MAX_TOKENS: usize = 2048;

const PRECEDENCE: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

/// A part of a condition, once its names are replaced.
enum Term {
    Operand(Value),
    Operator(&'static str),
}

pub(super) struct Condition<'a> {
    sources: &'a mut Sources,
    defines: &'a Defines,
    place: &'a Token,
    terms: Vec<Term>,
    tokens: usize,
    has_unsigned: bool,
    has_negative: bool,
}

impl<'a> Condition<'a> {
    pub fn new(sources: &'a mut Sources, defines: &'a Defines, place: &'a Token) -> Self {
        let terms = Vec::new();
        Self { sources, defines, place, terms, tokens: 0, has_unsigned: false, has_negative: false }
    }

    pub fn holds(self, tokens: &[Token]) -> Truth {
        Ok(self.value(tokens)? != 0)
    }

    pub fn value(mut self, tokens: &[Token]) -> Value {
        let value = self.expand(tokens, 0).and_then(|()| {
            let terms = std::mem::take(&mut self.terms);
            let mut rest = &terms[..];
            self.binary(&mut rest, 0, 0).filter(|_| rest.is_empty())
        });
        // C would take the negative number for a huge one.
        if self.has_unsigned && self.has_negative {
            let message = "this condition mixes unsigned and negative numbers: drop the `u`";
            return Err(self.sources.doubt(self.place, message));
        }
        value.unwrap_or_else(|| Err(self.unreadable()))
    }

    pub fn is_defined(&mut self, tokens: &[Token]) -> Truth {
        let [name] = tokens else { return Err(self.unreadable()) };
        Ok(self.value_of(name)?.is_some())
    }

    fn value_of(&mut self, name: &Token) -> Result<Option<&'a [Token]>, Doubt> {
        match self.defines.get(self.sources.text(name)) {
            Some(Define::On(value)) => Ok(Some(value)),
            Some(Define::Off) => Ok(None),
            Some(Define::Doubtful(doubt)) => Err(*doubt),
            None if self.defines.undefined_is_false => Ok(None),
            None => Err(self.sources.missing(name)),
        }
    }

    fn unreadable(&mut self) -> Doubt {
        let message = "cannot evaluate this condition: keep it short, and use only names, \
                       integers, `defined`, `!`, `&&`, `||`, comparisons and arithmetic";
        self.sources.doubt(self.place, message)
    }

    /// Replaces names as text, so `N * 2` is 5 after `#define N 1 + 2`.
    fn expand(&mut self, mut rest: &[Token], depth: usize) -> Option<()> {
        while !rest.is_empty() {
            self.tokens += 1;
            if depth > MAX_DEPTH || self.tokens > MAX_TOKENS {
                return None;
            }
            let token = rest.split_off(..path_len(rest).max(1))?.last()?;
            let operand = match (token.kind, self.sources.text(token)) {
                (Kind::Number, text) => {
                    self.has_unsigned |= text.contains(['u', 'U']);
                    Ok(integer(text)?)
                }
                (Kind::Word, "true") => Ok(1),
                (Kind::Word, "false") => Ok(0),
                (Kind::Word, "defined") => {
                    let bracket = usize::from(mark_at(rest, 0, b'(') && mark_at(rest, 2, b')'));
                    let taken = rest.split_off(..1 + 2 * bracket)?;
                    self.is_defined(&taken[bracket..=bracket]).map(i64::from)
                }
                (Kind::Word | Kind::Hash | Kind::Value(_), _) => match self.value_of(token) {
                    Ok(Some(value @ [_, ..])) => {
                        self.expand(value, depth + 1)?;
                        continue;
                    }
                    flag => flag.map(|flag| flag.is_some().into()),
                },
                (_, text) => {
                    let mut known = PRECEDENCE.iter().copied().flatten().chain(&["!", "(", ")"]);
                    self.terms.push(Term::Operator(known.find(|known| **known == text)?));
                    continue;
                }
            };
            self.terms.push(Term::Operand(operand));
        }
        Some(())
    }

    /// Returns `None` for an error of syntax, which no other operand can absorb.
    fn binary(&mut self, rest: &mut &[Term], level: usize, depth: usize) -> Option<Value> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.operand(rest, depth) };
        let mut left = self.binary(rest, level + 1, depth)?;
        while let Some(Term::Operator(operator)) = rest.first()
            && operators.contains(operator)
        {
            *rest = &rest[1..];
            let right = self.binary(rest, level + 1, depth)?;
            left = self.apply(operator, left, right);
        }
        Some(left)
    }

    fn apply(&mut self, operator: &str, left: Value, right: Value) -> Value {
        if let "&&" | "||" = operator {
            let all = operator == "&&";
            let [left, right] = [left, right].map(|value| value.map(|value| (value != 0) == all));
            return and(left, right, self.sources).map(|holds| i64::from(holds == all));
        }
        let (left, right) = match (left, right) {
            (Err(left), Err(right)) => return Err(self.sources.both(left, right)),
            _ => (left?, right?),
        };
        let value = match operator {
            "+" => left.checked_add(right),
            "-" => left.checked_sub(right),
            "*" => left.checked_mul(right),
            "/" => left.checked_div(right),
            "%" => left.checked_rem(right),
            _ => compare(operator, left, right).map(i64::from),
        };
        self.has_negative |= value.is_some_and(i64::is_negative);
        value.ok_or_else(|| self.unreadable())
    }

    fn operand(&mut self, rest: &mut &[Term], depth: usize) -> Option<Value> {
        match rest.split_off_first().filter(|_| depth <= MAX_DEPTH)? {
            Term::Operand(value) => Some(*value),
            Term::Operator("!") => {
                Some(self.operand(rest, depth + 1)?.map(|value| (value == 0).into()))
            }
            Term::Operator("-") => {
                let value = self.operand(rest, depth + 1)?;
                Some(self.apply("-", Ok(0), value))
            }
            Term::Operator("(") => {
                let value = self.binary(rest, 0, depth + 1)?;
                matches!(rest.split_off_first()?, Term::Operator(")")).then_some(value)
            }
            Term::Operator(_) => None,
        }
    }
}

pub(super) fn compare(operator: &str, left: i64, right: i64) -> Option<bool> {
    Some(match operator {
        "==" => left == right,
        "!=" => left != right,
        "<" => left < right,
        "<=" => left <= right,
        ">" => left > right,
        ">=" => left >= right,
        _ => return None,
    })
}

pub(super) fn integer(literal: &str) -> Option<i64> {
    let digits = literal.trim_end_matches(['u', 'i', 'l', 'U', 'L']);
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => i64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}
