//! Cuts tokens into the declarations that are enabled, and structs into members.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use super::attribute::{Attribute, attributes, without_separator};
use super::defines::{Defines, clash};
use super::import::{self, Import};
use super::preprocess::Preprocessed;
use super::translate::{self, is_enabled};
use crate::error::Error;
use crate::source::files::Sources;
use crate::source::token::{Doubt, Kind, Token, mark_at};
use crate::source::truth::and;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    Struct,
    Alias,
    Const,
    Override,
    Var,
    Fn,
}

/// Positions are indices into the module's tokens.
pub(super) struct Declaration {
    pub keyword: Keyword,
    pub attributes: Range<usize>,
    pub name: usize,
    /// What follows the name, without a final `;`.
    pub body: Range<usize>,
    /// Set if it is unknown whether the declaration exists.
    pub doubt: Option<Doubt>,
}

pub(super) struct Module {
    pub file: u32,
    pub tokens: Vec<Token>,
    pub declarations: Vec<Declaration>,
    pub names: HashMap<String, Vec<usize>>,
    pub imports: Vec<Import>,
    pub import_names: HashMap<String, Vec<usize>>,
    pub defines: Defines,
    pub gaps: Vec<Doubt>,
}

pub(super) struct Member<'a> {
    pub attributes: Vec<Attribute<'a>>,
    pub name: &'a Token,
    pub ty: &'a [Token],
}

pub(super) fn module(
    file: u32,
    input: Preprocessed,
    defines: Defines,
    sources: &mut Sources,
) -> Module {
    let Preprocessed { mut tokens, mut imports, mut gaps, .. } = input;
    let mut declarations = Vec::new();
    let mut chain = None;
    let mut block = Ok(true);
    // For each open block, the condition and the branches that go on after it.
    let mut outer = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        if tokens[at].is(b';') {
            at += 1;
            continue;
        }
        let start = at;
        let (attributes, len) = attributes(&tokens[at..], sources);
        at += len;
        if tokens.get(at).is_some_and(|word| matches!(sources.text(word), "public" | "private")) {
            at += 1;
        }
        let Some(first) = tokens.get(at) else { break };
        let enabled = and(block, is_enabled(&attributes, &mut chain, &defines, sources), sources);
        if first.kind == Kind::BlockStart {
            outer.push((mem::replace(&mut block, enabled), chain.take()));
            at += 1;
            continue;
        }
        if first.kind == Kind::BlockEnd
            && let Some(after) = outer.pop()
        {
            (block, chain) = after;
        }
        let keyword = keyword(first, sources);
        let is_import = !first.nested && sources.text(first) == "import";
        if let "const_assert" | "enable" | "requires" | "diagnostic" = sources.text(first)
            && !first.nested
        {
            at = end_of(&tokens, at, false, sources);
            continue;
        }
        if keyword.is_none() && !is_import {
            if matches!(first.kind, Kind::Hash | Kind::Value(_)) && !first.nested {
                let message = "cannot tell what this stands for: check the preprocessed text";
                gaps.push(sources.doubt(first, message));
            }
            at += 1;
            continue;
        }
        let head = at;
        let end = end_of(&tokens, head, is_import, sources);
        at = end;
        let doubt = match enabled {
            Ok(false) => continue,
            _ => sources.either(first.doubt, enabled.err()),
        };
        let Some(keyword) = keyword else {
            match import::parse(&tokens[head + 1..end], doubt, sources) {
                Some(found) => imports.extend(found),
                None => {
                    gaps.push(sources.doubt(first, "cannot read this import: check its syntax"))
                }
            }
            continue;
        };
        let mut name = head + 1;
        if keyword == Keyword::Var && mark_at(&tokens, name, b'<') {
            name = (name..end).find(|&at| tokens[at].is(b'>')).map_or(end, |close| close + 1);
        }
        if name < end {
            let mut body = name + 1..(end - usize::from(tokens[end - 1].is(b';'))).max(name + 1);
            body.end = body.start + translate::run(&mut tokens[body.clone()], &defines, sources);
            let doubt = doubt.or(tokens[name].doubt);
            declarations.push(Declaration { keyword, attributes: start..head, name, body, doubt });
        }
    }
    let names = index(declarations.iter().map(|found| sources.text(&tokens[found.name])));
    let import_names = index(imports.iter().map(|import| import.name.as_str()));
    Module { file, tokens, declarations, names, imports, import_names, defines, gaps }
}

fn index<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<String, Vec<usize>> {
    let mut index: HashMap<_, Vec<_>> = HashMap::new();
    for (position, name) in names.enumerate() {
        index.entry(name.to_owned()).or_default().push(position);
    }
    index
}

fn keyword(token: &Token, sources: &Sources) -> Option<Keyword> {
    if token.nested || !token.is_word() {
        return None;
    }
    Some(match sources.text(token) {
        "struct" => Keyword::Struct,
        "alias" => Keyword::Alias,
        "const" => Keyword::Const,
        "override" => Keyword::Override,
        "var" => Keyword::Var,
        "fn" => Keyword::Fn,
        _ => return None,
    })
}

/// Returns the index after the declaration whose keyword is at `head`.
fn end_of(tokens: &[Token], head: usize, is_import: bool, sources: &Sources) -> usize {
    let mut at = head + 1;
    while at < tokens.len() {
        let token = &tokens[at];
        if !token.nested {
            if token.is(b';') || token.is(b'}') && !is_import {
                return at + 1;
            }
            if token.kind == Kind::BlockEnd || keyword(token, sources).is_some() {
                break;
            }
        }
        at += 1;
    }
    at
}

impl Module {
    pub fn members(&self, of: &Declaration, sources: &Sources) -> Result<Vec<Member<'_>>, Error> {
        let body = &self.tokens[of.body.clone()];
        sources.refuse(body.iter().find_map(|token| token.doubt))?;
        let mut rest = match body {
            [open, inner @ .., close] if open.is(b'{') && close.is(b'}') => inner,
            _ => {
                let message = "cannot find the members of this struct: check its braces";
                return Err(sources.error(&self.tokens[of.name], message));
            }
        };
        let mut members = Vec::new();
        while let Some(first) = rest.first() {
            let (attributes, len) = attributes(rest, sources);
            let (name, after) = match &rest[len..] {
                [name, colon, after @ ..] if name.is_word() && colon.is(b':') => (name, after),
                _ => return Err(sources.error(first, "expected a member: write `name: type,`")),
            };
            // A comma does not end a member, as types hold commas, and `<` may also be a shift.
            let next =
                (0..after.len()).find(|&at| after[at].is(b'@') || mark_at(after, at + 1, b':'));
            let ty;
            (ty, rest) = after.split_at(next.unwrap_or(after.len()));
            if name.is_macro {
                return Err(clash(name, sources));
            }
            members.push(Member { attributes, name, ty: without_separator(ty) });
        }
        Ok(members)
    }
}
