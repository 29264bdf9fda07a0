//! What a caller asks of the readers.

use std::path::PathBuf;

use gpu_layout_model::bindings::Toolchain;
use gpu_layout_model::rules::{Language, RuleSet};
use gpu_layout_model::shader::ResourceKind;

use crate::dialect::Dialect;

/// Where a shader comes from. Its first bytes tell SPIR-V and reference layouts from source code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A file.
    File(PathBuf),
    /// Contents that are in memory, with a name for messages.
    Memory(String, Vec<u8>),
}

/// A shader, and what its own build would give to a preprocessor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader {
    /// The folder that relative paths start in.
    pub base: PathBuf,
    /// The shader itself.
    pub source: Source,
    /// More files. WGSL may use them without an import, or import them by their declared path. In
    /// the C family they are read first, as by `-include`.
    pub files: Vec<PathBuf>,
    /// Folders in which imports are looked up.
    pub folders: Vec<PathBuf>,
    /// Names with their values: `true`, `false` (not defined), or an expression such as `4u`.
    /// In SPIR-V, the names or ids of specialization constants.
    pub defines: Vec<(String, String)>,
    /// Whether a condition takes a name that is not in `defines` as `false`, and not as unknown.
    pub undefined_is_false: bool,
    /// Its language, where the extension gives none or the wrong one.
    pub language: Option<Dialect>,
    /// The rules for source that fixes no layout. Their language is that of a header such as `.h`.
    pub rules: Option<&'static RuleSet>,
    /// For a query of all resources: the rules of the buffers whose source fixes no layout.
    pub table: Option<TableRules>,
}

/// The rule sets that a table of bindings gives to a shader's buffers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableRules {
    /// The table's `language`, which is not `wgsl`.
    pub toolchain: &'static Toolchain,
    /// The bindings that may have rules of their own.
    pub own: Vec<BindingRules>,
}

/// The rule set of one buffer in a table of bindings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BindingRules {
    /// Its set and binding. Push constants have none.
    pub slot: Option<(u32, u32)>,
    /// Whether it is a uniform buffer. Its rules are not those of another kind in its slot.
    pub is_uniform: bool,
    /// Its rules.
    pub rules: &'static RuleSet,
}

impl TableRules {
    /// Returns the rules of the buffer of this `kind` in `slot`.
    pub fn rules_of(&self, slot: Option<(u32, u32)>, kind: &ResourceKind) -> &'static RuleSet {
        let own = self.own.iter().find(|own| {
            (own.slot, own.is_uniform) == (slot, *kind == ResourceKind::Uniform)
                // Any other, such as `Host`, says how Rust writes the bytes and nothing of the shader.
                && matches!(own.rules.language, Language::Glsl | Language::Hlsl)
        });
        let [uniform, storage, push_constants] = self.toolchain.rules;
        match (own, kind) {
            (Some(own), _) => own.rules,
            (None, ResourceKind::Uniform) => uniform,
            (None, ResourceKind::PushConstants) => push_constants,
            (None, _) => storage,
        }
    }
}

impl Shader {
    /// Returns a shader with no options, whose paths start in the working folder.
    pub fn new(source: Source) -> Self {
        Self {
            base: PathBuf::new(),
            source,
            files: Vec::new(),
            folders: Vec::new(),
            defines: Vec::new(),
            undefined_is_false: false,
            language: None,
            rules: None,
            table: None,
        }
    }
}

/// What is wanted from a shader.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    /// The struct or block of this name. In the C family it may be written as `a::S<float, 4>`.
    Named(String),
    /// The parameters of this kernel of CUDA, HIP or OpenCL, as the members of a struct. It may be
    /// written as `a::step<float>`, and one of several overloads as `step(float *, int)`.
    Kernel(String),
    /// The type of the buffer at this set and binding.
    Binding(u32, u32),
    /// The type of the push constants.
    PushConstants,
    /// The root of a reference layout.
    Root,
    /// Every resource, and every workgroup size.
    Resources,
}
