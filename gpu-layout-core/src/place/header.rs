//! What the derive states about a struct, apart from its fields.

use super::leaves::Memory;
use super::sets::HasRules;
use super::view::{self, View};
use crate::layout::{Asked, RuleSet, larger};

/// An item's name, its doc comment, and a hash of its members' names.
pub type Title = (&'static str, &'static str, u64);

/// The facts.
#[derive(Clone, Copy)]
pub struct Header {
    pub(crate) rules: &'static RuleSet,
    pub(crate) view: u16,
    pub(crate) title: Title,
    pub(crate) rust_type: Option<fn() -> &'static str>,
    pub(crate) shader_names: u64,
    pub(crate) memory: Memory,
    pub(crate) repr_c: bool,
    pub(crate) repr_align: usize,
    pub(crate) asked: Asked,
}

/// Starts the facts about the struct `T`.
pub const fn header<T, R: HasRules, V: View>(
    title: Title,
    shader_names: u64,
    repr_c: bool,
) -> Header {
    Header {
        rules: R::RULES,
        view: V::BITS,
        title,
        rust_type: None,
        shader_names,
        memory: Memory::of::<T>(),
        repr_c,
        repr_align: 1,
        asked: Asked::NOTHING,
    }
}

#[allow(missing_docs)]
impl Header {
    pub const fn with_arguments<T>(mut self) -> Self {
        self.rust_type = Some(core::any::type_name::<T>);
        self
    }

    pub const fn with_view(mut self, own: u16) -> Self {
        self.view = view::combine(own, self.view);
        self
    }

    pub const fn with_repr_align(mut self, align: usize) -> Self {
        self.repr_align = larger(self.repr_align, align);
        self
    }

    pub const fn with_align(mut self, align: usize) -> Self {
        self.asked.align = Some(align);
        self
    }

    pub const fn with_size(mut self, size: usize) -> Self {
        self.asked.size = Some(size);
        self
    }
}
