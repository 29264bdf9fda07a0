//! Explains the first difference between two types under one rule set.

use crate::layout::path::Nesting;
use crate::layout::pointee::{self, MAX_POINTEES, Pointees};
use crate::layout::text::{Text, Trail, same_text, text, under};
use crate::layout::{Field, Kind, Layout, Variant, flag};
use gpu_layout_model::limits::MAX_SAME_AS_HOPS;

type Named<'a> = (&'a Layout, &'a Trail);

/// The pairs of pointees that are to be compared, by their keys.
struct Pairs {
    list: [Option<(u64, u64)>; MAX_POINTEES],
    len: usize,
}

/// Compares two types and all that their addresses lead to, which is in `tables`.
pub(super) const fn with_pointees(
    a: Named<'_>,
    b: Named<'_>,
    tables: (&Pointees, &Pointees),
) -> Option<Text> {
    let (mut pairs, mut next) = (Pairs { list: [None; MAX_POINTEES], len: 0 }, 0);
    let mut found = both(a, b, &mut pairs);
    while found.is_none() && next < pairs.len {
        let Some((x, y)) = pairs.list[next] else { break };
        let (Some(x), Some(y)) = (pointee::find(tables.0, x), pointee::find(tables.1, y)) else {
            return Some(too_far(a.1));
        };
        let (x, y) = (x.layouts[0], y.layouts[0]);
        if let Some(text) = both((x, &title(x)), (y, &title(y)), &mut pairs) {
            found = Some(text!("behind the addresses in `{}` and `{}`, {}", [a.1, b.1, text]));
        }
        next += 1;
    }
    found
}

const fn title(pointee: &Layout) -> Trail {
    if pointee.is_struct() { Trail::of(pointee) } else { Trail::new("pointee") }
}

const fn both(a: Named<'_>, b: Named<'_>, pairs: &mut Pairs) -> Option<Text> {
    if a.0.identity != b.0.identity
        && let found @ Some(_) = difference(a, b)
    {
        return found;
    }
    addresses(a, b, pairs, &mut [(0, 0); MAX_POINTEES])
}

/// Lists the pairs of addresses with unequal keys in two types that have the same fields.
///
/// `seen` has the `targets` of parts that are done, so that a type used twice is visited once.
const fn addresses(
    a: Named<'_>,
    b: Named<'_>,
    pairs: &mut Pairs,
    seen: &mut [(u64, u64)],
) -> Option<Text> {
    let (x, y) = (a.0.targets, b.0.targets);
    let at = (x ^ y) as usize % seen.len();
    if x == y || seen[at].0 == x && seen[at].1 == y {
        return None;
    }
    match (a.0.nesting(), b.0.nesting()) {
        (Nesting::Elements { element: of_a, .. }, Nesting::Elements { element: of_b, .. }) => {
            return addresses((of_a, &a.1.index(0)), (of_b, &b.1.index(0)), pairs, seen);
        }
        (Nesting::Fields, Nesting::Fields) => {
            let (mut of_a, mut of_b) = (a.0.fields(), b.0.fields());
            while let ([x, later_a @ ..], [y, later_b @ ..]) = (of_a, of_b) {
                if x.layout.targets != y.layout.targets
                    && let found @ Some(_) =
                        addresses((x.layout, &a.1.field(x)), (y.layout, &b.1.field(y)), pairs, seen)
                {
                    return found;
                }
                (of_a, of_b) = (later_a, later_b);
            }
        }
        _ if matches!((a.0.kind, b.0.kind), (Kind::Pointer(_), Kind::Pointer(_))) => {
            let mut index = 0;
            while index < pairs.len
                && !matches!(pairs.list[index], Some(pair) if pair.0 == x && pair.1 == y)
            {
                index += 1;
            }
            if index == MAX_POINTEES {
                return Some(too_far(a.1));
            }
            pairs.list[index] = Some((x, y));
            pairs.len += (index == pairs.len) as usize;
        }
        _ => {
            return Some(text!(
                "`{}` and `{}` hold addresses of two types, which Rust's own layout does not show\n\
                 fix: put `same_as` in `under(..)`",
                [a.1, b.1],
            ));
        }
    }
    seen[at] = (x, y);
    None
}

const fn too_far(path: &Trail) -> Text {
    text!(
        "cannot follow the addresses in `{}`: `same_as` follows {} in a row, and {} pairs of types\n\
         fix: let both point to the same type",
        [path, MAX_SAME_AS_HOPS, MAX_POINTEES],
    )
}

/// Compares names, types, offsets, sizes and alignments. The names of the types may differ.
const fn difference(a: Named<'_>, b: Named<'_>) -> Option<Text> {
    let inside = match (a.0.nesting(), b.0.nesting()) {
        (Nesting::Fields, Nesting::Fields) => fields((a.0.fields(), a.1), (b.0.fields(), b.1)),
        (
            Nesting::Elements { element: x, len, .. },
            Nesting::Elements { element: y, len: other, .. },
        ) if same_len(len, other) && x.identity != y.identity => {
            difference((x, &a.1.index(0)), (y, &b.1.index(0)))
        }
        _ if a.0.identity == b.0.identity => None,
        _ => retyped(a, b),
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
    Some(text!(
        "the {} of `{}` is {} {}, but that of `{}` is {}\n\
         `same_as` needs equal sizes and alignments\nfix: give both the same `repr` and attributes",
        [measure, a.1, x, under(a.0.rules), b.1, y],
    ))
}

/// Explains why two types with unequal identities, and no unequal parts, differ.
const fn retyped(a: Named<'_>, b: Named<'_>) -> Option<Text> {
    let (x, y) = (type_of(a.0), type_of(b.0));
    if let (Kind::Enum(repr, of_a), Kind::Enum(other, of_b)) = (a.0.kind, b.0.kind)
        && repr.is(other)
    {
        return variants((of_a, a.1), (of_b, b.1));
    }
    // Rust's own layout has no order, so the types would read the same.
    if let (Kind::Matrix { .. }, true) = (a.0.kind, a.0.rules.host)
        && same_text(x.as_str(), y.as_str())
    {
        return Some(text!(
            "`{}` and `{}` are both `{}`, but only one is `row_major` or has gaps between its columns\n\
             `same_as` needs equal types\nfix: give both the same type and attributes",
            [a.1, b.1, a.0],
        ));
    }
    Some(text!(
        "`{}` is {}, but `{}` is {}\n`same_as` needs equal types\nfix: give both the same type",
        [a.1, x, b.1, y],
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
        _ if layout.has(flag::SUB_WORD) => text!("`{}` with `words`", [layout]),
        Kind::Enum(repr, _) => text!("an enum of `{}`", [repr]),
        Kind::Opaque => text!("`{}` ({} bytes in Rust)", [layout, layout.host_size]),
        Kind::Scalar(_) | Kind::Pointer(_) | Kind::Vector(..) => text!("`{}`", [layout]),
        Kind::Matrix { .. } | Kind::Array { .. } | Kind::Struct => text!("`{}`", [layout]),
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
            let (ours, theirs) = (placed(a.1, x), placed(b.1, y));
            return Some(text!(
                "{} stands where {} does\n\
                 `same_as` needs equal names in equal order\n\
                 fix: reorder the fields, or add `#[gpu(rename = \"{}\")]` to `{}`",
                [ours, theirs, y.shader_name(), x.name()],
            ));
        }
        if x.layout.identity != y.layout.identity
            && let found @ Some(_) =
                difference((x.layout, &a.1.field(x)), (y.layout, &b.1.field(y)))
        {
            return found;
        }
        if x.offset != y.offset {
            return Some(text!(
                "`{}` is at byte {} {}, but `{}` is at byte {}\n\
                 `same_as` needs equal offsets\nfix: give both the same `repr` and attributes",
                [a.1.field(x), x.offset, under(x.layout.rules), b.1.field(y), y.offset],
            ));
        }
    }
}

const fn placed(path: &Trail, field: &Field) -> Text {
    text!("`{}` (`{}` at byte {})", [path.field(field), field.layout, field.offset])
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
                return Some(text!(
                    "`{}` has `{} = {}` where `{}` has `{} = {}`\n\
                     `same_as` needs equal variants\nfix: give both the same names and values",
                    [a.1, x.name, x.value, b.1, y.name, y.value],
                ));
            }
        }
    }
}

const fn missing(extra: &Trail, other: &Trail, what: &str) -> Text {
    text!(
        "`{}` has no counterpart in `{}`\n`same_as` needs the same {}s in both\n\
         fix: add the {} there, or remove it",
        [extra, other, what, what],
    )
}
