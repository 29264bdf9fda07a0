//! Undoes what compilers do to the names that a user wrote.

use ::spirv::SourceLanguage;

/// Tool ids from the SPIR-V registry, which outlive stripping.
const DXC: u32 = 14;
const SLANG: u32 = 40;

const SLANG_LAYOUTS: [&str; 5] = ["_std140", "_std430", "_natural", "_c", "_default"];

/// What DXC puts before a struct that is itself the block. `StructuredBuffer.T` is not `T`.
const DXC_BLOCKS: [&str; 5] = [
    "ConstantBuffer.",
    "TextureBuffer.",
    "PushConstant.",
    "ShaderRecordBufferKHR.",
    "ShaderRecordBufferNV.",
];

/// The conventions that a module was written with.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Dialect {
    #[default]
    Plain,
    Hlsl,
    Slang,
}

/// A struct of one array that Slang puts in place of another type.
pub(super) enum Wrapper {
    Array,
    Matrix { row_major: bool },
}

impl Dialect {
    pub fn of_generator(word: u32) -> Self {
        match word >> 16 {
            DXC => Self::Hlsl,
            SLANG => Self::Slang,
            _ => Self::Plain,
        }
    }

    pub fn with_source(self, language: u32) -> Self {
        match (self, SourceLanguage::from_u32(language)) {
            (_, Some(SourceLanguage::Slang)) => Self::Slang,
            (Self::Plain, Some(SourceLanguage::HLSL)) => Self::Hlsl,
            _ => self,
        }
    }

    /// Whether a row in the source is a column in SPIR-V.
    pub fn transposes(self) -> bool {
        self != Self::Plain
    }

    /// The name of a struct as its source has it.
    pub fn struct_name(self, name: &str) -> &str {
        match self {
            Self::Plain => name,
            Self::Hlsl => name.strip_prefix("type.").map_or(name, |name| {
                DXC_BLOCKS.iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(name)
            }),
            Self::Slang => {
                let name = name.strip_prefix("SLANG_ParameterGroup_").unwrap_or(name);
                SLANG_LAYOUTS.iter().find_map(|layout| name.strip_suffix(layout)).unwrap_or(name)
            }
        }
    }

    pub fn wrapper(self, name: &str) -> Option<Wrapper> {
        if self != Self::Slang {
            None
        } else if name.starts_with("_MatrixStorage_") {
            Some(Wrapper::Matrix { row_major: !name.contains("_ColMajor") })
        } else {
            name.starts_with("_Array_").then_some(Wrapper::Array)
        }
    }
}

/// Whether `name` is `wanted`, alone or at the end of a path such as rust-gpu writes.
pub(super) fn is_called(name: &str, wanted: &str) -> bool {
    let path = name.strip_suffix(wanted).filter(|_| !wanted.is_empty());
    path.is_some_and(|path| path.is_empty() || path.ends_with("::"))
}
