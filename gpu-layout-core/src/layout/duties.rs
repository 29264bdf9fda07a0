//! What moving a value takes besides copying its scalars. Placement knows nothing of it.

use super::flag;
use super::types::{Field, Layout, Markers};

impl Layout {
    /// Whether no part of the type has a conversion, a `Default`, a check or any other of
    /// [`flag::DUTIES`], beyond those that the caller has `handled`.
    ///
    /// Whatever moves or regroups a type without visiting its parts must ask this. It names what
    /// it can do, so a new duty is refused everywhere until someone sees to it.
    pub(crate) const fn needs_only(&self, handled: u32) -> bool {
        self.flags & flag::DUTIES & !handled == 0
    }

    /// Whether the value's Rust memory is initialised throughout and is the start of its device
    /// bytes, for a caller that has `handled` those duties.
    pub(crate) const fn is_verbatim(&self, handled: u32) -> bool {
        self.flags & flag::MOVED == 0 && self.filled == self.host_size && self.needs_only(handled)
    }

    /// Whether the type can be a lane or a column of another, which has only its scalars.
    ///
    /// The other must be [`made_of`](Self::made_of) it. It sees to `bool`s as its own scalars.
    pub(crate) const fn can_merge(&self) -> bool {
        self.flags & (flag::WIDENED | flag::MISUSED) == 0
            && self.needs_only(flag::BOOL | flag::UNSEEN)
    }

    /// Whether a conversion or a pointer stands between the type's Rust memory and its data.
    pub(crate) const fn is_indirect(&self) -> bool {
        self.hooks.is_some()
    }

    /// Takes over the markers of the `count` values of `part` that its Rust memory is.
    pub(crate) const fn made_of(mut self, part: &'static Layout, count: usize) -> Self {
        if part.flags & flag::UNSEEN != 0 {
            self.flags |= part.flags & flag::UNSEEN;
            self.markers = Markers::InEach(part, count);
        }
        self
    }

    /// Takes over the markers of the Rust `fields` that a newtype, a view or flattening hides.
    pub(crate) const fn hide(&mut self, fields: &'static [Field]) {
        const_for!(for field in fields {
            if field.layout.flags & flag::UNSEEN != 0 {
                self.flags |= field.layout.flags & flag::UNSEEN;
                self.markers = Markers::InFields(fields);
            }
        });
    }
}
