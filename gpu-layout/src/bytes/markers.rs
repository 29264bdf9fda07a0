//! Calls the `Default` of skipped fields that have no bytes.
//!
//! Such a value may be a proof or a guard, so a reader must not make one out of nothing. It needs
//! no address, so this pass comes before a plan, whichever way that moves the bytes.

use super::plan::{Job, READ};
use super::run::Site;
use crate::model::{Layout, Markers, flag};

/// Whether `job` makes new values of a site that is no piece of another's plan, and holds markers.
pub(super) const fn are_due<S: Site>(job: Job) -> bool {
    job == READ && S::DEPTH == 0 && S::PART.layout.has(flag::MARKER)
}

/// Makes the markers of `count` values. A `Vec`, a `Box` or a conversion has a reader of its own.
pub(super) fn make(layout: &Layout, count: usize) {
    if !layout.has(flag::MARKER) {
        return;
    }
    let fields = match layout.markers {
        Markers::Itself(make) => return make(count),
        Markers::InEach(part, len) => return make(part, count.saturating_mul(len)),
        Markers::InFields(fields) => fields,
        Markers::InEntries => layout.entries,
    };
    fields.iter().for_each(|field| make(field.layout, count));
}
