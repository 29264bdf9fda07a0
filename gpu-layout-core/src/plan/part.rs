//! Cuts a value into parts that are light enough to be one list of steps.

use super::job::Job;
use super::steps::{Steps, copies_whole};
use super::weight::{self, PLAN_STEPS};
use crate::layout::path::Nesting;
use crate::layout::{Field, Layout, flag};

/// A value, or a range of its fields or elements.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub layout: &'static Layout,
    /// The range of entries or elements, or `None` for the whole value.
    range: Option<(usize, usize)>,
    /// The value's offset in Rust memory and in device bytes.
    host: usize,
    device: usize,
    /// The device bytes that a writer fills, padding included.
    start: usize,
    pub end: usize,
    /// Whether the value is outermost, so that its `pad` fields may be copied with the rest.
    outermost: bool,
}

#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "the compiler's interpreter cannot allocate")]
pub(crate) enum Plan {
    Steps(Steps<{ PLAN_STEPS + 1 }>),
    Pair(Part, Part),
    Loop(Loop),
}

#[derive(Clone, Copy)]
pub(crate) struct Loop {
    /// One element, at offset zero on both sides. It ends at the device's stride.
    pub element: Part,
    pub host: usize,
    pub device: usize,
    pub count: usize,
}

impl Part {
    /// A value that a writer pads to `size` bytes. A trailing `Vec` is no part of it.
    pub const fn whole(layout: &'static Layout, size: usize, outermost: bool) -> Self {
        Self { layout, range: None, host: 0, device: 0, start: 0, end: size, outermost }
    }

    /// The same value at an offset in Rust memory.
    pub const fn at_host(self, host: usize) -> Self {
        Self { host, ..self }
    }

    /// Whether `job` is one copy of all the bytes, which are equally many on both sides.
    pub const fn is_memcpy(&self, job: Job) -> bool {
        self.end == self.layout.host_size && copies_whole(self.layout, job, self.outermost)
    }

    /// The distances from one such element to the next, as (source, destination).
    pub const fn strides(&self, job: Job) -> (usize, usize) {
        job.oriented(self.layout.host_size, self.end)
    }

    /// Whether the part is light enough to be one list of steps.
    const fn is_light(&self) -> bool {
        let Some((from, to)) = self.range else {
            return weight::of(self.layout, PLAN_STEPS) <= PLAN_STEPS;
        };
        if let Nesting::Elements { element, .. } = self.layout.nesting() {
            return weight::of(element, PLAN_STEPS).saturating_mul(to - from) <= PLAN_STEPS;
        }
        let fields = self.layout.entries.split_at(to).0.split_at(from).1;
        weight::of_fields(fields, PLAN_STEPS) <= PLAN_STEPS
    }

    /// Flattens the part into at most `N` steps.
    pub const fn steps<const N: usize>(&self, job: Job) -> Steps<N> {
        let mut steps = Steps::new(job, self.start);
        match self.range {
            Some((from, to)) => steps.members(self.layout, from, to, self.host, self.device),
            None => steps.value(self.layout, self.host, self.device, self.outermost),
        }
        steps.pad_to(self.end);
        steps
    }

    pub const fn plan(mut self, job: Job) -> Plan {
        if self.layout.has(flag::FAULT | flag::REPORTED) {
            // The build fails elsewhere, with a message.
            self.range = Some((0, 0));
        }
        while !self.is_light() {
            let (layout, nesting) = (self.layout, self.layout.nesting());
            let (from, to) = match (self.range, nesting) {
                (Some(range), _) => range,
                _ if is_one_step(layout, job, self.outermost) => break,
                (None, Nesting::Elements { len: Some(len), .. }) => (0, len),
                (None, Nesting::Fields) => (0, layout.entries.len()),
                (None, Nesting::Elements { len: None, .. } | Nesting::Leaf) => break,
            };
            let (first, host, device) = layout.member(from);
            let (host, device) = (self.host + host, self.device + device);
            if to - from == 1 {
                self = Self { layout: first, range: None, host, device, outermost: false, ..self };
                continue;
            }
            let Nesting::Elements { stride, .. } = nesting else {
                let middle = balance(layout.entries, from, to);
                return self.split((from, middle, to), self.boundary(middle, to));
            };
            // A loop fills whole strides, so any more or less than those is planned apart.
            let full = self.device + to * stride;
            return if self.start < device {
                self.split((from, from, to), device)
            } else if self.end > full {
                self.split((from, to, to), full)
            } else if self.end < full {
                self.split((from, to - 1, to), full - stride)
            } else {
                let element = Self::whole(first, stride, false);
                Plan::Loop(Loop { element, host, device, count: to - from })
            };
        }
        Plan::Steps(self.steps(job))
    }

    /// The device offset of the first data among the entries `from..to`, or else the part's end.
    const fn boundary(&self, mut from: usize, to: usize) -> usize {
        while from < to {
            let field = &self.layout.entries[from];
            if field.is_data() {
                return self.device + field.offset;
            }
            from += 1;
        }
        self.end
    }

    const fn split(self, (from, middle, to): (usize, usize, usize), at: usize) -> Plan {
        Plan::Pair(
            Self { range: Some((from, middle)), end: at, ..self },
            Self { range: Some((middle, to)), start: at, ..self },
        )
    }
}

/// Cuts two or more entries into two ranges of about equal weight.
const fn balance(entries: &[Field], from: usize, to: usize) -> usize {
    // Each end takes the next entry while it is the lighter, so each is weighed once.
    let (mut low, mut high) = (from + 1, to - 1);
    let mut before = weight::of(entries[from].layout, PLAN_STEPS);
    let mut after = weight::of(entries[high].layout, PLAN_STEPS);
    while low < high {
        if before < after {
            (before, low) = (before + weight::of(entries[low].layout, PLAN_STEPS), low + 1);
        } else {
            high -= 1;
            after += weight::of(entries[high].layout, PLAN_STEPS);
        }
    }
    low
}

const fn is_one_step(layout: &Layout, job: Job, outermost: bool) -> bool {
    match job {
        Job::Check => !layout.has(flag::ENUM),
        Job::Write | Job::Read | Job::Update => {
            layout.hooks.is_some() || copies_whole(layout, job, outermost)
        }
    }
}

#[cfg(test)]
#[path = "../../tests/unit/plan.rs"]
mod tests;
