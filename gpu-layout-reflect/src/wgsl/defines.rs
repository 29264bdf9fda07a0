//! The names that the host or `#define` gave a value.

use std::collections::HashMap;
use std::sync::Arc;

use super::builtin;
use crate::error::Error;
use crate::request::Shader;
use crate::source::files::Sources;
use crate::source::token::{Doubt, Kind, Token};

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
    /// Shared, as each module has a copy of the whole.
    given: Arc<HashMap<String, Define>>,
    /// What the shader's own directives say, with the name in the last of them.
    written: HashMap<String, (Define, Option<Token>)>,
    /// Why a name has no one value in declarations. Only the last is left when values are put in.
    pub unsteady: HashMap<String, Doubt>,
    /// The same for `#NAME` and `#{NAME}` alone, which are all that naga_oil replaces.
    pub unsteady_after_hash: HashMap<String, Doubt>,
    pub undefined_is_false: bool,
}

impl Defines {
    pub fn given(shader: &Shader, sources: &mut Sources) -> Result<Self, Error> {
        let mut given = HashMap::new();
        for (name, value) in &shader.defines {
            let define = match value.trim() {
                "false" => Define::Off,
                "true" => Define::On(Arc::new([])),
                value => {
                    // The host means one value, so `2 + 2` must hold together in `N * 3`.
                    let compound = value.contains(['+', '-', '*', '/', '%', '&', '|', '^', '='])
                        || value.contains(['<', '>']) && !value.ends_with('>');
                    let text = if compound { format!("({value})") } else { value.to_owned() };
                    let file = sources.add(&format!("the value of `{name}`"), None, &text);
                    Define::On(sources.tokenize(file)?.into())
                }
            };
            given.insert(name.clone(), define);
        }
        let undefined_is_false = shader.undefined_is_false;
        Ok(Self { given: Arc::new(given), undefined_is_false, ..Self::default() })
    }

    pub fn get(&self, name: &str) -> Option<&Define> {
        self.written.get(name).map(|(define, _)| define).or_else(|| self.given.get(name))
    }

    /// Returns the name in the directive that gave `name` its value, unless the host did.
    pub fn place_of(&self, name: &str) -> Option<Token> {
        self.written.get(name)?.1
    }

    pub fn places(&self) -> Vec<Token> {
        self.written.values().filter_map(|(_, place)| *place).collect()
    }

    pub fn has_directives(&self) -> bool {
        !self.written.is_empty()
    }

    /// Applies `#define` or `#undef` to the name in `token`.
    pub fn set(&mut self, token: &Token, define: Define, sources: &Sources) {
        self.written.insert(sources.text(token).to_owned(), (define, Some(*token)));
    }

    pub fn forget(&mut self, name: &str) {
        self.written.remove(name);
    }

    pub fn doubt(&mut self, name: &str, doubt: Doubt) {
        self.written.insert(name.to_owned(), (Define::Doubtful(doubt), self.place_of(name)));
    }

    pub fn doubt_of(&self, name: &str) -> Option<Doubt> {
        if let Define::Doubtful(doubt) = self.get(name)? { Some(*doubt) } else { None }
    }

    /// Returns why the value of `name` is unknown where a declaration has it at `place`.
    pub fn doubt_at(&self, name: &str, place: &Token) -> Option<Doubt> {
        let after_hash = self.unsteady_after_hash.get(name).filter(|_| !place.is_word());
        self.doubt_of(name).or(self.unsteady.get(name).or(after_hash).copied())
    }

    /// Returns the value of `name` for a message.
    pub fn describe(&self, name: &str, sources: &Sources) -> String {
        match self.get(name) {
            Some(Define::On(value)) if value.is_empty() => "`true`".to_owned(),
            Some(Define::On(value)) => format!("`{}`", sources.spelling(value)),
            Some(Define::Off) => "not defined".to_owned(),
            Some(Define::Doubtful(_)) | None => "without a value".to_owned(),
        }
    }

    pub fn agree_on(&self, name: &str, other: &Self, sources: &Sources) -> bool {
        self.describe(name, sources) == other.describe(name, sources)
    }

    /// Whether a `#define` may have given `name` a text that C puts in place of the bare word.
    pub fn is_macro(&self, name: &str) -> bool {
        match self.written.get(name) {
            Some((Define::On(value), Some(_))) => !value.is_empty(),
            Some((Define::Doubtful(_), Some(_))) => true,
            _ => false,
        }
    }

    /// Whether the undeclared `token` stands for the define of its name. A flag such as `f16` does
    /// not replace the type of that name, nor does a `#define` that comes later.
    pub fn replaces(&self, token: &Token, name: &str) -> bool {
        match self.get(name) {
            None => false,
            Some(_) if token.is_macro || token.kind != Kind::Word => true,
            Some(Define::On(value)) if !value.is_empty() && self.place_of(name).is_none() => true,
            Some(_) => !builtin::is_builtin(name),
        }
    }
}

pub(super) fn clash(name: &Token, sources: &Sources) -> Error {
    let message = format!(
        "`{}` is both declared and the name of a `#define`, so C's preprocessor replaces it here \
         and naga_oil does not: rename one",
        sources.text(name)
    );
    sources.error(name, message)
}
