//! Lays out arrays, and decides what a Rust array stands for.

use super::leaves::{self, Grid, Scalars};
use super::view::{self, ARRAY, FLATTEN, MATRIX, ROW_MAJOR, VECTOR, WORDS};
use super::{Memory, PLAN_STEPS, mix};
use crate::model::{
    Footprint, Kind, Layout, MAX_DEPTH, MAX_SIZE, Problem, Role, RuleSet, Scalar, flag, round_up,
};

pub(crate) const NESTED_VEC: Problem = Problem::Misuse(
    "a `Vec` can only be the last field of the outermost struct\n\
     fix: move it there, or use an array of fixed length",
);

/// The room of `len` elements, at least one, that lie `stride` apart.
pub(crate) const fn room(
    rules: &RuleSet,
    element: &Footprint,
    len: usize,
    stride: usize,
) -> Footprint {
    let size = stride * len;
    let extent = if rules.reuses_tails { size - stride + element.extent } else { size };
    Footprint { extent, ..Footprint::solid(size, element.array_align(rules)) }
}

/// The `room` of `element` in an array.
///
/// A declaration needs fillers to reach the stride of a newtype with `align` or `size`, and no
/// field can lie among those.
pub(crate) const fn as_element(element: &Layout, room: Footprint) -> Footprint {
    match element.own_room {
        Some(_) => Footprint::solid(room.stride(element.rules), room.align),
        None => room,
    }
}

pub(crate) const fn placement(element: u128, len: usize, stride: usize) -> u128 {
    mix(mix(element, (len & MAX_SIZE) as u128), if len == 1 { 0 } else { stride as u128 })
}

/// Everything about an array but its room, or an array that is refused.
const fn outline(
    element: &'static Layout,
    len: Option<usize>,
    stride: usize,
    memory: Memory,
) -> Layout {
    let mut layout = leaves::opaque(element.rules, "", memory);
    layout.kind = Kind::Array { element, len, stride };
    layout.host_stride = element.host_size;
    layout.flags = element.flags & (flag::INHERITED | flag::ENDS_IN_HALF_MATRIX);
    layout.depth = element.depth + 1;
    layout.targets = element.targets;
    // A length known only at run time is hashed as zero, which no other array has.
    let count = if let Some(len) = len { len } else { 0 };
    layout.placement = placement(element.placement, count, stride);
    layout.identity = placement(mix(7, element.identity), count, stride);
    if count != 1 && stride != element.host_size {
        layout.flags |= flag::MOVED;
    }
    if element.has(flag::TAIL) {
        return layout.refused(NESTED_VEC);
    }
    if layout.depth > MAX_DEPTH {
        return layout.refused(Problem::TooDeep);
    }
    if !matches!(element.role, Role::Data) || stride == 0 || matches!(len, Some(0)) {
        return layout.refused(Problem::Empty);
    }
    if count > MAX_SIZE / stride {
        return layout.refused(Problem::TooLarge);
    }
    layout
}

/// Fills in the totals of an array of fixed length.
const fn count_up(layout: &mut Layout, element: &Layout, len: usize, stride: usize) {
    layout.used = stride * (len - 1) + element.used;
    layout.filled = element.filled * len;
    layout.weight = if layout.is_verbatim(flag::UNSEEN) {
        1
    } else if len <= PLAN_STEPS && len * element.weight <= PLAN_STEPS {
        len * element.weight
    } else {
        // Where the next field may use the last element's tail, that element is planned apart.
        let bodies = if layout.room.extent < layout.room.size { 2 } else { 1 };
        super::structs::capped(PLAN_STEPS + 1 + bodies * element.weight)
    };
}

/// Applies the demands that rule sets make on strides.
const fn if_stride_allowed(layout: Layout, element: &Layout, several: bool) -> Layout {
    let rules = layout.rules;
    let (stride, other) = (element.stride(), element.room_as_array.stride(rules));
    if several && stride != other {
        layout.refused(Problem::Ambiguous("the stride", stride, other))
    } else if rules.strict_uniform && stride % 16 != 0 {
        layout.refused(Problem::UniformStride(stride))
    } else {
        layout
    }
}

/// An array that is known to be an array.
pub(crate) const fn plain(element: &'static Layout, len: usize, memory: Memory) -> Layout {
    // Parts of a word cannot be indexed, whether `words` is on the array or in a newtype.
    if element.has(flag::SUB_WORD) {
        return loose(element, len, memory);
    }
    let (rules, stride) = (element.rules, element.stride());
    let mut layout = outline(element, Some(len), stride, memory);
    if layout.fault.is_some() {
        return layout;
    }
    let other_stride = element.room_as_array.stride(rules);
    layout.take_room(room(rules, &as_element(element, element.room), len, stride));
    if !rules.host && (len == 1 || stride == other_stride) {
        layout.room_as_array =
            room(rules, &as_element(element, element.room_as_array), len, other_stride);
    }
    count_up(&mut layout, element, len, stride);
    if_stride_allowed(layout, element, len > 1)
}

/// An array that the shader sees as `len` separate scalars, so that array rules do not apply.
pub(crate) const fn loose(element: &'static Layout, len: usize, memory: Memory) -> Layout {
    let stride = round_up(element.room.size, element.room.align);
    let mut layout = outline(element, Some(len), stride, memory);
    layout.flags |= flag::LOOSE | element.flags & flag::SUB_WORD;
    layout.identity = mix(layout.identity, 8);
    if layout.fault.is_none() {
        layout.take_room(Footprint::solid(stride * len, element.room.align));
        count_up(&mut layout, element, len, stride);
    }
    layout
}

/// A slice or a `Vec`. It takes no room of its own.
pub(crate) const fn runtime(element: &'static Layout) -> Layout {
    let rules = element.rules;
    let memory = Memory { size: 0, align: element.room.align };
    let mut layout = outline(element, None, element.stride(), memory);
    layout.flags |= flag::TAIL;
    layout.room = Footprint::solid(0, element.room.array_align(rules));
    layout.room_as_array = Footprint::solid(0, element.room_as_array.array_align(rules));
    if_stride_allowed(layout, element, true)
}

/// The Rust array `[T; len]`. `element` is `T` with no attributes, and `viewed` is `T` with `view`.
///
/// An attribute applies to the innermost arrays that it fits, and any outer ones are true arrays.
pub(crate) const fn read(
    scalars: &Scalars,
    view: u16,
    (element, viewed): (&'static Layout, &'static Layout),
    len: usize,
    memory: Memory,
) -> Layout {
    let rules = element.rules;
    let scalar = element.plain_scalar();
    let nested = matches!(element.kind, Kind::Array { .. }) || element.has(flag::IS_BARE);
    if view == 0 {
        return bare(element, len, memory);
    }
    if view & WORDS != 0 {
        if let Some(scalar) = scalar
            && !scalar.is(Scalar::Bool)
            && scalar.host_size() <= 4
            && memory.size.is_multiple_of(4)
        {
            return leaves::words(scalars, view, scalar, memory.size, memory);
        }
    } else if view & (MATRIX | ROW_MAJOR) != 0 {
        if let grid @ Some(_) = as_grid(element, len) {
            return leaves::matrix(rules, view, grid, memory);
        }
    } else if view == VECTOR && scalar.is_some() && matches!(len, 2..=4) {
        return leaves::vector(scalars, view, element, len, memory);
    } else if view == ARRAY && !nested {
        return plain(element, len, memory);
    } else if view == FLATTEN {
        return match (element.kind, viewed.has(flag::LOOSE)) {
            (_, true) => loose(viewed, len, memory),
            (Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_), _) => loose(element, len, memory),
            _ => view::only(plain(element, len, memory), view, 0),
        };
    }
    plain(viewed, len, memory)
}

const fn as_grid(element: &Layout, len: usize) -> Option<Grid> {
    match (element.plain_scalar(), len) {
        (Some(scalar), 9 | 16) if scalar.is_float() && !scalar.is(Scalar::BF16) => {
            let side = len.isqrt();
            Some(Grid {
                scalar,
                columns: side,
                rows: side,
                stride: side * scalar.host_size(),
                spare_lane: 0,
            })
        }
        _ => Grid::of_columns(element, len),
    }
}

/// An array with no attribute. If it may be a vector or matrix, it is laid out as one, and
/// remembers its room as an array so that each enclosing type can compare the two.
const fn bare(element: &'static Layout, len: usize, memory: Memory) -> Layout {
    let rules = element.rules;
    let array = plain(element, len, memory);
    let (mut layout, step) = match (element.plain_scalar(), as_grid(element, len)) {
        (Some(scalar), _) if matches!(len, 2..=4) => {
            (leaves::plain_vector(rules, scalar, len, memory), rules.size_of(scalar))
        }
        (Some(_), Some(grid)) => {
            (leaves::matrix(rules, 0, Some(grid), memory), grid.scalar.host_size())
        }
        (None, Some(grid)) if element.has(flag::IS_BARE) => {
            (leaves::matrix(rules, 0, Some(grid), memory), grid.scalar.host_size())
        }
        _ => return array,
    };
    if let Some(crate::model::Fault { problem: Problem::MissingVector(..), .. }) = layout.fault {
        return array;
    }
    layout.flags |= flag::BARE | flag::IS_BARE;
    layout.depth = array.depth;
    layout.room_as_array = array.room_as_array;
    layout.identity = mix(layout.identity, 9 + array.depth as u128);

    let array_step = if rules.mirrors_std140 { 16 } else { round_up(step, rules.aggregate_align) };
    if step != array_step {
        return layout.refused(Problem::Ambiguous(
            "the distance between scalars",
            step,
            array_step,
        ));
    }
    match layout.kind {
        Kind::Matrix { rows, stride, .. } if stride != rows * step => {
            layout.refused(Problem::Ambiguous("the distance between columns", stride, rows * step))
        }
        _ => layout,
    }
}
