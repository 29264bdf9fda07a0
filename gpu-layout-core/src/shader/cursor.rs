//! A place in one side's tree, and the way to it.

use super::parts::{Class, Node, Origin, Part, Row, Shape};
use super::tree::Tree;
use crate::layout::text::{Text, Trail, text};
use crate::layout::{MAX_DEPTH, Scalar};
use gpu_layout_model::names::same_name;
use gpu_layout_model::shader::{Location, Type};

/// The most parts that a search for a name looks at. It only picks the wording of a difference.
const MOST_SEARCHED: usize = 4096;

/// Walks the parts of a *scope*, in the order of their offsets. The one at hand is the *head*.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub tree: Tree<'a>,
    /// The outermost type, and each part on the way to the head, down to a matrix's lanes.
    pub parts: [Part<'a>; MAX_DEPTH + 3],
    /// The positions in `parts` of the head and of the scope.
    pub head: usize,
    pub scope: usize,
    /// Whether the scope has no more parts. The head is then the scope itself.
    pub is_done: bool,
}

impl<'a> Cursor<'a> {
    pub const fn new(tree: Tree<'a>, root: Part<'a>) -> Self {
        Self { tree, parts: [root; MAX_DEPTH + 3], head: 0, scope: 0, is_done: false }
    }

    pub const fn part(&self) -> &Part<'a> {
        &self.parts[self.head]
    }

    /// Goes to the first part inside the head.
    pub const fn open(&mut self) {
        match self.tree.inside(&self.parts[self.head], 0) {
            Some(part) => {
                self.head += 1;
                self.parts[self.head] = part;
            }
            None => self.advance(),
        }
    }

    /// Goes past the head.
    pub const fn advance(&mut self) {
        while self.head > self.scope {
            let next = self.parts[self.head].index + 1;
            if let Some(part) = self.tree.inside(&self.parts[self.head - 1], next) {
                self.parts[self.head] = part;
                return;
            }
            self.head -= 1;
        }
        self.is_done = true;
    }

    /// Goes past the head and any later elements of its arrays.
    pub const fn advance_in_struct(&mut self) {
        while self.head > self.scope {
            let (parent, next) = (&self.parts[self.head - 1], self.parts[self.head].index + 1);
            if let Shape::Struct = parent.shape
                && let Some(part) = self.tree.inside(parent, next)
            {
                self.parts[self.head] = part;
                return;
            }
            self.head -= 1;
        }
        self.is_done = true;
    }

    /// Goes to the next part at any depth. An array is visited by its first element.
    pub const fn descend(&mut self) {
        match self.parts[self.head].shape {
            Shape::Struct | Shape::Row(Row { class: Class::Array, .. }) => self.open(),
            Shape::Scalar(..) | Shape::Row(_) => self.advance_in_struct(),
        }
    }

    /// Another cursor, at the start of the part at position `depth` and with that as its scope.
    pub const fn within(&self, depth: usize) -> Self {
        Self { head: depth, scope: depth, is_done: false, ..*self }
    }

    /// The part after the head.
    pub const fn next(&self) -> Option<Part<'a>> {
        let mut ahead = *self;
        ahead.advance();
        if ahead.is_done { None } else { Some(ahead.parts[ahead.head]) }
    }

    /// Counts the parts called `name` inside the one at `depth`, and finds that nearest to `offset`.
    pub const fn search(&self, depth: usize, name: &str, offset: u64) -> (usize, Option<Self>) {
        let (mut cursor, mut count, mut nearest) = (self.within(depth), 0, None::<Self>);
        let mut left = MOST_SEARCHED;
        cursor.descend();
        while !cursor.is_done && left > 0 {
            let part = cursor.part();
            if matches!(part.name, Some(own) if same_name(own, name)) {
                count += 1;
                let distance = part.first.abs_diff(offset);
                if !matches!(&nearest, Some(best) if best.part().first.abs_diff(offset) <= distance)
                {
                    nearest = Some(cursor);
                }
            }
            cursor.descend();
            left -= 1;
        }
        (count, nearest)
    }

    /// The first scalar in the head.
    pub const fn first_scalar(&self) -> Scalar {
        let mut part = *self.part();
        while let Some(inner) = self.tree.inside(&part, 0) {
            part = inner;
        }
        if let Shape::Scalar(scalar, _) = part.shape { scalar } else { Scalar::Bool }
    }

    /// The position of the head, or of the vector or matrix that it is a piece of.
    pub const fn declared(&self) -> usize {
        let mut depth = self.head;
        while let Node::Lanes(..) = self.parts[depth].node {
            depth -= 1;
        }
        depth
    }

    /// Extends `path` to the head.
    pub const fn path(&self, mut path: Trail) -> Trail {
        let mut depth = 0;
        while depth < self.declared() {
            depth += 1;
            let index = self.parts[depth].index as usize;
            path =
                match self.parts[depth].origin {
                    Origin::Field(field) => path.field(field),
                    // What is in C's anonymous member is named as if it were in the holder.
                    Origin::Member(_, name)
                        if name.is_empty() && self.tree.format.is_c_family() =>
                    {
                        if depth < self.declared() { path } else { path.name("(unnamed)") }
                    }
                    Origin::Member(_, name) if name.is_empty() => {
                        path.name(text!("{}", [index]).as_str())
                    }
                    Origin::Member(_, name) => path.name(name),
                    Origin::Other => path.index(index),
                };
        }
        path
    }

    /// The names on the way to the head, as `ignore` takes them.
    pub const fn names(&self, mut path: Text) -> Text {
        let mut depth = 0;
        while depth < self.head {
            depth += 1;
            let name = self.parts[depth].origin.name();
            if !name.is_empty() {
                path.push(if path.as_str().is_empty() { "" } else { "." });
                path.push(name);
            }
        }
        path
    }

    /// Where the innermost member on the way to the head is declared, or else the struct.
    pub const fn location(&self) -> Option<&'a Location> {
        let mut depth = self.head + 1;
        while depth > 0 {
            depth -= 1;
            match (self.parts[depth].origin, self.parts[depth].node) {
                (
                    _,
                    Node::Shader(Type::Struct { location, .. } | Type::Union { location, .. }, _),
                ) if self.is_done || depth == 0 => {
                    return Some(location);
                }
                (Origin::Member(member, _), _) => return Some(&member.location),
                _ => {}
            }
        }
        None
    }
}
