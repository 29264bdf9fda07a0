//! Which fields of a row are columns on the device, and their names.

use super::raw::Columnar;
use crate::check::clauses::MOST_LISTED;
use crate::check::refusal::refusal_of_bytes;
use crate::columns::{count_leaves, has_leaves, is_split};
use crate::describe::Of;
use crate::layout::text::{Text, Trail, append, fail, same_text};
use crate::layout::{Field, Layout, flag, larger};
use crate::place::arrays;
use crate::place::sets::Host;
use core::marker::PhantomData;

/// One device column of `T`.
pub struct Column<T> {
    /// The index among the leaves.
    pub(super) index: usize,
    rows: PhantomData<fn(T) -> T>,
}

plain_data!(Column<T> { index });

impl<T: Columnar> Column<T> {
    /// Returns the column of a field, such as `"mass"` or, in a split struct, `"motion.velocity"`.
    ///
    /// # Panics
    /// If there is no such device column. In a const, that is a build error.
    #[track_caller]
    pub const fn named(path: &str) -> Self {
        let row = Of::<T, Host>::LAYOUT;
        if let Ok(index) = find(row, path, 0) {
            return Self { index, rows: PhantomData };
        }
        let mut known = Text::new();
        let unlisted = list(row, &Trail::new(""), 0, &mut known).saturating_sub(MOST_LISTED);
        if unlisted > 0 {
            append!(known, " and {} more", [unlisted]);
        }
        fail!("`{}` has no column `{}`\nfix: use one of:{}", [row, path, known])
    }
}

/// Returns the index of the leaf at `path`, counting from `index`, or else that after the last.
const fn find(layout: &Layout, path: &str, mut index: usize) -> Result<usize, usize> {
    const_for!(for position in 0..layout.entries.len() {
        let field = layout.declared(position);
        index = match (after(field, path), is_split(field)) {
            (Some(rest), false) if rest.is_empty() && field.is_data() => return Ok(index),
            (_, false) => index + 1,
            (Some(rest), true) => match find(field.layout, rest, index) {
                Err(next) => next,
                found => return found,
            },
            (None, true) => index + count_leaves(field.layout),
        };
    });
    Err(index)
}

/// What is left of `path` after the name of `field`, and a dot if more follows.
const fn after<'p>(field: &Field, path: &'p str) -> Option<&'p str> {
    let rest = match path.split_at_checked(field.name.len()) {
        Some((name, rest)) if same_text(name, field.name) => match rest.as_bytes() {
            [] => rest,
            [b'.', _, ..] => rest.split_at(1).1,
            _ => return None,
        },
        _ => return None,
    };
    if let Some(origin) = field.origin { after(origin, rest) } else { Some(rest) }
}

/// Adds the paths of the first few device columns to `text`, and their full number to `count`.
const fn list(layout: &Layout, path: &Trail, mut count: usize, text: &mut Text) -> usize {
    const_for!(for position in 0..layout.entries.len() {
        let field = layout.declared(position);
        if is_split(field) {
            count = list(field.layout, &path.field(field), count, text);
        } else if field.is_data() {
            if count < MOST_LISTED {
                append!(text, " `{}`", [path.field(field)]);
            }
            count += 1;
        }
    });
    count
}

/// Stops the build unless every column is a valid array. Returns their largest alignment.
#[track_caller]
pub(super) const fn require_columns(layout: &Layout, path: Trail) -> usize {
    if !has_leaves(layout) && !layout.has(flag::REPORTED) {
        fail!(
            "`{}` flattens a struct that is one column, so the device has no column for its members\n\
             fix: write `#[gpu(flatten, soa)]`, or remove `flatten`",
            [path],
        );
    }
    let mut align = 1;
    const_for!(for field in layout.entries {
        if is_split(field) {
            align = larger(align, require_columns(field.layout, path.field(field)));
        } else if field.is_data() {
            let array = arrays::runtime(field.layout);
            if let Some(text) = refusal_of_bytes(&array, path.field(field).as_str()) {
                text.fail();
            }
            align = larger(align, array.align());
        }
    });
    align
}

/// Calls `visit` with every leaf, in order.
pub(super) fn each_leaf(layout: &Layout, visit: &mut impl FnMut(&'static Field)) {
    for field in (0..layout.entries.len()).map(|index| layout.declared(index)) {
        if is_split(field) { each_leaf(field.layout, visit) } else { visit(field) }
    }
}
