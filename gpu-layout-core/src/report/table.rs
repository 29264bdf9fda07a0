//! The report: `Display` for a layout.

use super::reorder::better_order;
use super::rows::{Content, name, rows, type_and_stride};
use crate::layout::path::Nesting;
use crate::layout::text::under;
use crate::layout::{Field, Layout};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

impl fmt::Display for Layout {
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
pub(super) fn write_columns<const N: usize>(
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
