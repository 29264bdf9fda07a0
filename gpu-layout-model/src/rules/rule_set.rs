use crate::scalar::Scalar;

/// The layout rules of one language and kind of buffer, as a row of data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSet {
    #[doc(hidden)]
    pub name: &'static str,
    /// Rust's own offsets, sizes and alignments replace the computed ones.
    #[doc(hidden)]
    pub host: bool,
    #[doc(hidden)]
    pub language: Language,
    /// The set of scalars that the language lacks.
    pub(crate) missing_scalars: u16,
    /// The set of scalars that have no vector of 2, 3 and 4 lanes.
    pub(crate) missing_vectors: [u16; 3],
    pub(crate) bool_size: usize,
    /// The alignment of a vector of 2, 3 and 4 lanes, in lanes.
    pub(crate) vector_align: [usize; 3],
    /// The size of a vector of 3 lanes, in lanes.
    pub(crate) vec3_size: usize,
    /// No scalar or vector is aligned to more than this.
    pub(crate) max_align: usize,
    /// No array, matrix or struct is aligned to less than this.
    #[doc(hidden)]
    pub aggregate_align: usize,
    /// A field may start in the tail padding of the one before it.
    #[doc(hidden)]
    pub reuses_tails: bool,
    /// A vector that would cross a 16-byte register moves up to the next one.
    #[doc(hidden)]
    pub registers: bool,
    /// As a field, a vector with lanes of up to 4 bytes aligns as one lane does.
    pub(crate) relaxed_vectors: bool,
    /// WGSL's extra demands on the uniform address space. They refuse, and never move anything.
    #[doc(hidden)]
    pub strict_uniform: bool,
    /// Whatever std140 would place elsewhere is refused, as is a size that WebGL 2 cannot bind.
    #[doc(hidden)]
    pub mirrors_std140: bool,
    /// A struct may end in an array whose length is known only at run time.
    #[doc(hidden)]
    pub runtime_arrays: bool,
    /// `#[repr(align(N))]` acts as `alignas(N)`.
    #[doc(hidden)]
    pub has_alignas: bool,
}

impl core::fmt::Display for RuleSet {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(self.name)
    }
}

impl RuleSet {
    /// Returns the name of the rule set's marker type, such as `"Std140"`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Whether no language reads this layout, so that `align` and `size` attributes do not apply.
    #[doc(hidden)]
    pub const fn no_language(&self) -> bool {
        matches!(self.language, Language::None)
    }

    /// Returns the size of `scalar` under these rules.
    pub const fn size_of(&self, scalar: Scalar) -> usize {
        match scalar {
            Scalar::Bool => self.bool_size,
            _ => scalar.host_size(),
        }
    }
}

/// The language that reads a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Language {
    None,
    Glsl,
    Wgsl,
    Hlsl,
    Msl,
    Cuda,
    Hip,
    OpenCl,
}
