//! Applies WESL's `@if`, `@elif` and `@else` to members, parameters, statements and clauses.

use super::attribute::{Attribute, attributes};
use super::condition::{Condition, integer};
use super::defines::{Define, Defines};
use crate::source::files::Sources;
use crate::source::token::{Doubt, Kind, Token, mark_at};
use crate::source::truth::{Chain, Truth, and};

/// Returns whether a node with these attributes is kept. `chain` holds the branches of the siblings
/// just before it.
pub(super) fn is_enabled(
    attributes: &[Attribute<'_>],
    chain: &mut Option<Chain>,
    defines: &Defines,
    sources: &mut Sources,
) -> Truth {
    let mut before = chain.take();
    let mut enabled = Ok(true);
    for Attribute { name, arguments } in attributes {
        let (branches, holds) = match sources.text(name) {
            "if" => (Some(Chain::new()), holds(name, arguments, defines, sources)),
            "elif" => (before.take(), holds(name, arguments, defines, sources)),
            "else" => (before.take(), Ok(true)),
            _ => continue,
        };
        let branches = branches
            .ok_or_else(|| sources.doubt(name, "no `@if` comes just before this: add one"))?;
        let taken = chain.insert(branches).branch(name.doubt.map_or(holds, Err), sources);
        enabled = and(enabled, taken, sources);
    }
    enabled
}

fn holds(place: &Token, tokens: &[Token], defines: &Defines, sources: &mut Sources) -> Truth {
    let is_zero = |name: &&Token| {
        matches!(defines.get(sources.text(name)), Some(Define::On(value))
            if value.len() == 1 && integer(sources.text(&value[0])) == Some(0))
    };
    // Bevy turns on the feature of every name that has a number.
    if let Some(name) = tokens.iter().find(is_zero) {
        let name = sources.text(name);
        let message = format!(
            "`{name}` is 0, which may mean that the feature is off, or on with that value: give \
             the feature `true` or `false`, and the number a name of its own"
        );
        return Err(sources.doubt(place, &message));
    }
    Condition::new(sources, defines, place).holds(tokens)
}

/// Drops the disabled nodes of the body of a struct or a function, and puts a doubt on those whose
/// condition is unknown. Returns how many tokens are left, at the start of `body`.
pub(super) fn run(body: &mut [Token], defines: &Defines, sources: &mut Sources) -> usize {
    let mut at = 0;
    while at < body.len() && !is_conditional(body, at, sources) {
        at += 1;
    }
    if at == body.len() {
        return at;
    }
    let Brackets { ends, doubt: unpaired } = Brackets::of(body);
    let mut kept = Vec::with_capacity(body.len());
    // The nodes with a condition that are not over yet, each with its end, branches and doubt.
    let mut open: Vec<(usize, Option<Chain>, Option<Doubt>)> = Vec::new();
    let mut at = 0;
    while at < body.len() {
        let mut chain = None;
        while let Some((end, branches, _)) = open.pop_if(|(end, ..)| *end <= at) {
            chain = branches.filter(|_| end == at);
        }
        let mut doubt = open.last().and_then(|(.., doubt)| *doubt);
        let (found, len) = attributes(&body[at..], sources);
        if (at..at + len).any(|at| is_conditional(body, at, sources)) {
            let enabled = is_enabled(&found, &mut chain, defines, sources);
            let end = end_of(body, &ends, at + len, sources);
            let enabled = unpaired.map_or(enabled, Err);
            doubt = sources.either(doubt, enabled.err());
            open.push((end, chain, doubt));
            if enabled == Ok(false) {
                at = end;
                continue;
            }
        }
        for token in &body[at..at + len.max(1)] {
            kept.push(Token { doubt: sources.either(token.doubt, doubt), ..*token });
        }
        at += len.max(1);
    }
    body[..kept.len()].copy_from_slice(&kept);
    kept.len()
}

fn is_conditional(tokens: &[Token], at: usize, sources: &Sources) -> bool {
    matches!(tokens[at].kind, Kind::Mark(b'@'))
        && tokens
            .get(at + 1)
            .is_some_and(|name| matches!(sources.text(name), "if" | "elif" | "else"))
}

/// Returns the index after the node that starts at `start`, behind its attributes.
fn end_of(tokens: &[Token], ends: &[usize], start: usize, sources: &Sources) -> usize {
    let word = |at: usize| tokens.get(at).map_or("", |token| sources.text(token));
    let is_member = word(start) != "default" && mark_at(tokens, start + 1, b':');
    let mut at = start;
    while at < tokens.len() && !is_conditional(tokens, at, sources) {
        match tokens[at].kind {
            Kind::Mark(b')' | b']' | b'}') => break,
            // A comma does not end a member, as types hold commas, and `<` may also be a shift.
            Kind::Mark(b'@') if is_member => break,
            Kind::Word if is_member && at > start && mark_at(tokens, at + 1, b':') => break,
            Kind::Mark(b';') => return after_semicolons(tokens, at),
            Kind::Mark(b'{') if word(ends[at]) != "else" => {
                return after_semicolons(tokens, ends[at]);
            }
            _ => at = ends[at],
        }
    }
    at
}

fn after_semicolons(tokens: &[Token], mut at: usize) -> usize {
    while mark_at(tokens, at, b';') {
        at += 1;
    }
    at
}

pub(super) struct Brackets {
    /// For each token the index after it, or after the bracket that closes it.
    pub ends: Vec<usize>,
    /// Set if the pairs depend on a condition that is unknown.
    pub doubt: Option<Doubt>,
}

impl Brackets {
    pub fn of(tokens: &[Token]) -> Self {
        let mut ends = vec![tokens.len(); tokens.len()];
        let mut open = Vec::new();
        let mut doubt = None;
        let mut at = 0;
        while at < tokens.len() {
            match tokens[at].kind {
                Kind::Mark(b'(' | b'[' | b'{') => open.push(at),
                Kind::Mark(b')' | b']' | b'}') => {
                    ends[at] = at + 1;
                    let first = open.pop().inspect(|&first| ends[first] = at + 1);
                    let first = first.and_then(|first| tokens[first].doubt);
                    if first != tokens[at].doubt {
                        doubt = doubt.or(first).or(tokens[at].doubt);
                    }
                }
                _ => ends[at] = at + 1,
            }
            at += 1;
        }
        Self { ends, doubt: doubt.or(open.iter().find_map(|&first| tokens[first].doubt)) }
    }
}
