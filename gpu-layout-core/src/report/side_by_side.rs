//! Two layouts next to each other.

use super::rows::{Content, rows, type_and_stride};
use super::table::write_columns;
use crate::layout::Layout;
use crate::layout::text::under;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

impl Layout {
    /// Shows this layout beside `other`, with `!` before each row that differs.
    ///
    /// Fields are paired by path, so the two may be one type under two rule sets, or two types.
    ///
    /// ```
    /// # use gpu_layout::prelude::*;
    /// #[derive(GpuLayout)]
    /// struct Sphere { center: Vector<f32, 3>, radius: f32 }
    ///
    /// let view = layout::<Sphere, Std430>().side_by_side(layout::<Sphere, Msl>()).to_string();
    /// assert!(view.lines().any(|line| line.starts_with('!') && line.contains("radius")));
    /// ```
    pub fn side_by_side<'a>(&'a self, other: &'a Layout) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| write_both(f, self, other))
    }
}

/// An offset, a size and a type.
type Cells = [String; 3];

fn cells(layout: &Layout) -> impl Iterator<Item = (String, Cells)> {
    let fields = rows(layout).into_iter().filter_map(|row| match row.content {
        Content::Field(field, path) => Some((
            path,
            [row.offset.to_string(), row.size.to_string(), type_and_stride(field.layout)],
        )),
        _ => None,
    });
    let total =
        |name: &str, value: usize| (name.into(), [String::new(), value.to_string(), String::new()]);
    fields.chain([total("(size)", layout.size()), total("(align)", layout.align())])
}

fn write_both(f: &mut fmt::Formatter<'_>, left: &Layout, right: &Layout) -> fmt::Result {
    let mut on_the_right: BTreeMap<_, _> = cells(right).collect();
    let absent = || ["-", "-", "-"].map(String::from);
    let mut pairs: Vec<_> = cells(left)
        .map(|(path, cells)| (on_the_right.remove(&path).unwrap_or_else(absent), path, cells))
        .collect();
    let only_right = cells(right).filter(|(path, _)| on_the_right.contains_key(path));
    let totals = pairs.split_off(pairs.len() - 2);
    pairs.extend(only_right.map(|(path, cells)| (cells, path, absent())).chain(totals));

    let title = |layout: &Layout| format!("{} {}", layout.type_name(), under(layout.rules));
    let (a, b) = (title(left), title(right));
    let mut lines = Vec::from([
        ["", "field", "offset", "size", &a, "|", "offset", "size", &b].map(String::from)
    ]);
    let mut differences = 0;
    for (right, path, left) in pairs {
        differences += usize::from(left != right);
        let mark = if left == right { " " } else { "!" }.into();
        let ([a, b, c], [x, y, z]) = (left, right);
        lines.push([mark, path, a, b, c, "|".into(), x, y, z]);
    }
    write_columns(f, &lines, [false, false, true, true, false, false, true, true, false])?;
    match differences {
        0 => f.write_str("no differences"),
        1 => f.write_str("1 row differs"),
        _ => write!(f, "{differences} rows differ"),
    }
}
