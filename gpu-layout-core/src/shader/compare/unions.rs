//! A union agrees if one of its largest alternatives does.
//!
//! Each is tried in turn: the union becomes a struct of only that member, and the walk goes on
//! until it has passed it. The first that shows no difference stands. Finding the cause of a
//! difference costs far more than seeing that there is one, so that waits until all have failed.

use super::state::Walk;
use crate::layout::text::{Text, append, text};
use crate::shader::difference::DifferenceKind;
use crate::shader::memo::key;
use crate::shader::parts::{Node, Part, Shape};

/// Each union inside another takes several of a const's 128 stack frames.
const MAX_NESTED_UNIONS: usize = 8;

impl<'a> Walk<'a, '_, '_> {
    /// Whether the shader's head is a union, and Rust has nothing left that comes before it.
    pub(super) const fn is_at_union(&self) -> bool {
        let theirs = &self.shader.parts[self.shader.head];
        theirs.node.is_union()
            && !self.shader.is_done
            && (self.rust.is_done || self.is_shifted || self.rust.part().end > theirs.first)
    }

    /// Goes past the union at the shader's head, and past what Rust has in its place.
    pub(super) const fn union(&mut self) {
        if self.all.open_unions == MAX_NESTED_UNIONS {
            return self.too_many_unions();
        }
        let (union, was_quiet) = (*self.shader.part(), self.all.findings.is_quiet);
        let mut next = 0;
        self.is_exact = false;
        self.all.findings.is_quiet = true;
        while let Some((index, chosen)) = self.shader.tree.chosen(&union, next) {
            if self.try_alternative(&chosen).is_none() {
                self.all.findings.is_quiet = was_quiet;
                return;
            }
            next = index + 1;
        }
        self.all.findings.is_quiet = was_quiet;
        if !self.all.findings.fails_quietly() {
            self.explain_union(&union);
        }
    }

    /// Tries each alternative again, for the cause of its difference.
    const fn explain_union(&mut self, union: &Part<'a>) {
        let (mut reasons, mut next) = (Text::new(), 0);
        while let Some((index, chosen)) = self.shader.tree.chosen(union, next) {
            let Some(reason) = self.try_alternative(&chosen) else { return };
            let name = chosen.node.members()[0].name.get();
            let name =
                if name.is_empty() { text!("{}", [index + 1]) } else { text!("`{}`", [name]) };
            append!(reasons, "\nalternative {}: {}", [name, reason.first_line()]);
            next = index + 1;
        }
        self.no_alternative(&reasons);
        self.pass_union(union.end);
    }

    /// Walks past `chosen`. If that shows a difference, undoes the walk and returns the message.
    const fn try_alternative(&mut self, chosen: &Part<'a>) -> Option<Text> {
        let cursors = (self.rust, self.shader);
        let state = (self.is_shifted, self.word_end, self.unlike, self.addresses.len);
        let (salt, failures) = (self.salt, self.all.findings.failures);
        let outer = (self.all.findings.is_trial, self.all.findings.first_tried.take());
        // What it finds must not keep a later walk from finding the same.
        self.all.steps += 1;
        (self.salt, self.all.findings.is_trial) = (key(salt, self.all.steps as u64), true);

        let depth = self.shader.head;
        self.shader.parts[depth] = *chosen;
        self.all.open_unions += 1;
        while self.all.findings.failures == failures
            && !self.all.findings.is_full
            && !self.shader.is_done
            && self.shader.head >= depth
            && matches!(self.shader.parts[depth].node, Node::Chosen(..))
        {
            if self.step(&mut None) {
                self.pair();
                self.pass_both();
            }
        }
        if self.all.findings.failures == failures {
            self.look_ahead(state.3);
        }

        self.all.open_unions -= 1;
        let reason = self.all.findings.first_tried;
        (self.all.findings.is_trial, self.all.findings.first_tried) = outer;
        self.salt = salt;
        if self.all.findings.failures == failures {
            return None;
        }
        self.all.findings.failures = failures;
        (self.rust, self.shader) = cursors;
        (self.is_shifted, self.word_end, self.unlike, self.addresses.len) = state;
        Some(if let Some(reason) = reason { reason } else { Text::new() })
    }

    /// Tries the pointees of the addresses from `first` on, since alternatives may differ only there.
    ///
    /// It goes no further than those. They stay listed, to be compared in full like any other.
    const fn look_ahead(&mut self, first: usize) {
        let listed = self.addresses.len;
        if listed > first && !self.all.is_looking_ahead {
            self.all.is_looking_ahead = true;
            self.all.follow(self.holder, self.addresses, (first, listed));
            (self.all.is_looking_ahead, self.addresses.len) = (false, listed);
        }
    }

    /// Goes past a union that has no counterpart, and past the Rust parts before its `end`.
    const fn pass_union(&mut self, end: u64) {
        self.shader.advance();
        if self.is_shifted && !self.rust.is_done {
            return self.rust.advance();
        }
        while !self.rust.is_done && self.rust.part().first < end {
            match self.rust.part() {
                Part { shape: Shape::Struct, end: own, .. } if *own > end => self.rust.open(),
                part => {
                    self.is_shifted |= part.end > end;
                    self.rust.advance_in_struct();
                }
            }
        }
    }

    const fn too_many_unions(&mut self) {
        let at = self.place_of(&self.shader);
        let text = text!(
            "the union at {} lies inside {} others, which is the limit\n\
             fix: `ignore` it and give it a clause of its own",
            [at.text(), MAX_NESTED_UNIONS],
        );
        self.all.findings.stop(at, text);
    }

    const fn no_alternative(&mut self, reasons: &Text) {
        let (scene, union) = (&self.heads(), self.shader.part());
        let holder = self.see(&self.rust.within(self.rust.scope)).path;
        let text = text!(
            "`{}` agrees with no largest alternative of the shader's union `{}`, {} bytes at byte {} ({}){}\n\
             fix: give Rust the names and types of one of these; to use a smaller alternative, \
             `ignore` the larger ones and pad the rest",
            [holder, scene.theirs.path, union.size(), union.first, scene.at.text(), reasons],
        );
        self.report(DifferenceKind::Type, scene, text);
    }
}
