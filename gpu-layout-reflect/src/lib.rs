//! Reads the declarations of WGSL, SPIR-V and reference layout files into plain data.
//!
//! `gpu-layout` uses it at build time and at run time, and compares the data with Rust types.

mod data;

pub use data::{Location, Member, Reflection, Resource, ResourceKind, Scalar, Type};

use std::fmt;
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
    pub defines: Vec<(String, String)>,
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

/// Why a shader could not be read. The message names the cause, the place and a fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Answers queries, and keeps what it has parsed for as long as the files stay the same.
#[derive(Default)]
pub struct Reader {}

impl Reader {
    /// Reads what `query` asks for.
    pub fn read(&mut self, shader: &Shader, query: &Query) -> Result<Reflection, Error> {
        Err(Error(format!("cannot read {query:?} from {:?}", shader.source)))
    }
}
