//! Hashes a Rust type as the macros hash a shader's.

use crate::layout::{Field, Kind, Layout, Role, Scalar, flag};
use gpu_layout_model::fingerprint::{array, leaf, member};

/// Nothing is remembered, so types that repeat without bound are left to a walk.
const MOST_FIELDS: usize = 4096;

/// Returns whether `layout` has this fingerprint. Enums, addresses and small fields have none.
pub(super) const fn is_of(fingerprint: u128, layout: &Layout) -> bool {
    matches!(hash(layout, &mut { MOST_FIELDS }), Some(own) if own == fingerprint)
}

const fn hash(layout: &Layout, fields_left: &mut usize) -> Option<u128> {
    Some(match layout.kind {
        Kind::Scalar(Scalar::Bool) if layout.rules.size_of(Scalar::Bool) == 4 => {
            leaf(Scalar::U32, 1, 1, 0)
        }
        Kind::Scalar(scalar) if layout.flags & flag::SUB_WORD == 0 => leaf(scalar, 1, 1, 0),
        Kind::Vector(scalar, lanes) => leaf(scalar, 1, lanes, 0),
        Kind::Matrix { scalar, columns, rows, row_major: false, stride } => {
            leaf(scalar, columns, rows, stride as u64)
        }
        Kind::Array { element, len, stride } => match hash(element, fields_left) {
            Some(element) => {
                array(element, if let Some(len) = len { len as u64 } else { 0 }, stride as u64)
            }
            None => return None,
        },
        Kind::Struct if layout.placed <= *fields_left => {
            *fields_left -= layout.placed;
            let (mut all, mut index) = (layout.names as u128, 0);
            while index < layout.entries.len() {
                // The names were hashed in this order.
                match &layout.entries[layout.entries[index].declared] {
                    Field { origin: Some(_), .. } => return None,
                    Field { role: Role::Data, layout, offset, .. } => {
                        match hash(layout, fields_left) {
                            Some(ty) => all = member(all, ty, *offset as u64),
                            None => return None,
                        }
                    }
                    _ => {}
                }
                index += 1;
            }
            all
        }
        Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) | Kind::Matrix { .. } => return None,
        Kind::Struct | Kind::Opaque => return None,
    })
}
