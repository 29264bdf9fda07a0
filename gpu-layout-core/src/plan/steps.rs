//! Flattens a part of a value into copies, checks and calls.

use super::job::Job;
use crate::layout::{Kind, Layout, Role, Scalar, Variant, flag};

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
    /// Copies `len` bytes.
    Copy,
    /// A copy whose last `rest` bytes are stored as `width`, with the zeros that follow them.
    Widen { rest: u8, width: u8 },
    /// Reads one `bool` of `len` bytes.
    Bool,
    /// Zeroes a `pad` field or a spare lane in Rust.
    Clear,
    /// Runs a hook.
    Call(unsafe fn(*const u8, *mut u8)),
    /// Tests an enum of `len` bytes.
    Check(Allowed),
}

/// The values of an enum, as the low bytes of a `u64`.
#[derive(Clone, Copy)]
pub(crate) enum Allowed {
    /// Those from `first` to `first + span`, wrapping.
    Range { first: u64, span: u64 },
    /// Those of the variants, which leave gaps.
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

pub(super) const fn copies_whole(layout: &Layout, job: Job, outermost: bool) -> bool {
    let pads = if outermost && layout.room.size == layout.host_size { flag::PAD } else { 0 };
    let bools = if matches!(job, Job::Write) { flag::BOOL } else { 0 };
    !matches!(job, Job::Check) && layout.is_verbatim(flag::BEFOREHAND | pads | bools)
}

impl<const N: usize> Steps<N> {
    /// No steps yet, for the device bytes from `start` on.
    pub const fn new(job: Job, start: usize) -> Self {
        Self { list: [Step::NOTHING; N], len: 0, job, written: start }
    }

    pub const fn value(&mut self, layout: &Layout, host: usize, device: usize, outermost: bool) {
        let job = self.job;
        if matches!(job, Job::Check) {
            if !layout.has(flag::ENUM) {
                return;
            }
        } else if let Some(hooks) = layout.hooks {
            return match (job, layout.role) {
                (Job::Read, _) => self.push(Action::Call(hooks.read), host, device, 0),
                (Job::Write, Role::Data) => {
                    self.push(Action::Call(hooks.write), host, device, layout.room.extent)
                }
                (_, Role::Data) => self.push(Action::Call(hooks.update), host, device, 0),
                _ => {}
            };
        } else if let Role::Pad = layout.role {
            if !matches!(job, Job::Write) {
                self.push(Action::Clear, host, device, layout.host_size);
            }
            return;
        } else if let Role::Skip = layout.role {
            // It has no device offset, so even an empty copy would put the steps out of order.
            return;
        } else if copies_whole(layout, job, outermost) {
            return self.push(Action::Copy, host, device, layout.host_size);
        }

        if matches!(job, Job::Read) && layout.has(flag::SPARE_LANE) {
            let mut lane = 12;
            while lane < layout.host_size {
                self.push(Action::Clear, host + lane, device, 4);
                lane += 16;
            }
        }
        match layout.kind {
            Kind::Enum(repr, variants) if matches!(job, Job::Check) => {
                self.push(Action::Check(Allowed::of(variants)), host, device, repr.host_size());
            }
            Kind::Scalar(scalar) | Kind::Enum(scalar, _) => {
                self.scalars(layout, scalar, 1, host, device)
            }
            Kind::Pointer(_) => self.scalars(layout, Scalar::U64, 1, host, device),
            Kind::Vector(scalar, lanes) => self.scalars(layout, scalar, lanes, host, device),
            Kind::Matrix { scalar, columns, rows, row_major: false, stride } => {
                let len = rows * scalar.host_size();
                const_for!(for column in 0..columns {
                    let host = host + column * layout.host_stride;
                    self.push(Action::Copy, host, device + column * stride, len);
                });
            }
            Kind::Matrix { scalar, columns, rows, row_major: true, stride } => {
                let width = scalar.host_size();
                const_for!(for index in 0..columns * rows {
                    let (row, column) = (index / columns, index % columns);
                    let host = host + column * layout.host_stride + row * width;
                    self.push(Action::Copy, host, device + row * stride + column * width, width);
                });
            }
            Kind::Array { len: Some(len), .. } => self.members(layout, 0, len, host, device),
            Kind::Struct => self.members(layout, 0, layout.entries.len(), host, device),
            Kind::Array { len: None, .. } | Kind::Opaque => {}
        }
    }

    pub const fn members(
        &mut self,
        layout: &Layout,
        mut from: usize,
        to: usize,
        host: usize,
        device: usize,
    ) {
        while from < to && self.len <= N {
            let (member, in_host, in_device) = layout.member(from);
            self.value(member, host + in_host, device + in_device, false);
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
        if !scalar.is(Scalar::Bool) || matches!(self.job, Job::Write) && width == 1 {
            return self.push(Action::Copy, host, device, count * width);
        }
        let (action, len) =
            if let Job::Write = self.job { (Action::Copy, 1) } else { (Action::Bool, width) };
        const_for!(for lane in 0..count {
            self.push(action, host + lane, device + lane * width, len);
        });
    }

    const fn push(&mut self, action: Action, host: usize, device: usize, len: usize) {
        if matches!(self.job, Job::Write) {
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

    pub const fn pad_to(&mut self, device: usize) {
        if !matches!(self.job, Job::Write) || device <= self.written || self.len > N {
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
        const_for!(for variant in variants {
            least = if variant.value < least { variant.value } else { least };
            most = if variant.value > most { variant.value } else { most };
        });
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
