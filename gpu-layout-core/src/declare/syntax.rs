//! How each language spells scalars, vectors, matrices, constants and what they need.

use crate::layout::{Language, Scalar};
use alloc::format;
use alloc::string::String;

pub(crate) trait Syntax {
    fn is_c(self) -> bool;
    fn scalar(self, scalar: Scalar) -> &'static str;
    fn vector(self, scalar: Scalar, lanes: usize) -> String;
    fn matrix(self, scalar: Scalar, columns: usize, rows: usize, row_major: bool)
    -> Option<String>;
    fn literal(self, scalar: Scalar, value: &str) -> String;
    fn constant(self, name: &str, scalar: Scalar, value: &str) -> String;
    fn requirement(self, scalar: Scalar) -> Option<String>;
    fn prelude(self) -> Option<String>;
}

impl Syntax for Language {
    fn is_c(self) -> bool {
        matches!(self, Self::Msl | Self::Cuda | Self::Hip | Self::OpenCl)
    }

    fn scalar(self, scalar: Scalar) -> &'static str {
        // In the order of `Scalar`. What a language lacks has been refused before this.
        let names = match self {
            Self::Wgsl | Self::None => "u32 - - - - i32 u32 - - f16 f32 - -",
            Self::Glsl | Self::Hlsl => {
                "bool int8_t uint8_t int16_t uint16_t int uint int64_t uint64_t float16_t float double -"
            }
            Self::Msl => "bool char uchar short ushort int uint long ulong half float - bfloat",
            Self::OpenCl => "uchar char uchar short ushort int uint long ulong half float double -",
            Self::Cuda | Self::Hip => {
                return match scalar {
                    Scalar::I8 => "signed char",
                    Scalar::U8 => "unsigned char",
                    Scalar::U16 => "unsigned short",
                    Scalar::U32 => "unsigned int",
                    Scalar::I64 => "long long",
                    Scalar::U64 => "unsigned long long",
                    Scalar::F16 => "__half",
                    Scalar::BF16 if self == Self::Cuda => "__nv_bfloat16",
                    Scalar::BF16 => "__hip_bfloat16",
                    Scalar::Bool => "bool",
                    _ => Self::OpenCl.scalar(scalar),
                };
            }
        };
        names.split(' ').nth(scalar as usize).expect("every scalar is listed")
    }

    fn vector(self, scalar: Scalar, lanes: usize) -> String {
        let name = self.scalar(scalar);
        match (self, scalar) {
            (Self::Wgsl, _) => format!("vec{lanes}<{name}>"),
            (Self::Glsl, _) => format!("{}vec{lanes}", glsl_prefix(scalar)),
            (Self::Hlsl, _) if name.ends_with("_t") => format!("vector<{name}, {lanes}>"),
            (Self::Cuda | Self::Hip, Scalar::I64) => format!("longlong{lanes}"),
            (Self::Cuda | Self::Hip, Scalar::U64) => format!("ulonglong{lanes}"),
            (Self::Cuda | Self::Hip, Scalar::F16 | Scalar::BF16) => format!("{name}{lanes}"),
            (Self::Cuda | Self::Hip, _) => Self::OpenCl.vector(scalar, lanes),
            _ => format!("{name}{lanes}"),
        }
    }

    /// A matrix that is stored by columns or, in HLSL alone, by rows. `None` if there are none.
    fn matrix(
        self,
        scalar: Scalar,
        columns: usize,
        rows: usize,
        row_major: bool,
    ) -> Option<String> {
        let (name, order) =
            (self.scalar(scalar), if row_major { "row_major" } else { "column_major" });
        Some(match self {
            Self::Wgsl => format!("mat{columns}x{rows}<{name}>"),
            Self::Glsl if columns == rows => format!("{}mat{columns}", glsl_prefix(scalar)),
            Self::Glsl => format!("{}mat{columns}x{rows}", glsl_prefix(scalar)),
            Self::Hlsl if scalar == Scalar::F16 => {
                format!("{order} matrix<{name}, {rows}, {columns}>")
            }
            Self::Hlsl => format!("{order} {name}{rows}x{columns}"),
            Self::Msl => format!("{name}{columns}x{rows}"),
            _ => return None,
        })
    }

    /// Spells a value of 32 or 64 bits, or a `bool`. `value` is as Rust prints it.
    fn literal(self, scalar: Scalar, value: &str) -> String {
        let long = if matches!(self, Self::Cuda | Self::Hip | Self::Hlsl) { "ll" } else { "l" };
        match (scalar, self) {
            // The minus is an operator, and the rest alone would not fit.
            (Scalar::I64, _) if value == "-9223372036854775808" => {
                format!("(-9223372036854775807{long} - 1)")
            }
            (Scalar::I32, _) if value == "-2147483648" => "(-2147483647 - 1)".into(),
            (Scalar::U32, _) => format!("{value}u"),
            (Scalar::I64, _) => format!("{value}{long}"),
            (Scalar::U64, _) => format!("{value}u{long}"),
            (Scalar::F32, _) if self.is_c() => format!("{value}f"),
            (Scalar::F64, Self::Glsl) => format!("{value}lf"),
            (Scalar::F64, Self::Hlsl) => format!("{value}L"),
            _ => value.into(),
        }
    }

    /// Declares a constant whose value has a [`literal`](Self::literal).
    fn constant(self, name: &str, scalar: Scalar, value: &str) -> String {
        let literal = self.literal(scalar, value);
        let ty = if scalar == Scalar::Bool { "bool" } else { self.scalar(scalar) };
        match self {
            Self::Wgsl => format!("const {name}: {ty} = {literal};\n"),
            Self::Glsl => format!("const {ty} {name} = {literal};\n"),
            Self::Hlsl => format!("static const {ty} {name} = {literal};\n"),
            Self::Msl => format!("constant constexpr {ty} {name} = {literal};\n"),
            // In C, only a macro can be a case label or a length.
            Self::OpenCl => format!("#define {name} ({literal})\n"),
            _ => format!("constexpr {ty} {name} = {literal};\n"),
        }
    }

    /// The line that a file needs before it uses `scalar`, if any.
    fn requirement(self, scalar: Scalar) -> Option<String> {
        use Scalar::{BF16, F16, F64, I8, I16, I64, U8, U16, U64};
        let arithmetic =
            |kind: &str| extension(&format!("shader_explicit_arithmetic_types_{kind}"));
        Some(match (self, scalar) {
            (Self::Wgsl, F16) => "enable f16;".into(),
            (Self::Glsl, I8 | U8) => arithmetic("int8") + "\n" + &extension("shader_8bit_storage"),
            (Self::Glsl, I16 | U16) => {
                arithmetic("int16") + "\n" + &extension("shader_16bit_storage")
            }
            (Self::Glsl, F16) => arithmetic("float16") + "\n" + &extension("shader_16bit_storage"),
            (Self::Glsl, I64 | U64) => arithmetic("int64"),
            (Self::Hlsl, I16 | U16 | F16) => "// DXC needs -enable-16bit-types.".into(),
            (Self::Cuda, F16) => "#include <cuda_fp16.h>".into(),
            (Self::Cuda, BF16) => "#include <cuda_bf16.h>".into(),
            (Self::Hip, F16) => hip_header("hip_fp16"),
            (Self::Hip, BF16) => hip_header("hip_bf16"),
            (Self::OpenCl, F16) => "#pragma OPENCL EXTENSION cl_khr_fp16 : enable".into(),
            (Self::OpenCl, F64) => "#pragma OPENCL EXTENSION cl_khr_fp64 : enable".into(),
            _ => return None,
        })
    }

    /// The lines that every file needs.
    fn prelude(self) -> Option<String> {
        match self {
            Self::Msl => Some("#include <metal_stdlib>\nusing namespace metal;".into()),
            Self::Hip => Some(hip_header("hip_runtime")),
            _ => None,
        }
    }
}

/// The type of the constants of an enum with this `repr`.
pub(super) fn promoted(repr: Scalar) -> Scalar {
    match (repr.host_size(), repr.is_signed()) {
        (8, _) => repr,
        (_, true) => Scalar::I32,
        (_, false) => Scalar::U32,
    }
}

pub(crate) fn extension(name: &str) -> String {
    format!("#extension GL_EXT_{name} : require")
}

/// hipRTC has these headers built in, and cannot find them.
fn hip_header(name: &str) -> String {
    format!("#ifndef __HIPCC_RTC__\n#include <hip/{name}.h>\n#endif")
}

fn glsl_prefix(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::F32 => "",
        Scalar::F64 => "d",
        Scalar::I32 => "i",
        Scalar::U32 => "u",
        Scalar::Bool => "b",
        _ => scalar.name(),
    }
}
