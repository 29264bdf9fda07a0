//! One marker type and one row of data for each rule set.

use super::rule_set::{Language, RuleSet};
use crate::names::{Likeness, likeness};
use crate::scalar::Scalar;

/// Links a marker type to its row. Only this module's markers have it.
pub trait Row: sealed::Sealed + Send + Sync + 'static {
    /// The row.
    const RULES: &'static RuleSet;
}

mod sealed {
    pub trait Sealed {}
}

const BYTES: u16 = Scalar::I8.bit() | Scalar::U8.bit();
const WGSL_SCALARS: u16 = Scalar::Bool.bit()
    | Scalar::F16.bit()
    | Scalar::F32.bit()
    | Scalar::I32.bit()
    | Scalar::U32.bit();
const NO_WIDE_VECTOR: u16 = Scalar::Bool.bit() | Scalar::F16.bit() | Scalar::BF16.bit();

/// What most languages have in common: std430.
const BASE: RuleSet = RuleSet {
    name: "",
    host: false,
    language: Language::Glsl,
    missing_scalars: Scalar::BF16.bit(),
    missing_vectors: [0; 3],
    bool_size: 4,
    vector_align: [2, 4, 4],
    vec3_size: 3,
    max_align: usize::MAX,
    aggregate_align: 1,
    reuses_tails: false,
    registers: false,
    relaxed_vectors: false,
    strict_uniform: false,
    mirrors_std140: false,
    runtime_arrays: true,
    has_alignas: false,
};

/// Returns the rule set whose marker is called `name`.
pub const fn named(name: &str) -> Option<&'static RuleSet> {
    let mut rest = ALL;
    while let [rules, later @ ..] = rest {
        if let Likeness::Exact = likeness(rules.name, name) {
            return Some(rules);
        }
        rest = later;
    }
    None
}

macro_rules! rule_sets {
    ($($(#[$doc:meta])* $name:ident: $base:expr => { $($key:ident: $value:expr),* $(,)? })*) => {
        /// Every rule set.
        pub const ALL: &[&RuleSet] = &[$($name::RULES),*];

        /// Every marker type.
        pub mod markers {
            pub use super::{$($name),*};
        }
        $(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl sealed::Sealed for $name {}

        impl Row for $name {
            const RULES: &'static RuleSet =
                &RuleSet { name: stringify!($name), $($key: $value,)* ..$base };
        }
    )*
    };
}

rule_sets! {
    /// GLSL's `std140`, the default for uniform blocks. Slang gives it to SPIR-V too.
    Std140: BASE => { aggregate_align: 16 }

    /// GLSL's `std430`, the default for storage blocks and push constants. Slang gives it to SPIR-V too.
    Std430: BASE => {}

    /// The `scalar` layout of glslang and Slang. DXC's scalar mode is [`HlslStructured`].
    ScalarBlock: BASE => { vector_align: [1; 3], reuses_tails: true }

    /// WGSL's `storage`, `workgroup` and `immediate` address spaces.
    WgslStorage: BASE => { language: Language::Wgsl, missing_scalars: !WGSL_SCALARS }

    /// WGSL's `uniform` address space. It has the offsets of [`WgslStorage`], and refuses more.
    WgslUniform: *WgslStorage::RULES => { strict_uniform: true, runtime_arrays: false }

    /// What is valid in [`WgslUniform`], the same in [`Std140`], free of `f16`, and a multiple of 16
    /// bytes long, up to 16,384.
    WebGl2: *WgslUniform::RULES => {
        missing_scalars: !WGSL_SCALARS | Scalar::F16.bit(),
        mirrors_std140: true,
    }

    /// A Direct3D constant buffer.
    HlslCbuffer: *HlslStructured::RULES => {
        aggregate_align: 16,
        reuses_tails: true,
        registers: true,
        runtime_arrays: false,
    }

    /// A Direct3D structured buffer or raw load, and DXC's scalar mode.
    HlslStructured: BASE => {
        language: Language::Hlsl,
        missing_scalars: BYTES | Scalar::BF16.bit(),
        vector_align: [1; 3],
    }

    /// A constant buffer as DXC lays it out for SPIR-V by default: std140, but a vector field
    /// aligns as one of its lanes unless it would then cross a multiple of 16 bytes.
    RelaxedStd140: *RelaxedStd430::RULES => { aggregate_align: 16, runtime_arrays: false }

    /// A structured buffer or push constants as DXC lays them out for SPIR-V by default: std430,
    /// with vectors as in [`RelaxedStd140`].
    RelaxedStd430: *HlslStructured::RULES => {
        vector_align: BASE.vector_align,
        registers: true,
        relaxed_vectors: true,
    }

    /// The Metal Shading Language, with its native (not `packed_`) vectors.
    Msl: *OpenCl::RULES => { language: Language::Msl, missing_scalars: Scalar::F64.bit() }

    /// CUDA C++, with its built-in vectors. A matrix is an array of columns.
    Cuda: *Hip::RULES => { language: Language::Cuda, max_align: 16 }

    /// HIP. It differs from [`Cuda`] only in aligning four 64-bit lanes to 32 bytes.
    Hip: BASE => {
        language: Language::Hip,
        missing_scalars: 0,
        missing_vectors: [Scalar::Bool.bit(), NO_WIDE_VECTOR, NO_WIDE_VECTOR],
        bool_size: 1,
        vector_align: [2, 1, 4],
        has_alignas: true,
    }

    /// OpenCL C. A matrix is an array of columns, and a `bool` is a `uchar`.
    OpenCl: BASE => { language: Language::OpenCl, bool_size: 1, vec3_size: 4, has_alignas: true }

    /// Rust's own offsets.
    Host: *Packed::RULES => { host: true, max_align: usize::MAX }

    /// Fields in their written order with no padding, unless a `pad` field asks for it.
    Packed: BASE => {
        language: Language::None,
        missing_scalars: 0,
        bool_size: 1,
        vector_align: [1; 3],
        max_align: 1,
    }
}
