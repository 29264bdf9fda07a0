//! What the test does with each language.

use crate::model::Edit;
use crate::position::Position::{self, *};
use crate::syntax::{self, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Wgsl,
    /// GLSL, as glslang compiles it.
    SpirV,
    Glsl,
    Hlsl,
    Slang,
    Metal,
    Cuda,
    Hip,
    OpenCl,
}

pub const LANGUAGES: [Language; 9] = {
    use Language::*;
    [Wgsl, SpirV, Glsl, Hlsl, Slang, Metal, Cuda, Hip, OpenCl]
};

impl Language {
    pub fn syntax(self) -> Option<&'static Syntax> {
        match self {
            Self::Wgsl => None,
            Self::SpirV | Self::Glsl => Some(&syntax::GLSL),
            Self::Hlsl => Some(&syntax::HLSL),
            Self::Slang => Some(&syntax::SLANG),
            Self::Metal => Some(&syntax::METAL),
            Self::Cuda => Some(&syntax::CUDA),
            Self::Hip => Some(&syntax::HIP),
            Self::OpenCl => Some(&syntax::OPENCL),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Wgsl => "wgsl",
            Self::SpirV => "spv",
            Self::Glsl => "comp",
            Self::Hlsl => "hlsl",
            Self::Slang => "slang",
            Self::Metal => "metal",
            Self::Cuda => "cu",
            Self::Hip => "hip",
            Self::OpenCl => "cl",
        }
    }

    /// The command that shows a source file to be valid.
    pub fn compiler(self) -> Option<&'static str> {
        match self {
            Self::Wgsl | Self::SpirV => None,
            Self::Glsl => Some("glslangValidator -V --target-env vulkan1.2"),
            Self::Hlsl | Self::Slang => Some("slangc -target spirv -no-codegen"),
            Self::Metal => Some(
                "clang-19 -x c++ -std=c++14 --target=spir64 -D__METAL_VERSION__=300 -I. -fsyntax-only",
            ),
            Self::Cuda => Some("nvcc -ptx"),
            Self::Hip => Some("hiprtc-compile"),
            Self::OpenCl => Some("clang-19 -x cl -cl-std=CL2.0 --target=spir64 -fsyntax-only"),
        }
    }

    pub fn positions(self) -> &'static [Position] {
        match self {
            Self::Wgsl => &[Alone, Nested, Fixed, Element, Runtime, Trailing, Table],
            Self::SpirV | Self::Glsl => {
                &[Alone, Nested, Fixed, Element, Runtime, Trailing, Pointee, Table]
            }
            Self::Hlsl => &[Alone, Nested, Fixed, Element, Runtime, Table],
            Self::Slang => &[Alone, Nested, Fixed, Element, Runtime, Pointee, Table],
            Self::Metal => &[Alone, Nested, Fixed, Trailing, Pointee],
            Self::Cuda | Self::Hip | Self::OpenCl => {
                &[Alone, Nested, Fixed, Trailing, Pointee, Parameter, Argument, Kernel]
            }
        }
    }

    /// The edits that not every language can spell.
    pub fn own_edits(self) -> &'static [Edit] {
        match self {
            Self::Wgsl | Self::Slang => &[],
            Self::SpirV | Self::Glsl | Self::Hlsl => &[Edit::Reorient],
            Self::Metal | Self::Cuda | Self::Hip | Self::OpenCl => &[Edit::Align, Edit::Pack],
        }
    }

    /// The rule sets that a buffer may have.
    pub fn rules(self, position: Position) -> &'static [&'static str] {
        let is_structured = matches!(position, Element | Runtime | Table);
        match self {
            Self::Wgsl => &["WgslStorage"],
            Self::SpirV | Self::Glsl => &["Std430", "Std140", "ScalarBlock"],
            Self::Hlsl if is_structured => &["HlslStructured", "RelaxedStd430"],
            Self::Hlsl => &["HlslCbuffer", "RelaxedStd140"],
            Self::Slang if is_structured => &["Std430"],
            Self::Slang => &["Std140"],
            Self::Metal => &["Msl"],
            Self::Cuda => &["Cuda"],
            Self::Hip => &["Hip"],
            Self::OpenCl => &["OpenCl"],
        }
    }
}
