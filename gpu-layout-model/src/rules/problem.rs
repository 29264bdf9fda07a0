//! Why a type has no layout under a rule set.

use crate::scalar::Scalar;

/// A refusal. It is data, so that only the user's own line panics.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Problem {
    /// An attribute or type that is wrong under every rule set. The text includes the fix.
    Misuse(&'static str),
    MissingScalar(Scalar),
    MissingVector(Scalar, usize),
    Empty,
    TooLarge,
    TooDeep,
    TooManyFields(usize),
    /// A measure that depends on whether a bare array is a vector (first) or an array (second).
    Ambiguous(&'static str, usize, usize),
    AlignTooSmall {
        asked: usize,
        natural: usize,
    },
    SizeTooSmall {
        asked: usize,
        natural: usize,
    },
    SizeNotAligned {
        asked: usize,
        align: usize,
    },
    /// A `pad` pins a field, or the struct's end, where the rules cannot put it.
    Pinned {
        offset: usize,
        nearest: usize,
    },
    UniformStride(usize),
    UniformOffset(usize),
    UniformAfterStruct {
        offset: usize,
        least: usize,
    },
    NarrowColumns(usize),
    NotMultipleOf16(usize),
    BlockTooLarge(usize),
    SharesHalfMatrixRegister(usize),
    NoRuntimeArrays,
}
