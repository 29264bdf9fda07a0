//! What the languages of the C family call their scalars.

use gpu_layout_model::Scalar::{self, Bool, F32, F64, I32, U32};

/// In the order of [`Scalar::ALL`]. What a language lacks is refused before it is spelled.
pub(crate) type ScalarNames = [&'static str; Scalar::ALL.len()];

#[rustfmt::skip]
pub(crate) const SHORT_NAMES: ScalarNames = [
    "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double", "bfloat",
];
#[rustfmt::skip]
pub(crate) const SIZED_NAMES: ScalarNames = [
    "bool", "int8_t", "uint8_t", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "float16_t", "float", "double", "-",
];
#[rustfmt::skip]
pub(crate) const CUDA_NAMES: ScalarNames = [
    "bool", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned int",
    "long long", "unsigned long long", "__half", "float", "double", "__nv_bfloat16",
];

/// What comes before `vec` and `mat` in GLSL.
pub(crate) const fn glsl_prefix(scalar: Scalar) -> &'static str {
    match scalar {
        F32 => "",
        F64 => "d",
        I32 => "i",
        U32 => "u",
        Bool => "b",
        _ => scalar.name(),
    }
}
