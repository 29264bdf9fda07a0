//! Lays out the types that have no fields: scalars, enums, vectors and matrices.

use super::view::{self, MATRIX, ROW_MAJOR, WORDS};
use crate::layout::{
    Class, Footprint, Kind, Layout, Markers, Problem, Role, RuleSet, Scalar, Variant, flag,
};

/// A type's size and alignment in Rust.
#[derive(Clone, Copy)]
pub struct Memory {
    pub(crate) size: usize,
    pub(crate) align: usize,
}

impl Memory {
    /// Measures `T`.
    pub const fn of<T>() -> Self {
        Self { size: size_of::<T>(), align: align_of::<T>() }
    }
}

/// Memory that means nothing to a shader, and the starting point of every other layout.
pub(crate) const fn opaque(rules: &'static RuleSet, name: &'static str, memory: Memory) -> Layout {
    let room = if rules.host {
        Footprint::solid(memory.size, memory.align)
    } else {
        Footprint::solid(0, 1)
    };
    Layout {
        name,
        rust_type: None,
        doc: "",
        rules,
        kind: Kind::Opaque,
        role: Role::Data,
        entries: &[],
        placed: 0,
        room,
        room_as_array: room,
        own_room: None,
        used: room.size,
        filled: room.size,
        host_size: memory.size,
        host_stride: 0,
        flags: 0,
        depth: 0,
        label: 0,
        identity: 0,
        names: 0,
        targets: 0,
        target: None,
        fault: None,
        hooks: None,
        tail: None,
        markers: Markers::InEntries,
    }
}

impl Layout {
    /// Sets the room that the rules give, except under `Host`.
    pub(crate) const fn take_room(&mut self, room: Footprint) {
        if !self.rules.host {
            self.room = room;
            self.room_as_array = room;
        }
    }
}

/// `count` scalars in a row, in Rust and on the device, that take `room`.
const fn run(
    rules: &'static RuleSet,
    (scalar, count): (Scalar, usize),
    room: Footprint,
    memory: Memory,
) -> Layout {
    let width = rules.size_of(scalar);
    let mut layout = opaque(rules, "", memory);
    layout.take_room(room);
    (layout.kind, layout.used, layout.filled) =
        (Kind::Scalar(scalar), width * count, width * count);
    if let Scalar::Bool = scalar {
        layout.flags = flag::BOOL | if width == 1 { 0 } else { flag::MOVED };
    }
    layout
}

const fn if_supported(layout: Layout, scalar: Scalar, lanes: usize) -> Layout {
    match layout.rules.lacks(scalar, lanes) {
        Some(problem) => layout.refused(problem),
        None => layout,
    }
}

/// A scalar with no attributes.
pub(crate) const fn scalar(rules: &'static RuleSet, scalar: Scalar, memory: Memory) -> Layout {
    if_supported(run(rules, (scalar, 1), rules.scalar(scalar), memory), scalar, 1)
}

/// Part of a 32-bit word, which every language has.
pub(super) const fn sub_word(rules: &'static RuleSet, scalar: Scalar, memory: Memory) -> Layout {
    let room = Footprint { class: Class::SubWord, ..rules.scalar(scalar) };
    let mut layout = run(rules, (scalar, 1), room, memory);
    layout.flags |= flag::SUB_WORD | flag::WORDS;
    layout
}

/// A fieldless enum. `repr` is `None` for `repr(C)`.
pub(crate) const fn enumeration(
    rules: &'static RuleSet,
    view: u16,
    repr: Option<Scalar>,
    memory: Memory,
    variants: &'static [Variant],
) -> Layout {
    let mut rest = variants;
    while let [Variant { value: 0.., .. }, later @ ..] = rest
        && repr.is_none()
    {
        rest = later;
    }
    let integer = match (repr, memory.size, rest) {
        (Some(integer), ..) => integer,
        (None, 4, [_negative, ..]) => Scalar::I32,
        (None, ..) => Scalar::U32,
    };
    let mut layout = match (view & WORDS, memory.size) {
        (0, _) | (_, 4) => view::only(scalar(rules, integer, memory), view, WORDS),
        (_, 1 | 2) => view::only(sub_word(rules, integer, memory), view, WORDS),
        _ => view::only(run(rules, (integer, 1), rules.scalar(integer), memory), view, 0),
    };
    layout.kind = Kind::Enum(integer, variants);
    layout.flags |= flag::ENUM;
    if memory.size == integer.host_size() {
        return layout;
    }
    layout.refused(Problem::Misuse(
        "this enum does not have the size of a 32-bit integer or of its `repr`\n\
         fix: give it `#[repr(u32)]` and no `align`",
    ))
}

/// A vector of 2 to 4 lanes, with no attributes.
pub(crate) const fn plain_vector(
    rules: &'static RuleSet,
    scalar: Scalar,
    lanes: usize,
    memory: Memory,
) -> Layout {
    let mut layout = run(rules, (scalar, lanes), rules.vector(scalar, lanes), memory);
    layout.kind = Kind::Vector(scalar, lanes);
    if_supported(layout, scalar, lanes)
}

/// The shape of a matrix in Rust: columns of consecutive scalars, `stride` bytes apart.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
    pub stride: usize,
    /// The column's `SPARE_LANE` flag.
    pub spare_lane: u32,
}

impl Grid {
    /// The grid that `columns` values of the type `column` form, if they form a matrix.
    pub const fn of_columns(column: &Layout, columns: usize) -> Option<Self> {
        let (scalar, rows) = match column.kind {
            Kind::Vector(scalar, rows) => (Some(scalar), rows),
            Kind::Array { element, len: Some(rows), .. } => (element.plain_scalar(), rows),
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) | Kind::Matrix { .. } => {
                return None;
            }
            Kind::Array { len: None, .. } | Kind::Struct | Kind::Opaque => return None,
        };
        match (scalar, columns, rows) {
            (Some(scalar), 2..=4, 2..=4)
                if scalar.is_float() && !scalar.is(Scalar::BF16) && column.can_merge() =>
            {
                let spare_lane = column.flags & flag::SPARE_LANE;
                Some(Self { scalar, columns, rows, stride: column.host_size, spare_lane })
            }
            _ => None,
        }
    }
}

/// A matrix. `None` stands for a shape that no language has.
pub(crate) const fn matrix(
    rules: &'static RuleSet,
    view: u16,
    grid: Option<Grid>,
    memory: Memory,
) -> Layout {
    let Some(Grid { scalar, columns, rows, stride: host_stride, spare_lane }) = grid else {
        return opaque(rules, "matrix", memory).refused(Problem::Misuse(
            "a matrix has 2 to 4 columns and 2 to 4 rows, of `f16`, `f32` or `f64`\n\
             fix: use an array of vectors",
        ));
    };
    let row_major = view & ROW_MAJOR != 0 && !rules.host;
    let (lines, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
    let stride = if rules.host { host_stride } else { rules.vector(scalar, lanes).stride(rules) };

    let mut layout =
        run(rules, (scalar, columns * rows), rules.matrix(scalar, lines, lanes), memory);
    layout.kind = Kind::Matrix { scalar, columns, rows, row_major, stride };
    layout.host_stride = host_stride;
    layout.used = stride * (lines - 1) + scalar.host_size() * lanes;
    layout.flags |= spare_lane;
    if row_major || stride != host_stride {
        layout.flags |= flag::MOVED;
    }
    if rules.host && view & ROW_MAJOR != 0 {
        // Rust's memory holds the columns, and `Host` moves nothing.
        layout.flags |= flag::NO_BYTES;
    }
    layout = if_supported(layout, scalar, lanes);
    if rules.mirrors_std140 && stride % 16 != 0 {
        layout = layout.refused(Problem::NarrowColumns(stride));
    }
    view::only(layout, view, MATRIX | ROW_MAJOR)
}

/// A field marked `pad`, of the type `filler`.
pub(crate) const fn pad(rules: &'static RuleSet, filler: &Layout, memory: Memory) -> Layout {
    let mut layout = opaque(rules, "pad", memory);
    (layout.role, layout.flags, layout.label) = (Role::Pad, flag::PAD, filler.identity as u64);
    let mut number = filler;
    while let Kind::Array { element, .. } = number.kind {
        number = element;
    }
    // The writers send a pad's memory as it is, and the readers fill it with any bytes.
    if filler.is_verbatim(0)
        && (memory.size == 0 || !filler.has(flag::FAULT))
        && number.scalar().is_some()
    {
        return layout;
    }
    layout.refused(Problem::Misuse(
        "`pad` needs a number or an array of numbers\nfix: use `[u8; N]`, or `#[gpu(skip)]`",
    ))
}

/// A field that takes no place on the device.
pub(crate) const fn skipped(rules: &'static RuleSet, memory: Memory) -> Layout {
    Layout { role: Role::Skip, label: memory.size as u64, ..opaque(rules, "host only", memory) }
}

/// Stands in for a type whose derive has reported an error.
pub const fn reported(rules: &'static RuleSet) -> Layout {
    let mut layout = opaque(rules, "", Memory { size: 0, align: 1 });
    layout.flags = flag::REPORTED;
    layout
}
