//! When a Rust type and a shader's agree. Nothing else is accepted.
//!
//! | Rule | Where |
//! |---|---|
//! | Every scalar has the same offset and type, and a matrix the same shape and order. | `values` |
//! | Two arrays have the same start, stride and length, or one is bare scalars and the other has no gaps. | `values` |
//! | Grouping may differ. | `groups` |
//! | A field that covers exactly one member has its name. | `names` |
//! | A name that each side has once is at the same bytes. | `unique` |
//! | A buffer is as long as the API demands, and within the rule set's limits. | `buffers` |
//! | Pointees agree in the same way. | `pointees` |
//! | So do the values of enums. | `enums` |
//!
//! A [`Walk`] has a cursor on each side. Where the two heads cover the same bytes they are *paired*,
//! and compared as wholes: two arrays by their first elements, and two structs in a scope of their
//! own, once for each pair of types. Otherwise the larger head is opened. So the cost follows the
//! declarations, and not the lengths or the number of uses. `blame` finds the cause where no rule
//! applies, and `wording` says it.

mod blame;
mod buffers;
mod enums;
mod groups;
mod names;
mod pointees;
mod unique;
mod values;
mod wording;

pub(crate) use buffers::Buffer;

use super::cursor::Cursor;
use super::difference::{At, Findings};
use super::memo::{Memo, key};
use super::tree::{Row, Shape};
use crate::layout::RuleSet;
use gpu_layout_model::names::{Likeness, likeness};
use gpu_layout_model::shader::Reflection;
use pointees::Addresses;

/// The most pairs of heads that one comparison looks at.
const MAX_STEPS: usize = 1 << 16;

/// What the walks of one clause share.
pub(crate) struct Comparison<'a, 'm> {
    pub shader: &'a Reflection,
    pub any_names: bool,
    pub findings: Findings<'m>,
    /// What is known of types and of pairs of them. Losing an entry only costs time.
    pub memo: Memo<'m>,
    /// The names of one scope. It has room for all of the shader's.
    pub names: Memo<'m>,
    pub steps: usize,
}

/// The comparison of two outermost types.
struct Walk<'a, 'm, 'w> {
    all: &'w mut Comparison<'a, 'm>,
    addresses: &'w mut Addresses<'a>,
    rust: Cursor<'a>,
    shader: Cursor<'a>,
    rules: &'static RuleSet,
    /// What the Rust type is called, if its layout does not say.
    name: &'a str,
    /// In a table, the name of the shader's resource.
    resource: Option<&'a str>,
    at: At<'a>,
    is_pointee: bool,
    /// Sets this walk's entries in the memo apart from those that do not hold for it.
    salt: u64,
    /// A difference has moved what follows it, so offsets have nothing more to say.
    is_shifted: bool,
    /// Whether all that has a name in the scope was paired with its exact namesake.
    is_exact: bool,
    /// Counts the times that something outside a scope decided a match within it.
    borrowed: usize,
    /// The end of the last word that was matched with small fields.
    word_end: u64,
    /// The last two names in the scope that only `any_names` paired.
    unlike: (&'a str, &'a str),
}

impl<'a> Walk<'a, '_, '_> {
    /// Compares two heads that stand for each other, and leaves the cursors on them.
    ///
    /// A const has 128 stack frames, so each level of nesting takes only this one and one more.
    const fn pair(&mut self) {
        match (self.rust.parts[self.rust.head].shape, self.shader.parts[self.shader.head].shape) {
            (Shape::Scalar(ours), Shape::Scalar(theirs)) => self.scalars(ours, theirs),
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
    const fn step(&mut self, regrouped: &mut Option<((Cursor<'a>, Cursor<'a>), u64)>) -> bool {
        self.all.steps += 1;
        if self.all.steps > MAX_STEPS {
            self.too_many_steps();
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
