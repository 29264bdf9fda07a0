//! What a caller asks of the readers.

use std::path::PathBuf;

/// Where a shader comes from. Its first bytes tell SPIR-V and reference layouts from WGSL.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A file.
    File(PathBuf),
    /// Contents that are in memory, with a name for messages.
    Memory(String, Vec<u8>),
}

/// A shader, and what its own build would give to a preprocessor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shader {
    /// The folder that relative paths start in.
    pub base: PathBuf,
    /// The shader itself.
    pub source: Source,
    /// More WGSL files that it may use without an import, or import by their declared path.
    pub files: Vec<PathBuf>,
    /// Folders in which imports are looked up.
    pub folders: Vec<PathBuf>,
    /// Names with their values: `true`, `false` (not defined), or an expression such as `4u`.
    /// In SPIR-V, the names or ids of specialization constants.
    pub defines: Vec<(String, String)>,
    /// Whether a condition takes a name that is not in `defines` as `false`, and not as unknown.
    pub undefined_is_false: bool,
}

/// What is wanted from a shader.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    /// The struct or block of this name.
    Named(String),
    /// The type of the buffer at this set and binding.
    Binding(u32, u32),
    /// The type of the push constants.
    PushConstants,
    /// The root of a reference layout.
    Root,
    /// Every resource, and every workgroup size.
    Resources,
}
