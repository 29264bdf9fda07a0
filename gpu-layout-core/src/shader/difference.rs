//! What a comparison finds.

use crate::layout::text::{Text, text};
use gpu_layout_model::shader::Location;

/// What is different.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DifferenceKind {
    /// A field or resource has no counterpart in the shader.
    OnlyInRust,
    /// A member or resource has no counterpart in Rust.
    OnlyInShader,
    /// The same bytes have two names.
    Name,
    /// One name is at two offsets.
    Offset,
    /// Two scalar types, shapes or matrix orders, or two kinds of resource.
    Type,
    /// The lengths of two arrays or binding arrays.
    Length,
    /// The distances between the elements of two arrays.
    Stride,
    /// A buffer is shorter than the shader's type demands, or a size is not C's `sizeof`.
    Size,
    /// The values of an enum.
    Value,
    /// One resource is in two slots.
    Slot,
    /// The sizes of a workgroup.
    WorkgroupSize,
    /// A kernel's parameters are not one for each field.
    Parameters,
    /// The rule set refuses one side's type, or a pointee could not be read.
    Refused,
    /// An `ignore` matches nothing.
    Ignore,
    /// The comparison stopped at one of its limits.
    Limit,
}

/// A difference, as a const can hold it.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "reflect"), expect(dead_code))]
pub(crate) struct Finding {
    pub kind: DifferenceKind,
    pub rust: Option<Sighting>,
    pub shader: Option<Sighting>,
    pub file: Text,
    pub line: Option<u32>,
    pub message: Text,
}

/// What one side has.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub path: Text,
    pub ty: Text,
    #[cfg_attr(not(feature = "reflect"), expect(dead_code))]
    pub offset: Option<u64>,
}

impl Sighting {
    /// What a side has, if that has no bytes.
    pub const fn of(name: &str, ty: Text) -> Option<Self> {
        Some(Self { path: Text::of(name), ty, offset: None })
    }
}

/// A file, and perhaps a line in it.
#[derive(Clone, Copy)]
pub(crate) struct At<'a>(pub &'a str, pub Option<u32>);

impl<'a> At<'a> {
    pub const fn of(location: &'a Location) -> Self {
        Self(location.file.get(), location.line)
    }

    pub const fn text(&self) -> Text {
        match self.1 {
            Some(line) => text!("{}:{}", [self.0, line]),
            None => Text::of(self.0),
        }
    }
}

/// Takes findings until it is full, which ends the comparison.
pub(crate) struct Findings<'m> {
    list: &'m mut [Option<Finding>],
    pub len: usize,
    /// Also counts those of a trial, and those that are not listed because they were before.
    pub failures: usize,
    /// While it is set, findings are only counted.
    pub is_trial: bool,
    /// While it is set in a trial, a finding needs no cause and no message.
    pub is_quiet: bool,
    /// The message of the first finding of a trial since this was last cleared.
    pub first_tried: Option<Text>,
    /// While it is set, a finding takes the place of the one before.
    pub replaces_last: bool,
    pub is_full: bool,
}

impl<'m> Findings<'m> {
    pub const fn new(list: &'m mut [Option<Finding>]) -> Self {
        Self {
            list,
            len: 0,
            failures: 0,
            is_trial: false,
            is_quiet: false,
            first_tried: None,
            replaces_last: false,
            is_full: false,
        }
    }

    /// Adds a difference between what Rust and the shader have.
    pub const fn add(
        &mut self,
        kind: DifferenceKind,
        (rust, shader): (Option<Sighting>, Option<Sighting>),
        At(file, line): At<'_>,
        message: Text,
    ) {
        self.failures += 1;
        if self.is_trial && self.first_tried.is_none() {
            self.first_tried = Some(message);
        }
        if !self.is_trial && (self.replaces_last || !self.is_full) {
            self.len -= self.replaces_last as usize;
            self.list[self.len] =
                Some(Finding { kind, rust, shader, file: Text::of(file), line, message });
            self.len += 1;
            self.is_full = self.len == self.list.len();
        }
    }

    /// Counts a difference and returns `true`, if nothing more need be said of it.
    pub const fn fails_quietly(&mut self) -> bool {
        let is_quiet = self.is_quiet && self.is_trial;
        self.failures += is_quiet as usize;
        is_quiet
    }

    /// Ends the comparison at a limit, in a trial too.
    pub const fn stop(&mut self, at: At<'_>, message: Text) {
        self.is_trial = false;
        self.add_text(DifferenceKind::Limit, at, message);
        self.is_full = true;
    }

    /// Adds a finding that is about no part of either side.
    pub const fn add_text(&mut self, kind: DifferenceKind, at: At<'_>, message: Text) {
        self.add(kind, (None, None), at, message);
    }
}
