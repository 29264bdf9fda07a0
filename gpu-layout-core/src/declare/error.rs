//! Why a file cannot be generated.

use crate::layout::Scalar;
use alloc::string::String;
use core::fmt;

/// Why a file cannot be generated. The text names the cause and a fix.
///
/// ```
/// # use gpu_layout::{DeclareErrorKind, prelude::*};
/// let error = ShaderFile::<Std430>::new().constant("FAR", f32::INFINITY).build().unwrap_err();
/// assert_eq!((error.kind, &*error.name), (DeclareErrorKind::NoLiteral, "FAR"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeclareError {
    /// What is wrong.
    pub kind: DeclareErrorKind,
    /// The type, constant or binding that cannot be declared.
    pub name: String,
    /// The name of the rule set that it was to be declared under.
    pub rules: &'static str,
}

/// The cause of a [`DeclareError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DeclareErrorKind {
    /// Something else in the file has the name.
    NameClash,
    /// The struct has another declaration under `other_rules`. `short_struct` is a nested struct
    /// that causes this, with the size that would mend it.
    TwoDeclarations { other_rules: &'static str, short_struct: Option<(String, usize)> },
    /// The array's elements share 32-bit words.
    SharedWords,
    /// The struct ends in a `Vec`, which the language does not allow.
    RuntimeArray,
    /// The language lacks the constant's type.
    MissingScalar(Scalar),
    /// The constant is not finite, or is a `usize` of more than 32 bits.
    NoLiteral,
    /// The type is no struct or enum, or the language has no `static_assert`.
    NoAssertions,
    /// The binding is under `own_rules`, whose resources this file cannot declare.
    OtherLanguage { own_rules: &'static str },
    /// The language has no texture that is combined with a sampler.
    CombinedSampler,
    /// No HLSL compiler gives these rules to a buffer of this `usage`, only the `choices`.
    UnavailableRules { usage: &'static str, choices: &'static str },
    /// The buffer needs other compiler flags than one before it.
    OtherFlags,
    /// The language has no pointers to hold the type's columns.
    NoPointers,
    /// The struct's members in a shader are not its columns.
    OtherMembers,
    /// A row cannot be copied, since its `field` is atomic.
    AtomicRow { field: &'static str },
}

impl fmt::Display for DeclareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use DeclareErrorKind::*;
        let Self { kind, name, rules } = self;
        match kind {
            NameClash => write!(
                f,
                "two different things would both be called `{name}` in {rules}\n\
                 fix: give one another name, for a type with `#[gpu(rename = \"..\")]`"
            ),
            TwoDeclarations { other_rules, short_struct: None } => write!(
                f,
                "`{name}` needs one declaration under {other_rules} and another under {rules}\n\
                 fix: give each use a struct of its own, or declare them in two files"
            ),
            TwoDeclarations { other_rules, short_struct: Some((nested, size)) } => write!(
                f,
                "`{name}` needs one declaration under {other_rules} and another under {rules}\n\
                 fix: make `{nested}` {size} bytes long, with `#[gpu(size = {size})]` on that \
                 struct or a `pad` at its end, since a uniform allows no filler right after it"
            ),
            SharedWords => write!(
                f,
                "a shader cannot index `{name}`, whose elements share words\n\
                 fix: use `u32` elements"
            ),
            RuntimeArray => write!(
                f,
                "`{name}` ends in a `Vec`, which no HLSL struct can\n\
                 fix: declare its other fields and its elements as two structs, in two buffers"
            ),
            MissingScalar(scalar) => write!(
                f,
                "the constant `{name}` is `{}`, which {rules} lacks\n\
                 fix: use a 32-bit type",
                scalar.name()
            ),
            NoLiteral => write!(
                f,
                "the constant `{name}` has no literal in a shader\n\
                 fix: use a finite float, or a `usize` that fits in 32 bits"
            ),
            NoAssertions => write!(
                f,
                "assertions need a struct or an enum under Cuda, Hip, Msl or OpenCl, not \
                 `{name}` under {rules}\n\
                 fix: check other languages with the `shader(..)` clause"
            ),
            OtherLanguage { own_rules } => write!(
                f,
                "`{name}` is under {own_rules}, and cannot be declared in a file under {rules}\n\
                 fix: use WGSL, GLSL or HLSL, and give the struct that `#[gpu(language = ..)]`"
            ),
            CombinedSampler => write!(
                f,
                "`{name}` is combined with a sampler, which cannot be declared under {rules}\n\
                 fix: change the binding, or declare it by hand"
            ),
            UnavailableRules { usage, choices } => write!(
                f,
                "`{name}` is under {rules}, which no HLSL compiler gives to {usage}\n\
                 fix: set its `rules` to {choices}, whichever your compiler and its flags use"
            ),
            OtherFlags => write!(
                f,
                "`{name}` is under {rules}, which needs other compiler flags than a buffer \
                 before it\n\
                 fix: give all buffers of a file the rules of one `language`, or for a scalar \
                 layout give each `rules = HlslStructured`"
            ),
            NoPointers => write!(
                f,
                "{rules} has no pointers to hold the columns of `{name}`\n\
                 fix: bind each column as an array"
            ),
            OtherMembers => write!(
                f,
                "the shader sees other members in `{name}` than it has columns\n\
                 fix: remove `flatten`, and `words` on fields of less than 32 bits"
            ),
            AtomicRow { field } => write!(
                f,
                "Metal cannot copy a row of `{name}`, since `{field}` is atomic\n\
                 fix: declare its struct of addresses alone, and use the columns directly"
            ),
        }
    }
}

impl core::error::Error for DeclareError {}
