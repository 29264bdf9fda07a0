//! The one place that says which kinds of type hold others.

use crate::layout::{Kind, Layout};

/// What a value holds at fixed places, each with a layout of its own.
pub(crate) enum Members {
    /// `len` is `None` where it is known only at run time.
    Elements { element: &'static Layout, len: Option<usize>, stride: usize },
    /// The layout's entries.
    Fields,
    /// It is moved as a whole, and is one column.
    None,
}

impl Members {
    pub const fn of(layout: &Layout) -> Self {
        match layout.kind {
            Kind::Array { element, len, stride } => Self::Elements { element, len, stride },
            Kind::Struct => Self::Fields,
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) => Self::None,
            Kind::Vector(..) | Kind::Matrix { .. } | Kind::Opaque => Self::None,
        }
    }

    /// The layout of a member, and its offsets in Rust memory and in device bytes.
    pub const fn nth(layout: &Layout, index: usize) -> (&'static Layout, usize, usize) {
        if let Self::Elements { element, stride, .. } = Self::of(layout) {
            return (element, index * layout.host_stride, index * stride);
        }
        let field = &layout.entries[index];
        (field.layout, field.host_offset, field.offset)
    }
}
