//! Scalars, vectors, matrices and arrays against their own kind.

use super::state::Walk;
use crate::layout::{Kind, Layout, Scalar, flag};
use crate::shader::memo::key;
use crate::shader::parts::{Class, Meaning, Node, OPEN, Part, Row, Shape};
use crate::shader::tree::Tree;
use gpu_layout_model::shader::{Constants, Format};

impl<'a> Walk<'a, '_, '_> {
    pub(super) const fn scalars(
        &mut self,
        ours: (Scalar, Meaning<'a>),
        theirs: (Scalar, Meaning<'a>),
    ) {
        use Meaning::{Address, EitherSign, Number, Pointer, Values, Variants};
        if ours.0 as u8 != theirs.0 as u8
            && !self.is_signed_bool(theirs.0)
            && !self.takes_either_sign(ours.0, theirs)
        {
            return self.retyped();
        }
        match (ours.1, theirs.1) {
            (Variants(variants), Values(values)) => self.variants(variants, values),
            (Address(key), Pointer { pointee: Some(ty), stride }) => {
                self.follow_later(key, ty, stride)
            }
            // One side has nothing to say on what the other has.
            (
                Number | Variants(_) | Address(_),
                Number | EitherSign | Values(_) | Pointer { .. },
            ) => {}
            (EitherSign | Values(_) | Pointer { .. }, _) | (_, Variants(_) | Address(_)) => {
                unreachable!()
            }
        }
    }

    /// Whether `ours` is an integer as wide as `theirs`, whose sign changes no value.
    const fn takes_either_sign(&self, ours: Scalar, theirs: (Scalar, Meaning<'a>)) -> bool {
        !ours.is_float()
            && ours.host_size() == theirs.0.host_size()
            && match theirs.1 {
                Meaning::EitherSign => true,
                Meaning::Values(values) if self.all.shader.format.is_c_family() => {
                    are_below(values, 1 << (8 * ours.host_size() - 1))
                }
                _ => false,
            }
    }

    /// Whether Rust's head is made of `bool`s, and Slang would store those as `theirs`.
    const fn is_signed_bool(&self, theirs: Scalar) -> bool {
        let (Format::SlangSpirv, Scalar::I32) = (self.all.shader.format, theirs) else {
            return false;
        };
        matches!(
            self.rust.parts[self.rust.declared()].node,
            Node::Rust(Layout { kind: Kind::Scalar(Scalar::Bool) | Kind::Vector(Scalar::Bool, _), rules, .. })
                if rules.size_of(Scalar::Bool) == 4
        )
    }

    /// Compares two vectors or two matrices, or returns that the heads are to be compared as arrays.
    pub(super) const fn rows(&mut self, ours: &Row<'a>, theirs: &Row<'a>) -> bool {
        let (rust, shader) =
            (&self.rust.parts[self.rust.head], &self.shader.parts[self.shader.head]);
        let is_placed = rust.start == shader.start || self.is_shifted;
        match (ours, theirs) {
            _ if !is_placed => self.arrays_start_apart(),
            _ if !ours.has_order_of(theirs) => self.retyped(),
            (
                Row { element: Node::Lanes(x, x_lanes), len: Some(x_len), .. },
                Row { element: Node::Lanes(y, y_lanes), len: Some(y_len), .. },
            ) if (*x as u8 == *y as u8 || self.is_signed_bool(*y))
                && *x_lanes == *y_lanes
                && *x_len == *y_len =>
            {
                if ours.stride != theirs.stride {
                    self.restrided(ours, theirs);
                }
            }
            _ if ours.is_array() || theirs.is_array() => return true,
            // Four floats with no attribute may be an array too.
            (Row { class: Class::Vector, .. }, Row { class: Class::Matrix, .. })
                if rust.node.has(flag::IS_BARE) =>
            {
                return true;
            }
            _ => self.retyped(),
        }
        false
    }

    /// A vector counts as an array of its lanes here, and a matrix as one of its stored lines.
    pub(super) const fn arrays(&mut self, ours: &Row<'a>, theirs: &Row<'a>) {
        let (rust, shader) = (*self.rust.part(), *self.shader.part());
        // A shader's array without a length has as many elements as the buffer holds.
        let has_same_bytes = match (rust.end, shader.end) {
            (OPEN, OPEN) => true,
            (_, OPEN) => (rust.end - rust.start).is_multiple_of(theirs.stride),
            _ => rust.end - rust.start == shader.end - shader.start,
        };
        if has_same_bytes && (self.stands_for(ours, &shader) || self.stands_for(theirs, &rust)) {
            self.is_exact = false;
            return;
        }

        let (failures, heads) = (self.all.findings.failures, (self.rust.head, self.shader.head));
        self.rust.open();
        self.shader.open();
        self.pair();
        (self.rust.head, self.shader.head) = heads;
        if ours.stride != theirs.stride {
            // A difference in the elements is the cause of this one.
            if self.all.findings.failures == failures {
                self.restrided(ours, theirs);
            }
            self.is_shifted = true;
        } else if let Some(len) = theirs.len
            && !matches!(ours.len, Some(own) if own == len)
        {
            self.resized(ours.len, len);
        }
    }

    /// Whether `row` is bare scalars with no gaps, and `other` has only those and no gaps either.
    pub(super) const fn stands_for(&mut self, row: &Row<'a>, other: &Part<'a>) -> bool {
        match bare_scalar(&self.shader.tree, row) {
            Some(scalar) => self.is_gapless(other, scalar, true),
            None => false,
        }
    }

    /// Whether `part` has nothing but `scalar`s from its start to its end, perhaps `in_arrays`.
    pub(super) const fn is_gapless(
        &mut self,
        part: &Part<'a>,
        scalar: Scalar,
        in_arrays: bool,
    ) -> bool {
        let tree = self.shader.tree;
        match part.shape {
            // The values of a shader's enum must be compared.
            Shape::Scalar(own, meaning) => match meaning {
                Meaning::Values(_) => false,
                Meaning::EitherSign => self.takes_either_sign(scalar, (own, meaning)),
                Meaning::Number
                | Meaning::Variants(_)
                | Meaning::Address(_)
                | Meaning::Pointer { .. } => own.is(scalar),
            },
            Shape::Row(Row { class: Class::Array, .. }) if !in_arrays => false,
            Shape::Row(row) => match tree.inside(part, 0) {
                Some(element) => {
                    element.end - element.start == row.stride
                        && self.is_gapless(&element, scalar, in_arrays)
                }
                None => false,
            },
            Shape::Struct if part.node.is_union() => {
                let mut next = 0;
                while let Some((index, chosen)) = tree.chosen(part, next) {
                    if chosen.end == part.end && self.is_gapless(&chosen, scalar, in_arrays) {
                        return true;
                    }
                    next = index + 1;
                }
                false
            }
            Shape::Struct => {
                let known = key(key(self.salt, part.key()), 2 * scalar as u64 + in_arrays as u64);
                if self.all.memo.get(known).is_some() {
                    return true;
                }
                let (mut index, mut end) = (0, part.start);
                while let Some(member) = tree.inside(part, index) {
                    if member.start != end || !self.is_gapless(&member, scalar, in_arrays) {
                        return false;
                    }
                    (index, end) = (member.index + 1, member.end);
                }
                self.all.memo.set(known, [0; 4]);
                true
            }
        }
    }
}

/// The scalar that `row` consists of, if it has no gaps and there is no more to compare in it.
pub(super) const fn bare_scalar<'a>(tree: &Tree<'a>, row: &Row<'a>) -> Option<Scalar> {
    let Shape::Scalar(scalar, meaning) = tree.shape(row.element) else { return None };
    let is_bare = match meaning {
        Meaning::Number | Meaning::EitherSign | Meaning::Variants(_) => true,
        Meaning::Values(_) | Meaning::Address(_) | Meaning::Pointer { .. } => false,
    };
    if is_bare && scalar.host_size() as u64 == row.stride { Some(scalar) } else { None }
}

/// Whether all `values` are known, and lie from 0 up to `limit`.
const fn are_below(values: &Constants, limit: i128) -> bool {
    let mut index = 0;
    while index < values.len()
        && matches!(values.get(index).value, Some(value) if 0 <= value && value < limit)
    {
        index += 1;
    }
    index == values.len()
}
