//! Finds the structs that a shader has arrays of, whose strides a check must know.

use std::collections::HashMap;

use super::program::{Id, Program};
use super::split::Keyword;
use crate::source::token::{Token, mark_at, path_len};

impl Program {
    /// Finds an array of the struct outside functions. One under an unknown condition counts.
    pub(super) fn array_of(&self, element: Id) -> Option<&Token> {
        self.arrays.get_or_init(|| self.find_arrays()).get(&self.origin(element))
    }

    /// Returns the first array of each type, by the type's origin.
    fn find_arrays(&self) -> HashMap<(u32, u32), Token> {
        let mut found = HashMap::new();
        for id in self.declarations().filter(|id| self.declaration(*id).keyword != Keyword::Fn) {
            let body = self.body_of(id);
            for (at, token) in body.iter().enumerate() {
                if !mark_at(body, at + 1, b'<') || self.sources.text(token) != "array" {
                    continue;
                }
                let mut elements = self.first_named(id.module, &body[at + 2..]);
                while let Some(element) = elements.pop() {
                    if found.contains_key(&self.origin(element)) {
                        continue;
                    }
                    found.insert(self.origin(element), *token);
                    if let (Keyword::Alias, [_, target @ ..]) =
                        (self.declaration(element).keyword, self.body_of(element))
                    {
                        elements.extend(self.first_named(element.module, target));
                    }
                }
            }
        }
        found
    }

    /// What the name that `tokens` start with may mean.
    fn first_named(&self, module: usize, tokens: &[Token]) -> Vec<Id> {
        let path = &tokens[..path_len(tokens)];
        let Some(place) = path.first() else { return Vec::new() };
        let meanings = self.resolve(module, &self.sources.segments(path), place);
        meanings.found.into_iter().map(|(id, _)| id).collect()
    }
}
