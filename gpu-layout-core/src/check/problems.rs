//! The message for each `Problem`, with its fix.

use crate::layout::path::{Nesting, part_with};
use crate::layout::text::{Text, Trail, append, same_text, text, type_name};
use crate::layout::{
    Field, Kind, Layout, MAX_DEPTH, MAX_FIELDS, MAX_SIZE, Problem, Scalar, flag, round_up,
};

/// The least `MAX_UNIFORM_BLOCK_SIZE` that WebGL 2 allows a device.
pub(super) const WEBGL2_BLOCK_SIZE: usize = 16_384;

/// Explains a problem of `layout`, which lies at `outer`, or of its `index`th declared field.
pub(super) const fn explain(
    problem: Problem,
    layout: &Layout,
    index: Option<usize>,
    outer: Trail,
) -> Text {
    let field = if let Some(index) = index { Some(layout.declared(index)) } else { None };
    let (path, part, name) = match field {
        Some(field) => (outer.field(field), field.layout, Text::of(field.name())),
        None => (outer, layout, type_name(layout)),
    };
    let (at, rules) = (path.as_str(), layout.rules.name);
    match problem {
        Problem::Misuse(advice) => text!("`{}` is not valid: {}", [at, advice]),
        Problem::MissingScalar(scalar) => text!(
            "{}{} has no `{}`\nfix: {}",
            [is_but(&path, part), rules, scalar, other_scalar(scalar, part, path.has_field)],
        ),
        Problem::MissingVector(scalar, lanes) => text!(
            "{}{} has no vector of {} `{}`\n\
             fix: use an array of `{}` with `#[gpu(array)]`",
            [is_but(&path, part), rules, lanes, scalar, scalar],
        ),
        Problem::Empty => text!(
            "`{}` holds no data, and {} has no empty structs or arrays\n\
             fix: give it a field or an element, or mark it `#[gpu(skip)]`",
            [at, rules],
        ),
        Problem::TooLarge => text!(
            "the size of `{}` overflows under {}: the limit is {} bytes\nfix: use shorter arrays, or a smaller `size`",
            [at, rules, MAX_SIZE],
        ),
        Problem::TooDeep => text!(
            "`{}` nests {} levels deep, and the limit is {}; each struct and array dimension is one\n\
             fix: remove a level of nesting",
            [at, layout.depth, MAX_DEPTH],
        ),
        Problem::TooManyFields(count) => text!(
            "`{}` has {} fields or more, and the limit is {}\n\
             fix: group them in arrays or nested structs",
            [at, count, MAX_FIELDS],
        ),
        Problem::Ambiguous(measure, as_vector, as_array) => ambiguous(
            open_array(layout, index, outer),
            &text!("{} of `{}`", [measure, at]),
            as_vector,
            as_array,
        ),
        Problem::AlignTooSmall { asked, natural } => text!(
            "`{}` asks for `align = {}`, but `{}` aligns to {} bytes under {}\n\
             the attribute can only raise an alignment\nfix: write `align = {}`, or remove it",
            [at, asked, part, natural, rules, natural],
        ),
        Problem::SizeTooSmall { asked, natural } => text!(
            "`{}` asks for `size = {}`, but `{}` takes {} bytes under {}\n\
             the attribute can only raise a size\nfix: write `size = {}`, or remove it",
            [at, asked, part, natural, rules, natural],
        ),
        Problem::SizeNotAligned { asked, align } => text!(
            "`{}` asks for `size = {}`, but it aligns to {} bytes under {}\n\
             a struct's size is a multiple of its alignment\nfix: write `size = {}`",
            [at, asked, align, rules, round_up(asked, align)],
        ),
        Problem::Pinned { offset, nearest } => match field {
            Some(field) => text!(
                "a `pad` pins `{}` to byte {}, but {} cannot put it before byte {}\n\
                 `{}` aligns to {} bytes, after the fields before it\n\
                 fix: make the pad before `{}` {} bytes longer",
                [at, offset, rules, nearest, part, field.align(), name, nearest - offset],
            ),
            None => text!(
                "a `pad` pins the end of `{}` to byte {}, but {} cannot end it before byte {}\n\
                 a struct's size covers its fields and is a multiple of its alignment\n\
                 fix: make the last pad {} bytes longer",
                [at, offset, rules, nearest, nearest - offset],
            ),
        },
        Problem::UniformStride(stride) => text!(
            "the elements of `{}` are {} bytes apart, but {} needs a multiple of 16\nfix: {}",
            [at, stride, rules, wide_stride(layout, stride)],
        ),
        Problem::UniformOffset(offset) => text!(
            "`{}` is at byte {}, but {} needs it at byte {}\n\
             a struct or array in a uniform starts at a multiple of 16\n\
             fix: {}",
            [at, offset, rules, round_up(offset, 16), in_uniform(field, field)],
        ),
        Problem::UniformAfterStruct { offset, least } => text!(
            "`{}` is at byte {}, but {} needs it at byte {} or later\n\
             a struct in a uniform takes a multiple of 16 bytes before the next field\n\
             fix: {}",
            [at, offset, rules, least, in_uniform(data_before(layout, offset), field)],
        ),
        Problem::NarrowColumns(stride) => text!(
            "`{}` is `{}`, with columns {} bytes apart in WGSL but 16 in Std140\n\
             {} needs the same bytes in both\nfix: use an `f32` matrix of 3 or 4 rows, or vectors",
            [at, part, stride, rules],
        ),
        Problem::NotMultipleOf16(size) => text!(
            "`{}` is {} bytes, but {} needs a multiple of 16\n\
             fix: add `#[gpu(size = {})]` to the struct, and pad the shader's struct to match",
            [at, size, rules, round_up(size, 16)],
        ),
        Problem::BlockTooLarge(size) => text!(
            "`{}` is {} bytes, but {} promises a uniform only {}\n\
             fix: remove {} bytes, or use `WgslUniform` if the device allows that many",
            [at, size, rules, WEBGL2_BLOCK_SIZE, size - WEBGL2_BLOCK_SIZE],
        ),
        Problem::SharesHalfMatrixRegister(offset) => text!(
            "`{}` would be at byte {} under {}, in the last register of an `f16` matrix\n\
             HLSL compilers disagree on that place, and agree on byte {}\n\
             fix: add `#[gpu(align = 16)]` to `{}`, and start a new register in the shader",
            [at, offset, rules, round_up(offset, 16), name],
        ),
        Problem::NoRuntimeArrays => text!(
            "`{}` has no fixed length, which {} needs\n\
             fix: use an array of fixed length, or a storage buffer's rule set",
            [at, rules],
        ),
    }
}

/// A `measure` depends on how the `bare` array at `path` is read.
const fn ambiguous(
    (bare, path): (&Layout, Trail),
    measure: &Text,
    as_vector: usize,
    as_array: usize,
) -> Text {
    let other = if let Kind::Matrix { .. } = bare.kind { "matrix" } else { "vector" };
    let is_whole = is_only_the_type(&path, bare);
    let which = if is_whole { Text::new() } else { text!("is `{}`, which ", [bare]) };
    let attributes = text!("`#[gpu({})]` or `#[gpu(array)]`", [other]);
    let fix = if path.has_field && looks_like_filler(&path) {
        text!("add `#[gpu(pad)]` to the field if it is filler, or else {}", [attributes])
    } else if path.has_field {
        text!("add {} to the field", [attributes])
    } else if is_whole && matches!(bare.kind, Kind::Vector(..)) {
        text!("for an array, use a slice such as `&values[..]`; for a vector, use `Vector`")
    } else {
        text!("use `Vector` or `Matrix`, or a struct whose field has {}", [attributes])
    };
    text!(
        "`{}` {}may be a {} or an array, and that matters under {}\n\
         {} is {} for a {}, but {} for an array\nfix: {}",
        [path, which, other, bare.rules.name, measure, as_vector, other, as_array, fix],
    )
}

const fn is_only_the_type(path: &Trail, part: &Layout) -> bool {
    same_text(path.as_str(), type_name(part).as_str())
}

/// Says how to mend a uniform in which the struct or array `nested` keeps `moved` from its place.
const fn in_uniform(nested: Option<&Field>, moved: Option<&Field>) -> Text {
    let mut text = Text::new();
    if let Some(nested) = nested
        && nested.layout.is_struct()
    {
        append!(
            text,
            "if the shader has the fields of `{}` and no nested struct, add `#[gpu(flatten)]` to it; otherwise ",
            [nested.name()],
        );
    }
    let name = if let Some(moved) = moved { moved.name() } else { "" };
    append!(text, "add `#[gpu(align = 16)]` to `{}`, and `@align(16)` in the shader", [name]);
    text
}

/// The last field that holds data and starts before `offset`.
const fn data_before(layout: &Layout, offset: usize) -> Option<&Field> {
    let mut fields = layout.fields();
    while let [earlier @ .., last] = fields {
        if last.is_data() && last.offset < offset {
            return Some(last);
        }
        fields = earlier;
    }
    None
}

/// Whether the path's last name starts with `_` or `pad`. It picks advice, never a layout.
const fn looks_like_filler(path: &Trail) -> bool {
    let path = path.as_str().as_bytes();
    let mut start = path.len();
    while start > 0 && !matches!(path[start - 1], b'.' | b':') {
        start -= 1;
    }
    matches!(path.split_at(start).1, [b'_', ..] | [b'p', b'a', b'd', ..])
}

/// Starts a sentence with the type at `path`, unless the path is no more than that type's name.
const fn is_but(path: &Trail, part: &Layout) -> Text {
    if let Kind::Enum(repr, _) = part.kind {
        return text!("`{}` is an enum of `{}`, but ", [path, repr]);
    }
    if is_only_the_type(path, part) {
        Text::new()
    } else {
        text!("`{}` is `{}`, but ", [path, part])
    }
}

const fn other_scalar(scalar: Scalar, part: &Layout, in_field: bool) -> &'static str {
    let is_bare = part.has(flag::IS_BARE);
    let fits_words = match part.kind {
        Kind::Enum(..) => return "give the enum `#[repr(u32)]`",
        Kind::Vector(_, lanes) => is_bare || matches!(scalar.host_size() * lanes, 4 | 8 | 12 | 16),
        Kind::Matrix { .. } => is_bare,
        Kind::Scalar(_) | Kind::Pointer(_) => true,
        Kind::Array { .. } | Kind::Struct | Kind::Opaque => true,
    };
    match (scalar.is_float(), fits_words && in_field) {
        (true, true) => "use `f32`, or add `#[gpu(words)]` to send the bits as 32-bit words",
        (true, false) => "use `f32`",
        (false, true) => {
            "use a 32-bit integer, or add `#[gpu(words)]` to send the bits in 32-bit words"
        }
        (false, false) => "use 32-bit integers",
    }
}

/// Says how to bring the elements of `array` a multiple of 16 bytes apart.
const fn wide_stride(array: &Layout, stride: usize) -> Text {
    if let Nesting::Elements { element, len, .. } = array.nesting() {
        if element.is_struct() {
            return text!(
                "add `#[gpu(size = {})]` to `{}`, and pad the shader's struct to match",
                [round_up(stride, 16), element],
            );
        } else if let (Kind::Scalar(scalar), Some(len)) = (element.kind, len)
            && scalar.host_size() == 4
        {
            return text!(
                "use `[Vector<{}, 4>; {}]`, and `array<vec4<{}>, {}>` in the shader; or use a storage buffer",
                [scalar, len.div_ceil(4), scalar, len.div_ceil(4)],
            );
        }
    }
    text!("use elements of 16 bytes, such as `Vector<f32, 4>`")
}

/// Finds the bare array to blame: the last one, up to the `until`th field, whose readings differ.
const fn open_array(
    mut layout: &Layout,
    mut until: Option<usize>,
    mut path: Trail,
) -> (&Layout, Trail) {
    while !layout.has(flag::IS_BARE) {
        let mut found = part_with(layout, flag::BARE, path);
        let end = if let Some(index) = until { index + 1 } else { layout.entries.len() };
        const_for!(for index in 0..end {
            let field = layout.declared(index);
            let (one, other) = (field.layout.room, field.layout.room_as_array);
            if one.align != other.align || one.extent != other.extent {
                found = Some((field.layout, path.field(field)));
            }
        });
        let Some(part) = found else { break };
        (layout, path, until) = (part.0, part.1, None);
    }
    (layout, path)
}
