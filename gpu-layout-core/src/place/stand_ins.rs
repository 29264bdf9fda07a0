//! Lays out the structs that stand for another type: a vector, a matrix or their one field.

use super::attributes;
use super::header::Header;
use super::leaves::{self, Grid};
use super::view::{self, FLATTEN, MATRIX, ROW_MAJOR, VECTOR};
use crate::layout::text::same_text;
use crate::layout::{Asked, Field, Kind, Layout, Problem, flag, round_up};

/// A struct of equal scalars seen as a vector, or of equal vectors seen as a matrix.
pub(crate) const fn viewed(layout: &Layout, header: &Header) -> Layout {
    let Header { rules, view, memory, .. } = *header;
    let mut first: Option<&Layout> = None;
    let (mut count, mut spare_lane) = (0, 0);
    const_for!(for index in 0..layout.entries.len() {
        let field = layout.declared(index);
        // `PhantomData` and other markers may sit among them.
        if !field.is_data() && field.layout.host_size == 0 {
            continue;
        }
        let part = if let Some(first) = first { first } else { field.layout };
        if field.layout.identity != part.identity
            || field.layout.host_size != part.host_size
            || !field.layout.can_merge()
            || matches!(field.layout.kind, Kind::Array { element, .. } if !element.can_merge())
        {
            return view::only(*layout, view, 0);
        }
        if field.asks_for_a_place() {
            let mut refused = *layout;
            refused.fault = None;
            refused.blame(attributes::ON_A_LANE, Some(index));
            return refused;
        }
        if field.host_offset != count * part.host_size {
            return layout.refused(Problem::Misuse(
                "a struct that stands for a vector or matrix must keep its fields in order\n\
                 fix: give it `#[repr(C)]`",
            ));
        }
        (first, count) = (Some(part), count + 1);
        spare_lane |= field.layout.flags & flag::SPARE_LANE;
    });
    let Some(part) = first else { return view::only(*layout, view, 0) };
    let seen = match (part.plain_scalar(), Grid::of_columns(part, count)) {
        (Some(scalar), _) if view == VECTOR && matches!(count, 2..=4) => {
            leaves::plain_vector(rules, scalar, count, memory)
        }
        (_, Some(grid)) if view & (MATRIX | ROW_MAJOR) != 0 => {
            leaves::matrix(rules, view, Some(Grid { spare_lane, ..grid }), memory)
        }
        _ => return view::only(*layout, view, 0),
    };
    if header.asked.is_some() {
        return Layout { fault: None, ..seen }.refused(attributes::ON_A_VIEWED_STRUCT);
    }
    if rules.has_alignas && header.repr_align > seen.room.align {
        let size = round_up(seen.room.size, header.repr_align);
        return widened(seen, Asked { align: Some(header.repr_align), size: Some(size) });
    }
    seen
}

/// A `repr(transparent)` struct is its one field that holds data.
pub(crate) const fn transparent(header: &Header, fields: &'static [Field]) -> Layout {
    let mut data = None;
    const_for!(for index in 0..fields.len() {
        let field = &fields[index];
        if field.is_data() && (data.is_none() || field.layout.host_size > 0) {
            data = Some((field, index));
        }
    });
    let (field, position) = match data {
        Some(data) if data.0.layout.host_size == header.memory.size => data,
        _ => {
            return leaves::opaque(header.rules, header.title.0, header.memory)
                .refused(Problem::Empty);
        }
    };

    let mut layout = *field.layout;
    const_for!(for index in 0..fields.len() {
        let problem = if index == position {
            attributes::without_effect(field)
        } else {
            attributes::beside_a_newtypes_data(&fields[index])
        };
        if let Some(problem) = problem {
            return layout.refused(problem);
        }
    });
    if field.view & FLATTEN != 0 && matches!(layout.kind, Kind::Struct) {
        return layout.refused(attributes::FLATTEN_IN_A_NEWTYPE);
    }
    // A path leaves out the newtype's field, so its name would lead to the member of that name.
    const_for!(for member in layout.entries {
        if same_text(member.name, field.name) || same_text(member.shader_name(), field.name) {
            layout.flags |= flag::RELABELLED;
        }
    });
    if !field.asked.is_some() {
        layout
    } else if layout.has(flag::TAIL) || layout.is_indirect() {
        layout.refused(Problem::Misuse(
            "`align` and `size` do not apply to a `Vec`, a `Box` or a conversion in a newtype\n\
             fix: put them on the field that holds the newtype",
        ))
    } else {
        widened(layout, field.asked)
    }
}

/// Gives a type more room than a declaration of it takes. Its holder must fill the rest.
const fn widened(mut layout: Layout, asked: Asked) -> Layout {
    let rules = layout.rules;
    layout.flags |= flag::WIDENED;
    let mut room = match layout.room.widened(asked, rules) {
        Ok(room) => room,
        Err(problem) => return layout.refused(problem),
    };
    room.is_raised |= room.align > layout.room.array_align(rules);
    if layout.own_room.is_none() {
        layout.own_room = Some(layout.room);
    }
    if let Ok(as_array) = layout.room_as_array.widened(asked, rules) {
        layout.room_as_array = as_array;
    }
    (layout.room, layout.room_as_array.is_raised) = (room, room.is_raised);
    layout
}
