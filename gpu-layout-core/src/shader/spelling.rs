//! Spells a shader's types: as its own language does in hand-written source, and else as WGSL does.

use crate::language::scalars::{CUDA_NAMES, SHORT_NAMES, SIZED_NAMES, glsl_prefix};
use crate::layout::Scalar;
use crate::layout::text::{Form, Text, append, spell, text};
use gpu_layout_model::shader::{BitField, Format, Type};

/// The most `*` in a name, since an address may lead to itself.
const MOST_STARS: usize = 4;

pub(super) const fn type_name(types: &[Type], ty: &Type, format: Format) -> Text {
    name(types, ty, format, MOST_STARS)
}

const fn name(types: &[Type], ty: &Type, format: Format, stars: usize) -> Text {
    let is_c = format.is_c_family();
    match *ty {
        Type::Lanes(scalar, count) => lanes(scalar, count as u64, format),
        Type::Char => text!("char"),
        Type::Enum(scalar, _) if is_c => text!("enum : {}", [lanes(scalar, 1, format)]),
        Type::Enum(scalar, _) => lanes(scalar, 1, format),
        Type::Bits { storage, ref fields } => bits(lanes(storage, 1, format), fields.get()),
        Type::Matrix { scalar, columns, rows, row_major, .. } => {
            matrix(scalar, (columns as u64, rows as u64), matches!(row_major, Some(true)), format)
        }
        Type::Array { .. } if is_c => {
            let (mut element, mut lengths) = (ty, Text::new());
            while let Type::Array { element: inner, len, .. } = *element {
                match len {
                    Some(len) => append!(lengths, "[{}]", [len]),
                    None => lengths.push("[]"),
                }
                element = &types[inner];
            }
            text!("{}{}", [name(types, element, format, stars), lengths])
        }
        Type::Array { element, len, .. } => {
            spell(Form::Array(name(types, &types[element], format, stars).as_str(), len))
        }
        Type::Struct { ref name, .. } if is_c && name.get().is_empty() => text!("struct"),
        Type::Union { ref name, .. } if name.get().is_empty() => text!("union"),
        Type::Struct { ref name, .. } | Type::Union { ref name, .. } => Text::of(name.get()),
        Type::Pointer { .. } if !is_c => spell(Form::Address),
        Type::Pointer { pointee: None, .. } => text!("void*"),
        Type::Pointer { pointee: Some(pointee), .. } if stars > 0 => {
            text!("{}*", [name(types, &types[pointee], format, stars - 1)])
        }
        Type::Pointer { .. } | Type::Unread(_) => text!(".."),
    }
}

pub(super) const fn lanes(scalar: Scalar, lanes: u64, format: Format) -> Text {
    let index = scalar as usize;
    match (format, lanes) {
        (Format::Wgsl | Format::Spirv | Format::SlangSpirv | Format::Reference, _) => {
            spell(Form::Lanes(scalar, lanes))
        }
        (Format::Glsl | Format::Hlsl | Format::Slang, 1) => Text::of(SIZED_NAMES[index]),
        (Format::Cuda | Format::Hip, 1) => Text::of(CUDA_NAMES[index]),
        (Format::Metal | Format::OpenCl, 1) => Text::of(SHORT_NAMES[index]),
        (Format::Glsl, _) => text!("{}vec{}", [glsl_prefix(scalar), lanes]),
        (Format::Hlsl | Format::Slang, _) => text!("{}{}", [SIZED_NAMES[index], lanes]),
        (Format::Cuda | Format::Hip | Format::Metal | Format::OpenCl, _) => {
            text!("{}{}", [SHORT_NAMES[index], lanes])
        }
    }
}

const fn matrix(
    scalar: Scalar,
    (columns, rows): (u64, u64),
    by_rows: bool,
    format: Format,
) -> Text {
    let (order, entry) = (if by_rows { "row_major " } else { "" }, lanes(scalar, 1, format));
    match format {
        Format::Glsl => text!("{}{}mat{}x{}", [order, glsl_prefix(scalar), columns, rows]),
        Format::Hlsl | Format::Slang => text!("{}{}{}x{}", [order, entry, rows, columns]),
        Format::Metal => text!("{}{}x{}", [entry, columns, rows]),
        _ => spell(Form::Matrix { scalar, columns, rows, row_major: by_rows }),
    }
}

/// As in `uint index : 24, mask : 8`.
const fn bits(mut text: Text, mut fields: &[BitField]) -> Text {
    while let [field, later @ ..] = fields {
        let comma = if later.is_empty() { "" } else { "," };
        append!(text, " {} : {}{}", [field.name.get(), field.width as u32, comma]);
        fields = later;
    }
    text
}
