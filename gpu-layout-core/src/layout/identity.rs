//! The pass that hashes a placed type, so that its users can tell types apart without descending.

use super::flag;
use super::types::{Kind, Layout};
use gpu_layout_model::hash::mix;
use gpu_layout_model::names::Keys;

/// Starts the hash of each kind of type.
enum Tag {
    Scalar,
    Enum,
    Pointer,
    Vector,
    Matrix,
    Array,
    Struct,
    Opaque,
}

/// The flags that make another type of the same kind and shape.
const TELLING: u32 = flag::ATOMIC | flag::SUB_WORD | flag::LOOSE | flag::IS_BARE;

/// Hashes a type's names, parts and offsets. Its parts have their `identity`.
pub(crate) const fn of(layout: &Layout) -> u128 {
    let mut hash = layout.label as u128;
    let (tag, shape) = match layout.kind {
        Kind::Scalar(scalar) => (Tag::Scalar, scalar as usize),
        Kind::Enum(scalar, variants) => {
            const_for!(for variant in variants {
                let bits = variant.value as u64 as u128;
                hash = mix(mix(hash, bits >> 32), bits & 0xFFFF_FFFF);
            });
            (Tag::Enum, scalar as usize)
        }
        Kind::Pointer(_) => (Tag::Pointer, 0),
        Kind::Vector(scalar, lanes) => (Tag::Vector, scalar as usize * 8 + lanes),
        Kind::Matrix { scalar, columns, rows, row_major, stride } => {
            // `Host` stores no rows, and marks a matrix that asks for them.
            let by_rows = row_major || layout.has(flag::NO_BYTES);
            hash = mix(stride as u128, by_rows as u128 * (1 << 32));
            (Tag::Matrix, (scalar as usize * 8 + columns) * 8 + rows)
        }
        Kind::Array { element, len, stride } => {
            // No array of a fixed length has none.
            let len = if let Some(len) = len { len } else { 0 };
            hash = mix(mix(element.identity, 0), if len == 1 { 0 } else { stride as u128 });
            (Tag::Array, len)
        }
        Kind::Struct => {
            // In written order, as the names in `label` are, and with the fields that have no place.
            let entries = layout.entries;
            const_for!(for entry in entries {
                let field = &entries[entry.declared];
                if let Some(origin) = field.origin {
                    hash = mix(hash, Keys::of(origin.shader_name()).exact as u128);
                }
                let has_place = entry.declared < layout.placed;
                hash = mix(
                    hash,
                    if has_place { field.layout.identity + field.offset as u128 } else { 0 },
                );
            });
            hash = mix(hash, layout.room.size as u128);
            (Tag::Struct, layout.room.align)
        }
        Kind::Opaque => (Tag::Opaque, layout.role as usize),
    };
    let bare_depth = if layout.flags & flag::IS_BARE == 0 { 0 } else { layout.depth };
    let kind = ((layout.flags & TELLING) as u128) << 16 | (bare_depth as u128) << 8 | tag as u128;
    mix(mix(mix(hash, 0), shape as u128 & u64::MAX as u128 >> 2), kind)
}
