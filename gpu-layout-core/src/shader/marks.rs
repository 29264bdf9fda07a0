//! What `ignore` has left out.
//!
//! A part that holds an ignored member has a *mark*, a hash of the way to it. Other parts have
//! none, so they cost no look-up, and compare the same wherever they are.

use super::memo::{Memo, Tag, key};

pub(crate) type Mark = Option<u64>;

pub(super) const HOLDS: [u64; 4] = [0; 4];
pub(super) const IGNORED: [u64; 4] = [1; 4];

/// The marks of a comparison.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a>(pub Option<&'a Memo<'a>>);

impl Marks<'_> {
    /// The mark of an outermost type in the buffer `seed`.
    pub const fn of_root(&self, seed: u64, root: Root) -> Mark {
        if let Some(mark) = self.at(root.mark(seed)) { mark } else { None }
    }

    /// The mark of the part with this hash, or `None` if the part is ignored.
    pub const fn at(&self, mark: u64) -> Option<Mark> {
        let Some(memo) = self.0 else { return Some(None) };
        match memo.get(mark) {
            Some(HOLDS) => Some(Some(mark)),
            Some(_) => None,
            None => Some(None),
        }
    }
}

/// An outermost type.
#[derive(Clone, Copy)]
pub(crate) enum Root {
    Rust,
    /// The Rust type with this key, behind an address.
    Pointee(u64),
    Shader(usize),
}

impl Root {
    pub const fn mark(self, seed: u64) -> u64 {
        match self {
            Self::Rust => Tag::RustRoot.key(seed),
            Self::Pointee(pointee) => key(Tag::PointeeRoot.key(seed), pointee),
            Self::Shader(index) => key(Tag::ShaderRoot.key(seed), index as u64),
        }
    }
}
