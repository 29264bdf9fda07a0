//! Evaluates the condition of an `#if`.

use super::arithmetic::{Value, precedence};
use super::definition::closing;
use super::state::{MAX_NESTING, Preprocessor};
use crate::dialect::Dialect;
use crate::error::Error;
use crate::source::token::{Doubt, Kind, Token};

/// The tokens of a condition that are left, once its macros are replaced.
struct Condition<'a> {
    pass: &'a mut Preprocessor,
    place: &'a Token,
    rest: &'a [Token],
}

impl Preprocessor {
    /// A condition that cannot be read is a doubt, like one that is unknown.
    pub fn evaluate(&mut self, place: &Token, line: &[Token]) -> Result<Value, Error> {
        let tokens = self.expand_condition(line.to_vec(), place)?;
        let mut condition = Condition { pass: self, place, rest: &tokens };
        Ok(match condition.ternary(0) {
            Some(value) if condition.rest.is_empty() => value,
            _ => {
                let doubt = tokens.iter().find_map(|token| token.doubt);
                Value::of(false).or_doubt(doubt.or_else(|| Some(condition.unreadable())))
            }
        })
    }

    pub fn is_defined(&mut self, name: &Token) -> Value {
        match self.macro_named(name) {
            Some(found) => Value::of(found.definition.is_some()).or_doubt(found.existence),
            None if self.sources.text(name) == "__has_include" => {
                Value::of(self.dialect.traits().has_headers).or_doubt(match self.dialect {
                    Dialect::Hlsl | Dialect::OpenCl => self.doubt_of_unknown(name),
                    _ => None,
                })
            }
            None => Value::of(false).or_doubt(self.doubt_of_unknown(name)),
        }
    }
}

impl Condition<'_> {
    fn unreadable(&mut self) -> Doubt {
        let message = "cannot evaluate this condition: check its syntax, divisions and shifts";
        self.pass.sources.doubt(self.place, message)
    }

    /// Takes the next token if it is this mark. Returns its doubt, as a macro may have given it.
    fn take(&mut self, mark: u8) -> Option<Option<Doubt>> {
        self.rest.first().filter(|token| token.is(mark))?;
        Some(self.rest.split_off_first()?.doubt)
    }

    /// This and the others return `None` for an error of syntax, which no other operand can absorb.
    fn ternary(&mut self, depth: usize) -> Option<Value> {
        let condition = self.binary(1, depth)?;
        let Some(asks) = self.take(b'?') else { return Some(condition) };
        let (yes, parts, no) =
            (self.ternary(depth + 1)?, self.take(b':')?, self.ternary(depth + 1)?);
        Some(condition.choose(yes, no).or_doubt(asks.or(parts)))
    }

    /// Reads the operators that bind at least as tightly as `least`.
    fn binary(&mut self, least: u8, depth: usize) -> Option<Value> {
        let mut left = self.operand(depth)?;
        while let [token, rest @ ..] = self.rest
            && let Some(level) = precedence(self.operator(token)).filter(|level| *level >= least)
        {
            self.rest = rest;
            let right = self.binary(level + 1, depth + 1)?;
            let value = left.apply(self.operator(token), right).unwrap_or_else(|| {
                // It does no harm in an operand that is not evaluated, as in `0 && 1 / 0`.
                let unknown = left.doubt.or(right.doubt);
                let doubt = unknown.or_else(|| Some(self.unreadable()));
                let is_unsigned = left.is_unsigned || right.is_unsigned;
                Value { is_unsigned, doubt, has_type: unknown.is_none(), ..Value::of(false) }
            });
            left = value.or_doubt(token.doubt);
        }
        Some(left)
    }

    fn operator(&self, token: &Token) -> &str {
        match self.pass.sources.text(token) {
            "and" => "&&",
            "or" => "||",
            "not" => "!",
            "not_eq" => "!=",
            text => text,
        }
    }

    fn operand(&mut self, depth: usize) -> Option<Value> {
        let token = self.rest.split_off_first().filter(|_| depth <= MAX_NESTING)?;
        let value = match (token.kind, self.operator(token)) {
            (Kind::Number | Kind::Character, literal) => {
                let is_minimum =
                    token.doubt.is_some_and(|it| self.pass.minimums.binary_search(&it).is_ok());
                return Some(Value { doubt: token.doubt, is_minimum, ..Value::parse(literal)? });
            }
            (_, "(") => self.ternary(depth + 1)?.or_doubt(self.take(b')')?),
            (_, "!") => self.operand(depth + 1)?.not(),
            (_, "+") => self.operand(depth + 1)?,
            (_, "-") => self.operand(depth + 1).map(|it| it.with_bits(it.bits.wrapping_neg()))?,
            (_, "~") => self.operand(depth + 1).map(|it| it.with_bits(!it.bits))?,
            (Kind::Word, "defined") => self.defined()?,
            (Kind::Word, _) => self.name(token)?,
            _ => return None,
        };
        Some(value.or_doubt(token.doubt))
    }

    fn defined(&mut self) -> Option<Value> {
        let open = self.take(b'(');
        let name = self.rest.split_off_first().filter(|name| name.is_word())?;
        let close = if open.is_some() { self.take(b')')? } else { None };
        Some(self.pass.is_defined(name).or_doubt(name.doubt.or(open.flatten()).or(close)))
    }

    /// Evaluates a name that no macro has replaced, with its arguments if it has any.
    fn name(&mut self, name: &Token) -> Option<Value> {
        let pass = &mut *self.pass;
        if self.rest.first().is_some_and(|next| next.is(b'(')) {
            let call = self.rest.split_off(..=closing(self.rest, 0)?)?;
            let message = match pass.sources.text(name) {
                "__has_include" => return pass.has_include(name, &call[1..call.len() - 1]),
                text => format!(
                    "the value of `{text}(..)` is unknown\n\
                     fix: keep what is checked apart from this condition"
                ),
            };
            return Some(Value::of(false).or_doubt(Some(pass.sources.doubt(name, &message))));
        }
        Some(match (pass.sources.text(name), pass.dialect) {
            ("false", _) => Value::of(false),
            ("true", Dialect::Cuda | Dialect::Hip | Dialect::Metal) => Value::of(true),
            ("true", _) => {
                let message = "compilers differ on `true` in a condition\nfix: write `1`";
                Value::of(true).or_doubt(Some(pass.sources.doubt(name, message)))
            }
            // A macro's name within its own replacement.
            _ if name.hash == 0 => Value::of(false),
            _ => Value::of(false).or_doubt(pass.is_defined(name).doubt),
        })
    }
}
