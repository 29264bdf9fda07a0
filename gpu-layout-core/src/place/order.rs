//! Sorts a struct's entries by offset, keeping a way back to their written order.

use crate::layout::{Field, Role};

/// Sorts `entries`, whose `declared` hold their indices. Skipped ones go last unless `host`.
///
/// A heapsort, so that 1,024 fields stay within the compiler's budget for const evaluation.
pub(super) const fn sort(entries: &mut [Field], host: bool) {
    let mut root = entries.len() / 2;
    while root > 0 {
        root -= 1;
        sift_down(entries, root, entries.len(), host);
    }
    let mut end = entries.len();
    while end > 1 {
        end -= 1;
        (entries[0], entries[end]) = (entries[end], entries[0]);
        sift_down(entries, 0, end, host);
    }

    let mut positions = [0; crate::layout::MAX_FIELDS];
    const_for!(for index in 0..entries.len() {
        positions[entries[index].declared] = index;
    });
    const_for!(for index in 0..entries.len() {
        entries[index].declared = positions[index];
    });
}

const fn sift_down(entries: &mut [Field], mut root: usize, end: usize, host: bool) {
    loop {
        let mut child = 2 * root + 1;
        if child + 1 < end && key(&entries[child], host) < key(&entries[child + 1], host) {
            child += 1;
        }
        if child >= end || key(&entries[child], host) < key(&entries[root], host) {
            return;
        }
        (entries[root], entries[child]) = (entries[child], entries[root]);
        root = child;
    }
}

/// In Rust an empty field may share its offset with any other, and then goes first.
const fn key(field: &Field, host: bool) -> u128 {
    let offset = match field.role {
        Role::Skip if !host => usize::MAX,
        _ => field.offset,
    };
    (offset as u128) << 32 | ((host && field.size > 0) as u128) << 31 | field.declared as u128
}
