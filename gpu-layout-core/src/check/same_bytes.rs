//! Tells whether two layouts of one type have the same bytes, and explains the first difference.

use super::padding::{add_pad, ends_in_pad, host_end, host_end_before};
use crate::layout::path::Nesting;
use crate::layout::text::{Text, Trail, append, text, under};
use crate::layout::{Kind, Layout, MAX_SIZE, Scalar, flag, larger, round_up};
use gpu_layout_model::hash::mix;

/// One side of the comparison. Every layout also knows Rust's offsets, which `rust` selects.
#[derive(Clone, Copy)]
struct Side<'a> {
    layout: &'a Layout,
    rust: bool,
    /// The offset of this part in the outermost type.
    start: usize,
}

impl Side<'_> {
    const fn name(&self) -> Text {
        if self.rust { text!("in Rust") } else { under(self.layout.rules) }
    }

    /// Whether `align` and `size` attributes move nothing on this side, so that only a pad can.
    const fn ignores_attributes(&self) -> bool {
        self.rust || self.layout.rules.no_language()
    }

    const fn size(&self) -> usize {
        if self.rust { self.layout.host_size } else { self.layout.room.size }
    }

    const fn field(&self, index: usize) -> Side<'static> {
        let field = self.layout.declared(index);
        let offset = if self.rust { field.host_offset } else { field.offset };
        Side { layout: field.layout, rust: self.rust, start: self.start + offset }
    }

    const fn stride(&self) -> usize {
        match self.layout.inner_stride() {
            Some(stride) if !self.rust => stride,
            _ => self.layout.host_stride,
        }
    }

    const fn width(&self) -> usize {
        let scalar = match self.layout.nesting() {
            Nesting::Elements { element, .. } => element.scalar(),
            Nesting::Fields | Nesting::Leaf => self.layout.scalar(),
        };
        match scalar {
            Some(scalar) if self.rust => scalar.host_size(),
            Some(scalar) => self.layout.rules.size_of(scalar),
            None => 0,
        }
    }

    const fn differs_inside(&self, other: &Side<'_>) -> bool {
        if self.rust {
            other.layout.has(flag::MOVED | flag::TAIL)
        } else {
            !same_places(self.layout, other.layout)
        }
    }
}

pub(super) const fn from_rust(layout: &Layout, path: Trail) -> Text {
    explain(Side { layout, rust: true, start: 0 }, Side { layout, rust: false, start: 0 }, path)
}

pub(crate) const fn between(a: &Layout, b: &Layout, path: Trail) -> Text {
    let side = Side { layout: a, rust: false, start: 0 };
    explain(side, Side { layout: b, ..side }, path)
}

const fn explain(mut a: Side<'_>, mut b: Side<'_>, mut path: Trail) -> Text {
    'inward: while a.differs_inside(&b) {
        if a.rust && (b.layout.hooks.is_some() || b.layout.tail.is_some()) {
            return text!(
                "`{}` is converted or lies behind a pointer, so its Rust memory is not its bytes {}\n\
                 fix: use a type that holds its data in place, or let `write` pack it",
                [path, b.name()],
            );
        }
        match (a.layout.nesting(), b.layout.nesting()) {
            (Nesting::Fields, Nesting::Fields) => {
                const_for!(for index in 0..b.layout.entries.len() {
                    let field = b.layout.declared(index);
                    let (inner_a, inner_b) = (a.field(index), b.field(index));
                    if field.is_data()
                        && inner_a.start != inner_b.start
                        && !(a.rust && field.layout.has(flag::TAIL))
                    {
                        return moved(&a, &b, index, &path.field(field));
                    }
                    if field.is_data() && inner_a.differs_inside(&inner_b) {
                        (a, b, path) = (inner_a, inner_b, path.field(field));
                        continue 'inward;
                    }
                });
                break;
            }
            (Nesting::Elements { element: of_a, .. }, Nesting::Elements { element: of_b, .. }) => {
                let (inner_a, inner_b) = (Side { layout: of_a, ..a }, Side { layout: of_b, ..b });
                if !inner_a.differs_inside(&inner_b) && !of_b.is_struct() {
                    return spread(&a, &b, &path, "elements");
                }
                (a, b, path) = (inner_a, inner_b, path.index(0));
            }
            _ if a.rust && matches!(b.layout.kind, Kind::Matrix { row_major: true, .. }) => {
                return text!(
                    "`{}` is stored by columns in Rust, but by rows {}\n\
                     fix: remove `row_major` and store the transposed matrix, or let `write` pack it",
                    [path, b.name()],
                );
            }
            _ if a.width() != b.width() => {
                return text!(
                    "`{}` holds a `bool`, which takes {} bytes {}, but {} bytes {}\n\
                     each language has its own size of `bool`\nfix: use `u32`",
                    [path, a.width(), a.name(), b.width(), b.name()],
                );
            }
            _ => match b.layout.kind {
                Kind::Matrix { .. } => return spread(&a, &b, &path, "columns"),
                // A bare array may be a vector or matrix on one side alone.
                Kind::Vector(..) | Kind::Array { .. } => return spread(&a, &b, &path, "elements"),
                Kind::Scalar(_)
                | Kind::Enum(..)
                | Kind::Pointer(_)
                | Kind::Struct
                | Kind::Opaque => break,
            },
        }
    }
    resized(&a, &b, &path)
}

/// The `index`th field of two structs starts at different offsets.
const fn moved(a: &Side<'_>, b: &Side<'_>, index: usize, path: &Trail) -> Text {
    let (of_a, field) = (a.layout.declared(index), b.layout.declared(index));
    let (at_a, at_b) = (a.field(index).start, b.field(index).start);
    let mut text = text!(
        "`{}` is at byte {} {}, but at byte {} {}\n",
        [path, at_a, a.name(), at_b, b.name()],
    );
    if a.rust && !b.layout.has(flag::REPR_C) {
        text.push("Rust may reorder the fields of a struct without `repr(C)`\n");
        append!(text, "fix: add `#[repr(C)]` to `{}`", [b.layout]);
        return text;
    }
    if at_a > at_b && !a.rust {
        push_rule(&mut text, a.layout, index);
    } else {
        push_rule(&mut text, b.layout, index);
    }

    let mut align = larger(of_a.align(), field.align());
    if a.ignores_attributes() || b.ignores_attributes() {
        let end = round_up(larger(field.host_offset, larger(of_a.offset, field.offset)), align);
        let bytes = (host_end_before(b.layout, field), end);
        append!(text, "\nfix: {}", [add_pad(b.layout, bytes, "before", field)]);
    } else {
        while round_up(of_a.offset, align) != round_up(field.offset, align) {
            align *= 2;
        }
        append!(
            text,
            "\nfix: add `#[gpu(align = {})]` to `{}`",
            [align, Trail::of(b.layout).field(field)],
        );
    }
    text
}

/// Says what puts the `index`th field of `layout` where it is.
const fn push_rule(text: &mut Text, layout: &Layout, index: usize) {
    let (field, rules) = (layout.declared(index), layout.rules.name);
    let mut before = None;
    let mut fields = layout.fields();
    while let [earlier, later @ ..] = fields
        && earlier.offset < field.offset
    {
        (before, fields) = (Some(earlier), later);
    }
    let Some(before) = before else {
        return append!(text, "it is the first field that {} places", [rules]);
    };
    let end = before.offset + before.size;
    if end == field.offset {
        append!(
            text,
            "it follows `{}`, which takes {} bytes under {}",
            [before.name(), before.size, rules],
        );
    } else if round_up(end, field.align()) == field.offset {
        append!(text, "`{}` aligns to {} bytes under {}", [field.layout, field.align(), rules]);
    } else if layout.rules.registers {
        append!(text, "a vector may not cross a 16-byte register under {}", [rules]);
    } else {
        append!(text, "it starts a new 32-bit word under {}", [rules]);
    }
}

/// The elements or columns of two arrays or matrices lie at different distances.
const fn spread(a: &Side<'_>, b: &Side<'_>, path: &Trail, parts: &str) -> Text {
    let ruling = if !a.rust && a.stride() > b.stride() { a } else { b };
    let (align, rules) = (ruling.layout.room.align, ruling.name());
    text!(
        "the {} of `{}` are {} bytes apart {}, but {} bytes apart {}\n\
         the distance is the size of one, rounded up to the alignment of `{}`, which is {} {}\n\
         fix: use {} that fill that distance, such as vectors of 4 lanes",
        [parts, path, a.stride(), a.name(), b.stride(), b.name(), b.layout, align, rules, parts],
    )
}

/// Two types hold the same scalars in the same places, and end at different offsets.
const fn resized(a: &Side<'_>, b: &Side<'_>, path: &Trail) -> Text {
    let ruling = if !a.rust && a.size() > b.size() { a } else { b };
    let mut text = text!(
        "`{}` is {} bytes {}, but {} bytes {}\nits size covers its data and is a multiple of its alignment, which is {} {}\nfix: ",
        [path, a.size(), a.name(), b.size(), b.name(), ruling.layout.room.align, ruling.name()],
    );
    let align = larger(a.layout.room.align, b.layout.room.align);
    let size = round_up(larger(a.size(), b.size()), align);
    match b.layout.entries.len() {
        0 => text.push("use a type that fills its room, such as a vector of 4 lanes"),
        _ if !a.ignores_attributes() && !b.ignores_attributes() && !ends_in_pad(b.layout) => {
            append!(text, "add `#[gpu(size = {})]` to `{}`", [size, b.layout])
        }
        count => {
            let last = b.layout.declared(count - 1);
            let end = larger(size, round_up(b.layout.host_size, align));
            text.push(add_pad(b.layout, (host_end(last), end), "after", last).as_str());
        }
    }
    text
}

/// The hashes of structs by their `identity`, so that a type used twice is visited once.
type Known = [(u128, u128); 64];

/// Whether every scalar has the same place and width in both.
pub(crate) const fn same_places(a: &Layout, b: &Layout) -> bool {
    hash(a, &mut [(0, 0); _]) == hash(b, &mut [(0, 0); _])
}

/// A vector hashes as an array of its lanes does, since a bare array may be either.
const fn hash(layout: &Layout, known: &mut Known) -> u128 {
    match layout.kind {
        Kind::Scalar(scalar) | Kind::Enum(scalar, _) => layout.rules.size_of(scalar) as u128,
        Kind::Pointer(_) => Scalar::U64.host_size() as u128,
        Kind::Vector(scalar, lanes) => {
            let width = layout.rules.size_of(scalar);
            repeated(width as u128, lanes, width)
        }
        Kind::Matrix { scalar, columns, rows, row_major, stride } => {
            let (lines, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
            let width = scalar.host_size();
            repeated(repeated(width as u128, lanes, width) + row_major as u128, lines, stride)
        }
        Kind::Array { element, len, stride } => {
            repeated(hash(element, known), if let Some(len) = len { len } else { 0 }, stride)
        }
        Kind::Struct => {
            let at = (layout.identity % known.len() as u128) as usize;
            if known[at].0 != layout.identity {
                let mut all = 0;
                const_for!(for field in layout.fields() {
                    if field.is_data() {
                        all = mix(mix(all, field.offset as u128), hash(field.layout, known));
                    }
                });
                known[at] = (layout.identity, all);
            }
            known[at].1
        }
        Kind::Opaque => 0,
    }
}

const fn repeated(element: u128, len: usize, stride: usize) -> u128 {
    mix(mix(mix(element, 0), (len & MAX_SIZE) as u128), if len == 1 { 0 } else { stride as u128 })
}
