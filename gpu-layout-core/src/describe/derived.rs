//! Makes a finished layout: places the type, then runs each pass over it.
//!
//! The derive's expansion calls these.

use crate::layout::{
    Fault, Field, Layout, Markers, Problem, RuleSet, Scalar, Variant, flag, identity, pointee,
};
use crate::place::header::{Header, Title};
use crate::place::structs::{self, Placed};
use crate::place::view::{FLATTEN, STRUCT};
use crate::place::{Memory, leaves, stand_ins};
use gpu_layout_model::hash::mix;

/// Runs the passes, unless `placed` only stands for a type that has had them.
pub(crate) const fn finished(placed: &Layout) -> Layout {
    let mut layout = *placed;
    if layout.identity == 0 {
        layout.identity = identity::of(placed);
        if layout.flags & flag::ADDRESS != 0 {
            layout.targets = pointee::targets(placed);
        }
    }
    layout
}

/// Places the fields of a struct that flattens some.
pub const fn place_flattened<const N: usize>(
    header: Header,
    fields: &'static [Field],
) -> Placed<N> {
    let mut placed = structs::place_flattened(header, fields);
    placed.totals.hide(fields);
    // Which names stand for entries of their own.
    let label = &mut placed.header.title.2;
    const_for!(for field in fields {
        *label = mix(*label as u128, (field.view & FLATTEN) as u128) as u64;
    });
    placed
}

/// Returns the layout of a struct whose fields are placed.
pub const fn finish<const N: usize>(placed: &'static Placed<N>) -> Layout {
    let (mut whole, header) = (structs::whole(placed), &placed.header);
    (whole.name, whole.doc, whole.label) = header.title;
    (whole.rust_type, whole.names) = (header.rust_type, header.shader_names);
    // No view can mend the last two, and the entries may be incomplete.
    if matches!(header.view, 0 | STRUCT | FLATTEN)
        || whole.has(flag::MISUSED)
        || matches!(whole.fault, Some(Fault { problem: Problem::TooManyFields(_), .. }))
    {
        return finished(&whole);
    }
    let mut seen = stand_ins::viewed(&whole, header);
    seen.hide(if let Markers::InFields(fields) = whole.markers { fields } else { whole.entries });
    finished(&seen)
}

/// Returns the layout of a `repr(transparent)` struct.
pub const fn transparent(header: Header, fields: &'static [Field]) -> Layout {
    let mut layout = stand_ins::transparent(&header, fields);
    layout.hide(fields);
    finished(&layout)
}

/// Returns the layout of a fieldless enum. `repr` is `None` for `repr(C)`.
pub const fn enumeration(
    rules: &'static RuleSet,
    view: u16,
    title: Title,
    repr: Option<Scalar>,
    memory: Memory,
    variants: &'static [Variant],
) -> Layout {
    let mut layout = leaves::enumeration(rules, view, repr, memory, variants);
    (layout.name, layout.doc, layout.label) = title;
    finished(&layout)
}
