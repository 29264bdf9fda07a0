//! What a check at run time returns.

use super::difference::{DifferenceKind, Finding, Sighting};
use gpu_layout_reflect::Error as ReadError;
use std::fmt;
use std::ops::Deref;
use std::string::{String, ToString};
use std::vec::Vec;

/// A shader that could not be read, or that differs from Rust. `Debug` prints as `Display` does.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShaderError {
    /// The check could not run. The error says why.
    Unreadable(ReadError),
    /// One difference for each cause, in the order of the offsets.
    Differences(Vec<Difference>),
}

/// One way in which Rust and a shader disagree. It prints as its message, and derefs to it.
///
/// ```
/// # use gpu_layout::{prelude::*, DifferenceKind, Select, Shader};
/// #[derive(GpuLayout)]
/// struct Light { power: f32 }
///
/// # #[cfg(feature = "wgsl")] {
/// let mut shader = Shader::from_source("light.wgsl", "struct Light { power: u32 }");
/// let error = shader.check(layout::<Light, WgslStorage>(), Select::Name("Light")).unwrap_err();
/// let [difference] = error.differences() else { panic!() };
/// assert_eq!((difference.kind, difference.line), (DifferenceKind::Type, Some(1)));
/// assert_eq!(difference.rust.as_ref().unwrap().path, "Light::power");
/// assert_eq!(difference.shader.as_ref().unwrap().ty, "u32");
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What is different.
    pub kind: DifferenceKind,
    /// What Rust has, if it has anything.
    pub rust: Option<DifferenceSide>,
    /// What the shader has, if it has anything.
    pub shader: Option<DifferenceSide>,
    /// The shader's file in which that is declared.
    pub file: String,
    /// The line there, from 1. A module without debug information has none.
    pub line: Option<u32>,
    /// All of that in words, with the rule and a fix.
    pub message: String,
}

/// What one side of a [`Difference`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DifferenceSide {
    /// A path such as `Scene::lights[0].color`, or the name of a resource, entry point or constant.
    pub path: String,
    /// Its type, or else its kind, workgroup size or value. Types are spelled as in WGSL, except
    /// those of C-family source.
    pub ty: String,
    /// Its first byte in the outermost type, if it has bytes.
    pub offset: Option<u64>,
}

impl Difference {
    pub(super) fn of(finding: &Finding) -> Self {
        let side = |side: &Sighting| DifferenceSide {
            path: side.path.to_string(),
            ty: side.ty.to_string(),
            offset: side.offset,
        };
        Self {
            kind: finding.kind,
            rust: finding.rust.as_ref().map(side),
            shader: finding.shader.as_ref().map(side),
            file: finding.file.to_string(),
            line: finding.line,
            message: finding.message.to_string(),
        }
    }
}

impl Deref for Difference {
    type Target = str;

    fn deref(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl ShaderError {
    /// Returns the differences; none if the check could not run.
    pub fn differences(&self) -> &[Difference] {
        match self {
            Self::Unreadable(_) => &[],
            Self::Differences(differences) => differences,
        }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(reason) => reason.fmt(f),
            Self::Differences(all) => {
                f.write_str(&all.iter().map(Deref::deref).collect::<Vec<_>>().join("\n\n"))
            }
        }
    }
}

impl fmt::Debug for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ShaderError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Unreadable(error) => Some(error),
            Self::Differences(_) => None,
        }
    }
}

impl std::error::Error for Difference {}
