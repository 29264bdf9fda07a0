//! The arithmetic of `#if`: 64 bits, signed unless an operand is unsigned, and perhaps unknown.

use crate::c_family::value;
use crate::source::token::Doubt;
use crate::source::truth::Truth;

#[derive(Clone, Copy)]
pub(super) struct Value {
    /// Under a doubt, this is the guess.
    pub bits: i64,
    pub is_unsigned: bool,
    pub doubt: Option<Doubt>,
    /// Whether the true value is at least the guess, as a version is.
    pub is_minimum: bool,
    /// Whether the doubt leaves its type known, as that of a division by 0 does.
    pub has_type: bool,
}

impl Value {
    pub fn of(holds: bool) -> Self {
        Self {
            bits: holds.into(),
            is_unsigned: false,
            doubt: None,
            is_minimum: false,
            has_type: false,
        }
    }

    /// Reads an integer or a character literal.
    pub fn parse(literal: &str) -> Option<Self> {
        let value::Value { number, ty, .. } = value::Value::literal(literal)?;
        // Every type has 64 bits here, so `0xffffffff` is signed.
        let is_unsigned = !ty.is_signed() && (ty.host_size() == 8 || literal.contains(['u', 'U']));
        Some(Self { bits: number as i64, is_unsigned, ..Self::of(true) })
    }

    pub fn or_doubt(self, doubt: Option<Doubt>) -> Self {
        match doubt {
            None => self,
            _ => Self { doubt: self.doubt.or(doubt), is_minimum: false, has_type: false, ..self },
        }
    }

    pub fn guess(self) -> bool {
        self.bits != 0
    }

    pub fn truth(self) -> Truth {
        match self.doubt {
            Some(doubt) if !(self.is_minimum && self.bits > 0) => Err(doubt),
            _ => Ok(self.guess()),
        }
    }

    pub fn not(self) -> Self {
        Self::of(!self.guess()).or_doubt(self.truth().err())
    }

    pub fn with_bits(self, bits: i64) -> Self {
        Self { bits, is_minimum: false, ..self }
    }

    /// Returns `self ? yes : no`, whose type depends on both.
    pub fn choose(self, yes: Self, no: Self) -> Self {
        let (chosen, other) = if self.guess() { (yes, no) } else { (no, yes) };
        let doubt = self.truth().err().or(other.doubt.filter(|_| !other.has_type));
        let is_unsigned = yes.is_unsigned || no.is_unsigned;
        Self { is_unsigned, is_minimum: false, ..chosen }.or_doubt(doubt)
    }

    /// Returns `None` where C gives no result, as for a division by 0.
    pub fn apply(self, operator: &str, other: Self) -> Option<Self> {
        let is_unsigned = self.is_unsigned || other.is_unsigned;
        let widen = |bits: i64| if is_unsigned { i128::from(bits as u64) } else { bits.into() };
        let (left, right) = (widen(self.bits), widen(other.bits));
        let bits = match operator {
            "&&" => return Some(self.and(other)),
            "||" => return Some(self.not().and(other.not()).not()),
            "<<" | ">>" => return self.shift(operator, other),
            "<" => return Some(self.is_below(other, left < right)),
            ">" => return Some(other.is_below(self, right < left)),
            ">=" => return Some(self.is_below(other, left < right).not()),
            "<=" => return Some(other.is_below(self, right < left).not()),
            "!=" => return Some(self.apply("==", other)?.not()),
            "==" => return Some(self.apply("<=", other)?.and(self.apply(">=", other)?)),
            "+" => left + right,
            "-" => left - right,
            "*" => left.wrapping_mul(right),
            "/" => left.checked_div(right)?,
            "%" => left.checked_rem(right)?,
            "&" => left & right,
            "|" => left | right,
            _ => left ^ right,
        };
        Some(Self { is_unsigned, ..self.with_bits(bits as i64) }.or_doubt(other.doubt))
    }

    fn and(self, other: Self) -> Self {
        match (self.truth(), other.truth()) {
            (Ok(false), _) | (_, Ok(false)) => Self::of(false),
            (left, right) => {
                Self::of(self.guess() && other.guess()).or_doubt(left.and(right).err())
            }
        }
    }

    /// A minimum on the left can only turn the comparison false, and one on the right true.
    fn is_below(self, other: Self, holds: bool) -> Self {
        let left = self.doubt.filter(|_| holds || !self.is_minimum);
        let right = other.doubt.filter(|_| !holds || !other.is_minimum);
        Self::of(holds).or_doubt(left.or(right))
    }

    fn shift(self, operator: &str, count: Self) -> Option<Self> {
        let by = u32::try_from(count.bits).ok()?;
        let bits = match (operator, self.is_unsigned) {
            ("<<", _) => self.bits.checked_shl(by)?,
            (_, true) => (self.bits as u64).checked_shr(by)? as i64,
            (_, false) => self.bits.checked_shr(by)?,
        };
        Some(self.with_bits(bits).or_doubt(count.doubt))
    }
}

/// Returns how tightly a binary operator binds.
pub(crate) fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | "<=" | ">" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => return None,
    })
}
