//! The room that a type takes, which is all that placement knows of it.

use super::problem::Problem;
use super::rule_set::RuleSet;
use crate::limits::{MAX_ALIGN, MAX_SIZE};
use crate::math::{larger, round_up, smaller};
use crate::scalar::Scalar;

/// The room that a type takes in a struct or array.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// Its bytes, tail padding included.
    pub size: usize,
    /// Where the next field may start. It is less than `size` only if the rules reuse tails.
    pub extent: usize,
    /// The alignment that a struct or array of it takes over.
    pub align: usize,
    /// If not zero, the smaller alignment that is enough for it as a field.
    pub relaxed_align: usize,
    /// The bytes at its start that may not cross a multiple of 16.
    pub unbroken: usize,
    /// Which rules about neighbours apply to it.
    pub class: Class,
    /// Whether an attribute has raised the alignment of it or of a part above the natural one.
    pub is_raised: bool,
    /// Whether it ends in a matrix of `f16`, after which compilers differ on where a field goes.
    pub ends_in_half_matrix: bool,
}

/// The kinds of type that some rule set treats apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// A scalar, a vector, a matrix, or scalars that are separate members.
    Plain,
    /// Shares a 32-bit word with its neighbours of this class.
    SubWord,
    /// An array.
    Array,
    /// A struct.
    Struct,
}

/// The room that attributes ask for.
#[derive(Clone, Copy, Debug)]
pub struct Asked {
    /// As WGSL's `@align`.
    pub align: Option<usize>,
    /// As WGSL's `@size`.
    pub size: Option<usize>,
}

impl Asked {
    /// No attributes.
    pub const NOTHING: Self = Self { align: None, size: None };

    /// Returns whether there is an attribute.
    pub const fn is_some(&self) -> bool {
        !matches!(self, Self { align: None, size: None })
    }
}

impl Footprint {
    /// Returns the room of a plain type that leaves no bytes to the next field.
    pub const fn solid(size: usize, align: usize) -> Self {
        Self {
            size,
            extent: size,
            align,
            relaxed_align: 0,
            unbroken: 0,
            class: Class::Plain,
            is_raised: false,
            ends_in_half_matrix: false,
        }
    }

    /// Returns the same type with `size` bytes, of which it leaves none to the next field.
    #[must_use]
    pub const fn filled_to(self, size: usize) -> Self {
        Self { size, extent: size, ..self }
    }

    /// Returns the alignment of a field of this.
    pub const fn field_align(&self) -> usize {
        if self.relaxed_align == 0 { self.align } else { self.relaxed_align }
    }

    /// Returns the first offset from `end` on at which a field of this may start.
    pub const fn next_offset(&self, end: usize) -> usize {
        // Every field comes here, and calls are what costs time in the compiler's interpreter.
        let slack = if self.relaxed_align == 0 { self.align } else { self.relaxed_align } - 1;
        let offset = (end + slack) & !slack;
        if offset % 16 + self.unbroken > 16 { round_up(offset, 16) } else { offset }
    }

    /// Returns the alignment of an array of this.
    pub const fn array_align(&self, rules: &RuleSet) -> usize {
        larger(self.align, rules.aggregate_align)
    }

    /// Returns the distance between the elements of an array of this.
    pub const fn stride(&self, rules: &RuleSet) -> usize {
        round_up(self.size, self.array_align(rules))
    }

    /// Applies `align` and `size` attributes.
    pub const fn widened(mut self, asked: Asked, rules: &RuleSet) -> Result<Self, Problem> {
        if let Some(asked) = asked.align {
            if !asked.is_power_of_two() || asked > MAX_ALIGN {
                return Err(Problem::Misuse(
                    "`align` must be a power of two, at most 2^29\nfix: write `align = 16`, for example",
                ));
            }
            if !rules.no_language() {
                if asked < self.field_align() {
                    return Err(Problem::AlignTooSmall { asked, natural: self.field_align() });
                }
                self.relaxed_align = if asked < self.align { asked } else { 0 };
                self.align = larger(self.align, asked);
            }
        }
        match asked.size {
            Some(_) if rules.no_language() => Ok(self),
            Some(asked) if asked > MAX_SIZE => Err(Problem::TooLarge),
            Some(asked) if asked < self.extent => {
                Err(Problem::SizeTooSmall { asked, natural: self.extent })
            }
            Some(asked) => Ok(self.filled_to(asked)),
            None => Ok(self),
        }
    }
}

#[doc(hidden)]
impl RuleSet {
    /// Returns the room of a scalar.
    pub const fn scalar(&self, scalar: Scalar) -> Footprint {
        let width = self.size_of(scalar);
        Footprint::solid(width, smaller(width, self.max_align))
    }

    /// Returns the room of a vector of 2 to 4 lanes.
    pub const fn vector(&self, scalar: Scalar, lanes: usize) -> Footprint {
        let width = self.size_of(scalar);
        let size = width * if lanes == 3 { self.vec3_size } else { lanes };
        Footprint {
            relaxed_align: if self.relaxed_vectors && width <= 4 { width } else { 0 },
            unbroken: if self.registers { size } else { 0 },
            ..Footprint::solid(size, smaller(width * self.vector_align[lanes - 2], self.max_align))
        }
    }

    /// Returns the room of a matrix that is stored as `lines` vectors, at their stride.
    pub const fn matrix(&self, scalar: Scalar, lines: usize, lanes: usize) -> Footprint {
        Footprint {
            class: Class::Plain,
            ends_in_half_matrix: self.registers && self.reuses_tails && scalar.is(Scalar::F16),
            ..self.array(&self.vector(scalar, lanes), lines)
        }
    }

    /// Returns the room of `len` elements, whose size the caller has kept within [`MAX_SIZE`].
    ///
    /// An array whose length is known only at run time has none.
    pub const fn array(&self, element: &Footprint, len: usize) -> Footprint {
        let stride = element.stride(self);
        let spare = if self.reuses_tails && len > 0 { stride - element.extent } else { 0 };
        Footprint {
            size: stride * len,
            extent: stride * len - spare,
            align: element.array_align(self),
            relaxed_align: 0,
            unbroken: 0,
            class: Class::Array,
            ..*element
        }
    }

    /// Says why the language has no scalar (one lane) or vector of this type, if it has none.
    pub const fn lacks(&self, scalar: Scalar, lanes: usize) -> Option<Problem> {
        if self.missing_scalars & scalar.bit() != 0 {
            Some(Problem::MissingScalar(scalar))
        } else if lanes > 1 && self.missing_vectors[lanes - 2] & scalar.bit() != 0 {
            Some(Problem::MissingVector(scalar, lanes))
        } else {
            None
        }
    }
}
