//! Finds the one cause where two heads do not match, and gets the cursors past it.
//!
//! Names tell a member that is missing from one that has moved or is called otherwise. What follows
//! is then compared without its offsets, so that it is not reported for having moved too.

use super::state::Walk;
use crate::shader::cursor::Cursor;
use crate::shader::parts::{Node, Origin, Part, Shape};
use gpu_layout_model::names::same_name;

impl<'a> Walk<'a, '_, '_> {
    pub(super) const fn unmatched(&mut self) {
        let shader_is_first = self.comes_first(false);
        if shader_is_first
            && (self.rust.is_done || self.shader.part().first < self.rust.part().first)
            && self.padding()
        {
            self.is_exact = false;
            return;
        }
        if self.all.findings.fails_quietly() {
            return;
        }
        if !self.shader.is_done
            && matches!(self.shader.part().name, Some(name) if name.is_empty())
            && !self.all.any_names
        {
            self.all.any_names = true;
            return self.stripped();
        }
        let in_shader = namesake(&self.rust, &self.shader);
        let in_rust = namesake(&self.shader, &self.rust);
        if self.is_shifted && self.skip_known(&in_shader, &in_rust) {
            return;
        }
        match (&in_shader, &in_rust) {
            (None, None) if shader_is_first && self.comes_first(true) => {
                let (ours, theirs) = (self.rust.part(), self.shader.part());
                let are_alike = match (ours.shape, theirs.shape) {
                    (Shape::Struct, Shape::Struct) => true,
                    (Shape::Row(ours), Shape::Row(theirs)) => ours.is_array() && theirs.is_array(),
                    _ => false,
                };
                if ours.name.is_some()
                    && theirs.name.is_some()
                    && (are_alike || ours.size() == theirs.size())
                {
                    let is_resized = ours.size() != theirs.size();
                    self.renamed();
                    self.is_shifted |= is_resized;
                } else {
                    self.retyped()
                }
                self.pass_both();
            }
            (None, _) if self.comes_first(true) || self.is_displaced(true) => {
                self.extra(true, &in_rust)
            }
            (_, None) if shader_is_first || self.is_displaced(false) => {
                self.extra(false, &in_shader)
            }
            (Some(theirs), _) => {
                self.moved(&self.rust.within(self.rust.head), theirs);
                self.is_shifted = true;
                // Namesakes are still to be compared with each other.
                if !is_in_head(&self.shader, theirs) {
                    self.rust.advance();
                }
            }
            (None, Some(ours)) => {
                self.moved(ours, &self.shader.within(self.shader.head));
                self.is_shifted = true;
                self.shader.advance();
            }
            (None, None) => unreachable!(),
        }
    }

    /// Whether the other head's only namesake comes right after this side's, which is one too many.
    const fn is_displaced(&self, rust: bool) -> bool {
        let (own, other) = self.sides(rust);
        let (false, Some(_), Some(name)) =
            (own.is_done || other.is_done, own.part().name, other.part().name)
        else {
            return false;
        };
        let next = own.tree.inside(&own.parts[own.head - 1], own.part().index + 1);
        matches!(next, Some(Part { name: Some(next), .. }) if same_name(next, name))
            && own.search(own.head, name, 0).0 + other.search(other.head, name, 0).0 == 0
    }

    /// Blames the heads that were last regrouped in place of the difference that was just found after
    /// them, if they were never meant for each other.
    pub(super) const fn reconsider(&mut self, regrouped: (Cursor<'a>, Cursor<'a>)) {
        let (now, failures) =
            ((self.rust, self.shader, self.is_shifted), self.all.findings.failures);
        (self.rust, self.shader, self.is_shifted) = (regrouped.0, regrouped.1, false);
        if self.has_stray_namesake() {
            self.all.findings.replaces_last = true;
            self.unmatched();
            self.all.findings.replaces_last = false;
        }
        if self.all.findings.failures == failures {
            (self.rust, self.shader, self.is_shifted) = now;
        }
    }

    /// Whether either head has a namesake outside the other.
    pub(super) const fn has_stray_namesake(&self) -> bool {
        matches!(namesake(&self.rust, &self.shader), Some(theirs) if !is_in_head(&self.shader, &theirs))
            || matches!(namesake(&self.shader, &self.rust), Some(ours) if !is_in_head(&self.rust, &ours))
    }

    /// Whether that side has a head, and the other none before it.
    const fn comes_first(&self, rust: bool) -> bool {
        let (own, other) = self.sides(rust);
        !own.is_done && (other.is_done || self.is_shifted || own.part().first <= other.part().first)
    }

    /// Passes over a head whose namesake the other side has passed, or a `pad` that has moved.
    const fn skip_known(
        &mut self,
        in_shader: &Option<Cursor<'a>>,
        in_rust: &Option<Cursor<'a>>,
    ) -> bool {
        if matches!(in_shader, Some(theirs) if has_passed(&self.shader, theirs)) {
            self.rust.advance();
        } else if matches!(in_rust, Some(ours) if has_passed(&self.rust, ours))
            || self.is_named_like_a_pad()
        {
            self.shader.advance();
        } else if in_shader.is_some() && in_rust.is_some() {
            // Both have their namesakes ahead, as all have between two that were swapped.
            self.shader.advance();
        } else {
            return false;
        }
        true
    }

    const fn is_named_like_a_pad(&self) -> bool {
        let (false, Some(name), Node::Rust(scope)) =
            (self.shader.is_done, self.shader.part().name, self.rust.parts[self.rust.scope].node)
        else {
            return false;
        };
        let mut fields = scope.fields();
        while let [field, later @ ..] = fields {
            if field.is_pad() && same_name(field.shader_name(), name) {
                return true;
            }
            fields = later;
        }
        false
    }

    /// Reports a head that has no namesake. `wanted` is that of the other side's head.
    const fn extra(&mut self, in_rust: bool, wanted: &Option<Cursor<'a>>) {
        let own = self.sides(in_rust).0;
        if matches!(wanted, Some(wanted) if is_in_head(own, wanted) && wanted.head > own.head) {
            return self.sides_mut(in_rust).0.open();
        }
        let is_piece = matches!(own.part().origin, Origin::Other) && own.head > own.scope;
        if in_rust {
            self.only_in_rust()
        } else {
            self.only_in_shader()
        }
        self.is_shifted = true;
        let own = self.sides_mut(in_rust).0;
        if is_piece { own.advance_in_struct() } else { own.advance() }
    }
}

/// Finds the part of `other` that is called like the head of `own` and has no other counterpart.
const fn namesake<'a>(own: &Cursor<'a>, other: &Cursor<'a>) -> Option<Cursor<'a>> {
    let (false, Some(name)) = (own.is_done, own.part().name) else { return None };
    let mut scopes: &[_] = &[(own.scope, other.scope), (0, 0)];
    while let [(ours, theirs), wider @ ..] = scopes {
        if let (count, found @ Some(_)) = other.search(*theirs, name, own.part().first)
            && count >= own.search(*ours, name, 0).0
        {
            return found;
        }
        scopes = if own.scope + other.scope > 0 { wider } else { &[] };
    }
    None
}

/// Whether `found` is the head of `cursor`, or inside it.
const fn is_in_head(cursor: &Cursor<'_>, found: &Cursor<'_>) -> bool {
    let (head, first) = (cursor.part(), found.part().first);
    !cursor.is_done && found.head >= cursor.head && head.first <= first && first < head.end
}

/// Whether `found` lies before the head of `cursor`, or outside its scope.
const fn has_passed(cursor: &Cursor<'_>, found: &Cursor<'_>) -> bool {
    let first = found.part().first;
    cursor.is_done || first < cursor.part().first || first >= cursor.parts[cursor.scope].end
}
