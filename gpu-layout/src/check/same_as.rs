//! Explains the first difference between two types under one rule set.

use super::clauses::under;
use crate::model::text::Arg::{Num, Str, Type};
use crate::model::text::{Text, Trail, same_text};
use crate::model::{Field, Kind, Layout, Variant};

type Named<'a> = (&'a Layout, &'a Trail);

/// Compares names, types, offsets, sizes and alignments. The names of the types may differ.
pub(super) const fn difference(a: Named<'_>, b: Named<'_>) -> Option<Text> {
    let inside = match (a.0.kind(), b.0.kind()) {
        (Kind::Struct, Kind::Struct) => fields((a.0.fields(), a.1), (b.0.fields(), b.1)),
        (Kind::Enum(repr_a, of_a), Kind::Enum(repr_b, of_b)) if repr_a.is(repr_b) => {
            variants((of_a, a.1), (of_b, b.1))
        }
        (
            Kind::Array { element: of_a, len: len_a, .. },
            Kind::Array { element: of_b, len: len_b, .. },
        ) if same_len(len_a, len_b) && of_a.identity != of_b.identity => {
            difference((of_a, &a.1.index(0)), (of_b, &b.1.index(0)))
        }
        _ if a.0.identity == b.0.identity => None,
        _ => Some(Text::of(
            "`{}` is {}, but `{}` is {}\n`same_as` needs equal types\nfix: give both the same type",
            &[a.1.arg(), type_of(a.0).arg(), b.1.arg(), type_of(b.0).arg()],
        )),
    };
    if inside.is_some() {
        return inside;
    }
    let (one, other) = (a.0.room, b.0.room);
    let (measure, x, y) = if one.size != other.size {
        ("size", one.size, other.size)
    } else if one.align != other.align {
        ("alignment", one.align, other.align)
    } else {
        return None;
    };
    Some(Text::of(
        "the {} of `{}` is {} {}, but that of `{}` is {}\n\
         `same_as` needs equal sizes and alignments\nfix: give both the same `repr` and attributes",
        &[Str(measure), a.1.arg(), Num(x), under(a.0.rules).arg(), b.1.arg(), Num(y)],
    ))
}

const fn same_len(a: Option<usize>, b: Option<usize>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => a == b,
        _ => a.is_none() && b.is_none(),
    }
}

const fn type_of(layout: &Layout) -> Text {
    match layout.kind {
        _ if layout.has(crate::model::flag::SUB_WORD) => {
            Text::of("`{}` with `words`", &[Type(layout)])
        }
        Kind::Enum(repr, _) => Text::of("an enum of `{}`", &[Str(repr.name())]),
        Kind::Opaque => Text::of("`{}` ({} bytes in Rust)", &[Type(layout), Num(layout.host_size)]),
        _ => Text::of("`{}`", &[Type(layout)]),
    }
}

const fn fields(mut a: (&[Field], &Trail), mut b: (&[Field], &Trail)) -> Option<Text> {
    loop {
        let (x, y) = match (a.0, b.0) {
            ([], []) => return None,
            ([extra, ..], []) => return Some(missing(&a.1.field(extra), b.1, "field")),
            ([], [extra, ..]) => return Some(missing(&b.1.field(extra), a.1, "field")),
            ([x, later_a @ ..], [y, later_b @ ..]) => {
                (a.0, b.0) = (later_a, later_b);
                (x, y)
            }
        };
        if !same_text(x.shader_name(), y.shader_name()) {
            return Some(Text::of(
                "`{}` (`{}` at byte {}) stands where `{}` (`{}` at byte {}) does\n\
                 `same_as` needs equal names in equal order\n\
                 fix: reorder the fields, or add `#[gpu(rename = \"{}\")]` to `{}`",
                &[
                    a.1.field(x).arg(),
                    Type(x.layout),
                    Num(x.offset),
                    b.1.field(y).arg(),
                    Type(y.layout),
                    Num(y.offset),
                    Str(y.shader_name()),
                    Str(x.name()),
                ],
            ));
        }
        if x.layout.identity != y.layout.identity
            && let found @ Some(_) =
                difference((x.layout, &a.1.field(x)), (y.layout, &b.1.field(y)))
        {
            return found;
        }
        if x.offset != y.offset {
            return Some(Text::of(
                "`{}` is at byte {} {}, but `{}` is at byte {}\n\
                 `same_as` needs equal offsets\nfix: give both the same `repr` and attributes",
                &[
                    a.1.field(x).arg(),
                    Num(x.offset),
                    under(x.layout.rules).arg(),
                    b.1.field(y).arg(),
                    Num(y.offset),
                ],
            ));
        }
    }
}

const fn variants(mut a: (&[Variant], &Trail), mut b: (&[Variant], &Trail)) -> Option<Text> {
    loop {
        match (a.0, b.0) {
            ([], []) => return None,
            ([extra, ..], []) => return Some(missing(&a.1.name(extra.name), b.1, "variant")),
            ([], [extra, ..]) => return Some(missing(&b.1.name(extra.name), a.1, "variant")),
            ([x, later_a @ ..], [y, later_b @ ..])
                if x.value == y.value && same_text(x.name, y.name) =>
            {
                (a.0, b.0) = (later_a, later_b);
            }
            ([x, ..], [y, ..]) => {
                let mut text = Text::of("`{}` has `{} = ", &[a.1.arg(), Str(x.name)]);
                text.push_number(x.value);
                text.fill("` where `{}` has `{} = ", &[b.1.arg(), Str(y.name)]);
                text.push_number(y.value);
                text.push(
                    "`\n`same_as` needs equal variants\nfix: give both the same names and values",
                );
                return Some(text);
            }
        }
    }
}

const fn missing(extra: &Trail, other: &Trail, what: &str) -> Text {
    Text::of(
        "`{}` has no counterpart in `{}`\n`same_as` needs the same {}s in both\n\
         fix: add the {} there, or remove it",
        &[extra.arg(), other.arg(), Str(what), Str(what)],
    )
}
