//! The types behind device addresses, in a form that a const can follow through cycles.
//!
//! A layout cannot hold its pointee's, which may be itself, and a const cannot call the function in
//! [`Kind::Pointer`]. So each type has a key, an address holds its pointee's key, and a check looks
//! that up in a flat table of all that its type leads to.

use super::types::{Kind, Layout};
pub use super::types::{Pointee, Pointees};
use gpu_layout_model::hash::mix;
pub(crate) use gpu_layout_model::limits::MAX_POINTEES;

/// A table of pointees as a type, so that the compiler works it out only where it is chosen.
pub trait Reach {
    /// The table.
    const TABLE: &'static Pointees;
}

impl Reach for () {
    const TABLE: &'static Pointees = &[];
}

/// The pass that gives a struct or array its `targets`, from those of its parts.
pub(crate) const fn targets(layout: &Layout) -> u64 {
    match layout.kind {
        Kind::Array { element, .. } => element.targets,
        Kind::Struct => {
            let mut all = 0;
            const_for!(for field in layout.fields() {
                if field.layout.targets != 0 {
                    all = mix(mix(all, 0), field.layout.targets as u128);
                }
            });
            all as u64
        }
        Kind::Scalar(_) | Kind::Enum(..) | Kind::Vector(..) | Kind::Matrix { .. } => 0,
        Kind::Pointer(_) | Kind::Opaque => layout.targets,
    }
}

/// Returns the type with this key. There is none if the table was full, or two types share the key.
pub(crate) const fn find(table: &Pointees, key: u64) -> Option<Pointee> {
    match position(table, key) {
        Some(at) if matches!(table[at], Some(Pointee { layouts: [_, ..], .. })) => table[at],
        _ => None,
    }
}

/// Where `key` is or belongs.
const fn position(table: &Pointees, key: u64) -> Option<usize> {
    const_for!(for turn in 0..table.len() {
        let at = (key as usize % table.len() + turn) % table.len();
        if !matches!(table[at], Some(other) if other.key != key) {
            return Some(at);
        }
    });
    None
}

/// Adds `new`, and returns whether it was not there.
pub(crate) const fn insert(table: &mut Pointees, new: Pointee) -> bool {
    let Some(at) = position(table, new.key) else { return false };
    let Some(known) = &mut table[at] else {
        table[at] = Some(new);
        return true;
    };
    if !matches!((known.layouts, new.layouts), ([.., a], [.., b]) if a.identity == b.identity && a.targets == b.targets)
    {
        known.layouts = &[];
    }
    false
}

/// Makes the table of `own` and of what the addresses in `layout` have reached.
pub(crate) const fn gather(
    own: Option<Pointee>,
    layout: &Layout,
) -> [Option<Pointee>; MAX_POINTEES] {
    let mut table = [None; MAX_POINTEES];
    if let Some(own) = own {
        insert(&mut table, own);
    }
    merge(&mut table, layout, &mut [0; MAX_POINTEES]);
    table
}

/// `seen` has the `targets` of parts that are merged, so that a type used twice is visited once.
const fn merge(table: &mut Pointees, layout: &Layout, seen: &mut [u64]) {
    let at = layout.targets as usize % seen.len();
    if layout.targets == 0 || seen[at] == layout.targets {
        return;
    }
    let reached = if let Some(target) = layout.target { target.reached } else { &[] };
    const_for!(for pointee in reached {
        if let Some(pointee) = pointee {
            insert(table, *pointee);
        }
    });
    if let Kind::Array { element, .. } = layout.kind {
        merge(table, element, seen);
    }
    const_for!(for field in layout.entries {
        merge(table, field.layout, seen);
    });
    seen[at] = layout.targets;
}
