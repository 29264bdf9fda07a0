//! Lays out the types that have no fields: scalars, enums, vectors and matrices.

use super::view::{self, ARRAY, ATOMIC, FLATTEN, MATRIX, ROW_MAJOR, VECTOR, WORDS};
use super::{Memory, arrays, mix};
use crate::model::{
    Footprint, Kind, Layout, Markers, Problem, Role, RuleSet, Scalar, Variant, flag, smaller,
};

/// The layouts of the scalars under one rule set, for types that stand for arrays of them.
pub type Scalars = [&'static Layout; Scalar::ALL.len()];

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
        weight: 1,
        placement: 0,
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

/// `count` scalars in a row, in Rust and on the device.
const fn run(rules: &'static RuleSet, scalar: Scalar, count: usize, memory: Memory) -> Layout {
    let width = rules.size_of(scalar);
    let mut layout = opaque(rules, "", memory);
    layout.take_room(Footprint::solid(width * count, smaller(width, rules.max_align)));
    layout.kind = Kind::Scalar(scalar);
    layout.used = width * count;
    layout.filled = width * count;
    layout.placement = mix(0, width as u128);
    layout.identity = mix(mix(1, scalar as u128), count as u128);
    if let Scalar::Bool = scalar {
        layout.flags = flag::BOOL | if width == 1 { 0 } else { flag::MOVED };
        layout.weight = count;
    }
    layout
}

const fn if_supported(layout: Layout, scalar: Scalar) -> Layout {
    if layout.rules.missing_scalars & scalar.bit() == 0 {
        layout
    } else {
        layout.refused(Problem::MissingScalar(scalar))
    }
}

/// A scalar with no attributes.
pub(crate) const fn plain(rules: &'static RuleSet, scalar: Scalar) -> Layout {
    let size = scalar.host_size();
    if_supported(run(rules, scalar, 1, Memory { size, align: size }), scalar)
}

/// A number or a `bool`.
pub(crate) const fn scalar(scalars: &Scalars, view: u16, scalar: Scalar, memory: Memory) -> Layout {
    let rules = scalars[0].rules;
    if view & WORDS != 0 && !scalar.is(Scalar::Bool) {
        return match memory.size {
            8 if view & ARRAY == 0 => words(scalars, view | VECTOR, scalar, 8, memory),
            4 | 8 => words(scalars, view, scalar, memory.size, memory),
            _ => view::only(sub_word(rules, scalar, memory), view, WORDS),
        };
    }
    let mut layout = if_supported(run(rules, scalar, 1, memory), scalar);
    if view & ATOMIC != 0 && memory.size >= 4 && !scalar.is_float() {
        layout.flags |= flag::ATOMIC;
        layout.identity = mix(layout.identity, 2);
        return view::only(layout, view, ATOMIC);
    }
    view::only(layout, view, 0)
}

/// Part of a 32-bit word, which every language has.
const fn sub_word(rules: &'static RuleSet, scalar: Scalar, memory: Memory) -> Layout {
    let mut layout = run(rules, scalar, 1, memory);
    layout.flags |= flag::SUB_WORD | flag::WORDS;
    layout.identity = mix(layout.identity, 12);
    layout
}

/// `bytes` of `scalar`s, a multiple of 4, as one word or as a vector or array of words.
pub(crate) const fn words(
    scalars: &Scalars,
    view: u16,
    scalar: Scalar,
    bytes: usize,
    memory: Memory,
) -> Layout {
    let word = scalars[Scalar::U32 as usize];
    let (mut layout, applied) = match bytes / 4 {
        1 if view & ARRAY == 0 => (run(word.rules, Scalar::U32, 1, memory), VECTOR),
        lanes @ 2..=4 if view & VECTOR != 0 => {
            (plain_vector(word.rules, Scalar::U32, lanes, memory), VECTOR)
        }
        len if view & FLATTEN != 0 => (arrays::loose(word, len, memory), FLATTEN),
        len => (arrays::plain(word, len, memory), ARRAY),
    };
    layout.flags |= flag::WORDS;
    if scalar.host_size() != 4 {
        layout.flags |= flag::RENUMBERED;
    }
    view::only(layout, view, WORDS | applied)
}

/// A fieldless enum. `repr` is `None` for `repr(C)`.
pub const fn enumeration(
    rules: &'static RuleSet,
    view: u16,
    (name, doc, names): (&'static str, &'static str, u64),
    repr: Option<Scalar>,
    memory: Memory,
    variants: &'static [Variant],
) -> Layout {
    let (mut identity, mut signed) = (mix(3, names as u128), false);
    let mut rest = variants;
    while let [variant, later @ ..] = rest {
        let bits = variant.value as u64 as u128;
        identity = mix(mix(identity, bits >> 32), bits & 0xFFFF_FFFF);
        signed |= variant.value < 0;
        rest = later;
    }
    let scalar = match (repr, memory.size, signed) {
        (Some(scalar), ..) => scalar,
        (None, 4, true) => Scalar::I32,
        (None, ..) => Scalar::U32,
    };
    let mut layout = match (view & WORDS, memory.size) {
        (0, _) | (_, 4) => {
            view::only(if_supported(run(rules, scalar, 1, memory), scalar), view, WORDS)
        }
        (_, 1 | 2) => view::only(sub_word(rules, scalar, memory), view, WORDS),
        _ => view::only(run(rules, scalar, 1, memory), view, 0),
    };
    layout.name = name;
    layout.doc = doc;
    layout.kind = Kind::Enum(scalar, variants);
    layout.flags |= flag::ENUM;
    layout.identity = mix(identity, layout.identity);
    if memory.size == scalar.host_size() {
        return layout;
    }
    layout.refused(Problem::Misuse(
        "this enum does not have the size of a 32-bit integer or of its `repr`\n\
         fix: give it `#[repr(u32)]` and no `align`",
    ))
}

const fn vector_room(rules: &RuleSet, scalar: Scalar, lanes: usize) -> Footprint {
    let width = rules.size_of(scalar);
    let size = width * if lanes == 3 { rules.vec3_size } else { lanes };
    Footprint {
        relaxed_align: if rules.relaxed_vectors && width <= 4 { width } else { 0 },
        unbroken: if rules.registers { size } else { 0 },
        ..Footprint::solid(size, smaller(width * rules.vector_align[lanes - 2], rules.max_align))
    }
}

const fn if_vector_supported(layout: Layout, scalar: Scalar, lanes: usize) -> Layout {
    let layout = if_supported(layout, scalar);
    if layout.rules.missing_vectors[lanes - 2] & scalar.bit() == 0 {
        layout
    } else {
        layout.refused(Problem::MissingVector(scalar, lanes))
    }
}

/// A vector of 2 to 4 lanes, with no attributes.
pub(crate) const fn plain_vector(
    rules: &'static RuleSet,
    scalar: Scalar,
    lanes: usize,
    memory: Memory,
) -> Layout {
    let mut layout = run(rules, scalar, lanes, memory);
    layout.kind = Kind::Vector(scalar, lanes);
    layout.take_room(vector_room(rules, scalar, lanes));
    layout.placement = arrays::placement(layout.placement, lanes, rules.size_of(scalar));
    if_vector_supported(layout, scalar, lanes)
}

/// A type that holds `lanes` values of the type `lane` at its start.
pub(crate) const fn vector(
    scalars: &Scalars,
    view: u16,
    lane: &Layout,
    lanes: usize,
    memory: Memory,
) -> Layout {
    let (Some(scalar), 2..=4) = (lane.plain_scalar(), lanes) else {
        return opaque(lane.rules, "vector", memory).refused(Problem::Misuse(
            "a vector has 2 to 4 lanes, of numbers or `bool`\nfix: use an array",
        ));
    };
    let bytes = scalar.host_size() * lanes;
    if view & WORDS != 0 && !scalar.is(Scalar::Bool) && matches!(bytes, 4 | 8 | 12 | 16) {
        let shape = if view & (ARRAY | FLATTEN) == 0 { VECTOR } else { 0 };
        words(scalars, view | shape, scalar, bytes, memory)
    } else if view & FLATTEN != 0 {
        view::only(arrays::loose(scalars[scalar as usize], lanes, memory), view, FLATTEN)
    } else {
        view::only(plain_vector(lane.rules, scalar, lanes, memory), view, VECTOR)
    }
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
            _ => return None,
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
    let line = vector_room(rules, scalar, lanes);
    let stride = if rules.host { host_stride } else { line.stride(rules) };
    let width = scalar.host_size();

    let mut layout = run(rules, scalar, columns * rows, memory);
    layout.kind = Kind::Matrix { scalar, columns, rows, row_major, stride };
    layout.take_room(arrays::room(rules, &line, lines, stride));
    layout.host_stride = host_stride;
    layout.used = stride * (lines - 1) + width * lanes;
    layout.weight = if row_major { columns * rows } else { columns };
    layout.weight += if spare_lane == 0 { 0 } else { columns };
    layout.flags |= spare_lane;
    let line_placement = arrays::placement(layout.placement + row_major as u128, lanes, width);
    layout.placement = arrays::placement(line_placement, lines, stride);
    layout.identity = mix(mix(layout.identity, layout.placement), 4 + (view & ROW_MAJOR) as u128);
    if row_major || stride != host_stride {
        layout.flags |= flag::MOVED;
    }
    if rules.host && view & ROW_MAJOR != 0 {
        // Rust's memory holds the columns, and `Host` moves nothing.
        layout.flags |= flag::NO_BYTES;
    }
    if rules.registers && rules.reuses_tails && scalar.is(Scalar::F16) {
        layout.flags |= flag::ENDS_IN_HALF_MATRIX;
    }
    layout = if_vector_supported(layout, scalar, lanes);
    if rules.mirrors_std140 && stride % 16 != 0 {
        layout = layout.refused(Problem::NarrowColumns(stride));
    }
    view::only(layout, view, MATRIX | ROW_MAJOR)
}

/// A field marked `pad`, of the type `filler`.
pub(crate) const fn pad(rules: &'static RuleSet, filler: &Layout, memory: Memory) -> Layout {
    let mut layout = opaque(rules, "pad", memory);
    layout.role = Role::Pad;
    layout.flags = flag::PAD;
    layout.identity = mix(5, filler.identity);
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
    let mut layout = opaque(rules, "host only", memory);
    layout.role = Role::Skip;
    layout.identity = mix(6, memory.size as u128);
    layout
}

/// Stands in for a type whose derive has reported an error.
pub const fn reported(rules: &'static RuleSet) -> Layout {
    let mut layout = opaque(rules, "", Memory { size: 0, align: 1 });
    layout.flags = flag::REPORTED;
    layout
}

impl Layout {
    /// The scalar that this type is, if its Rust memory is that scalar and nothing is special.
    pub(crate) const fn plain_scalar(&self) -> Option<Scalar> {
        match self.kind {
            Kind::Scalar(scalar)
                if self.host_size == scalar.host_size()
                    && self.flags & (flag::ATOMIC | flag::SUB_WORD) == 0
                    && self.can_merge() =>
            {
                Some(scalar)
            }
            _ => None,
        }
    }
}
