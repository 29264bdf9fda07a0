//! Finds the members that `ignore` names, on each side.
//!
//! A part that holds an ignored member has a *mark*, a hash of the way to it. Other parts have
//! none, so they cost no look-up, and compare the same wherever they are.

use super::memo::{Memo, key};
use super::tree::{Node, Origin, Part, Shape, Tree};
use crate::layout::pointee::{self, Pointees};
use crate::layout::{Field, Kind, Layout};
use gpu_layout_model::names::{Keys, Likeness, likeness};
use gpu_layout_model::shader::Type;

pub(crate) type Mark = Option<u64>;

const HOLDS: [u64; 4] = [0; 4];
const IGNORED: [u64; 4] = [1; 4];

/// The marks of a comparison.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a>(pub Option<&'a Memo<'a>>);

impl Marks<'_> {
    /// The mark of a member of the part marked `holder`, or `None` if the member is ignored.
    pub const fn of(&self, holder: u64, member: Origin<'_>) -> Option<Mark> {
        self.at(inner(holder, member))
    }

    /// The mark of an outermost type in the buffer `seed`.
    pub const fn of_root(&self, seed: u64, root: Root) -> Mark {
        if let Some(mark) = self.at(root.mark(seed)) { mark } else { None }
    }

    const fn at(&self, mark: u64) -> Option<Mark> {
        let Some(memo) = self.0 else { return Some(None) };
        match memo.get(mark) {
            Some(HOLDS) => Some(Some(mark)),
            Some(_) => None,
            None => Some(None),
        }
    }
}

/// An outermost type.
#[derive(Clone, Copy)]
pub(crate) enum Root {
    Rust,
    /// The Rust type with this key, behind an address.
    Pointee(u64),
    Shader(usize),
}

impl Root {
    const fn mark(self, seed: u64) -> u64 {
        match self {
            Self::Rust => key(seed, 0),
            Self::Pointee(pointee) => key(key(seed, 1), pointee),
            Self::Shader(index) => key(key(seed, 2), index as u64),
        }
    }
}

/// A field's place in Rust is the same under every rule set.
const fn inner(holder: u64, member: Origin<'_>) -> u64 {
    match member {
        Origin::Field(field) => key(holder, field.host_offset as u64),
        Origin::Member(member) => key(holder, member.offset),
        Origin::Other => holder,
    }
}

/// Splits a path at its first dot.
pub(crate) const fn split(path: &str) -> (&str, Option<&str>) {
    let mut end = 0;
    while end < path.len() && path.as_bytes()[end] != b'.' {
        end += 1;
    }
    let (name, rest) = path.split_at(end);
    (name, if rest.is_empty() { None } else { Some(rest.split_at(1).1) })
}

/// One side of a buffer, in which paths are looked up.
pub(crate) struct Search<'a> {
    pub types: &'a [Type],
    pub pointees: &'a Pointees,
    pub seed: u64,
}

impl<'a> Search<'a> {
    /// Marks what `path` names in a Rust type and in a shader's. Returns whether either has it.
    pub const fn both(
        &self,
        memo: &mut Memo<'_>,
        (rust, ty): (&'a Layout, usize),
        path: &str,
    ) -> bool {
        self.root(memo, Node::Rust(rust), Root::Rust, path)
            | self.root(memo, Node::Shader(&self.types[ty], ty), Root::Shader(ty), path)
    }

    const fn root(&self, memo: &mut Memo<'_>, node: Node<'a>, root: Root, path: &str) -> bool {
        let tree = Tree { types: self.types, marks: Marks(None) };
        let Some(part) = tree.part(node, 0, None) else { return false };
        self.mark(memo, &part, root.mark(self.seed), path)
    }

    /// A path goes through arrays and addresses, and may leave out a wrapper such as a block.
    const fn mark(&self, memo: &mut Memo<'_>, part: &Part<'a>, mark: u64, path: &str) -> bool {
        let tree = Tree { types: self.types, marks: Marks(None) };
        let (name, rest) = split(path);
        let (member, rest) = match (part.shape, member(&tree, part, name), tree.wrapped(part)) {
            (Shape::Scalar(_), ..) => return self.pointee(memo, part.node, path),
            (Shape::Row(_), ..) => (tree.inside(part, 0), Some(path)),
            (Shape::Struct, found @ Some(_), _) => (found, rest),
            (Shape::Struct, None, only) => (only, Some(path)),
        };
        let Some(member) = member else { return false };
        let inner = inner(mark, member.origin);
        match rest {
            None => memo.set(inner, IGNORED),
            Some(rest) if self.mark(memo, &member, inner, rest) => {}
            Some(_) => return false,
        }
        if memo.get(mark).is_none() {
            memo.set(mark, HOLDS);
        }
        true
    }

    /// The member is then ignored wherever an address leads to that type.
    const fn pointee(&self, memo: &mut Memo<'_>, address: Node<'a>, path: &str) -> bool {
        let (node, root) = match address {
            Node::Rust(layout @ Layout { kind: Kind::Pointer(_), .. }) => {
                let Some(found) = pointee::find(self.pointees, layout.targets) else {
                    return false;
                };
                (Node::Rust(found.layouts[found.layouts.len() - 1]), Root::Pointee(found.key))
            }
            Node::Shader(&Type::Pointer { pointee: Some(ty), .. }, _) => {
                (Node::Shader(&self.types[ty], ty), Root::Shader(ty))
            }
            _ => return false,
        };
        // A cycle of wrappers would never use up the path.
        let visit = key(root.mark(self.seed), Keys::of(path).exact);
        if let Some([found, ..]) = memo.get(visit) {
            return found != 0;
        }
        memo.set(visit, [0; 4]);
        let found = memo.get(visit).is_some() && self.root(memo, node, root, path);
        memo.set(visit, [found as u64; 4]);
        found
    }
}

/// The member of a struct that is called `name`, in Rust or in the shader. An exact match wins.
const fn member<'a>(tree: &Tree<'a>, part: &Part<'a>, name: &str) -> Option<Part<'a>> {
    let (mut index, mut alike) = (0, None);
    while let Shape::Struct = part.shape
        && let Some(member) = tree.inside(part, index)
    {
        let in_rust = match member.origin {
            Origin::Field(field @ Field { rename: Some(_), .. }) => field.name(),
            _ => "",
        };
        match (likeness(member.origin.name(), name), likeness(in_rust, name)) {
            (Likeness::Exact, _) | (_, Likeness::Exact) => return Some(member),
            (Likeness::Different, Likeness::Different) => {}
            _ => alike = Some(member),
        }
        index = member.index + 1;
    }
    alike
}
