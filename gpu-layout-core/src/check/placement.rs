//! Tells whether one Rust type has its scalars in the same bytes under two rule sets.

use crate::layout::{Kind, Layout, MAX_SIZE, Scalar};
use gpu_layout_model::hash::mix;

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
