//! What one `#define` says.

use std::cell::Cell;

use crate::source::files::Sources;
use crate::source::token::{Kind, Token, mark_at};

/// As many as C++ asks its compilers to allow.
const MAX_PARAMETERS: usize = 256;

/// Words that change no layout, whether they are there or not.
const NEUTRAL: [&str; 12] = [
    "__host__",
    "__device__",
    "inline",
    "__inline",
    "__inline__",
    "__forceinline",
    "__forceinline__",
    "__noinline__",
    "restrict",
    "__restrict",
    "__restrict__",
    "__extension__",
];

/// Attributes of which the same holds.
const NEUTRAL_ATTRIBUTES: [&str; 4] = ["always_inline", "noinline", "dllexport", "dllimport"];

/// What stands around the number of an alignment for MSVC, and for GCC.
const ALIGNMENTS: [(&[&str], &[&str]); 2] = [
    (&["__declspec", "(", "align", "("], &[")", ")"]),
    (&["__attribute__", "(", "(", "aligned", "("], &[")", ")", ")"]),
];

/// Whether a macro of this name would change what one of those spellings means.
pub(super) fn spells_alignment(word: &str) -> bool {
    ALIGNMENTS.iter().any(|(before, _)| before.contains(&word))
}

#[derive(Default)]
pub(super) struct Definition {
    /// The number of parameters of a function-like macro, `...` included.
    pub parameters: Option<usize>,
    pub is_variadic: bool,
    pub body: Vec<Token>,
    /// What each token of the body does. It is empty if all are text.
    pub roles: Vec<Role>,
    pub builtin: Option<Builtin>,
    /// Whether its replacement is being read, within which its name stands for itself.
    pub is_active: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Text,
    Parameter(usize),
    /// `#`
    Stringify,
    /// `##`
    Paste,
    /// `__VA_OPT__`, with the index of its `)`.
    Optional(usize),
}

/// A macro that the preprocessor works out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Builtin {
    Line,
    File,
    Counter,
    /// A number, such as `__CUDA_ARCH__`, of which only the least value is known. That is the body.
    Minimum,
    /// `_Pragma("..")`, or Microsoft's `__pragma(..)`.
    Pragma,
}

impl Definition {
    /// Reads what follows the name in a `#define`. An error says what is wrong, and a fix.
    pub fn parse(line: &[Token], sources: &Sources) -> Result<Self, &'static str> {
        let mut definition = Self::default();
        let (mut names, mut body) = (Vec::new(), line);
        if let [Token { kind: Kind::Mark(b'('), is_spaced: false, .. }, rest @ ..] = line {
            let close = rest.iter().position(|token| token.is(b')')).ok_or(BAD_PARAMETERS)?;
            (names, definition.is_variadic) = parameters(&rest[..close], sources)?;
            (definition.parameters, body) = (Some(names.len()), &rest[close + 1..]);
        }
        definition.body = body.to_vec();
        if definition.parameters.is_some() || body.len() > 1 {
            definition.roles = definition.assign_roles(&names, sources)?;
        }
        Ok(definition)
    }

    fn assign_roles(&self, names: &[&str], sources: &Sources) -> Result<Vec<Role>, &'static str> {
        let body = &self.body[..];
        let mut roles = Vec::new();
        let mut optional_end = 0;
        for (at, token) in body.iter().enumerate() {
            let role = match token.kind {
                Kind::Pair if matches!(sources.text(token), "##" | "%:%:") => Role::Paste,
                Kind::Mark(b'#') if self.parameters.is_some() => Role::Stringify,
                Kind::Word if !names.is_empty() => match sources.text(token) {
                    "__VA_OPT__" if self.is_variadic => {
                        let close = closing(body, at + 1).filter(|_| at >= optional_end);
                        optional_end =
                            close.ok_or("a `__VA_OPT__` is nested or open: correct it")?;
                        Role::Optional(optional_end)
                    }
                    word => match names.iter().position(|name| *name == word) {
                        Some(index) => Role::Parameter(index),
                        None => continue,
                    },
                },
                _ => continue,
            };
            roles.resize(body.len(), Role::Text);
            roles[at] = role;
        }
        require_operands(&roles)?;
        Ok(roles)
    }

    pub fn is_same(&self, other: &Self, sources: &Sources) -> bool {
        let is_same = |(one, two): (&Token, &Token)| {
            one.doubt == two.doubt && sources.text(one) == sources.text(two)
        };
        (self.parameters, self.is_variadic, self.builtin, &self.roles, self.body.len())
            == (other.parameters, other.is_variadic, other.builtin, &other.roles, other.body.len())
            && self.body.iter().zip(&other.body).all(is_same)
    }

    /// Whether this is MSVC's spelling of an alignment, and `other` is GCC's of the same one.
    pub fn respells(&self, other: &Self, sources: &Sources) -> bool {
        let [msvc, gcc] = ALIGNMENTS;
        let (Some(one), Some(two)) = (self.between(msvc, sources), other.between(gcc, sources))
        else {
            return false;
        };
        let is_same = match (self.roles.get(one), other.roles.get(two)) {
            (Some(Role::Parameter(one)), Some(Role::Parameter(two))) => one == two,
            _ => {
                let (one, two) = (&self.body[one], &other.body[two]);
                one.kind == Kind::Number && sources.text(one) == sources.text(two)
            }
        };
        is_same && (self.parameters, self.is_variadic) == (other.parameters, other.is_variadic)
    }

    /// Returns the index of the one token that the body has between these words.
    fn between(&self, (before, after): (&[&str], &[&str]), sources: &Sources) -> Option<usize> {
        let at = before.len();
        let is_text = |(index, role): (usize, &Role)| index == at || *role == Role::Text;
        let fits = self.body.len() == at + 1 + after.len()
            && sources.texts(&self.body[..at]) == before
            && sources.texts(&self.body[at + 1..]) == after
            && self.roles.iter().enumerate().all(is_text);
        fits.then_some(at)
    }

    /// Whether it gives nothing but words that change no layout.
    pub fn is_neutral(&self, sources: &Sources) -> bool {
        self.builtin.is_none()
            && self.parameters.is_none()
            && are_neutral(&sources.texts(&self.body))
    }
}

fn are_neutral(mut words: &[&str]) -> bool {
    loop {
        words = match words {
            [] => return true,
            [word, rest @ ..] if NEUTRAL.contains(word) => rest,
            ["__attribute__", "(", "(", "visibility", "(", _, ")", ")", ")", rest @ ..] => rest,
            ["__attribute__", "(", "(", name, ")", ")", rest @ ..]
            | ["__declspec", "(", name, ")", rest @ ..]
                if NEUTRAL_ATTRIBUTES.contains(&name.trim_matches('_')) =>
            {
                rest
            }
            _ => return false,
        };
    }
}

const BAD_PARAMETERS: &str = "its parameters are no list of up to 256 names: correct them";

/// Returns the names in a list of parameters, and whether the last takes any number of arguments.
fn parameters<'a>(
    list: &[Token],
    sources: &'a Sources,
) -> Result<(Vec<&'a str>, bool), &'static str> {
    let (mut names, mut is_variadic) = (Vec::new(), false);
    for parameter in list.split(|token| token.is(b',')).filter(|_| !list.is_empty()) {
        let (name, is_rest) = match sources.texts(parameter)[..] {
            _ if is_variadic || names.len() == MAX_PARAMETERS => return Err(BAD_PARAMETERS),
            ["..."] => ("__VA_ARGS__", true),
            [name] if parameter[0].is_word() => (name, false),
            [name, "..."] if parameter[0].is_word() => (name, true),
            _ => return Err(BAD_PARAMETERS),
        };
        names.push(name);
        is_variadic = is_rest;
    }
    Ok((names, is_variadic))
}

fn require_operands(roles: &[Role]) -> Result<(), &'static str> {
    let dangles = |roles: &[Role]| matches!(roles, [Role::Paste, ..] | [.., Role::Paste]);
    let is_wrong = |at: usize| match roles[at..] {
        [Role::Stringify, Role::Parameter(_) | Role::Optional(_), ..] => false,
        [Role::Stringify, ..] => true,
        [Role::Optional(close), ..] => dangles(&roles[at + 2..close]),
        _ => false,
    };
    match dangles(roles) || (0..roles.len()).any(is_wrong) {
        true => Err("a `#` has no parameter after it, or a `##` lacks an operand: correct it"),
        false => Ok(()),
    }
}

/// Returns the index of the `)` that closes the `(` at `open`, if both are there.
pub(super) fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    let closes = |at: &usize| {
        depth += i32::from(tokens[*at].is(b'(')) - i32::from(tokens[*at].is(b')'));
        depth == 0
    };
    mark_at(tokens, open, b'(').then(|| (open..tokens.len()).find(closes))?
}
