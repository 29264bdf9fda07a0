//! Says why a type has no layout, or no bytes, under a rule set.

use crate::layout::text::{Text, Trail, append, fail, same_text, text};
use crate::layout::{
    Fault, Field, Kind, Layout, MAX_DEPTH, MAX_FIELDS, Problem, Scalar, flag, round_up,
};

/// The least `MAX_UNIFORM_BLOCK_SIZE` that WebGL 2 allows a device.
const WEBGL2_BLOCK_SIZE: usize = 16_384;

/// Stops the build unless `layout` is valid as an outermost type. `name` may be empty.
///
/// Returns `false` if the derive has already reported an error, so that checks can stay quiet.
#[track_caller]
pub(crate) const fn require_valid(layout: &Layout, name: &str) -> bool {
    // The first test spares most types the call.
    if (layout.flags & (flag::FAULT | flag::BARE) != 0 || layout.rules.mirrors_std140)
        && let Some(text) = refusal(layout, name)
    {
        text.fail();
    }
    layout.flags & flag::REPORTED == 0
}

const fn refusal(layout: &Layout, name: &str) -> Option<Text> {
    let strides = (layout.stride(), layout.room_as_array.stride(layout.rules));
    let problem = if layout.has(flag::REPORTED) {
        return None;
    } else if layout.has(flag::FAULT) {
        return Some(first_fault(layout, trail(layout, name)).1);
    } else if layout.flags & (flag::BARE | flag::TAIL) == flag::BARE && strides.0 != strides.1 {
        Problem::Ambiguous("the stride", strides.0, strides.1)
    } else if layout.rules.mirrors_std140 && !layout.room.size.is_multiple_of(16) {
        Problem::NotMultipleOf16(layout.room.size)
    } else if layout.rules.mirrors_std140 && layout.min_binding_size() > WEBGL2_BLOCK_SIZE {
        Problem::BlockTooLarge(layout.min_binding_size())
    } else {
        return None;
    };
    Some(explain(problem, layout, None, trail(layout, name)))
}

/// Stops the build if an attribute does not fit its field, which is so under every rule set.
#[track_caller]
pub const fn well_formed(layout: &Layout, name: &str) {
    if layout.flags & (flag::FAULT | flag::REPORTED) == flag::FAULT
        && let (Problem::Misuse(_), text) = first_fault(layout, Trail::new(name))
    {
        text.fail();
    }
}

/// Stops the build unless values can be written, or read into existing ones.
#[track_caller]
pub(crate) const fn require_bytes(layout: &Layout) {
    require_named_bytes(layout, "");
}

/// The same, for a type that has a better name than its layout's.
#[track_caller]
pub(crate) const fn require_named_bytes(layout: &Layout, name: &str) {
    if let Some(text) = refusal_of_bytes(layout, name) {
        text.fail();
    }
}

/// Says why `layout` has no bytes as an outermost type, if it has none.
pub(crate) const fn refusal_of_bytes(layout: &Layout, name: &str) -> Option<Text> {
    match refusal(layout, name) {
        None if layout.flags & (flag::NO_BYTES | flag::REPORTED) == flag::NO_BYTES => {
            let (part, path) = innermost(layout, flag::NO_BYTES);
            let why = match part.kind {
                Kind::Matrix { .. } => "it is `row_major`, but Rust's memory holds its columns",
                _ => "its data is converted, or lies behind a pointer",
            };
            Some(text!(
                "`{}` has no bytes under Host: {}\nfix: use a language's rule set, or `Packed`",
                [path, why],
            ))
        }
        found => found,
    }
}

/// Stops the build if a reader that makes the parts of `made` would lack a `Default`.
#[track_caller]
pub(crate) const fn require_defaults(made: &Layout) {
    if made.has(flag::NO_DEFAULT) {
        let (layout, path) = innermost(made, flag::NO_DEFAULT);
        // A newtype, a vector or a matrix leaves no entry for a skipped field.
        let what = match layout.kind {
            Kind::Opaque => "is skipped and has no `Default`",
            _ => "has a skipped field without `Default`",
        };
        fail!(
            "`{}` {}, so a reader cannot make it\n\
             fix: implement `Default` for the field's type, or use `read_into` with an existing value",
            [path, what],
        );
    }
}

pub(crate) const fn trail(layout: &Layout, name: &str) -> Trail {
    if name.is_empty() { Trail::of(layout) } else { Trail::new(name) }
}

/// Steps into the first part of `layout` that has one of the `flags`.
const fn part_with(layout: &Layout, flags: u32, path: Trail) -> Option<(&'static Layout, Trail)> {
    if let Kind::Array { element, .. } = layout.kind {
        return if element.has(flags) { Some((element, path.index(0))) } else { None };
    }
    let mut index = 0;
    while index < layout.entries.len() {
        let field = layout.declared(index);
        if field.layout.has(flags) {
            return Some((field.layout, path.field(field)));
        }
        index += 1;
    }
    None
}

/// The first part that has one of the `flags` of its own, and its path.
pub(crate) const fn innermost(mut layout: &Layout, flags: u32) -> (&Layout, Trail) {
    let mut path = Trail::of(layout);
    while let Some(part) = part_with(layout, flags, path) {
        (layout, path) = part;
    }
    (layout, path)
}

/// Explains the innermost fault, since those around it may only follow from it.
const fn first_fault(mut layout: &Layout, mut path: Trail) -> (Problem, Text) {
    if layout.depth > MAX_DEPTH {
        return (Problem::TooDeep, explain(Problem::TooDeep, layout, None, path));
    }
    let mut to_field = path;
    while let Some(part) = part_with(layout, flag::FAULT, path) {
        if !matches!(layout.kind, Kind::Array { .. }) {
            to_field = part.1;
        }
        (layout, path) = part;
    }
    match layout.fault {
        // An attribute that fits no array is handed down to the elements, but is written on the field.
        Some(Fault { problem: problem @ Problem::Misuse(_), field: None }) => {
            (problem, explain(problem, layout, None, to_field))
        }
        Some(fault) => (fault.problem, explain(fault.problem, layout, fault.field, path)),
        None => unreachable!(),
    }
}

const fn explain(problem: Problem, layout: &Layout, index: Option<usize>, outer: Trail) -> Text {
    let field = if let Some(index) = index { Some(layout.declared(index)) } else { None };
    let (path, part, name) = match field {
        Some(field) => (outer.field(field), field.layout, text!("{}", [field.name()])),
        None => (outer, layout, text!("{}", [layout])),
    };
    let (at, rules) = (path.as_str(), layout.rules.name);
    match problem {
        Problem::Misuse(advice) => text!("`{}` is not valid: {}", [at, advice]),
        Problem::MissingScalar(scalar) => text!(
            "{}{} has no `{}`\nfix: {}",
            [is_but(&path, part), rules, scalar.name(), other_scalar(scalar, part, path.has_field)],
        ),
        Problem::MissingVector(scalar, lanes) => text!(
            "{}{} has no vector of {} `{}`\n\
             fix: use an array of `{}` with `#[gpu(array)]`",
            [is_but(&path, part), rules, lanes, scalar.name(), scalar.name()],
        ),
        Problem::Empty => text!(
            "`{}` holds no data, and {} has no empty structs or arrays\n\
             fix: give it a field or an element, or mark it `#[gpu(skip)]`",
            [at, rules],
        ),
        Problem::TooLarge => text!(
            "the size of `{}` overflows under {}: the limit is {} bytes\nfix: use shorter arrays, or a smaller `size`",
            [at, rules, crate::layout::MAX_SIZE],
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
        Problem::Ambiguous(measure, as_vector, as_array) => {
            let (bare, bare_path) = open_array(layout, index, outer);
            let other = if let Kind::Matrix { .. } = bare.kind { "matrix" } else { "vector" };
            let is_whole = same_text(bare_path.text.as_str(), Trail::of(bare).text.as_str());
            let mut text = text!("`{}` ", [bare_path]);
            if !is_whole {
                append!(text, "is `{}`, which ", [bare]);
            }
            append!(
                text,
                "may be a {} or an array, and that matters under {}\n\
                 {} of `{}` is {} for a {}, but {} for an array\nfix: ",
                [other, rules, measure, at, as_vector, other, as_array],
            );
            if bare_path.has_field && looks_like_filler(&bare_path) {
                append!(
                    text,
                    "add `#[gpu(pad)]` to the field if it is filler, or else `#[gpu({})]` or `#[gpu(array)]`",
                    [other]
                );
            } else if bare_path.has_field {
                append!(text, "add `#[gpu({})]` or `#[gpu(array)]` to the field", [other]);
            } else if is_whole && matches!(bare.kind, Kind::Vector(..)) {
                text.push(
                    "for an array, use a slice such as `&values[..]`; for a vector, use `Vector`",
                );
            } else {
                append!(
                    text,
                    "use `Vector` or `Matrix`, or a struct whose field has `#[gpu({})]` or `#[gpu(array)]`",
                    [other]
                );
            }
            text
        }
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
        Problem::Pinned { offset, nearest } => pinned(field, layout, &path, offset, nearest),
        Problem::UniformStride(stride) => wide_stride(layout, &path, stride),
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

/// Says how to mend a uniform in which the struct or array `nested` keeps `moved` from its place.
const fn in_uniform(nested: Option<&Field>, moved: Option<&Field>) -> Text {
    let mut text = Text::new();
    if let Some(nested) = nested
        && let Kind::Struct = nested.layout.kind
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
    let path = path.text.as_str().as_bytes();
    let mut start = path.len();
    while start > 0 && !matches!(path[start - 1], b'.' | b':') {
        start -= 1;
    }
    matches!(path.split_at(start).1, [b'_', ..] | [b'p', b'a', b'd', ..])
}

/// Starts a sentence with the type at `path`, unless the path is no more than that type's name.
const fn is_but(path: &Trail, part: &Layout) -> Text {
    match part.kind {
        Kind::Enum(repr, _) => {
            text!("`{}` is an enum of `{}`, but ", [path, repr.name()])
        }
        _ if same_text(path.text.as_str(), Trail::of(part).text.as_str()) => Text::new(),
        _ => text!("`{}` is `{}`, but ", [path, part]),
    }
}

const fn other_scalar(scalar: Scalar, part: &Layout, in_field: bool) -> &'static str {
    let fits_words = match part.kind {
        _ if part.has(flag::IS_BARE) => true,
        Kind::Vector(_, lanes) => matches!(scalar.host_size() * lanes, 4 | 8 | 12 | 16),
        Kind::Matrix { .. } => false,
        _ => true,
    };
    match (part.kind, scalar, fits_words && in_field) {
        (Kind::Enum(..), ..) => "give the enum `#[repr(u32)]`",
        (_, Scalar::F64 | Scalar::F16 | Scalar::BF16, true) => {
            "use `f32`, or add `#[gpu(words)]` to send the bits as 32-bit words"
        }
        (_, Scalar::F64 | Scalar::F16 | Scalar::BF16, false) => "use `f32`",
        (_, _, true) => {
            "use a 32-bit integer, or add `#[gpu(words)]` to send the bits in 32-bit words"
        }
        (_, _, false) => "use 32-bit integers",
    }
}

const fn pinned(
    field: Option<&Field>,
    layout: &Layout,
    path: &Trail,
    offset: usize,
    nearest: usize,
) -> Text {
    let (at, rules, more) = (path.as_str(), layout.rules.name, nearest - offset);
    match field {
        Some(field) => text!(
            "a `pad` pins `{}` to byte {}, but {} cannot put it before byte {}\n\
             `{}` aligns to {} bytes, after the fields before it\n\
             fix: make the pad before `{}` {} bytes longer",
            [at, offset, rules, nearest, field.layout, field.align(), field.name(), more],
        ),
        None => text!(
            "a `pad` pins the end of `{}` to byte {}, but {} cannot end it before byte {}\n\
             a struct's size covers its fields and is a multiple of its alignment\n\
             fix: make the last pad {} bytes longer",
            [at, offset, rules, nearest, more],
        ),
    }
}

const fn wide_stride(array: &Layout, path: &Trail, stride: usize) -> Text {
    let mut text = text!(
        "the elements of `{}` are {} bytes apart, but {} needs a multiple of 16\nfix: ",
        [path, stride, array.rules.name],
    );
    match array.kind {
        Kind::Array { element, .. } if matches!(element.kind, Kind::Struct) => append!(
            text,
            "add `#[gpu(size = {})]` to `{}`, and pad the shader's struct to match",
            [round_up(stride, 16), element],
        ),
        Kind::Array {
            element: &Layout { kind: Kind::Scalar(scalar), .. }, len: Some(len), ..
        } if scalar.host_size() == 4 => {
            let (scalar, vectors) = (scalar.name(), len.div_ceil(4));
            append!(
                text,
                "use `[Vector<{}, 4>; {}]`, and `array<vec4<{}>, {}>` in the shader; or use a storage buffer",
                [scalar, vectors, scalar, vectors],
            );
        }
        _ => text.push("use elements of 16 bytes, such as `Vector<f32, 4>`"),
    }
    text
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
        let mut index = 0;
        while index < end {
            let field = layout.declared(index);
            let (one, other) = (field.layout.room, field.layout.room_as_array);
            if one.align != other.align || one.extent != other.extent {
                found = Some((field.layout, path.field(field)));
            }
            index += 1;
        }
        let Some(part) = found else { break };
        (layout, path, until) = (part.0, part.1, None);
    }
    (layout, path)
}
