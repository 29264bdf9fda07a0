//! Hashes names, and a shader's types as the runtime crate hashes Rust's.

/// FNV-1a of a list of names, in 61 bits.
pub(crate) fn of_names(names: impl Iterator<Item = impl AsRef<str>>) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    names.fold(0xCBF2_9CE4_8422_2325, |hash, name| step(name.as_ref().bytes().fold(hash, step), 0))
        >> 3
}

/// A name without what a comparison disregards.
pub(crate) fn canonical(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}

/// The fingerprint of each type that has one. Parts come before their wholes in `types`.
#[cfg(feature = "reference")]
pub(crate) fn of_types(types: &[gpu_layout_reflect::Type]) -> Vec<Option<u128>> {
    use gpu_layout_reflect::fingerprint::{array, leaf, member};
    use gpu_layout_reflect::{Type, names::is_filler};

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
                let names: Vec<_> = members.clone().map(|it| canonical(&it.name)).collect();
                // Where two names are alike the exact match wins, which only a walk can tell.
                let is_plain = names.iter().zip(members.clone()).all(|(name, it)| {
                    !name.is_empty()
                        && *spellings.entry(name.clone()).or_insert(&it.name) == &it.name
                });
                let start = is_plain.then(|| of_names(names.iter()).into());
                start.and_then(|start| {
                    members.try_fold(start, |hash, it| Some(member(hash, all[it.ty]?, it.offset)))
                })
            }
            Type::Matrix { .. } | Type::Enum(..) | Type::Pointer { .. } => None,
        });
    }
    all
}
