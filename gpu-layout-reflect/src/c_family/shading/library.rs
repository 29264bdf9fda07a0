//! The types that GLSL, HLSL and Slang have without a declaration in the source.

use gpu_layout_model::Scalar::{self, *};

use super::opaque::{self, Texels};
use crate::c_family::resolver::Resolver;
use crate::c_family::ty::{Argument, Mark, Ty, TyId};
use crate::dialect::Dialect;
use crate::error::Error;

/// Each scalar of GLSL, and how the names of its vectors and matrices start.
#[rustfmt::skip]
const GLSL: &[(&str, &str, Scalar)] = &[
    ("float", "", F32), ("int", "i", I32), ("uint", "u", U32), ("bool", "b", Bool), ("double", "d", F64),
    ("float16_t", "f16", F16), ("float32_t", "f32", F32), ("float64_t", "f64", F64),
    ("int8_t", "i8", I8), ("int16_t", "i16", I16), ("int32_t", "i32", I32), ("int64_t", "i64", I64),
    ("uint8_t", "u8", U8), ("uint16_t", "u16", U16), ("uint32_t", "u32", U32), ("uint64_t", "u64", U64),
    ("bfloat16_t", "bf16", BF16),
];

/// The scalars of HLSL that have 16 bits or 32, as the compiler is told.
#[rustfmt::skip]
const NARROW: &[(&str, Scalar, Scalar)] = &[
    ("half", F16, F32), ("min16float", F16, F32), ("min10float", F16, F32),
    ("min16int", I16, I32), ("min12int", I16, I32), ("min16uint", U16, U32),
];

/// The macro that DXC defines under `-enable-16bit-types`.
const HAS_16_BITS: &str = "__HLSL_ENABLE_16_BIT";

impl Resolver<'_> {
    pub fn shading_type(&mut self, name: usize, arguments: &[Argument]) -> Result<TyId, Error> {
        let word = self.stream.text(name);
        let ty = match (self.stream.dialect, arguments) {
            (Dialect::Glsl, []) => glsl_number(word).map(|ty| self.types.add(ty)),
            (Dialect::Glsl, _) => None,
            (_, []) => self.hlsl_number(word, name)?,
            _ => self.hlsl_template(word, arguments, name)?,
        };
        let is_opaque = || match self.stream.dialect {
            Dialect::Glsl => opaque::glsl(word, Texels::PLAIN).is_some(),
            _ => opaque::is_hlsl(word),
        };
        match ty {
            Some(ty) => Ok(ty),
            None if is_opaque() => Ok(self.types.add(Ty::Opaque(word.into(), arguments.into()))),
            None => Err(self.unknown(name)),
        }
    }

    /// Reads `float`, `float3` or `float3x4`.
    fn hlsl_number(&mut self, word: &str, at: usize) -> Result<Option<TyId>, Error> {
        let (stem, rows, columns) = match *word.as_bytes() {
            _ if word == "vector" => ("float", 4, None),
            _ if word == "matrix" => ("float", 4, Some(4)),
            [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                (&word[..word.len() - 3], rows - b'0', Some(columns - b'0'))
            }
            [.., lanes @ b'1'..=b'4'] => (&word[..word.len() - 1], lanes - b'0', None),
            _ => (word, 1, None),
        };
        self.hlsl_scalar(stem).map_or(Ok(None), |lane| self.shaped(lane, rows, columns, at))
    }

    fn hlsl_scalar(&mut self, word: &str) -> Option<TyId> {
        let is_slang = self.stream.dialect == Dialect::Slang;
        let scalar = match (word, NARROW.iter().find(|it| it.0 == word)) {
            ("half", _) if is_slang => F16,
            ("dword" | "uint8_t4_packed" | "int8_t4_packed", _) => U32,
            (_, Some(&(_, narrow, wide))) if !is_slang => match self.settings.flag(HAS_16_BITS) {
                Some(true) => narrow,
                Some(false) => wide,
                None => return Some(self.types.marked(Mark::Narrow, Ty::Lanes(wide, 1))),
            },
            _ => GLSL.iter().find(|it| it.0 == word)?.2,
        };
        Some(self.types.add(Ty::Lanes(scalar, 1)))
    }

    pub fn undecided_width(&self, at: usize) -> Error {
        let cause =
            "`half` and the `min16` types have 2 bytes under `-enable-16bit-types`, and else 4";
        let fix = format!(
            "write `float16_t` or `float`, or say which by `define({HAS_16_BITS} = true)` or `= false`"
        );
        self.undecided(at, cause, &fix)
    }

    /// Returns a vector of `rows` times `lane`, or a matrix of such `columns`.
    fn shaped(
        &mut self,
        lane: TyId,
        rows: u8,
        columns: Option<u8>,
        at: usize,
    ) -> Result<Option<TyId>, Error> {
        let Some(scalar) = self.lane_of(lane) else { return Ok(None) };
        let ty = match columns {
            None => Ty::Lanes(scalar, rows),
            Some(columns @ 2..) if rows > 1 && scalar.is_float() => {
                Ty::Matrix { scalar, columns, rows }
            }
            Some(_) => {
                let cause = "compilers differ on a matrix of integers, or with one row or column";
                return Err(self.unsupported(at, cause, "use a vector, or an array of vectors"));
            }
        };
        Ok(Some(match self.types.marks(lane).contains(&&Mark::Narrow) {
            true => self.types.marked(Mark::Narrow, ty),
            false => self.types.add(ty),
        }))
    }

    fn hlsl_template(
        &mut self,
        word: &str,
        arguments: &[Argument],
        at: usize,
    ) -> Result<Option<TyId>, Error> {
        let [Argument::Type(element), rest @ ..] = arguments else { return Ok(None) };
        let number = |argument: &Argument| match argument {
            Argument::Value(value) => usize::try_from(value.number).unwrap_or(0),
            Argument::Type(_) => 0,
        };
        let (element, numbers) = (*element, rest.iter().map(number).collect::<Vec<_>>());
        let ty = match (word, &numbers[..], self.stream.dialect) {
            ("vector", [], _) => return self.shaped(element, 4, None, at),
            ("vector", &[lanes @ 1..=4], _) => return self.shaped(element, lanes as u8, None, at),
            ("matrix", [], _) => return self.shaped(element, 4, Some(4), at),
            ("matrix", &[rows @ 1..=4, columns @ 1..=4], _) => {
                return self.shaped(element, rows as u8, Some(columns as u8), at);
            }
            ("BufferPointer", [] | [_], Dialect::Hlsl) => {
                let cause = "the layout behind a `vk::BufferPointer` is not known to this reader";
                let error = self.unsupported(at, cause, "check the pointee by its own name");
                Ty::Pointer(self.deferred(Err(error)))
            }
            ("Ptr" | "ImmutablePtr" | "ConstBufferPointer", [], Dialect::Slang) => {
                Ty::Pointer(element)
            }
            ("Atomic", [], Dialect::Slang) => return Ok(Some(element)),
            ("Array", &[len], Dialect::Slang) if len > 0 => Ty::Array(element, Some(len)),
            ("DescriptorHandle", [], Dialect::Slang) => Ty::Lanes(U32, 2),
            _ => return Ok(None),
        };
        Ok(Some(self.types.add(ty)))
    }
}

fn glsl_number(word: &str) -> Option<Ty> {
    GLSL.iter().find_map(|&(name, prefix, scalar)| {
        let matrix = |columns: u8, rows: u8| Ty::Matrix {
            scalar,
            columns: columns - b'0',
            rows: rows - b'0',
        };
        Some(match *word.strip_prefix(prefix).unwrap_or_default().as_bytes() {
            _ if word == name => Ty::Lanes(scalar, 1),
            [b'v', b'e', b'c', lanes @ b'2'..=b'4'] => Ty::Lanes(scalar, lanes - b'0'),
            _ if !scalar.is_float() => return None,
            [b'm', b'a', b't', side @ b'2'..=b'4'] => matrix(side, side),
            [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
                matrix(columns, rows)
            }
            _ => return None,
        })
    })
}
