//! Decides what a number, a vector or a Rust array stands for, under its attributes.

use super::arrays::{loose, plain};
use super::leaves::{self, Grid, Memory};
use super::view::{self, ARRAY, ATOMIC, FLATTEN, MATRIX, ROW_MAJOR, VECTOR, WORDS};
use crate::layout::{Fault, Kind, Layout, Problem, Scalar, flag, round_up};

/// The layouts of the scalars under one rule set, for types that stand for arrays of them.
pub type Scalars = [Layout; Scalar::ALL.len()];

/// A number or a `bool`.
pub(crate) const fn scalar(
    scalars: &'static Scalars,
    view: u16,
    scalar: Scalar,
    memory: Memory,
) -> Layout {
    let rules = scalars[0].rules;
    if view & WORDS != 0 && !scalar.is(Scalar::Bool) {
        return match memory.size {
            8 if view & ARRAY == 0 => words(scalars, view | VECTOR, scalar, 8, memory),
            4 | 8 => words(scalars, view, scalar, memory.size, memory),
            _ => view::only(leaves::sub_word(rules, scalar, memory), view, WORDS),
        };
    }
    let mut layout = leaves::scalar(rules, scalar, memory);
    if view & ATOMIC != 0 && memory.size >= 4 && !scalar.is_float() {
        layout.flags |= flag::ATOMIC;
        return view::only(layout, view, ATOMIC);
    }
    view::only(layout, view, 0)
}

/// `bytes` of `scalar`s, a multiple of 4, as one word or as a vector or array of words.
const fn words(
    scalars: &'static Scalars,
    view: u16,
    scalar: Scalar,
    bytes: usize,
    memory: Memory,
) -> Layout {
    let word = &scalars[Scalar::U32 as usize];
    let (mut layout, applied) = match bytes / 4 {
        1 if view & ARRAY == 0 => (leaves::scalar(word.rules, Scalar::U32, memory), VECTOR),
        lanes @ 2..=4 if view & VECTOR != 0 => {
            (leaves::plain_vector(word.rules, Scalar::U32, lanes, memory), VECTOR)
        }
        len if view & FLATTEN != 0 => (loose(word, len, memory), FLATTEN),
        len => (plain(word, len, memory), ARRAY),
    };
    layout.flags |= flag::WORDS;
    if scalar.host_size() != 4 {
        layout.flags |= flag::RENUMBERED;
    }
    view::only(layout, view, WORDS | applied)
}

/// A type that holds `lanes` values of the type `lane` at its start.
pub(crate) const fn vector(
    scalars: &'static Scalars,
    view: u16,
    lane: &Layout,
    lanes: usize,
    memory: Memory,
) -> Layout {
    let (Some(scalar), 2..=4) = (lane.plain_scalar(), lanes) else {
        return leaves::opaque(lane.rules, "vector", memory).refused(Problem::Misuse(
            "a vector has 2 to 4 lanes, of numbers or `bool`\nfix: use an array",
        ));
    };
    let bytes = scalar.host_size() * lanes;
    if view & WORDS != 0 && !scalar.is(Scalar::Bool) && matches!(bytes, 4 | 8 | 12 | 16) {
        let shape = if view & (ARRAY | FLATTEN) == 0 { VECTOR } else { 0 };
        words(scalars, view | shape, scalar, bytes, memory)
    } else if view & FLATTEN != 0 {
        view::only(loose(&scalars[scalar as usize], lanes, memory), view, FLATTEN)
    } else {
        view::only(leaves::plain_vector(lane.rules, scalar, lanes, memory), view, VECTOR)
    }
}

/// The Rust array `[T; len]`. `element` is `T` with no attributes, and `viewed` is `T` with `view`.
///
/// An attribute applies to the innermost arrays that it fits, and any outer ones are true arrays.
pub(crate) const fn array(
    scalars: &'static Scalars,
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
            return words(scalars, view, scalar, memory.size, memory);
        }
    } else if view & (MATRIX | ROW_MAJOR) != 0 {
        if let grid @ Some(_) = as_grid(element, len) {
            return leaves::matrix(rules, view, grid, memory);
        }
    } else if view == VECTOR && scalar.is_some() && matches!(len, 2..=4) {
        return vector(scalars, view, element, len, memory);
    } else if view == ARRAY && !nested {
        return plain(element, len, memory);
    } else if view == FLATTEN {
        return match element.kind {
            _ if viewed.has(flag::LOOSE) => loose(viewed, len, memory),
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) => loose(element, len, memory),
            Kind::Vector(..)
            | Kind::Matrix { .. }
            | Kind::Array { .. }
            | Kind::Struct
            | Kind::Opaque => view::only(plain(element, len, memory), view, 0),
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
        (None, Some(_)) if element.flags & flag::IS_BARE == 0 => return array,
        (_, Some(grid)) => (leaves::matrix(rules, 0, Some(grid), memory), grid.scalar.host_size()),
        (_, None) => return array,
    };
    if let Some(Fault { problem: Problem::MissingVector(..), .. }) = layout.fault {
        return array;
    }
    layout.flags |= flag::BARE | flag::IS_BARE;
    layout.depth = array.depth;
    layout.room_as_array = array.room_as_array;

    let array_step = if rules.mirrors_std140 { 16 } else { round_up(step, rules.aggregate_align) };
    if step != array_step {
        return layout.refused(Problem::Ambiguous(
            "the distance between scalars",
            step,
            array_step,
        ));
    }
    if let Kind::Matrix { rows, stride, .. } = layout.kind
        && stride != rows * step
    {
        return layout.refused(Problem::Ambiguous(
            "the distance between columns",
            stride,
            rows * step,
        ));
    }
    layout
}
