//! What the rest of the crate asks of a layout.

use super::flag;
use super::types::{Fault, Field, Kind, Layout, Markers, Tail};
use gpu_layout_model::Scalar;
use gpu_layout_model::rules::Problem;

#[derive(Clone, Copy)]
pub(crate) struct RuntimeArray {
    pub element: &'static Layout,
    pub stride: usize,
    pub host_offset: usize,
    /// `None` for a slice.
    pub tail: Option<&'static Tail>,
}

impl Layout {
    pub(crate) const fn has(&self, any_of: u32) -> bool {
        self.flags & any_of != 0
    }

    /// The `index`th entry in declaration order.
    pub(crate) const fn declared(&self, index: usize) -> &'static Field {
        &self.entries[self.entries[index].declared]
    }

    /// Whether Rust and the device agree on every scalar's place and width, and on the size.
    pub(crate) const fn is_exact(&self) -> bool {
        self.flags & (flag::MOVED | flag::TAIL) == 0 && self.room.size == self.host_size
    }

    /// The scalar type of a number, an enum, an address, a vector or a matrix.
    pub(crate) const fn scalar(&self) -> Option<Scalar> {
        match self.kind {
            Kind::Scalar(scalar)
            | Kind::Enum(scalar, _)
            | Kind::Vector(scalar, _)
            | Kind::Matrix { scalar, .. } => Some(scalar),
            Kind::Pointer(_) => Some(Scalar::U64),
            Kind::Array { .. } | Kind::Struct | Kind::Opaque => None,
        }
    }

    /// The distance between an array's elements, or between a matrix's columns or rows.
    pub(crate) const fn inner_stride(&self) -> Option<usize> {
        match self.kind {
            Kind::Array { stride, .. } | Kind::Matrix { stride, .. } => Some(stride),
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) | Kind::Vector(..) => None,
            Kind::Struct | Kind::Opaque => None,
        }
    }

    /// The scalar that this type is, if its Rust memory is that scalar and nothing is special.
    pub(crate) const fn plain_scalar(&self) -> Option<Scalar> {
        if let Kind::Scalar(scalar) = self.kind
            && self.host_size == scalar.host_size()
            && self.flags & (flag::ATOMIC | flag::SUB_WORD) == 0
            && self.can_merge()
        {
            return Some(scalar);
        }
        None
    }

    /// The runtime-sized array that this type is or ends in. It starts at `self.size()`.
    pub(crate) const fn runtime_array(&self) -> Option<RuntimeArray> {
        if let Kind::Array { element, len: None, stride } = self.kind {
            return Some(RuntimeArray { element, stride, host_offset: 0, tail: self.tail });
        }
        if self.has(flag::TAIL)
            && let [.., last] = self.fields()
            && let Some(array) = last.layout.runtime_array()
        {
            return Some(RuntimeArray { host_offset: last.host_offset, ..array });
        }
        None
    }

    /// Records a problem of the type, or with the place of its `field`th declared field. The first
    /// one stands.
    pub(crate) const fn blame(&mut self, problem: Problem, field: Option<usize>) {
        if self.fault.is_none() {
            self.fault = Some(Fault { problem, field });
        }
        self.flags |=
            flag::FAULT | if let Problem::Misuse(_) = problem { flag::MISUSED } else { 0 };
    }

    /// Records a problem of the type.
    pub(crate) const fn refused(mut self, problem: Problem) -> Self {
        self.blame(problem, None);
        self
    }
}

/// What moving a value takes besides copying its scalars. Placement knows nothing of it.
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
