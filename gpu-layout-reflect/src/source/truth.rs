//! Conditions that hold, fail or are unknown.

use super::files::Sources;
use super::token::Doubt;

pub(crate) type Truth = Result<bool, Doubt>;

/// The branches so far of one `if`, `elif`, `else` sequence.
pub(crate) struct Chain {
    none_taken: Truth,
}

impl Chain {
    pub fn new() -> Self {
        Self { none_taken: Ok(true) }
    }

    /// Returns whether the next branch is taken.
    pub fn branch(&mut self, condition: Truth, sources: &mut Sources) -> Truth {
        let taken = and(self.none_taken, condition, sources);
        self.none_taken = and(self.none_taken, condition.map(|holds| !holds), sources);
        taken
    }
}

pub(crate) fn and(left: Truth, right: Truth, sources: &mut Sources) -> Truth {
    if left == Ok(false) || right == Ok(false) {
        return Ok(false);
    }
    sources.either(left.err(), right.err()).map_or(Ok(true), Err)
}
