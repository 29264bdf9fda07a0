//! Calls the `Default` of skipped fields that have no bytes.
//!
//! Such a value may be a proof or a guard, so a reader must not make one out of nothing. It needs
//! no address, so this pass comes before a plan, whichever way that moves the bytes.

use crate::layout::{Layout, Markers, flag};
use crate::plan::{Job, Site};

/// Whether `job` makes new values of a site that is no piece of another's plan, and holds markers.
pub(super) const fn are_due<S: Site>(job: Job) -> bool {
    matches!(job, Job::Read) && S::DEPTH == 0 && S::PART.layout.has(flag::MARKER)
}

/// Makes the markers of `count` values. A `Vec`, a `Box` or a conversion has a reader of its own.
#[inline(always)]
pub(super) fn make<S: Site>(count: usize) {
    // The compiler sees through a const list, so a `Default` that does nothing costs nothing.
    match const { Few::NONE.with(S::PART.layout, 1) } {
        Some(Few { list, len }) => {
            list[..len].iter().for_each(|(make, each)| make(count.saturating_mul(*each)));
        }
        None => walk(const { S::PART.layout }, count),
    }
}

/// A function that makes markers, with how many of those a value has.
type Maker = (fn(usize), usize);

#[derive(Clone, Copy)]
struct Few {
    list: [Maker; 4],
    len: usize,
}

impl Few {
    const NONE: Self = Self { list: [(|_| {}, 0); 4], len: 0 };

    /// Adds the markers of `count` values, unless they do not fit.
    const fn with(mut self, layout: &Layout, count: usize) -> Option<Self> {
        if let Markers::Itself(make) = layout.markers {
            if self.len == self.list.len() {
                return None;
            }
            self.list[self.len] = (make, count);
            self.len += 1;
        }
        let mut index = 0;
        while let Some((part, each)) = part(layout, index) {
            let Some(more) = self.with(part, count.saturating_mul(each)) else { return None };
            (self, index) = (more, index + 1);
        }
        Some(self)
    }
}

fn walk(layout: &Layout, count: usize) {
    if let Markers::Itself(make) = layout.markers {
        make(count);
    }
    let parts = (0..).map_while(|index| part(layout, index));
    parts.for_each(|(part, each)| walk(part, count.saturating_mul(each)));
}

/// The `index`th part of a type that holds markers, and how many of that part it has.
const fn part(layout: &Layout, index: usize) -> Option<(&'static Layout, usize)> {
    let fields = match layout.markers {
        _ if !layout.has(flag::MARKER) => return None,
        Markers::InEach(part, len) if index == 0 => return Some((part, len)),
        Markers::InEach(..) | Markers::Itself(_) => return None,
        Markers::InFields(fields) => fields,
        Markers::InEntries => layout.entries,
    };
    if index < fields.len() { Some((fields[index].layout, 1)) } else { None }
}
