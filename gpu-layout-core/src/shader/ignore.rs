//! Finds the members that `ignore` names, on each side, and marks the way to them.

use super::marks::{HOLDS, IGNORED, Marks, Root};
use super::memo::{Memo, key};
use super::parts::{Meaning, Node, Origin, Part, Shape};
use super::tree::Tree;
use crate::layout::pointee::{self, Pointees};
use crate::layout::{Field, Layout};
use gpu_layout_model::names::{Keys, Likeness, likeness};
use gpu_layout_model::shader::Reflection;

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
    pub shader: &'a Reflection,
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
            | self.root(memo, self.tree().node(ty), Root::Shader(ty), path)
    }

    const fn tree(&self) -> Tree<'a> {
        Tree::of(self.shader, Marks(None))
    }

    const fn root(&self, memo: &mut Memo<'_>, node: Node<'a>, root: Root, path: &str) -> bool {
        let Some(part) = self.tree().part(node, 0, None) else { return false };
        self.mark(memo, &part, root.mark(self.seed), path)
    }

    /// A path goes through arrays and addresses, and may leave out a wrapper such as a block.
    const fn mark(&self, memo: &mut Memo<'_>, part: &Part<'a>, mark: u64, path: &str) -> bool {
        let tree = self.tree();
        let (name, rest) = split(path);
        let (member, rest) = match (part.shape, member_named(&tree, part, name), tree.wrapped(part))
        {
            (Shape::Scalar(_, meaning), ..) => return self.pointee(memo, meaning, path),
            (Shape::Row(_), ..) => (tree.inside(part, 0), Some(path)),
            (Shape::Struct, Some(found), _) if is_anonymous(&found) => (Some(found), Some(path)),
            (Shape::Struct, found @ Some(_), _) => (found, rest),
            (Shape::Struct, None, only) => (only, Some(path)),
        };
        let Some(member) = member else { return false };
        let inner = member.origin.mark(mark);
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
    const fn pointee(&self, memo: &mut Memo<'_>, address: Meaning<'a>, path: &str) -> bool {
        let (node, root) = match address {
            Meaning::Address(target) => {
                let Some(found) = pointee::find(self.pointees, target) else {
                    return false;
                };
                (Node::Rust(found.layouts[found.layouts.len() - 1]), Root::Pointee(found.key))
            }
            Meaning::Pointer { pointee: Some(ty), .. } => (self.tree().node(ty), Root::Shader(ty)),
            Meaning::Number
            | Meaning::EitherSign
            | Meaning::Variants(_)
            | Meaning::Values(_)
            | Meaning::Pointer { .. } => return false,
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

/// Whether it is one of C's anonymous structs and unions, whose members count as its holder's.
const fn is_anonymous(part: &Part<'_>) -> bool {
    matches!(part, Part { origin: Origin::Member(..), name: None, shape: Shape::Struct, .. })
}

/// The member of a struct that is called `name`, in Rust or in the shader, or the anonymous one
/// that holds it. An exact match wins.
const fn member_named<'a>(tree: &Tree<'a>, part: &Part<'a>, name: &str) -> Option<Part<'a>> {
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
            _ if is_anonymous(&member) && member_named(tree, &member, name).is_some() => {
                alike = Some(member)
            }
            (Likeness::Different, Likeness::Different) => {}
            _ => alike = Some(member),
        }
        index = member.index + 1;
    }
    alike
}
