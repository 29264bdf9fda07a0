//! Lists all the names without a value that a query needs, so that one build reports them all.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::builtin::is_builtin;
use super::defines::Define;
use super::program::{Id, Program};
use super::split::Keyword;
use super::uses::Use;
use crate::error::Error;
use crate::source::token::{Doubt, Token, path_len};

/// Adds to the `error` of a query the other names that lack a value in `doubts`, in the
/// declarations `roots`, and in the types and constants that these need.
pub(super) fn add(program: &Program, error: Error, roots: Vec<Id>, doubts: Vec<Doubt>) -> Error {
    let sources = &program.sources;
    let mut survey = Survey { program, pending: roots, doubts, names: Vec::new() };
    let mut seen = HashSet::new();
    while let Some(id) = survey.pending.pop() {
        if seen.insert(id) {
            survey.declaration(id);
        }
    }
    let mut names = survey.names;
    let conditions = sources.missing_in(survey.doubts);
    names.extend(conditions.iter().map(|name| (sources.text(name).to_owned(), *name)));
    names.sort_by_key(|(_, place)| Reverse((place.file, place.start)));
    let mut first: BTreeMap<_, _> = names.into_iter().collect();
    for reported in error.message().split('`').skip(1).step_by(2) {
        first.remove(reported);
    }
    if first.is_empty() {
        return error;
    }
    let listed = first.iter().map(|(name, place)| format!("`{name}` ({})", sources.place(place)));
    let listed = listed.collect::<Vec<_>>().join(", ");
    error.with_note(format!(
        "the check also depends on these, which have no value: {listed}\n\
         `undefined = false` makes every condition false that is not among the defines"
    ))
}

struct Survey<'a> {
    program: &'a Program,
    pending: Vec<Id>,
    doubts: Vec<Doubt>,
    names: Vec<(String, Token)>,
}

impl Survey<'_> {
    fn declaration(&mut self, id: Id) {
        let program = self.program;
        let (module, declaration) = (&program.modules[id.module], program.declaration(id));
        self.doubts.extend(declaration.doubt);
        let mut uses = Vec::new();
        let mut parts = vec![&module.tokens[declaration.attributes.start..declaration.name]];
        match declaration.keyword {
            Keyword::Override => {
                uses.push(Use { path: std::slice::from_ref(program.name_of(id)), doubt: None });
            }
            // Only the workgroup size of a function is checked.
            Keyword::Fn => {}
            _ => parts.push(program.body_of(id)),
        }
        for part in parts {
            self.doubts.extend(part.iter().filter_map(|token| token.doubt));
            program.scan(part, false, &mut uses);
        }
        let mut expanded = HashSet::new();
        while let Some(Use { path, .. }) = uses.pop() {
            let Some(name) = self.value_named(id, path) else { continue };
            match module.defines.get(&name) {
                None => self.names.push((name, path[0])),
                Some(Define::Doubtful(doubt)) => self.doubts.push(*doubt),
                Some(Define::On(value)) if expanded.insert(name) => {
                    program.scan(value, false, &mut uses)
                }
                Some(_) => {}
            }
        }
    }

    /// Follows a name in the declaration `user`. Returns the define that it stands for, if any.
    fn value_named(&mut self, user: Id, path: &[Token]) -> Option<String> {
        let program = self.program;
        let name = program.sources.text(&path[0]);
        if path_len(path) == 0 || std::ptr::eq(&path[0], program.name_of(user)) {
            return Some(name.to_owned());
        }
        let meanings = program.resolve(user.module, &program.sources.segments(path), &path[0]);
        self.doubts.extend(meanings.doubts);
        self.pending.extend(meanings.found.iter().map(|(id, _)| *id));
        match meanings.host_constant {
            None if meanings.found.is_empty() && meanings.broken.is_none() => {
                (!is_builtin(name)).then(|| name.to_owned())
            }
            constant => constant,
        }
    }
}
