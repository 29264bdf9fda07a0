//! Grouping may differ: nested against flat, a vector against its lanes, a matrix against its
//! columns, and small fields against their word.
//!
//! Structs may overlap in any way. A vector, a matrix or an array holds whole parts of the other
//! side, and an array never holds a piece of another.

use super::state::Walk;
use super::values::bare_scalar;
use crate::layout::path::descend;
use crate::layout::{Field, Scalar, flag};
use crate::shader::cursor::Cursor;
use crate::shader::parts::{Class, Meaning, Node, OPEN, Part, Row, Shape};
use gpu_layout_model::names::{Likeness, same_name};

impl<'a> Walk<'a, '_, '_> {
    /// Whether heads that cover different bytes are meant for each other all the same.
    ///
    /// It accepts nothing. Pairing them shows their difference, or that it is only one of padding.
    pub(super) const fn are_counterparts(&self, like: Likeness) -> bool {
        let (ours, theirs) = (self.rust.part(), self.shader.part());
        let are_structs = match (ours.shape, theirs.shape) {
            (Shape::Struct, Shape::Struct) => true,
            (Shape::Struct, _) | (_, Shape::Struct) => {
                return self.is_shifted && ours.size() == theirs.size();
            }
            _ => false,
        };
        let is_namesake = !matches!(like, Likeness::Different);
        if self.is_shifted {
            return is_namesake || ours.size() == theirs.size();
        }
        (ours.first == theirs.first || are_structs && ours.start == theirs.start)
            && (is_namesake || is_alone(&self.rust, theirs) && is_alone(&self.shader, ours))
    }

    /// Opens the larger of two heads that start together, or returns that they are to be paired.
    pub(super) const fn regroup(&mut self) -> bool {
        let (ours, theirs) = (*self.rust.part(), *self.shader.part());
        let is_apart =
            if self.is_shifted { self.has_stray_namesake() } else { ours.first != theirs.first };
        if is_apart {
            self.unmatched();
            return false;
        }
        let rust_is_larger = ours.size() > theirs.size();
        let (larger, smaller) = if rust_is_larger { (ours, theirs) } else { (theirs, ours) };
        let (outer, inner) = self.sides(rust_is_larger);
        let is_whole = self.is_shifted || fits(inner, &larger);

        if let (Shape::Scalar(scalar, _), 1..) = (smaller.shape, inner.head - inner.scope)
            && let row @ Part { shape: Shape::Row(lanes), .. } = inner.parts[inner.head - 1]
            && bare_scalar(&outer.tree, &lanes).is_some()
            && larger.size() <= row.end - smaller.first
            && self.is_gapless(&larger, scalar, matches!(lanes.class, Class::Vector))
        {
            // A run of scalars takes a whole part in one step.
            let (outer, inner) = self.sides_mut(rust_is_larger);
            inner.parts[inner.head].index += larger.size() / lanes.stride - 1;
            inner.advance();
            outer.advance();
            return false;
        }
        match (larger.shape, smaller.shape) {
            (Shape::Struct, _) => self.sides_mut(rust_is_larger).0.open(),
            // Two arrays are one, unless the smaller is part of an element.
            (
                Shape::Row(row @ Row { class: Class::Array, .. }),
                Shape::Row(Row { class: Class::Array, .. }),
            )
            | (
                Shape::Row(row @ Row { class: Class::Matrix, .. }),
                Shape::Row(Row { class: Class::Matrix, .. }),
            ) if smaller.size() > row.stride || row.len.is_none() => return true,
            (Shape::Row(Row { len: Some(_), .. }), _) if is_whole => {
                self.sides_mut(rust_is_larger).0.open();
            }
            (_, Shape::Struct) => self.sides_mut(rust_is_larger).1.open(),
            _ => {
                self.retyped();
                self.pass_both();
            }
        }
        false
    }

    /// Goes past both heads.
    pub(super) const fn pass_both(&mut self) {
        self.rust.advance();
        self.shader.advance();
    }

    /// Rust's cursor and the shader's, or the other way round.
    pub(super) const fn sides(&self, rust_first: bool) -> (&Cursor<'a>, &Cursor<'a>) {
        if rust_first { (&self.rust, &self.shader) } else { (&self.shader, &self.rust) }
    }

    pub(super) const fn sides_mut(
        &mut self,
        rust_first: bool,
    ) -> (&mut Cursor<'a>, &mut Cursor<'a>) {
        if rust_first {
            (&mut self.rust, &mut self.shader)
        } else {
            (&mut self.shader, &mut self.rust)
        }
    }

    /// Takes a step if Rust's head has `words` and lies in a 32-bit integer of the shader.
    pub(super) const fn small_field(&mut self) -> bool {
        let ours = &self.rust.parts[self.rust.head];
        let is_small =
            matches!(ours.node, Node::Rust(layout) if layout.flags & flag::SUB_WORD != 0);
        if self.rust.is_done || !is_small && ours.first >= self.word_end {
            return false;
        }
        let (ours, theirs) = (*ours, *self.shader.part());
        let (word, end) = (ours.first / 4 * 4, ours.end.next_multiple_of(4));
        let covers = self.word_end <= word
            && !self.shader.is_done
            && theirs.first == word
            && theirs.end == end
            && is_alone(&self.rust, &theirs);
        match (ours.shape, theirs.shape) {
            _ if covers && self.lack_common_name() => {
                self.renamed();
                self.take_words(end);
            }
            (Shape::Struct, _) => self.rust.open(),
            _ if !is_small => return false,
            _ if end <= self.word_end => self.rust.advance(),
            (Shape::Row(Row { len: Some(_), .. }), _) if ours.first < self.word_end => {
                self.rust.open()
            }
            _ if self.shader.is_done || theirs.first != word && !self.is_shifted => return false,
            (Shape::Scalar(..), Shape::Scalar(scalar, meaning))
                if end - word == 4 && scalar.host_size() == 4 =>
            {
                // Small fields need not lie where the bit fields do.
                if scalar.is_float() || matches!(meaning, Meaning::EitherSign) {
                    self.retyped();
                }
                self.skip_words();
                self.take_words(self.rust.part().end.next_multiple_of(4));
            }
            _ if !matches!(self.shader.first_scalar(), Scalar::U32 | Scalar::I32) => return false,
            (_, Shape::Struct) | (Shape::Scalar(..), Shape::Row(Row { len: Some(_), .. })) => {
                self.shader.open()
            }
            (Shape::Row(row), Shape::Row(words))
                if (theirs.end == end || end == OPEN && theirs.end == OPEN)
                    && row.stride < 4
                    && bare_scalar(&self.shader.tree, &words).is_some() =>
            {
                self.take_words(end);
            }
            (Shape::Row(Row { len: Some(_), .. }), _) => self.rust.open(),
            _ => return false,
        }
        true
    }

    /// Where both heads are elements, goes to the last word that their rows have in common.
    const fn skip_words(&mut self) {
        let (rust, shader) = (&mut self.rust, &mut self.shader);
        if rust.head > rust.scope
            && shader.head > shader.scope
            && let Part { shape: Shape::Row(small), end: ours, .. } = rust.parts[rust.head - 1]
            && let Part { shape: Shape::Row(words @ Row { stride: 4, .. }), end: theirs, .. } =
                shader.parts[shader.head - 1]
            && bare_scalar(&shader.tree, &words).is_some()
            && small.stride < 4
        {
            let (ours, theirs) = (ours - rust.part().first, theirs - shader.part().first);
            let skipped = ((if ours < theirs { ours } else { theirs }) - 1) / 4;
            if skipped > 0 {
                rust.parts[rust.head].index += skipped * 4 / small.stride - 1;
                shader.parts[shader.head].index += skipped - 1;
                rust.advance();
                shader.advance();
            }
        }
    }

    const fn take_words(&mut self, end: u64) {
        self.word_end = end;
        self.rust.advance();
        self.shader.advance();
    }

    /// The `pad` field that has the first byte of the shader's head, and where that pad ends.
    pub(super) const fn pad(&self) -> Option<(&'static Field, u64)> {
        match self.rust.parts[0].node {
            Node::Rust(layout) => descend(layout, self.shader.part().first, None).1,
            Node::Shader(..) | Node::Chosen(..) | Node::Lanes(..) => None,
        }
    }

    /// Takes a step if the shader's head is padding, as shown by a `pad` of its name that covers it.
    pub(super) const fn padding(&mut self) -> bool {
        let (theirs, scope) = (*self.shader.part(), self.rust.parts[self.rust.scope]);
        let Some((pad, end)) = self.pad() else { return false };
        let is_inside = matches!(scope.node, Node::Rust(layout)
            if scope.start <= theirs.first && theirs.first - scope.start < layout.used as u64);
        self.borrowed += !is_inside as usize;
        match (theirs.name, theirs.shape) {
            (Some(name), _) if theirs.end <= end && same_name(name, pad.shader_name()) => {
                self.shader.advance()
            }
            (_, Shape::Struct) => self.shader.open(),
            _ => return false,
        }
        true
    }
}

/// Whether the head of `cursor` is the only part of its side in the bytes of `other`.
const fn is_alone(cursor: &Cursor<'_>, other: &Part<'_>) -> bool {
    !matches!(cursor.next(), Some(next) if next.first < other.end)
}

/// Whether `part` of the other side lies within each row that is open on the way to the head, and
/// within one element of those that are of its own class.
const fn fits(cursor: &Cursor<'_>, part: &Part<'_>) -> bool {
    let Shape::Row(own) = part.shape else { return true };
    let mut depth = cursor.scope;
    while depth < cursor.head {
        if let Shape::Row(row) = cursor.parts[depth].shape {
            let is_same = !matches!(own.class, Class::Vector) && own.class as u8 == row.class as u8;
            if part.end > cursor.parts[depth + is_same as usize].end {
                return false;
            }
        }
        depth += 1;
    }
    true
}
