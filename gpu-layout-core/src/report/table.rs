//! Layouts as tables: the report, which is `Display`, and two layouts next to each other.

use super::reorder::better_order;
use super::rows::{Content, name, rows, type_and_stride};
use crate::layout::path::Nesting;
use crate::layout::text::under;
use crate::layout::{Field, Layout};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

impl fmt::Display for Layout {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, align) = (self.size(), self.align());
        write!(f, "{} {}: size {size}", type_and_stride(self), under(self.rules))?;
        if let Some(array) = self.runtime_array() {
            write!(f, " + n x {}", array.stride)?;
        }
        writeln!(f, ", align {align}")?;
        if !self.doc.is_empty() {
            writeln!(f, "// {}", summary(self.doc))?;
        }

        let mut lines =
            Vec::from([["offset", "size", "align", "field", "type", ""].map(String::from)]);
        for row in rows(self) {
            let [mut align, mut ty, mut remark] = [const { String::new() }; 3];
            let label = match row.content {
                Content::Field(field, _) => {
                    (align, ty) = if field.is_pad() {
                        (String::new(), "pad".into())
                    } else {
                        (field.align().to_string(), type_and_stride(field.layout))
                    };
                    remark = note(field);
                    name(field)
                }
                Content::Padding => "(padding)".into(),
                Content::TailPadding => "(tail padding)".into(),
            };
            let label = format!("{:indent$}{label}", "", indent = 2 * row.depth);
            lines.push([row.offset.to_string(), row.size.to_string(), align, label, ty, remark]);
        }
        if lines.len() > 1 {
            write_columns(f, &lines, [true, true, true, false, false, false])?;
        }

        match size.saturating_sub(self.filled) {
            0 => write!(f, "no bytes wasted")?,
            wasted => write!(f, "{wasted} of {size} bytes wasted on padding")?,
        }
        if let Some(width) = self.load_width().filter(|_| self.runtime_array().is_none()) {
            write!(f, "\nload width {width}: a value takes {}", loads(size / width))?;
            let wider = size.next_power_of_two().min(16);
            if wider > width && self.is_struct() {
                let grown = size.next_multiple_of(wider);
                write!(f, "; `#[repr(align({wider}))]` would make it {}", loads(grown / wider))?;
                if grown > size {
                    write!(f, " and {grown} bytes")?;
                }
            }
        }
        if let Some((order, smaller)) = better_order(self) {
            let names: Vec<_> = order.iter().map(|field| field.name).collect();
            write!(f, "\nthis order takes {smaller} bytes: {}", names.join(", "))?;
        }
        Ok(())
    }
}

fn loads(count: usize) -> String {
    format!("{count} load{}", if count == 1 { "" } else { "s" })
}

/// The padding inside a type that has no rows of its own, and the field's doc comment.
fn note(field: &Field) -> String {
    let layout = field.layout;
    let inside = field.size.min(layout.room.extent).saturating_sub(layout.filled);
    let mut innermost = layout;
    while let Nesting::Elements { element, .. } = innermost.nesting() {
        innermost = element;
    }
    let mut note = String::new();
    if field.is_data() && inside > 0 && innermost.fields().is_empty() {
        note = format!("({inside} bytes of padding inside) ");
    }
    if !field.doc.is_empty() {
        note += &format!("// {}", summary(field.doc));
    }
    note
}

/// The first paragraph, on one line.
fn summary(doc: &str) -> String {
    let lines = doc.lines().map(str::trim).skip_while(|line| line.is_empty());
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Writes `lines` with each column as wide as its widest cell.
fn write_columns<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    lines: &[[String; N]],
    to_the_right: [bool; N],
) -> fmt::Result {
    let widths: [usize; N] = core::array::from_fn(|column| {
        lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
    });
    for line in lines {
        let mut text = String::new();
        for ((cell, width), right) in line.iter().zip(widths).zip(to_the_right) {
            let space = " ".repeat(width - cell.chars().count());
            text.extend(if right { [&space, cell, "  "] } else { [cell, &space, "  "] });
        }
        writeln!(f, "{}", text.trim_end())?;
    }
    Ok(())
}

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

#[inline]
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

#[inline]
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
