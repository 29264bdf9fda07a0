//! Estimates the steps of a type's plan, which decides how the plan is cut up and run.

use crate::layout::{Field, Kind, Layout, Scalar, flag};

/// The most steps in one piece of a plan. A heavier array becomes a loop.
pub(super) const PLAN_STEPS: usize = 16;

/// An upper bound on the steps that move a value, counting a loop's body once.
///
/// Any number above `limit` stands for all of them, so the cost is bounded by the limit.
pub(crate) const fn of(layout: &Layout, limit: usize) -> usize {
    let spare_lanes = if layout.flags & flag::SPARE_LANE == 0 { 0 } else { layout.host_size / 16 };
    spare_lanes
        + match layout.kind {
            Kind::Vector(Scalar::Bool, lanes) => lanes,
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) | Kind::Vector(..) => 1,
            Kind::Array { len: None, .. } | Kind::Opaque => 1,
            Kind::Matrix { columns, rows, row_major: true, .. } => columns * rows,
            Kind::Matrix { columns, .. } => columns,
            Kind::Array { .. } | Kind::Struct if is_one_piece(layout) => 1,
            // A struct counts too, since each level of nesting costs the compiler a piece.
            Kind::Struct => 1 + of_fields(layout.entries, limit.saturating_sub(1)),
            Kind::Array { element, len: Some(len), .. } => {
                let each = of(element, limit);
                if len <= PLAN_STEPS && len * each <= PLAN_STEPS {
                    len * each
                } else {
                    // Where the next field may use the last element's tail, that one is planned apart.
                    let bodies = if layout.room.extent < layout.room.size { 2 } else { 1 };
                    PLAN_STEPS + 1 + bodies * each
                }
            }
        }
}

/// The same, for fields.
pub(super) const fn of_fields(mut fields: &[Field], limit: usize) -> usize {
    let mut sum = 0;
    while let [field, later @ ..] = fields
        && sum <= limit
    {
        (sum, fields) = (sum + of(field.layout, limit - sum), later);
    }
    if sum <= limit { sum } else { limit + 1 }
}

/// Whether no job looks inside the type.
const fn is_one_piece(layout: &Layout) -> bool {
    layout.is_verbatim(flag::UNSEEN)
        || layout.has(flag::FAULT)
        || layout.is_indirect() && !layout.has(flag::ENUM)
}
