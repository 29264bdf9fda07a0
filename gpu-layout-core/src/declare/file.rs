//! `declare`, and the builder for whole files.

use super::error::{DeclareError, DeclareErrorKind};
use super::names::comment;
use super::writer::Writer;
use crate::bytes::{Data, Root, Rules};
use crate::check::refusal::require_valid;
use crate::describe::GpuLayout;
use crate::layout::text::fail;
use crate::layout::{Layout, RuleSet, Scalar};
use alloc::format;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

/// Declares `T` in the language of the rule set `R`, after the types that it uses.
///
/// Includes and extension lines are left to [`ShaderFile`].
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// struct Light {
///     /// In lumens.
///     power: f32,
///     color: Vector<f32, 3>,
/// }
/// assert_eq!(
///     declare::<Light, WgslStorage>().to_string(),
///     "struct Light {\n    // In lumens.\n    power: f32,\n    color: vec3<f32>,\n}\n",
/// );
/// ```
///
/// # Panics
/// On what [`ShaderFile::build`] returns as an error, such as two types of one name.
#[track_caller]
pub fn declare<T: Data + ?Sized, R: Rules>() -> String {
    const {
        require_language(R::RULES);
        require_valid(Root::<T, R>::LAYOUT, "")
    };
    let mut writer = Writer::new(R::RULES);
    writer.declare(Root::<T, R>::LAYOUT);
    writer.into_text()
}

#[track_caller]
const fn valid(layout: &Layout) -> &Layout {
    require_valid(layout, "");
    layout
}

#[track_caller]
const fn require_language(rules: &RuleSet) {
    if rules.no_language() {
        fail!(
            "{} has no language to declare types in\nfix: use the shader's rule set",
            [rules.name],
        );
    }
}

/// Builds a whole shader file or header in the language of `R`, with each declaration once.
///
/// ```
/// # use gpu_layout::{prelude::*, ShaderFile};
/// #[derive(GpuLayout)]
/// struct Cell { heat: u16 }
///
/// let header = ShaderFile::<Std430>::new().constant("CELLS", 64_u32).declare::<Cell>().build()?;
/// assert!(header.contains("#extension GL_EXT_shader_16bit_storage : require"));
/// assert!(header.contains("const uint CELLS = 64u;"));
/// # Ok::<(), gpu_layout::DeclareError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct ShaderFile<R> {
    pub(crate) writer: Writer,
    rules: PhantomData<R>,
}

/// A value that [`ShaderFile::constant`] can declare: a number or a `bool`.
///
/// Narrow integers become 32 bits wide, and a `usize` becomes a `u32`.
pub trait Constant: Sealed {}

pub trait Sealed {
    /// The type and the literal, or `None` if there is no literal for the value.
    fn literal(&self) -> Option<(Scalar, String)>;
}

macro_rules! constants {
    ($($($ty:ty)|+ => $scalar:ident if $has_literal:expr;)+) => {$($(
        impl Constant for $ty {}

        impl Sealed for $ty {
            fn literal(&self) -> Option<(Scalar, String)> {
                let has_literal: fn($ty) -> bool = $has_literal;
                has_literal(*self).then(|| (Scalar::$scalar, format!("{self:?}")))
            }
        }
    )+)+};
}

constants! {
    bool => Bool if |_| true;
    u8 | u16 | u32 => U32 if |_| true;
    i8 | i16 | i32 => I32 if |_| true;
    u64 => U64 if |_| true;
    i64 => I64 if |_| true;
    usize => U32 if |value| u32::try_from(value).is_ok();
    f32 => F32 if f32::is_finite;
    f64 => F64 if f64::is_finite;
}

impl<R: Rules> ShaderFile<R> {
    /// Starts an empty file.
    pub fn new() -> Self {
        const { require_language(R::RULES) };
        Self { writer: Writer::new(R::RULES), rules: PhantomData }
    }

    /// Declares `T` and the types that it uses, unless they are in the file already.
    pub fn declare<T: Data + ?Sized>(mut self) -> Self {
        self.writer.declare(const { valid(Root::<T, R>::LAYOUT) });
        self
    }

    /// For tests that choose layouts at run time. `layout` must be a valid one under `R`.
    #[doc(hidden)]
    pub fn __declare(mut self, layout: &Layout) -> Self {
        self.writer.declare(layout);
        self
    }

    /// Declares a constant.
    pub fn constant(mut self, name: &str, value: impl Constant) -> Self {
        match value.literal() {
            Some((scalar, literal)) => {
                let text = self.writer.constant(name, scalar, &literal);
                if !text.is_empty() {
                    self.writer.item(&text);
                }
            }
            None => self.writer.refuse(DeclareErrorKind::NoLiteral, name),
        }
        self
    }

    /// Adds only `static_assert`s, for a struct that is written by hand in CUDA, HIP, Metal or
    /// OpenCL. Include the file after that struct, and its compiler makes the check.
    ///
    /// They cover the size, the alignment, each member's offset and type, the number of members,
    /// and the same for nested structs and pointees. If a member's type is an enum, they cover its
    /// values, except in OpenCL. For an enum `T`, they cover constants such as `Mode_Off`.
    ///
    /// ```
    /// # use gpu_layout::prelude::*;
    /// #[derive(GpuLayout)]
    /// struct Body { mass: f32 }
    ///
    /// let header = ShaderFile::<Cuda>::new().assertions::<Body>().build()?;
    /// assert!(header.contains("the type of Body.mass must be float"));
    /// # Ok::<(), gpu_layout::DeclareError>(())
    /// ```
    pub fn assertions<T: GpuLayout>(self) -> Self {
        self.__assertions(const { valid(Root::<T, R>::LAYOUT) })
    }

    /// For tests that choose layouts at run time. `layout` must be a valid one under `R`.
    #[doc(hidden)]
    pub fn __assertions(mut self, layout: &Layout) -> Self {
        self.writer.assert_hand_written(layout);
        self
    }

    /// Returns the text: includes and extension lines, then the declarations.
    ///
    /// GLSL has no `#version` line, so that the file can be included.
    pub fn build(&self) -> Result<String, DeclareError> {
        if let Some(error) = &self.writer.error {
            return Err(error.clone());
        }
        let mut text =
            comment(&format!("Generated by gpu-layout under {}. Do not edit.", R::RULES.name), "");
        text.extend(self.writer.requirements.iter().map(|line| format!("{line}\n")));
        Ok(text + "\n" + &self.writer.text)
    }
}

impl<R: Rules> Default for ShaderFile<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> fmt::Debug for ShaderFile<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShaderFile").field("text", &self.writer.text).finish_non_exhaustive()
    }
}
