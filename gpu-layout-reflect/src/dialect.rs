//! The languages of the C family, and which one a shader is written in.

use std::fmt;
use std::path::Path;

use gpu_layout_model::rules::Language;

/// A language of the C family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// GLSL, for OpenGL or Vulkan.
    Glsl,
    /// HLSL, for Direct3D or Vulkan.
    Hlsl,
    /// Slang.
    Slang,
    /// The Metal Shading Language.
    Metal,
    /// CUDA C++, as the device compiles it.
    Cuda,
    /// HIP, as an AMD device compiles it.
    Hip,
    /// OpenCL C.
    OpenCl,
}

impl Dialect {
    /// Returns the language that a file's extension stands for.
    pub fn of_file(name: &str) -> Option<Self> {
        Some(match &*extension(name) {
            "glsl" | "vert" | "frag" | "comp" | "geom" | "tesc" | "tese" | "mesh" | "task"
            | "rgen" | "rint" | "rahit" | "rchit" | "rmiss" | "rcall" => Self::Glsl,
            "hlsl" | "hlsli" | "fx" | "fxh" => Self::Hlsl,
            "slang" | "slangh" => Self::Slang,
            "metal" => Self::Metal,
            "cu" | "cuh" => Self::Cuda,
            "hip" => Self::Hip,
            "cl" => Self::OpenCl,
            _ => return None,
        })
    }

    pub(crate) fn of_language(language: Language) -> Option<Self> {
        match language {
            Language::Glsl => Some(Self::Glsl),
            Language::Hlsl => Some(Self::Hlsl),
            Language::Msl => Some(Self::Metal),
            Language::Cuda => Some(Self::Cuda),
            Language::Hip => Some(Self::Hip),
            Language::OpenCl => Some(Self::OpenCl),
            Language::Wgsl | Language::None => None,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Glsl => "GLSL",
            Self::Hlsl => "HLSL",
            Self::Slang => "Slang",
            Self::Metal => "Metal",
            Self::Cuda => "CUDA",
            Self::Hip => "HIP",
            Self::OpenCl => "OpenCL",
        })
    }
}

/// Returns a file's extension in lower case, or nothing.
pub(crate) fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
