use super::{Scalar, flag};

/// Why a type has no layout under a rule set. It is data, so that only the user's own line panics.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub problem: Problem,
    /// The declaration index of the guilty field, if the problem is in one field's place.
    pub field: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Problem {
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

impl Problem {
    /// The flags of a type that has this problem.
    pub const fn flags(self) -> u32 {
        if let Self::Misuse(_) = self { flag::FAULT | flag::MISUSED } else { flag::FAULT }
    }
}
