//! Finds the first scalar at or after an offset, in a Rust type or in a shader's.

use super::data::{At, Declared, Member, Type};
use crate::model::text::Arg::{Num, Str};
use crate::model::text::{Text, Trail};
use crate::model::{Kind, Layout, MAX_DEPTH, Scalar, flag};

/// Generated declarations name their fillers like this, and a comparison passes over them.
pub(crate) const FILLER: &str = "_gpu_pad";

/// Offsets are wide enough that no shader can make them overflow.
pub(super) type Offset = u128;

/// A type on either side.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Rust(&'a Layout),
    Shader(&'a Declared<'a>, usize),
}

/// A field or member.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub name: &'a str,
    pub offset: Offset,
    pub node: Node<'a>,
    pub at: At<'a>,
    is_data: bool,
}

/// Things at a fixed distance: elements, a matrix's stored lines, or lanes.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub start: Offset,
    pub stride: Offset,
    pub len: Option<Offset>,
    pub index: Offset,
    pub is_array: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Level<'a> {
    /// The `usize`th member of a struct that starts at the offset.
    Member(Node<'a>, Offset, usize),
    Repeat(Repeat),
}

/// A scalar, and the way to it from the root.
pub(super) struct Leaf<'a> {
    pub root: Node<'a>,
    ignored: &'a [&'a str],
    levels: [Level<'a>; 2 * MAX_DEPTH + 4],
    depth: usize,
    /// `Offset::MAX` if there is no more data.
    pub offset: Offset,
    /// As a shader stores it, so never `Bool`.
    pub scalar: Scalar,
    /// The scalar, vector, matrix or address that it belongs to.
    pub owner: Node<'a>,
}

impl<'a> Node<'a> {
    pub const fn member_count(self) -> usize {
        match self {
            Self::Rust(layout) => layout.placed,
            Self::Shader(shader, index) => match shader.types[index] {
                Type::Struct { members, .. } => members.len(),
                _ => 0,
            },
        }
    }

    /// The `index`th of `member_count`, in offset order.
    pub const fn member(self, index: usize) -> Part<'a> {
        match self {
            Self::Rust(layout) => {
                let field = &layout.entries[index];
                let (offset, node) = (field.offset as Offset, Self::Rust(field.layout));
                Part {
                    name: field.shader_name(),
                    offset,
                    node,
                    at: At("", 0),
                    is_data: field.is_data(),
                }
            }
            Self::Shader(shader, ty) => {
                let Type::Struct { members, .. } = shader.types[ty] else { unreachable!() };
                let Member(name, offset, ty, at) = members[index];
                let is_filler = matches!(name.split_at_checked(FILLER.len()), Some((start, _)) if crate::model::text::same_text(start, FILLER));
                Part {
                    name,
                    offset: offset as Offset,
                    node: Self::Shader(shader, ty),
                    at,
                    is_data: !is_filler,
                }
            }
        }
    }

    /// The index of the member that holds data and is called `name`.
    pub const fn find(self, name: &str) -> Option<usize> {
        let mut index = 0;
        while index < self.member_count() {
            let member = self.member(index);
            if member.is_data && same_name(member.name, name) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    pub const fn type_name(self) -> Text {
        let (shader, index) = match self {
            Self::Rust(layout) => return Text::of("{}", &[crate::model::text::Arg::Type(layout)]),
            Self::Shader(shader, index) => (shader, index),
        };
        match shader.types[index] {
            Type::Lanes(scalar, 1) => Text::of(scalar.name(), &[]),
            Type::Lanes(scalar, lanes) => {
                Text::of("vec{}<{}>", &[Num(lanes as usize), Str(scalar.name())])
            }
            Type::Matrix { scalar, columns, rows, row_major, .. } => {
                let order = Str(if let Some(true) = row_major { "row_major " } else { "" });
                Text::of(
                    "{}mat{}x{}<{}>",
                    &[order, Num(columns as usize), Num(rows as usize), Str(scalar.name())],
                )
            }
            Type::Array { element, len, .. } => {
                let element = Self::Shader(shader, element).type_name();
                match len {
                    Some(len) => Text::of("array<{}, {}>", &[element.arg(), Num(len as usize)]),
                    None => Text::of("array<{}>", &[element.arg()]),
                }
            }
            Type::Struct { name, .. } => Text::of("{}", &[Str(name)]),
            Type::Pointer(_) => Text::of("DevicePtr", &[]),
        }
    }
}

/// Names are equal whatever their case and underscores, so `baseColor` is `base_color`.
pub(crate) const fn same_name(a: &str, b: &str) -> bool {
    let (mut a, mut b, mut any) = (a.as_bytes(), b.as_bytes(), false);
    loop {
        match (a, b) {
            ([rest @ .., b'_'], _) => a = rest,
            (_, [rest @ .., b'_']) => b = rest,
            // Setting this bit makes a letter lower case, and joins no other bytes of a name.
            ([rest_a @ .., x], [rest_b @ .., y])
                if *x == *y || *x | 0x20 == *y | 0x20 && *x < 0x80 =>
            {
                (a, b, any) = (rest_a, rest_b, true);
            }
            ([], []) => return any,
            _ => return false,
        }
    }
}

pub(crate) const fn is_listed(mut names: &[&str], name: &str) -> bool {
    while let [first, later @ ..] = names {
        if same_name(first, name) {
            return true;
        }
        names = later;
    }
    false
}

impl<'a> Leaf<'a> {
    pub const fn new(root: Node<'a>, ignored: &'a [&'a str]) -> Self {
        let levels = [Level::Member(root, 0, 0); 2 * MAX_DEPTH + 4];
        Self {
            root,
            ignored,
            levels,
            depth: 0,
            offset: Offset::MAX,
            scalar: Scalar::U8,
            owner: root,
        }
    }

    pub const fn levels(&self) -> &[Level<'a>] {
        self.levels.split_at(self.depth).0
    }

    /// Moves to the first scalar that ends after `from`.
    pub const fn seek(&mut self, from: Offset) {
        if !self.descend(self.root, 0, from, 0) {
            (self.offset, self.depth) = (Offset::MAX, 0);
        }
    }

    /// Another search in the same type.
    pub const fn at(&self, from: Offset) -> Self {
        let mut leaf = Self::new(self.root, self.ignored);
        leaf.seek(from);
        leaf
    }

    const fn descend(&mut self, node: Node<'a>, start: Offset, from: Offset, depth: usize) -> bool {
        // A matrix is `lines` of `lanes`; a vector or a scalar is one line.
        let (scalar, lanes, lines, stride) = match node {
            Node::Rust(layout) => match layout.kind {
                Kind::Struct | Kind::Opaque => return self.in_struct(node, start, from, depth),
                Kind::Array { element, len, stride } => {
                    let len = if let Some(len) = len { Some(len as Offset) } else { None };
                    let repeat =
                        Repeat { start, stride: stride as Offset, len, index: 0, is_array: true };
                    return self.in_array(Node::Rust(element), repeat, from, depth);
                }
                Kind::Matrix { scalar, columns, rows, row_major: true, stride } => {
                    (scalar, columns, rows, stride as u64)
                }
                Kind::Matrix { scalar, columns, rows, stride, .. } => {
                    (scalar, rows, columns, stride as u64)
                }
                Kind::Vector(scalar, lanes) => (stored(scalar, layout), lanes, 1, 0),
                Kind::Scalar(scalar) | Kind::Enum(scalar, _) => (stored(scalar, layout), 1, 1, 0),
                Kind::Pointer(_) => (Scalar::U64, 1, 1, 0),
            },
            Node::Shader(shader, index) => match shader.types[index] {
                Type::Struct { .. } => return self.in_struct(node, start, from, depth),
                Type::Array { element, len, stride } => {
                    let len = if let Some(len) = len { Some(len as Offset) } else { None };
                    let repeat =
                        Repeat { start, stride: stride as Offset, len, index: 0, is_array: true };
                    return self.in_array(Node::Shader(shader, element), repeat, from, depth);
                }
                Type::Matrix { scalar, columns, rows, row_major: Some(true), stride } => {
                    (scalar, columns as usize, rows as usize, stride)
                }
                Type::Matrix { scalar, columns, rows, stride, .. } => {
                    (scalar, rows as usize, columns as usize, stride)
                }
                Type::Lanes(scalar, lanes) => (scalar, lanes as usize, 1, 0),
                Type::Pointer(_) => (Scalar::U64, 1, 1, 0),
            },
        };

        let (width, lanes, stride) =
            (scalar.host_size() as Offset, lanes as Offset, stride as Offset);
        let mut line = 0;
        while line < lines as Offset {
            let line_start = start + line * stride;
            let lane = if from > line_start { (from - line_start) / width } else { 0 };
            if lane < lanes {
                self.levels[depth] = Level::Repeat(Repeat {
                    start,
                    stride,
                    len: Some(lines as Offset),
                    index: line,
                    is_array: false,
                });
                self.levels[depth + 1] = Level::Repeat(Repeat {
                    start: line_start,
                    stride: width,
                    len: Some(lanes),
                    index: lane,
                    is_array: false,
                });
                (self.depth, self.offset, self.scalar, self.owner) =
                    (depth + 2, line_start + lane * width, scalar, node);
                return true;
            }
            line += 1;
        }
        false
    }

    const fn in_array(
        &mut self,
        element: Node<'a>,
        mut repeat: Repeat,
        from: Offset,
        depth: usize,
    ) -> bool {
        if from > repeat.start && repeat.stride > 0 {
            repeat.index = (from - repeat.start) / repeat.stride;
        }
        // Either this element has data left, or the next starts with some, or none has any.
        let last_try = repeat.index + 1;
        while repeat.index <= last_try && !matches!(repeat.len, Some(len) if repeat.index >= len) {
            self.levels[depth] = Level::Repeat(repeat);
            if self.descend(element, repeat.start + repeat.index * repeat.stride, from, depth + 1) {
                return true;
            }
            repeat.index += 1;
        }
        false
    }

    const fn in_struct(
        &mut self,
        node: Node<'a>,
        start: Offset,
        from: Offset,
        depth: usize,
    ) -> bool {
        // Finds the last member that starts at or before `from`.
        let (mut index, mut end) = (0, node.member_count());
        while end - index > 1 {
            let middle = (index + end) / 2;
            if start + node.member(middle).offset <= from { index = middle } else { end = middle }
        }
        while index < node.member_count() {
            let member = node.member(index);
            self.levels[depth] = Level::Member(node, start, index);
            if member.is_data
                && !is_listed(self.ignored, member.name)
                && self.descend(member.node, start + member.offset, from, depth + 1)
            {
                return true;
            }
            index += 1;
        }
        false
    }

    pub const fn is_sub_word(&self) -> bool {
        matches!(self.owner, Node::Rust(layout) if layout.has(flag::SUB_WORD))
    }

    /// The innermost member on the way, with its offset from the root.
    pub const fn member(&self) -> Option<Part<'a>> {
        let mut levels = self.levels();
        while let [outer @ .., level] = levels {
            if let Level::Member(parent, start, index) = *level {
                let part = parent.member(index);
                return Some(Part { offset: start + part.offset, ..part });
            }
            levels = outer;
        }
        None
    }

    /// Whether a member on the way is called `name`; with an `offset`, one that starts there.
    pub const fn passes(&self, name: &str, offset: Option<Offset>) -> bool {
        let mut levels = self.levels();
        while let [outer @ .., level] = levels {
            if let Level::Member(parent, start, index) = *level {
                let part = parent.member(index);
                if !matches!(offset, Some(offset) if offset != start + part.offset)
                    && same_name(part.name, name)
                {
                    return true;
                }
            }
            levels = outer;
        }
        false
    }

    /// The path through the first `depth` levels.
    pub const fn path(&self, mut path: Trail, depth: usize) -> Trail {
        let mut levels = self.levels.split_at(depth).0;
        while let [level, inner @ ..] = levels {
            path = match *level {
                Level::Member(parent, _, index) => step(path, parent, index),
                Level::Repeat(repeat) if repeat.is_array => path.index(repeat.index as usize),
                Level::Repeat(_) => path,
            };
            levels = inner;
        }
        path
    }
}

/// Goes on to a member. One without a name is shown by its index.
pub(super) const fn step(path: Trail, parent: Node<'_>, index: usize) -> Trail {
    match (parent, parent.member(index).name) {
        (Node::Rust(layout), _) => path.field(&layout.entries[index]),
        (_, name) if name.is_empty() => path.name(Text::of("{}", &[Num(index)]).as_str()),
        (_, name) => path.name(name),
    }
}

const fn stored(scalar: Scalar, layout: &Layout) -> Scalar {
    match scalar {
        Scalar::Bool if layout.rules.bool_size == 1 => Scalar::U8,
        Scalar::Bool => Scalar::U32,
        _ => scalar,
    }
}
