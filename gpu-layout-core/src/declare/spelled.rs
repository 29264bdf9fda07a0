//! Types and members as they are written in a declaration.

use crate::layout::{Footprint, Layout};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

/// A type as it is written in a declaration.
#[derive(Clone)]
pub(crate) struct Spelled {
    pub base: String,
    /// The lengths that follow a name, outermost first. WGSL has them inside `base`.
    pub dimensions: Vec<Option<usize>>,
    /// What stands before and after a name to make it a pointer.
    pub around: (String, String),
    /// The room that the language gives it. Fillers make up the difference from ours.
    pub room: Footprint,
    /// What the type alone does not say.
    pub note: String,
}

impl Spelled {
    pub fn plain(base: String, room: Footprint) -> Self {
        Self { base, dimensions: Vec::new(), around: Default::default(), room, note: String::new() }
    }

    /// Whether it is no array without a length, in the languages that put lengths after a name.
    pub fn is_sized(&self) -> bool {
        self.dimensions.first() != Some(&None)
    }

    /// A C pointer to this type in the address `space`, which takes `room`.
    pub fn pointer(self, space: &str, room: Footprint) -> Self {
        let (before, after) = self.around;
        // The space qualifies what is pointed to: the base type, or the pointer before this one.
        let (base, before) = match before.is_empty() {
            true => (format!("{space}{}", self.base), before),
            false => (self.base, before + space),
        };
        let around = match &self.dimensions[..] {
            [] => (before + "*", after),
            dimensions => (before + "(*", format!("){}{after}", brackets(dimensions))),
        };
        Self { around, ..Self::plain(base, room) }
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

pub(super) fn brackets(dimensions: &[Option<usize>]) -> String {
    dimensions
        .iter()
        .map(|len| format!("[{}]", len.map(|len| len.to_string()).unwrap_or_default()))
        .collect()
}

/// A member, apart from how its type is spelled.
#[derive(Clone)]
pub(crate) struct Member {
    pub name: String,
    pub offset: usize,
    pub doc: &'static str,
    /// Its type, unless it is a word that fields share.
    pub layout: Option<Layout>,
}

impl Member {
    pub fn new(name: &str, offset: usize) -> Self {
        Self { name: name.into(), offset, doc: "", layout: None }
    }
}

/// What a field becomes: one member, several, or a share of one.
pub(crate) type Members = Vec<(Member, Spelled)>;
