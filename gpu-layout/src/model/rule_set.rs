use super::Scalar;

/// The layout rules of one language and kind of buffer, as a row of data.
#[derive(Clone, Copy, Debug)]
pub struct RuleSet {
    pub(crate) name: &'static str,
    /// Rust's own offsets, sizes and alignments replace the computed ones.
    pub(crate) host: bool,
    pub(crate) language: Language,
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
    pub(crate) aggregate_align: usize,
    /// A field may start in the tail padding of the one before it.
    pub(crate) reuses_tails: bool,
    /// A vector that would cross a 16-byte register moves up to the next one.
    pub(crate) registers: bool,
    /// As a field, a vector with lanes of up to 4 bytes aligns as one lane does.
    pub(crate) relaxed_vectors: bool,
    /// WGSL's extra demands on the uniform address space. They refuse, and never move anything.
    pub(crate) strict_uniform: bool,
    /// Whatever std140 would place elsewhere is refused, as is a size that WebGL 2 cannot bind.
    pub(crate) mirrors_std140: bool,
    /// A struct may end in an array whose length is known only at run time.
    pub(crate) runtime_arrays: bool,
    /// `#[repr(align(N))]` acts as `alignas(N)`.
    pub(crate) has_alignas: bool,
}

impl RuleSet {
    /// Returns the name of the rule set's marker type, such as `"Std140"`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Whether no language reads this layout, so that `align` and `size` attributes do not apply.
    pub(crate) const fn no_language(&self) -> bool {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    None,
    Glsl,
    Wgsl,
    Hlsl,
    Msl,
    Cuda,
    Hip,
    OpenCl,
}
