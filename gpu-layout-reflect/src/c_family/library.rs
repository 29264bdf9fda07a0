//! The types that CUDA, HIP, Metal and OpenCL have without a declaration in the source.

use gpu_layout_model::Scalar::{self, *};
use gpu_layout_model::rules::sets::{self, Row};

use super::resolver::{Host, Meaning, Resolver, Scope};
use super::table::{Sought, Want};
use super::ty::{Argument, Mark, Ty, TyId};
use super::unit::GLOBAL;
use super::vendor;
use crate::dialect::Dialect;
use crate::error::Error;

/// How the names of Metal's resources start.
#[rustfmt::skip]
const RESOURCES: &[&str] = &[
    "texture", "depth2d", "depthcube", "sampler", "simdgroup_", "command_buffer",
    "visible_function_table", "intersection_function_table",
];

impl Resolver<'_> {
    /// Returns the language's own type that the token `name` and these template arguments spell.
    pub fn library_type(&mut self, name: usize, arguments: &[Argument]) -> Result<TyId, Error> {
        let word = self.stream.text(name);
        for &argument in arguments {
            if let Argument::Type(ty) = argument
                && let Ty::Unread(error) = *self.types.bare(ty)
            {
                return Err(self.errors[error].clone());
            }
        }
        let sought = Sought { name, at: usize::MAX, want: Want::Type };
        if let Some(Meaning::Type(ty)) =
            self.in_table(&self.unit.vendor, Scope::Namespace(GLOBAL), sought)?
        {
            return Ok(ty);
        }
        let found = match (self.stream.dialect, arguments) {
            (Dialect::Glsl | Dialect::Hlsl | Dialect::Slang, _) => {
                return self.shading_type(name, arguments);
            }
            (_, []) if fixed_width(word).is_some() => {
                fixed_width(word).map(|it| self.types.add(Ty::Lanes(it, 1)))
            }
            (Dialect::Cuda | Dialect::Hip, []) => {
                self.cuda(word).or_else(|| self.cuda_vector(word))
            }
            (Dialect::Metal | Dialect::OpenCl, []) if self.is_resource(word) => {
                Some(self.types.add(Ty::Opaque(word.to_owned(), Vec::new())))
            }
            (Dialect::Metal | Dialect::OpenCl, []) if word.starts_with("atomic_") => {
                number(&word["atomic_".len()..]).and_then(|scalar| self.atomic(scalar))
            }
            (Dialect::Metal, []) => self.metal(word),
            (Dialect::OpenCl, []) => self.opencl(word),
            _ => self.library_template(word, arguments),
        };
        found.ok_or_else(|| self.unknown(name))
    }

    /// Whether the arguments of the library's template `name` matter. Those of others may be anything.
    pub fn reads_arguments(&self, name: usize) -> bool {
        self.own_mode().is_none()
            || matches!(
                self.stream.text(name),
                "array" | "atomic" | "vec" | "packed_vec" | "matrix"
            )
    }

    fn is_resource(&self, word: &str) -> bool {
        let is_image = ["image1d_", "image2d_", "image3d_"].iter().any(|it| word.starts_with(it));
        match self.stream.dialect {
            Dialect::Metal => RESOURCES.iter().any(|start| word.starts_with(start)),
            _ => word == "sampler_t" || is_image && word.ends_with("_t"),
        }
    }

    /// Libraries differ on whether they widen a smaller atomic.
    fn atomic(&mut self, scalar: Scalar) -> Option<TyId> {
        (scalar.host_size() >= 4).then(|| self.library_class("atomic", Ty::Lanes(scalar, 1)))
    }

    fn library_class(&mut self, name: &str, ty: Ty) -> TyId {
        self.types.marked(Mark::Library(name.to_owned()), ty)
    }

    /// Returns `long`, `unsigned long` or a vector of them in CUDA and HIP.
    pub fn long(&mut self, is_signed: bool, lanes: u8) -> TyId {
        let scalars = if self.host == Host::Windows { [U32, I32] } else { [U64, I64] };
        self.types.marked(Mark::Long, Ty::Lanes(scalars[usize::from(is_signed)], lanes))
    }

    fn cuda(&mut self, word: &str) -> Option<TyId> {
        // HIP's names are CUDA's with another prefix, and most have a short form too.
        let short = word.trim_start_matches("__");
        let short = ["nv_", "hip_"].iter().find_map(|it| short.strip_prefix(it)).unwrap_or(short);
        let (scalar, lanes) = match short {
            "half" => (F16, 1),
            "half2" => (F16, 2),
            "bfloat16" if short != word => (BF16, 1),
            "bfloat162" if short != word => (BF16, 2),
            "half_raw" | "bfloat16_raw" | "fp8x2_storage_t" => (U16, 1),
            "half2_raw" | "bfloat162_raw" => (U16, 2),
            "fp8_storage_t" => (U8, 1),
            "fp8x4_storage_t" => (U32, 1),
            _ if word.starts_with("__") && short.starts_with("fp8_e") => (U8, 1),
            _ if word.starts_with("__") && short.starts_with("fp8x2_e") => (U8, 2),
            _ if word.starts_with("__") && short.starts_with("fp8x4_e") => (U8, 4),
            "dim3" => (U32, 3),
            _ => return self.cuda_typedef(word),
        };
        let ty = Ty::Lanes(scalar, lanes);
        Some(match short.ends_with("_t") {
            true => self.types.add(ty),
            false => self.library_class(short, ty),
        })
    }

    fn cuda_typedef(&mut self, word: &str) -> Option<TyId> {
        let ty = match word {
            "uint" | "OptixVisibilityMask" => Ty::Lanes(U32, 1),
            "ushort" => Ty::Lanes(U16, 1),
            "ulong" => return Some(self.long(false, 1)),
            "CUdevice" => Ty::Lanes(I32, 1),
            "_Float16" | "__fp16" => Ty::Lanes(F16, 1),
            "__bf16" => Ty::Lanes(BF16, 1),
            "byte" => return Some(self.library_class(word, Ty::Lanes(U8, 1))),
            "cuComplex" | "cuFloatComplex" | "cufftComplex" | "hipComplex" | "hipFloatComplex" => {
                return self.cuda_vector("float2");
            }
            "cuDoubleComplex" | "cufftDoubleComplex" | "hipDoubleComplex" => {
                return self.cuda_vector("double2");
            }
            _ if vendor::has(vendor::NUMBERS, word) => {
                return Some(self.types.marked(Mark::LongLong, Ty::Lanes(U64, 1)));
            }
            _ if vendor::has(vendor::HANDLES, word) => {
                Ty::Pointer(self.library_class(word, Ty::Void))
            }
            _ if vendor::has(vendor::ENUMS, word) => {
                Ty::VendorEnum(word.trim_end_matches("_t").into())
            }
            _ => return None,
        };
        Some(self.types.add(ty))
    }

    fn cuda_vector(&mut self, word: &str) -> Option<TyId> {
        let (plain, rules) = match word.rsplit_once('_') {
            Some((plain, "16a")) => (plain, Some(sets::Cuda::RULES)),
            Some((plain, "32a")) => (plain, Some(sets::Hip::RULES)),
            _ => (word, None),
        };
        let (stem, lanes @ 1..=4) = split_lanes(plain)? else { return None };
        let ty = match (stem, rules) {
            ("long" | "ulong", None) => self.long(stem == "long", lanes),
            ("long" | "ulong" | "half" | "bool" | "bfloat", _) => return None,
            _ => {
                let scalar = number(&stem.replace("longlong", "long"))?;
                self.types.add(match rules.map(|rules| rules.vector(scalar, 4)) {
                    None => Ty::Lanes(scalar, lanes),
                    Some(room) if lanes == 4 && room.size == 32 => {
                        Ty::Vector { scalar, lanes, size: room.size, align: room.align }
                    }
                    Some(_) => return None,
                })
            }
        };
        // CUDA's are structs as in C, but one lane must not be taken for a number.
        let is_class = self.stream.dialect == Dialect::Hip || lanes == 1;
        Some(if is_class { self.types.add(Ty::Marked(Mark::Library(word.into()), ty)) } else { ty })
    }

    fn metal(&mut self, word: &str) -> Option<TyId> {
        let prefixes = ["simd_", "vector_", "matrix_"];
        let word = prefixes.iter().find_map(|it| word.strip_prefix(it)).unwrap_or(word);
        let ty = match (word.strip_prefix("packed_").map(split_lanes), split_lanes(word)) {
            (Some(Some((stem, lanes @ 2..=4))), _) => packed(number(stem)?, lanes),
            (Some(_), _) => return None,
            (None, None) => Ty::Lanes(number(word)?, 1),
            (None, Some((stem, rows @ 2..=4))) => match stem.strip_suffix('x').map(split_lanes) {
                None => Ty::Lanes(number(stem)?, rows),
                Some(Some((stem @ ("half" | "float"), columns @ 2..=4))) => {
                    Ty::Matrix { scalar: number(stem)?, columns, rows }
                }
                Some(_) => return None,
            },
            (None, Some(_)) => return None,
        };
        Some(self.types.add(ty))
    }

    fn opencl(&mut self, word: &str) -> Option<TyId> {
        Some(match split_lanes(word) {
            None => self.types.add(Ty::Lanes(number(word)?, 1)),
            Some((stem, lanes @ (2..=4 | 8 | 16))) if stem != "bool" => {
                self.clang_vector(number(stem)?, lanes)
            }
            Some(_) => return None,
        })
    }

    /// Returns a vector as OpenCL and `ext_vector_type` lay it out.
    pub fn clang_vector(&mut self, scalar: Scalar, lanes: u8) -> TyId {
        let size = scalar.host_size() * usize::from(lanes.next_power_of_two());
        self.types.add(match self.stream.dialect {
            Dialect::Metal | Dialect::OpenCl if lanes <= 4 => Ty::Lanes(scalar, lanes),
            _ => Ty::Vector { scalar, lanes, size, align: size },
        })
    }

    /// Returns the scalar that `ty` is.
    pub fn lane_of(&self, ty: TyId) -> Option<Scalar> {
        if let Ty::Lanes(scalar, 1) = *self.types.bare(ty) { Some(scalar) } else { None }
    }

    fn library_template(&mut self, word: &str, arguments: &[Argument]) -> Option<TyId> {
        let (&Argument::Type(element), rest) = arguments.split_first()? else { return None };
        let number = |argument: &Argument| match argument {
            Argument::Value(value) => usize::try_from(value.number).ok(),
            Argument::Type(_) => None,
        };
        let numbers: Vec<_> = rest.iter().map(number).collect::<Option<_>>()?;
        let ty = match (word, &numbers[..], self.stream.dialect == Dialect::Metal) {
            ("array", &[length], _) if length > 0 && !self.is_aligned_alias(element) => {
                return Some(self.library_class(word, Ty::Array(element, Some(length))));
            }
            ("atomic", [], _)
                if self.types.marks(element).iter().all(|it| **it == Mark::LongLong) =>
            {
                return self.atomic(self.lane_of(element)?);
            }
            ("vec", &[lanes @ 2..=4], true) => Ty::Lanes(self.lane_of(element)?, lanes as u8),
            ("packed_vec", &[lanes @ 2..=4], true) => packed(self.lane_of(element)?, lanes as u8),
            ("matrix", &[columns @ 2..=4, rows @ 2..=4], true) => Ty::Matrix {
                scalar: self.lane_of(element)?,
                columns: columns as u8,
                rows: rows as u8,
            },
            _ => return None,
        };
        Some(self.types.add(ty))
    }
}

/// Metal's packed vectors are aligned as one lane is.
fn packed(scalar: Scalar, lanes: u8) -> Ty {
    let align = scalar.host_size();
    Ty::Vector { scalar, lanes, size: align * usize::from(lanes), align }
}

/// Cuts `float4` into `float` and 4.
pub(super) fn split_lanes(word: &str) -> Option<(&str, u8)> {
    let (stem, digits) = word.split_at(word.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    Some((stem, digits.parse().ok().filter(|_| !digits.starts_with('0'))?))
}

/// The names of `stdint.h` and `stddef.h`, on a device with 64-bit addresses.
fn fixed_width(word: &str) -> Option<Scalar> {
    // The `least` ones are the exact ones, and the `fast` ones differ from host to host.
    Some(match &*word.strip_suffix("_t")?.replace("_least", "") {
        "int8" => I8,
        "uint8" => U8,
        "int16" => I16,
        "uint16" => U16,
        "int32" => I32,
        "uint32" => U32,
        "int64" | "intmax" | "ptrdiff" | "intptr" | "ssize" => I64,
        "uint64" | "uintmax" | "size" | "uintptr" => U64,
        _ => return None,
    })
}

/// The names that vectors are made from.
fn number(stem: &str) -> Option<Scalar> {
    Some(match stem {
        "bool" => Bool,
        "char" => I8,
        "uchar" => U8,
        "short" => I16,
        "ushort" => U16,
        "int" => I32,
        "uint" => U32,
        "long" => I64,
        "ulong" => U64,
        "half" => F16,
        "bfloat" => BF16,
        "float" => F32,
        "double" => F64,
        _ => return None,
    })
}
