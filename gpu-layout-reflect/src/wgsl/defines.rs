//! The names that the host or `#define` gave a value.

use std::collections::HashMap;
use std::sync::Arc;

use super::sources::Sources;
use super::token::{Doubt, Kind, Token};
use crate::Error;

#[derive(Clone)]
pub(super) enum Define {
    /// Known not to be defined.
    Off,
    /// No tokens stand for `true`.
    On(Arc<[Token]>),
    Doubtful(Doubt),
}

#[derive(Clone, Default)]
pub(super) struct Defines {
    values: HashMap<String, Define>,
    /// Where a name got a second value. Only the last is left when values are put in.
    changes: HashMap<String, Token>,
}

impl Defines {
    pub fn given(pairs: &[(String, String)], sources: &mut Sources) -> Result<Self, Error> {
        let mut defines = Self::default();
        for (name, value) in pairs {
            let define = match value.trim() {
                "false" => Define::Off,
                "true" => Define::On(Arc::new([])),
                value => {
                    // The host means one value, so `2 + 2` must hold together in `N * 3`.
                    let compound = value.contains(['+', '-', '*', '/', '%', '&', '|', '^'])
                        || value.contains("<<")
                        || value.contains(">>") && !value.ends_with('>');
                    let text = if compound { format!("({value})") } else { value.to_owned() };
                    let file = sources.add(&format!("the value of `{name}`"), None, &text);
                    Define::On(sources.tokenize(file)?.into())
                }
            };
            defines.values.insert(name.clone(), define);
        }
        Ok(defines)
    }

    pub fn get(&self, name: &str) -> Option<&Define> {
        self.values.get(name)
    }

    /// Applies `#define` or `#undef` to the name in `token`.
    pub fn set(&mut self, token: &Token, define: Define, sources: &Sources) {
        let name = sources.text(token);
        let changed = match (self.get(name), &define) {
            (Some(Define::On(old)), Define::On(new)) => sources.texts(old) != sources.texts(new),
            (Some(_), _) => matches!(define, Define::Off),
            (None, _) => false,
        };
        if changed {
            self.changes.insert(name.to_owned(), *token);
        }
        self.values.insert(name.to_owned(), define);
    }

    pub fn forget(&mut self, name: &str) {
        self.values.remove(name);
    }

    /// Fails if the value of `name` depends on where it is used.
    pub fn check_constant(&self, name: &str, sources: &Sources) -> Result<(), Error> {
        self.changes.get(name).map_or(Ok(()), |token| {
            let message = format!(
                "`{name}` changes its value here, and a checked declaration uses it: give each \
                 value a name of its own"
            );
            Err(sources.error(token, message))
        })
    }

    /// Whether the undeclared `token` stands for the define of its name. A flag such as `f16` does
    /// not replace the type of that name.
    pub fn replaces(&self, token: &Token, name: &str) -> bool {
        match self.get(name) {
            None => false,
            Some(Define::On(value)) if !value.is_empty() => true,
            Some(_) => token.kind != Kind::Word || !name.starts_with(char::is_lowercase),
        }
    }
}

pub(super) fn no_value(name: &str) -> String {
    format!("`{name}` has no value: give it one among the defines (`false` means not defined)")
}
