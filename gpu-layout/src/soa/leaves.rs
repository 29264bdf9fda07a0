//! Which fields of a row are columns on the device, and their names.

use super::raw::Columnar;
use crate::Host;
use crate::bytes::columns::{count_leaves, is_split, leaf};
use crate::check::fail;
use crate::check::refusal::require_named_bytes;
use crate::describe::Of;
use crate::model::text::Arg::{Str, Type};
use crate::model::text::{Text, Trail, same_text};
use crate::model::{Field, Kind, Layout, Split, flag, larger};
use crate::rules::arrays;
use core::marker::PhantomData;

/// One device column of `T`.
pub struct Column<T> {
    /// The index among the leaves.
    pub(super) index: usize,
    rows: PhantomData<fn(T) -> T>,
}

impl<T: Columnar> Column<T> {
    /// Returns the column of a field, such as `"mass"` or, in a split struct, `"motion.velocity"`.
    ///
    /// # Panics
    /// If there is no such device column. In a const, that is a build error.
    #[track_caller]
    pub const fn named(path: &str) -> Self {
        let row = Of::<T, Host>::LAYOUT;
        let (mut index, mut known) = (0, Text::new());
        while index < count_leaves(row) {
            if leaf(row, index, false).stride.is_some() {
                let name = leaf_path(row, index);
                if same_text(name.text.as_str(), path) {
                    return Self { index, rows: PhantomData };
                }
                known.fill(" `{}`", &[name.arg()]);
            }
            index += 1;
        }
        fail(&Text::of(
            "`{}` has no column `{}`\nfix: use one of:{}",
            &[Type(row), Str(path), known.arg()],
        ))
    }
}

/// The path of the `index`th leaf.
const fn leaf_path(mut layout: &Layout, mut index: usize) -> Trail {
    let (mut position, mut path) = (0, Trail::new(""));
    loop {
        let field = layout.declared(position);
        match (is_split(field), count_leaves(field.layout)) {
            (false, _) if index == 0 => return path.field(field),
            (true, leaves) if index < leaves => {
                (layout, position, path) = (field.layout, 0, path.field(field))
            }
            (split, leaves) => {
                (index, position) = (index - if split { leaves } else { 1 }, position + 1)
            }
        }
    }
}

/// Whether the leaves of `layout` are the fields that the host's columns hold.
pub(super) const fn has_leaves(layout: &Layout) -> bool {
    let (mut entries, mut whole) = (layout.entries, !layout.entries.is_empty());
    while let [field, later @ ..] = entries {
        whole &= match field.split {
            Split::No => true,
            Split::Columns => has_leaves(field.layout),
            Split::Torn => false,
        };
        entries = later;
    }
    whole && matches!(layout.kind, Kind::Struct) && !(layout.rules.host && layout.has(flag::FAULT))
}

/// Stops the build unless every column is a valid array. Returns their largest alignment.
#[track_caller]
pub(super) const fn require_columns(layout: &Layout, path: Trail) -> usize {
    if !has_leaves(layout) && !layout.has(flag::REPORTED) {
        fail(&Text::of(
            "`{}` flattens a struct that is one column, so the device has no column for its members\n\
             fix: write `#[gpu(flatten, soa)]`, or remove `flatten`",
            &[path.arg()],
        ));
    }
    let (mut entries, mut align) = (layout.entries, 1);
    while let [field, later @ ..] = entries {
        if is_split(field) {
            align = larger(align, require_columns(field.layout, path.field(field)));
        } else if field.is_data() {
            let array = arrays::runtime(field.layout);
            require_named_bytes(&array, path.field(field).text.as_str());
            align = larger(align, array.align());
        }
        entries = later;
    }
    align
}

/// Calls `visit` with every leaf, in order.
pub(super) fn each_leaf(layout: &Layout, visit: &mut impl FnMut(&'static Field)) {
    for field in (0..layout.entries.len()).map(|index| layout.declared(index)) {
        if is_split(field) { each_leaf(field.layout, visit) } else { visit(field) }
    }
}
