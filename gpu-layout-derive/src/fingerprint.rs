//! Hashes a shader's types as the runtime crate hashes Rust's.

use gpu_layout_model::fingerprint::{NO_NAMES, array, leaf, member, name};
use gpu_layout_model::names::{Keys, is_filler};
use gpu_layout_model::shader::Type;

/// The fingerprint of each type that has one. Parts come before their wholes in `types`.
pub(crate) fn of_types(types: &[Type]) -> Vec<Option<u128>> {
    let mut spellings = std::collections::HashMap::new();
    let mut all: Vec<Option<u128>> = Vec::new();
    for ty in types {
        all.push(match *ty {
            Type::Lanes(scalar, lanes) => Some(leaf(scalar, 1, lanes.into(), 0)),
            Type::Matrix { scalar, columns, rows, row_major: None | Some(false), stride } => {
                Some(leaf(scalar, columns.into(), rows.into(), stride))
            }
            Type::Array { element, len, stride } => {
                all[element].map(|it| array(it, len.unwrap_or(0), stride))
            }
            Type::Struct { ref members, .. } => {
                let mut members = members.iter().filter(|it| !is_filler(&it.name));
                let start = members.clone().try_fold(NO_NAMES, |hash, it| {
                    let key = Keys::of(&it.name).alike;
                    // Where two names are alike the exact match wins, which only a walk can tell.
                    let is_plain = key != Keys::of("").alike
                        && *spellings.entry(key).or_insert(&it.name) == &it.name;
                    is_plain.then(|| name(hash, key))
                });
                start.map(u128::from).and_then(|start| {
                    members.try_fold(start, |hash, it| Some(member(hash, all[it.ty]?, it.offset)))
                })
            }
            Type::Matrix { .. } | Type::Enum(..) | Type::Pointer { .. } => None,
            Type::Char | Type::Union { .. } | Type::Bits { .. } | Type::Unread(_) => None,
        });
    }
    all
}
