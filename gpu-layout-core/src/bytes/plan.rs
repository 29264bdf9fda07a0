//! Turns a layout into the steps that copy one value, at compile time.
//!
//! A plan has no fixed capacity. A [`Part`] of a value is a short list of steps, or two smaller
//! parts, or a loop over one.

use super::weight::{self, PLAN_STEPS};
use crate::layout::{Field, Kind, Layout, Role, Scalar, Variant, flag};

/// What a plan does. It is a `u8` so that it can be a const parameter.
pub(crate) type Job = u8;
/// Rust value to device bytes, with padding as zero.
pub(crate) const WRITE: Job = 0;
/// Device bytes to uninitialised Rust memory.
pub(crate) const READ: Job = 1;
/// Device bytes to an initialised value, whose skipped fields stay as they are.
pub(crate) const UPDATE: Job = 2;
/// Looks at the enums in device bytes.
pub(crate) const CHECK: Job = 3;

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

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub action: Action,
    pub host: usize,
    pub device: usize,
    /// The device bytes that the action covers; for `Clear`, the Rust bytes.
    pub len: usize,
    /// The padding that a writer fills after them.
    pub zeros: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Copy,
    /// A copy whose last `rest` bytes are stored as `width`, with the zeros that follow them.
    Widen {
        rest: u8,
        width: u8,
    },
    /// Reads one `bool` of `len` bytes.
    Bool,
    /// Zeroes a `pad` field or a spare lane in Rust.
    Clear,
    Call(unsafe fn(*const u8, *mut u8)),
    Check(Allowed),
}

/// The values of an enum, as the low bytes of a `u64`.
#[derive(Clone, Copy)]
pub(crate) enum Allowed {
    /// Those from `first` to `first + span`, wrapping.
    Range {
        first: u64,
        span: u64,
    },
    Listed(&'static [Variant]),
}

/// Steps in the order of their device offsets.
#[derive(Clone, Copy)]
pub(crate) struct Steps<const N: usize> {
    pub list: [Step; N],
    /// More than `N` if the steps did not fit.
    pub len: usize,
    job: Job,
    /// The device offset up to which the steps so far have written.
    written: usize,
}

impl Step {
    pub const NOTHING: Self = Self { action: Action::Copy, host: 0, device: 0, len: 0, zeros: 0 };

    /// Joins the end of a copy with the padding after it, where that saves a store.
    pub const fn widened(self) -> Self {
        let mut width = 16;
        while width >= 4 && matches!(self.action, Action::Copy) {
            let rest = self.len % width;
            if rest != 0 && width - rest <= self.zeros {
                let action = Action::Widen { rest: rest as u8, width: width as u8 };
                return Self {
                    action,
                    len: self.len + width - rest,
                    zeros: self.zeros - (width - rest),
                    ..self
                };
            }
            width /= 2;
        }
        self
    }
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

    /// Whether the part is light enough to be one list of steps.
    const fn is_light(&self) -> bool {
        let Some((from, to)) = self.range else {
            return weight::of(self.layout, PLAN_STEPS) <= PLAN_STEPS;
        };
        if let Kind::Array { element, .. } = self.layout.kind {
            return weight::of(element, PLAN_STEPS).saturating_mul(to - from) <= PLAN_STEPS;
        }
        let fields = self.layout.entries.split_at(to).0.split_at(from).1;
        weight::of_fields(fields, PLAN_STEPS) <= PLAN_STEPS
    }

    /// Flattens the part into at most `N` steps.
    pub const fn steps<const N: usize>(&self, job: Job) -> Steps<N> {
        let mut steps = Steps { list: [Step::NOTHING; N], len: 0, job, written: self.start };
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
        loop {
            let layout = self.layout;
            let (from, to) = match (self.range, layout.kind) {
                _ if self.is_light() => break,
                (Some(range), _) => range,
                _ if is_one_step(layout, job, self.outermost) => break,
                (None, Kind::Array { len: Some(len), .. }) => (0, len),
                (None, _) => (0, layout.entries.len()),
            };
            if let Kind::Array { element, stride, .. } = layout.kind {
                let host = self.host + from * layout.host_stride;
                let device = self.device + from * stride;
                let full = self.device + to * stride;
                if to - from == 1 {
                    self = Self {
                        layout: element,
                        range: None,
                        host,
                        device,
                        outermost: false,
                        ..self
                    };
                } else if self.start < device {
                    return self.split((from, from, to), device);
                } else if self.end > full {
                    return self.split((from, to, to), full);
                } else if self.end < full {
                    return self.split((from, to - 1, to), full - stride);
                } else {
                    let element = Self::whole(element, stride, false);
                    return Plan::Loop(Loop { element, host, device, count: to - from });
                }
            } else if to - from == 1 {
                let field = &layout.entries[from];
                let (host, device) = (self.host + field.host_offset, self.device + field.offset);
                self = Self {
                    layout: field.layout,
                    range: None,
                    host,
                    device,
                    outermost: false,
                    ..self
                };
            } else {
                let middle = balance(layout.entries, from, to);
                return self.split((from, middle, to), self.boundary(middle, to));
            }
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

const fn copies_whole(layout: &Layout, job: Job, outermost: bool) -> bool {
    let pads = if outermost && layout.room.size == layout.host_size { flag::PAD } else { 0 };
    let bools = if job == WRITE { flag::BOOL } else { 0 };
    job != CHECK && layout.is_verbatim(flag::BEFOREHAND | pads | bools)
}

const fn is_one_step(layout: &Layout, job: Job, outermost: bool) -> bool {
    match (job, layout.kind) {
        (_, Kind::Array { len: None, .. }) => true,
        (CHECK, _) => !layout.has(flag::ENUM),
        _ => layout.hooks.is_some() || copies_whole(layout, job, outermost),
    }
}

impl<const N: usize> Steps<N> {
    const fn value(
        &mut self,
        layout: &'static Layout,
        host: usize,
        device: usize,
        outermost: bool,
    ) {
        let job = self.job;
        if job == CHECK {
            if !layout.has(flag::ENUM) {
                return;
            }
        } else if let Some(hooks) = layout.hooks {
            return match (job, layout.role) {
                (READ, _) => self.push(Action::Call(hooks.read), host, device, 0),
                (WRITE, Role::Data) => {
                    self.push(Action::Call(hooks.write), host, device, layout.room.extent)
                }
                (_, Role::Data) => self.push(Action::Call(hooks.update), host, device, 0),
                _ => {}
            };
        } else if let Role::Pad = layout.role {
            if job != WRITE {
                self.push(Action::Clear, host, device, layout.host_size);
            }
            return;
        } else if let Role::Skip = layout.role {
            // It has no device offset, so even an empty copy would put the steps out of order.
            return;
        } else if copies_whole(layout, job, outermost) {
            return self.push(Action::Copy, host, device, layout.host_size);
        }

        if job == READ && layout.has(flag::SPARE_LANE) {
            let mut lane = 12;
            while lane < layout.host_size {
                self.push(Action::Clear, host + lane, device, 4);
                lane += 16;
            }
        }
        match layout.kind {
            Kind::Enum(repr, variants) if job == CHECK => {
                self.push(Action::Check(Allowed::of(variants)), host, device, repr.host_size());
            }
            Kind::Scalar(scalar) | Kind::Enum(scalar, _) => {
                self.scalars(layout, scalar, 1, host, device)
            }
            Kind::Pointer(_) => self.scalars(layout, Scalar::U64, 1, host, device),
            Kind::Vector(scalar, lanes) => self.scalars(layout, scalar, lanes, host, device),
            Kind::Matrix { scalar, columns, rows, row_major, stride } => {
                let (width, mut index) = (scalar.host_size(), 0);
                while !row_major && index < columns {
                    let host = host + index * layout.host_stride;
                    self.push(Action::Copy, host, device + index * stride, rows * width);
                    index += 1;
                }
                while row_major && index < columns * rows {
                    let (row, column) = (index / columns, index % columns);
                    let host = host + column * layout.host_stride + row * width;
                    self.push(Action::Copy, host, device + row * stride + column * width, width);
                    index += 1;
                }
            }
            Kind::Array { len: Some(len), .. } => self.members(layout, 0, len, host, device),
            Kind::Struct => self.members(layout, 0, layout.entries.len(), host, device),
            Kind::Array { len: None, .. } | Kind::Opaque => {}
        }
    }

    const fn members(
        &mut self,
        layout: &'static Layout,
        mut from: usize,
        to: usize,
        host: usize,
        device: usize,
    ) {
        while from < to && self.len <= N {
            if let Kind::Array { element, stride, .. } = layout.kind {
                self.value(
                    element,
                    host + from * layout.host_stride,
                    device + from * stride,
                    false,
                );
            } else {
                let field = &layout.entries[from];
                self.value(field.layout, host + field.host_offset, device + field.offset, false);
            }
            from += 1;
        }
    }

    const fn scalars(
        &mut self,
        layout: &Layout,
        scalar: Scalar,
        count: usize,
        host: usize,
        device: usize,
    ) {
        let width = layout.rules.size_of(scalar);
        if !scalar.is(Scalar::Bool) || self.job == WRITE && width == 1 {
            return self.push(Action::Copy, host, device, count * width);
        }
        let mut lane = 0;
        while lane < count {
            let (action, len) =
                if self.job == WRITE { (Action::Copy, 1) } else { (Action::Bool, width) };
            self.push(action, host + lane, device + lane * width, len);
            lane += 1;
        }
    }

    const fn push(&mut self, action: Action, host: usize, device: usize, len: usize) {
        if self.job == WRITE {
            if device > self.written {
                self.pad_to(device);
            }
            self.written = device + len;
        }
        if self.len > 0 && self.len <= N {
            let last = &mut self.list[self.len - 1];
            if let (Action::Copy, Action::Copy) = (last.action, action)
                && last.host + last.len == host
                && last.device + last.len == device
            {
                last.len += len;
                return;
            }
        }
        if self.len < N {
            self.list[self.len] = Step { action, host, device, len, zeros: 0 };
        }
        self.len += 1;
    }

    const fn pad_to(&mut self, device: usize) {
        if self.job != WRITE || device <= self.written || self.len > N {
            return;
        }
        if self.len == 0 {
            self.list[0].device = self.written;
            self.len = 1;
        }
        self.list[self.len - 1].zeros = device - self.written;
        self.written = device;
    }
}

impl Allowed {
    pub const fn of(variants: &'static [Variant]) -> Self {
        let (mut least, mut most) = (i128::MAX, i128::MIN);
        let mut rest = variants;
        while let [variant, later @ ..] = rest {
            least = if variant.value < least { variant.value } else { least };
            most = if variant.value > most { variant.value } else { most };
            rest = later;
        }
        // Discriminants are distinct, so as many as the range is long fill it.
        if !variants.is_empty() && most - least + 1 == variants.len() as i128 {
            Self::Range { first: least as u64, span: (most - least) as u64 }
        } else {
            Self::Listed(variants)
        }
    }

    /// Whether the `len` low bytes of `raw` are one of the values.
    #[inline(always)]
    pub fn contains(self, raw: u64, len: usize) -> bool {
        let mask = u64::MAX >> (64 - 8 * len);
        match self {
            Self::Range { first, span } => raw.wrapping_sub(first) & mask <= span,
            Self::Listed(variants) => {
                variants.iter().any(|variant| variant.value as u64 & mask == raw)
            }
        }
    }
}
