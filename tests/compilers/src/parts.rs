//! The form in which layouts are compared: every scalar and vector, in order.

use gpu_layout::{Kind, Layout};

/// How many elements stand for an array without a length.
pub const OPEN_LEN: usize = 2;

/// A scalar, a vector, or a stored column or row of a matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub offset: usize,
    /// The size of one lane.
    pub width: usize,
    pub lanes: usize,
}

impl Part {
    /// This part and those that follow it at `stride`.
    pub fn repeated(self, count: usize, stride: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self { offset: self.offset + index * stride, ..self })
    }
}

/// The parts of two values in a row, or of one if it ends in a `Vec`.
pub fn of_probe(root: &Layout) -> Vec<Part> {
    let mut parts = Vec::new();
    list(root, 0, &mut parts);
    if !crate::is_open(root) {
        list(root, root.size(), &mut parts);
    }
    parts
}

fn list(layout: &Layout, offset: usize, parts: &mut Vec<Part>) {
    let part = |scalar, lanes| Part { offset, width: layout.rules().size_of(scalar), lanes };
    match layout.kind() {
        Kind::Scalar(_) | Kind::Enum(..) if layout.__shares_a_word() => {
            let word = Part { offset: offset / 4 * 4, width: 4, lanes: 1 };
            parts.extend((parts.last() != Some(&word)).then_some(word));
        }
        Kind::Scalar(scalar) | Kind::Enum(scalar, _) => parts.push(part(scalar, 1)),
        Kind::Pointer(_) => parts.push(Part { offset, width: 8, lanes: 1 }),
        Kind::Vector(scalar, lanes) => parts.push(part(scalar, lanes)),
        Kind::Matrix { scalar, columns, rows, row_major, stride } => {
            let (lines, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
            parts.extend(part(scalar, lanes).repeated(lines, stride));
        }
        Kind::Array { element, len, stride } => {
            for index in 0..len.unwrap_or(OPEN_LEN) {
                list(element, offset + index * stride, parts);
            }
        }
        _ => {
            for field in layout.fields().iter().filter(|field| !field.is_pad()) {
                list(field.layout(), offset + field.offset(), parts);
            }
        }
    }
}
