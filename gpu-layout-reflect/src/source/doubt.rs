//! The reasons why something is unknown.

use std::collections::HashSet;

use super::files::{Cause, Sources};
use super::token::{Doubt, Token};
use crate::error::{Error, ErrorKind};

impl Sources {
    fn note(&mut self, cause: Cause) -> Doubt {
        self.causes.push(cause);
        self.causes.len() as Doubt - 1
    }

    pub fn doubt(&mut self, place: &Token, message: &str) -> Doubt {
        self.note(Cause::Message(self.error_of(ErrorKind::Undecided, place, message)))
    }

    pub fn missing(&mut self, name: &Token) -> Doubt {
        self.note(Cause::Missing(*name))
    }

    pub fn both(&mut self, first: Doubt, second: Doubt) -> Doubt {
        let leading = match self.causes[first as usize] {
            Cause::Both(_, leading) => leading,
            _ => first,
        };
        match self.causes.last() {
            _ if first == second => first,
            // Neighbouring tokens get one doubt, by which they are known to go together.
            Some(Cause::Both(last, _)) if *last == [first, second] => {
                self.causes.len() as Doubt - 1
            }
            _ => self.note(Cause::Both([first, second], leading)),
        }
    }

    pub fn either(&mut self, first: Option<Doubt>, second: Option<Doubt>) -> Option<Doubt> {
        match (first, second) {
            (Some(first), Some(second)) => Some(self.both(first, second)),
            _ => first.or(second),
        }
    }

    /// Describes the first cause of `doubt`.
    pub fn explain(&self, doubt: Doubt) -> Error {
        match &self.causes[doubt as usize] {
            Cause::Message(error) => error.clone(),
            Cause::Missing(name) => self.error_of(
                ErrorKind::Undecided,
                name,
                format!("the condition {}", no_value(self.text(name))),
            ),
            Cause::Both(_, leading) => self.explain(*leading),
        }
    }

    pub fn refuse(&self, doubt: Option<Doubt>) -> Result<(), Error> {
        doubt.map_or(Ok(()), |doubt| Err(self.explain(doubt)))
    }

    /// Returns the names without a value among all the causes of `doubts`.
    pub fn missing_in(&self, mut doubts: Vec<Doubt>) -> Vec<Token> {
        let mut seen = HashSet::new();
        let mut names = Vec::new();
        while let Some(doubt) = doubts.pop() {
            match self.causes[doubt as usize] {
                Cause::Missing(name) if seen.insert(doubt) => names.push(name),
                Cause::Both(both, _) if seen.insert(doubt) => doubts.extend(both),
                _ => {}
            }
        }
        names
    }
}

pub(crate) fn no_value(name: &str) -> String {
    format!("`{name}` has no value: give it one among the defines (`false` means not defined)")
}
