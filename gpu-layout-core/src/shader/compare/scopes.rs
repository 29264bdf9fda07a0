//! Pairs two heads, and walks what is inside them.

use super::state::{MAX_STEPS, Walk};
use crate::shader::cursor::Cursor;
use crate::shader::memo::key;
use crate::shader::parts::{Row, Shape};
use gpu_layout_model::names::{Likeness, likeness};

impl<'a> Walk<'a, '_, '_> {
    /// Compares two heads that stand for each other, and leaves the cursors on them.
    ///
    /// A const has 128 stack frames, so each level of nesting takes only this one and one more.
    pub(super) const fn pair(&mut self) {
        match (self.rust.parts[self.rust.head].shape, self.shader.parts[self.shader.head].shape) {
            (Shape::Scalar(ours, x), Shape::Scalar(theirs, y)) => {
                self.scalars((ours, x), (theirs, y))
            }
            (Shape::Struct, _) | (_, Shape::Struct) => self.scope(),
            (Shape::Row(ours), Shape::Row(theirs))
                if ours.is_array() == theirs.is_array()
                    || !(ours.is_single() || theirs.is_single()) =>
            {
                if self.rows(&ours, &theirs) {
                    self.arrays(&ours, &theirs);
                }
            }
            (Shape::Row(row), _) | (_, Shape::Row(row)) if row.is_single() => self.scope(),
            _ => self.retyped(),
        }
    }

    /// Compares what is inside the heads, unless that pair of types was compared before.
    const fn scope(&mut self) {
        let (ours, theirs) = (*self.rust.part(), *self.shader.part());
        let apart = theirs.start.wrapping_sub(ours.start) * !self.is_shifted as u64;
        let known = key(key(key(self.salt, ours.key()), theirs.key()), apart);
        if let Some([failures, is_shifted, is_exact, _]) = self.all.memo.get(known) {
            self.all.findings.failures += failures as usize;
            self.is_shifted |= is_shifted != 0;
            self.is_exact &= is_exact != 0;
            return;
        }
        let outer = (self.rust.scope, self.shader.scope, self.is_exact, self.word_end);
        let (failures, borrowed) = (self.all.findings.failures, self.borrowed);
        (self.rust.scope, self.shader.scope) = (self.rust.head, self.shader.head);
        let unlike = self.unlike;
        (self.is_exact, self.word_end, self.unlike) = (true, 0, ("", ""));
        // Their own names are settled.
        (self.rust.parts[self.rust.head].name, self.shader.parts[self.shader.head].name) =
            (None, None);

        match (ours.shape, theirs.shape) {
            // The first step chooses an alternative.
            _ if theirs.node.is_union() => {}
            (Shape::Struct, Shape::Struct) => {
                self.rust.open();
                self.shader.open();
            }
            (_, Shape::Struct) => self.shader.open(),
            (Shape::Struct | Shape::Row(Row { len: Some(1), .. }), _) => self.rust.open(),
            _ => self.shader.open(),
        }
        let mut regrouped = None;
        while !(self.rust.is_done && self.shader.is_done || self.all.findings.is_full) {
            if self.all.findings.is_trial && self.all.findings.failures != failures {
                break;
            }
            let (listed, was_shifted) = (self.all.findings.len, self.is_shifted);
            if self.step(&mut regrouped) {
                self.pair();
                self.rust.advance();
                self.shader.advance();
            }
            if self.all.findings.len == listed + 1
                && !was_shifted
                && self.all.steps <= MAX_STEPS
                && let Some((cursors, _)) = regrouped.take()
            {
                self.reconsider(cursors);
            }
        }
        if !self.is_exact && self.all.findings.failures == failures && !self.is_shifted {
            // The names of all of a union's alternatives count, whichever was chosen.
            self.shader.parts[self.shader.scope].node = theirs.node.unchosen();
            self.unique_names();
        }

        if self.borrowed == borrowed {
            let failed = self.all.findings.failures != failures;
            let values =
                [failed as u64, (failed && self.is_shifted) as u64, self.is_exact as u64, 0];
            self.all.memo.set(known, values);
        }
        (self.rust.head, self.shader.head) = (self.rust.scope, self.shader.scope);
        (self.rust.parts[self.rust.head], self.shader.parts[self.shader.head]) = (ours, theirs);
        (self.rust.is_done, self.shader.is_done) = (false, false);
        (self.rust.scope, self.shader.scope, self.word_end) = (outer.0, outer.1, outer.3);
        self.is_exact &= outer.2;
        self.unlike = unlike;
    }

    /// Returns whether the heads are to be paired, or else moves a cursor on.
    ///
    /// `regrouped` has the first heads with names that were
    /// regrouped, and their end, until two namesakes after them show that the walk is on course.
    pub(super) const fn step(
        &mut self,
        regrouped: &mut Option<((Cursor<'a>, Cursor<'a>), u64)>,
    ) -> bool {
        self.all.steps += 1;
        if self.all.steps > MAX_STEPS {
            self.too_many_steps();
            return false;
        }
        if self.is_at_union() {
            *regrouped = None;
            self.union();
            return false;
        }
        let (ours, theirs) =
            (&self.rust.parts[self.rust.head], &self.shader.parts[self.shader.head]);
        let like = match (ours.name, theirs.name) {
            (Some(ours), Some(theirs)) => likeness(ours, theirs),
            _ => Likeness::Different,
        };
        let covers = ours.first == theirs.first && ours.end == theirs.end;
        let is_named = matches!((ours.name, theirs.name), (Some(_), Some(_)));
        let (first, end) = (ours.first, if ours.end > theirs.end { ours.end } else { theirs.end });
        if covers
            && matches!(like, Likeness::Exact | Likeness::Alike)
            && matches!(regrouped, Some((_, end)) if *end <= first)
        {
            *regrouped = None;
        }
        if self.small_field() {
            self.is_exact = false;
        } else if self.rust.is_done || self.shader.is_done {
            self.unmatched();
        } else if !(covers || self.are_counterparts(like)) {
            if is_named && regrouped.is_none() {
                *regrouped = Some(((self.rust, self.shader), end));
            }
            self.is_exact = false;
            return self.regroup();
        } else {
            return matches!(like, Likeness::Exact) || self.may_pair(like);
        }
        false
    }
}
