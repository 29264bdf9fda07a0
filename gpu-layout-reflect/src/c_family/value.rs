//! C's integers, and the operators on them.

use gpu_layout_model::Scalar;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Value {
    pub number: i128,
    pub ty: Scalar,
    /// Whether it is or comes from a `long`, whose width the host decides.
    pub is_long: bool,
}

/// Why an operation has no result.
pub(super) type Undefined = &'static str;

pub(super) fn fits(number: i128, ty: Scalar) -> bool {
    Value::new(number, ty).number == number
}

fn character(inner: &[u8]) -> Option<u8> {
    match *inner {
        [letter] => Some(letter),
        [b'\\', escape] => {
            let index = b"0abtnvfr\\'\"".iter().position(|&known| known == escape)?;
            Some(b"\0\x07\x08\t\n\x0b\x0c\r\\'\""[index])
        }
        _ => None,
    }
}

impl Value {
    /// Converts `number` to `ty`, as a cast does.
    pub fn new(number: i128, ty: Scalar) -> Self {
        let spare = 128 - 8 * ty.host_size() as u32;
        let number = match ty {
            Scalar::Bool => i128::from(number != 0),
            _ if ty.is_signed() => number << spare >> spare,
            _ => ((number as u128) << spare >> spare) as i128,
        };
        Self { number, ty, is_long: false }
    }

    pub fn truth(is_true: bool) -> Self {
        Self::new(is_true.into(), Scalar::Bool)
    }

    /// Reads an integer literal, or a character of ASCII.
    pub fn literal(text: &str) -> Option<Self> {
        if let [b'\'', inner @ .., b'\''] = text.as_bytes() {
            return Some(Self::new(character(inner)?.into(), Scalar::I8));
        }
        let text = text.replace('\'', "").to_ascii_lowercase();
        let (digits, suffix) = text.split_at(text.trim_end_matches(['u', 'l']).len());
        let (digits, radix) = match digits.as_bytes() {
            [b'0', b'x', ..] => (&digits[2..], 16),
            [b'0', b'b', ..] => (&digits[2..], 2),
            [b'0', _, ..] => (digits, 8),
            _ => (digits, 10),
        };
        let number = u64::from_str_radix(digits, radix).ok()?.into();
        let types: &[Scalar] = match (suffix, radix) {
            ("", 10) => &[Scalar::I32, Scalar::I64, Scalar::U64],
            ("", _) => &[Scalar::I32, Scalar::U32, Scalar::I64, Scalar::U64],
            ("u", _) => &[Scalar::U32, Scalar::U64],
            ("l" | "ll", _) => &[Scalar::I64, Scalar::U64],
            ("ul" | "lu" | "ull" | "llu", _) => &[Scalar::U64],
            _ => return None,
        };
        let ty = *types.iter().find(|&&ty| fits(number, ty))?;
        Some(Self { number, ty, is_long: matches!(suffix, "l" | "ul" | "lu") })
    }

    /// Reads a literal such as `4.0f`, if a `float` and the integer `ty` both hold it exactly.
    pub fn whole_float(text: &str, ty: Scalar) -> Option<Self> {
        let (whole, fraction) = text.strip_suffix(['f', 'F']).unwrap_or(text).split_once('.')?;
        let number: i128 = whole.parse().ok()?;
        let is_exact = number <= 1 << f32::MANTISSA_DIGITS && fraction.bytes().all(|it| it == b'0');
        (is_exact && fits(number, ty)).then(|| Self::new(number, ty))
    }

    fn promoted(self) -> Self {
        Self { ty: if self.ty.host_size() < 4 { Scalar::I32 } else { self.ty }, ..self }
    }

    /// Converts both to the type that an operator on them works in.
    pub fn balanced(self, other: Self) -> (Self, Self) {
        let rank = |ty: &Scalar| (ty.host_size(), !ty.is_signed());
        let ty = std::cmp::max_by_key(self.promoted().ty, other.promoted().ty, rank);
        let is_long = self.is_long || other.is_long;
        let convert = |value: Self| Self { is_long, ..Self::new(value.number, ty) };
        (convert(self), convert(other))
    }

    /// Returns `number` in the type of `self`, where only an unsigned one may wrap.
    fn with(self, number: i128) -> Result<Self, Undefined> {
        match self.ty.is_signed() && !fits(number, self.ty) {
            true => Err("overflows"),
            false => Ok(self.wrapped(number)),
        }
    }

    fn wrapped(self, number: i128) -> Self {
        Self { number: Self::new(number, self.ty).number, ..self }
    }

    pub fn unary(self, operator: u8) -> Result<Self, Undefined> {
        match operator {
            b'!' => Ok(Self::truth(self.number == 0)),
            b'-' => self.promoted().with(-self.number),
            b'~' => self.promoted().with(!self.number),
            _ => Ok(self.promoted()),
        }
    }

    /// Applies a binary operator.
    pub fn binary(self, operator: &str, other: Self) -> Result<Self, Undefined> {
        let (left, right) = self.balanced(other);
        let (a, b) = (left.number, right.number);
        match operator {
            "<<" | ">>"
                if !(0..8 * self.promoted().ty.host_size() as i128).contains(&other.number) =>
            {
                Err("shifts by more bits than its type has")
            }
            "<<" => Ok(self.promoted().wrapped(self.number << other.number)),
            ">>" => Ok(self.promoted().wrapped(self.number >> other.number)),
            "/" | "%" if b == 0 => Err("divides by zero"),
            "/" => left.with(a / b),
            "%" => left.with(a % b),
            "*" => left.with(a.wrapping_mul(b)),
            "+" => left.with(a + b),
            "-" => left.with(a - b),
            "&" => left.with(a & b),
            "^" => left.with(a ^ b),
            "|" => left.with(a | b),
            "<" => Ok(Self::truth(a < b)),
            ">" => Ok(Self::truth(a > b)),
            "<=" => Ok(Self::truth(a <= b)),
            ">=" => Ok(Self::truth(a >= b)),
            "==" => Ok(Self::truth(a == b)),
            "!=" => Ok(Self::truth(a != b)),
            "&&" => Ok(Self::truth(a != 0 && b != 0)),
            _ => Ok(Self::truth(a != 0 || b != 0)),
        }
    }
}
