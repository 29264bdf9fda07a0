//! Lists the names that a declaration takes from outside itself.

use std::collections::HashMap;

use super::attribute::attributes;
use super::program::{Id, Program};
use super::split::Keyword;
use super::translate::Brackets;
use crate::source::token::{Doubt, Kind, Token, mark_at, path_len};

pub(super) struct Use<'a> {
    /// A name, a path, or the value of a define.
    pub path: &'a [Token],
    /// Set if it is unknown whether the text is there, or whether a local name hides it.
    pub doubt: Option<Doubt>,
}

/// The parameters and local declarations at some place in a function.
#[derive(Default)]
struct Locals<'a> {
    /// For each name, the doubt of each declaration of it that is in scope.
    by_name: HashMap<&'a str, Vec<Option<Doubt>>>,
    /// Each with the index at which its scope ends.
    in_scope: Vec<(&'a str, usize)>,
}

impl<'a> Locals<'a> {
    fn declare(&mut self, name: &'a str, doubt: Option<Doubt>, end: usize) {
        let outer = self.by_name.entry(name).or_default();
        let is_hidden = outer.last() == Some(&None);
        outer.push(doubt.filter(|_| !is_hidden));
        self.in_scope.push((name, end));
    }

    fn leave(&mut self, at: usize) {
        while let Some((name, _)) = self.in_scope.pop_if(|(_, end)| *end <= at) {
            self.by_name.get_mut(name).and_then(Vec::pop);
        }
    }
}

impl Program {
    /// Returns the names in the body of a declaration, and in the attributes that matter to a host.
    pub(super) fn uses(&self, id: Id) -> Vec<Use<'_>> {
        let mut uses = Vec::new();
        let tokens = &self.modules[id.module].tokens[self.declaration(id).attributes.clone()];
        self.scan(tokens, false, &mut uses);
        self.scan(self.body_of(id), self.declaration(id).keyword == Keyword::Fn, &mut uses);
        uses
    }

    /// Adds the names in `tokens` to `uses`. Only a function has local names.
    pub(super) fn scan<'a>(&'a self, tokens: &'a [Token], is_fn: bool, uses: &mut Vec<Use<'a>>) {
        let sources = &self.sources;
        let Brackets { ends, doubt: unpaired } = Brackets::of(tokens);
        let mut locals = Locals::default();
        // Where each open block ends. The header of a `for` belongs to its block.
        let mut blocks = vec![tokens.len()];
        // What `let`, `var` or `const` declares. It is in scope only after its statement.
        let mut declared: Option<&Token> = None;
        let mut parameters = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            let token = &tokens[at];
            let mut len = 1;
            while blocks.pop_if(|end| *end <= at).is_some() {
                locals.leave(at);
            }
            let mut declare = |name: &Token| {
                let end = blocks.last().copied().unwrap_or(tokens.len());
                locals.declare(sources.text(name), name.doubt.or(unpaired), end);
            };
            match token.kind {
                Kind::Mark(b'@') => {
                    let found;
                    (found, len) = attributes(&tokens[at..], sources);
                    for attribute in found {
                        if let "group" | "binding" | "size" | "align" | "workgroup_size" =
                            sources.text(attribute.name)
                        {
                            self.scan(attribute.arguments, false, uses);
                        }
                    }
                }
                Kind::Mark(b'{') => {
                    parameters.drain(..).for_each(declare);
                    blocks.push(ends[at]);
                }
                Kind::Mark(b';') => declared.take().into_iter().for_each(&mut declare),
                Kind::Mark(b'.') => {
                    len += usize::from(tokens.get(at + 1).is_some_and(Token::is_word))
                }
                Kind::Hash | Kind::Value(_) => {
                    uses.push(Use { path: &tokens[at..=at], doubt: token.doubt })
                }
                Kind::Word | Kind::Quoted => {
                    len = path_len(&tokens[at..]);
                    match sources.text(token) {
                        "let" | "var" | "const" if is_fn => {
                            if mark_at(tokens, at + 1, b'<') {
                                len = 4;
                            }
                            declared = tokens.get(at + len);
                            len += 1;
                        }
                        "for" if mark_at(tokens, at + 1, b'(') => {
                            let body = ends[at + 1];
                            let body = body + attributes(&tokens[body..], sources).1;
                            blocks.push(ends.get(body).copied().unwrap_or(body));
                        }
                        _ if len == 1 && mark_at(tokens, at + 1, b':') => {
                            parameters.extend((is_fn && !token.nested).then_some(token));
                        }
                        name => {
                            let local = locals.by_name.get(name).and_then(|doubts| doubts.last());
                            let local = local.filter(|_| len == 1).copied();
                            // Text under one condition is there together with its local names.
                            if local.is_none_or(|doubt| doubt.is_some() && doubt != token.doubt) {
                                let doubt = token.doubt.or(local.flatten());
                                uses.push(Use { path: &tokens[at..at + len], doubt });
                            }
                        }
                    }
                }
                _ => {}
            }
            at += len.max(1);
        }
    }
}
