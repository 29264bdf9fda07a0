//! Gives a type of either side its shape, and finds the parts inside it.

use super::marks::{Mark, Marks};
use super::parts::{Class, Meaning, Node, OPEN, Origin, Part, Row, Shape};
use super::spelling;
use crate::layout::text::{Text, type_name};
use crate::layout::{Field, Kind, Layout, Role, Scalar, flag};
use crate::place::sets::{HasRules, OpenCl};
use gpu_layout_model::names::is_filler;
use gpu_layout_model::shader::{Format, Reflection, Type};

/// What it takes to go from a part to those inside it.
#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    pub types: &'a [Type],
    pub format: Format,
    pub marks: Marks<'a>,
}

impl<'a> Tree<'a> {
    pub const fn of(shader: &'a Reflection, marks: Marks<'a>) -> Self {
        Self { types: shader.types.get(), format: shader.format, marks }
    }

    pub const fn node(&self, index: usize) -> Node<'a> {
        Node::Shader(&self.types[index], index)
    }

    /// The one place where the comparison tells the kinds of type apart.
    pub const fn shape(&self, node: Node<'a>) -> Shape<'a> {
        let (scalar, lanes) = match node {
            Node::Lanes(scalar, lanes) => (scalar, lanes),
            Node::Rust(layout) => match layout.kind {
                Kind::Scalar(Scalar::Bool) => (stored_bool(layout), 1),
                Kind::Scalar(scalar) => (scalar, 1),
                Kind::Enum(scalar, all) => return Shape::Scalar(scalar, Meaning::Variants(all)),
                Kind::Pointer(_) => {
                    return Shape::Scalar(Scalar::U64, Meaning::Address(layout.targets));
                }
                Kind::Vector(Scalar::Bool, lanes) => (stored_bool(layout), lanes as u64),
                Kind::Vector(scalar, lanes) => (scalar, lanes as u64),
                // Nine or sixteen floats with no attribute.
                Kind::Matrix { scalar, columns, rows, row_major, .. }
                    if layout.flags & flag::IS_BARE != 0 && layout.depth == 1 =>
                {
                    let (len, stride) = (Some((columns * rows) as u64), scalar.host_size() as u64);
                    return array(Node::Lanes(scalar, 1), len, stride, Some(row_major));
                }
                Kind::Matrix { scalar, columns, rows, row_major, stride } => {
                    return matrix(
                        scalar,
                        columns as u64,
                        rows as u64,
                        Some(row_major),
                        stride as u64,
                    );
                }
                Kind::Array { element, len, stride } => {
                    let len = if let Some(len) = len { Some(len as u64) } else { None };
                    return array(Node::Rust(element), len, stride as u64, None);
                }
                Kind::Struct | Kind::Opaque => return Shape::Struct,
            },
            Node::Chosen(..) => return Shape::Struct,
            Node::Shader(ty, _) => match *ty {
                Type::Char => return Shape::Scalar(Scalar::U8, Meaning::EitherSign),
                Type::Bits { storage, .. } => return Shape::Scalar(storage, Meaning::EitherSign),
                Type::Lanes(scalar, lanes) => (scalar, lanes as u64),
                Type::Enum(scalar, ref all) => return Shape::Scalar(scalar, Meaning::Values(all)),
                Type::Pointer { pointee, stride } => {
                    return Shape::Scalar(Scalar::U64, Meaning::Pointer { pointee, stride });
                }
                Type::Matrix { scalar, columns, rows, row_major, stride } => {
                    return matrix(scalar, columns as u64, rows as u64, row_major, stride);
                }
                Type::Array { element, len, stride } => {
                    return array(self.node(element), len, stride, None);
                }
                Type::Struct { .. } | Type::Union { .. } | Type::Unread(_) => return Shape::Struct,
            },
        };
        if lanes == 1 {
            return Shape::Scalar(scalar, Meaning::Number);
        }
        let (element, stride) = (Node::Lanes(scalar, 1), scalar.host_size() as u64);
        Shape::Row(Row { class: Class::Vector, element, len: Some(lanes), stride, by_rows: None })
    }

    /// Returns a `node` at `start`, unless it holds no data.
    pub const fn part(&self, node: Node<'a>, start: u64, mark: Mark) -> Option<Part<'a>> {
        let shape = self.shape(node);
        let (first, end) = match shape {
            Shape::Scalar(scalar, _) => (0, scalar.host_size() as u64),
            Shape::Row(Row {
                element: Node::Lanes(scalar, lanes), len: Some(len), stride, ..
            }) => (0, (len - 1) * stride + lanes * scalar.host_size() as u64),
            _ => match (self.edge(node, mark, false), self.edge(node, mark, true)) {
                (Some(first), Some(end)) => (first, end),
                _ => return None,
            },
        };
        let (first, end) = (start + first, if end < OPEN { start + end } else { OPEN });
        let origin = Origin::Other;
        Some(Part { node, shape, origin, index: 0, name: None, start, first, end, mark })
    }

    /// The first byte of data in `node`, or the end of the `last`.
    const fn edge(&self, node: Node<'a>, mark: Mark, last: bool) -> Option<u64> {
        match self.shape(node) {
            Shape::Scalar(scalar, _) => Some(if last { scalar.host_size() as u64 } else { 0 }),
            Shape::Row(row) => match (self.edge(row.element, mark, last), row.len) {
                (Some(end), Some(len)) if last => Some(end + (len - 1) * row.stride),
                (Some(_), None) if last => Some(OPEN),
                (edge, _) => edge,
            },
            Shape::Struct if node.is_union() => match self.largest(node, mark) {
                Some(_) if !last => Some(0),
                size => size,
            },
            Shape::Struct => {
                let (count, mut turn) = (node.member_count(), 0);
                while turn < count {
                    let index = if last { count - 1 - turn } else { turn };
                    if let Some((_, inner, offset, mark)) = self.member(node, index, mark)
                        && let Some(edge) = self.edge(inner, mark, last)
                    {
                        return Some(offset + edge);
                    }
                    turn += 1;
                }
                None
            }
        }
    }

    /// A struct's member with its offset, unless it is padding or ignored.
    const fn member(
        &self,
        parent: Node<'a>,
        index: usize,
        mark: Mark,
    ) -> Option<(Origin<'a>, Node<'a>, u64, Mark)> {
        let (origin, node, offset) = match parent {
            Node::Rust(layout) => match &layout.entries[index] {
                field @ Field { role: Role::Data, .. } => {
                    (Origin::Field(field), Node::Rust(field.layout), field.offset as u64)
                }
                _ => return None,
            },
            Node::Shader(..) | Node::Chosen(..) | Node::Lanes(..) => {
                let member = &parent.members()[index];
                let name = match &self.types[member.ty] {
                    Type::Bits { fields, .. } if fields.get().len() == 1 => &fields.get()[0].name,
                    _ => &member.name,
                };
                let name = name.get();
                if is_filler(name) {
                    return None;
                }
                (Origin::Member(member, name), self.node(member.ty), member.offset)
            }
        };
        match mark {
            None => Some((origin, node, offset, None)),
            Some(holder) => match self.marks.at(origin.mark(holder)) {
                Some(mark) => Some((origin, node, offset, mark)),
                None => None,
            },
        }
    }

    /// The first part inside `parent` from the position `index` on.
    pub const fn inside(&self, parent: &Part<'a>, mut index: u64) -> Option<Part<'a>> {
        if let Shape::Row(row) = &parent.shape {
            return match row.len {
                Some(len) if index >= len => None,
                _ => match self.part(row.element, parent.start + index * row.stride, parent.mark) {
                    Some(element) => Some(Part { index, ..element }),
                    None => None,
                },
            };
        }
        let count = parent.node.member_count() as u64;
        while index < count {
            if let Some((origin, node, offset, mark)) =
                self.member(parent.node, index as usize, parent.mark)
                && let Some(mut part) = self.part(node, parent.start + offset, mark)
            {
                let name = origin.name();
                (part.origin, part.index) = (origin, index);
                part.name = match name.as_bytes() {
                    [b'0'..=b'9', ..] => None,
                    [] if self.format.is_c_family() => None,
                    _ => Some(name),
                };
                return Some(part);
            }
            index += 1;
        }
        None
    }

    /// If `part` is a struct that holds nothing but one member, that member.
    pub const fn wrapped(&self, part: &Part<'a>) -> Option<Part<'a>> {
        match (part.shape, self.inside(part, 0)) {
            (Shape::Struct, Some(only)) if self.inside(part, only.index + 1).is_none() => {
                Some(only)
            }
            _ => None,
        }
    }

    pub const fn type_name(&self, node: Node<'a>) -> Text {
        match node {
            Node::Rust(layout) => type_name(layout),
            Node::Lanes(scalar, lanes) => spelling::lanes(scalar, lanes, self.format),
            Node::Shader(ty, _) | Node::Chosen(ty, ..) => {
                spelling::type_name(self.types, ty, self.format)
            }
        }
    }

    /// C's `sizeof`. OpenCL's vectors of three lanes have the room of four. Metal's may be packed,
    /// and so count as three.
    pub const fn size_of(&self, ty: &Type) -> u64 {
        match (ty, self.format) {
            (Type::Lanes(scalar, 3), Format::OpenCl) => {
                OpenCl::RULES.vector(*scalar, 3).size as u64
            }
            _ => ty.size(),
        }
    }

    /// The size of the largest alternatives of a `union`, of those that are not ignored.
    const fn largest(&self, union: Node<'a>, mark: Mark) -> Option<u64> {
        let (mut index, mut largest) = (0, None);
        while index < union.member_count() {
            if let Some((_, Node::Shader(ty, _), ..)) = self.member(union, index, mark)
                && !matches!(largest, Some(size) if size >= self.size_of(ty))
            {
                largest = Some(self.size_of(ty));
            }
            index += 1;
        }
        largest
    }

    /// The union `part` as one of its largest alternatives: the first from `index` on, with its
    /// index. What is in it is what [`inside`](Self::inside) gives.
    pub const fn chosen(&self, part: &Part<'a>, mut index: usize) -> Option<(usize, Part<'a>)> {
        let Node::Shader(union, own) = part.node else { return None };
        while index < part.node.member_count() {
            let node = Node::Chosen(union, own, index as u32);
            // A union ends where its largest alternatives do.
            if let Some((_, Node::Shader(ty, _), ..)) = self.member(part.node, index, part.mark)
                && part.start + self.size_of(ty) == part.end
                && let Some(Part { first, end, .. }) = self.part(node, part.start, part.mark)
            {
                return Some((index, Part { node, first, end, ..*part }));
            }
            index += 1;
        }
        None
    }
}

const fn stored_bool(layout: &Layout) -> Scalar {
    if layout.rules.size_of(Scalar::Bool) == 1 { Scalar::U8 } else { Scalar::U32 }
}

const fn array(
    element: Node<'_>,
    len: Option<u64>,
    stride: u64,
    by_rows: Option<bool>,
) -> Shape<'_> {
    Shape::Row(Row { class: Class::Array, element, len, stride, by_rows })
}

const fn matrix<'a>(
    scalar: Scalar,
    columns: u64,
    rows: u64,
    by_rows: Option<bool>,
    stride: u64,
) -> Shape<'a> {
    let (lines, lanes) = if let Some(true) = by_rows { (rows, columns) } else { (columns, rows) };
    let element = Node::Lanes(scalar, lanes);
    Shape::Row(Row { class: Class::Matrix, element, len: Some(lines), stride, by_rows })
}
