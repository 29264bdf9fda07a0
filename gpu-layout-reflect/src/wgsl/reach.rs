//! Finds the declarations that the shader's own ones name, directly or not.

use std::collections::{HashMap, HashSet};

use super::builtin::is_builtin;
use super::defines::Define;
use super::program::{Id, Program, Reach};
use super::scope::Meanings;
use super::uses::Use;
use crate::error::{Error, ErrorKind};
use crate::source::token::{Doubt, path_len};

impl Reach {
    /// Returns every doubt that bears on whether `targets` are reached.
    pub fn doubts_before(&self, program: &Program, mut targets: Vec<Id>) -> Vec<Doubt> {
        let mut seen = HashSet::new();
        let mut all = Vec::new();
        while let Some(id) = targets.pop() {
            if !self.certain.contains(&id) && seen.insert(id) {
                all.extend(program.declaration(id).doubt);
                for (user, doubts) in self.users.get(&id).into_iter().flatten() {
                    all.extend(doubts);
                    targets.push(*user);
                }
            }
        }
        all
    }
}

impl Program {
    pub(super) fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Walk::run(self))
    }
}

struct Walk<'a> {
    program: &'a Program,
    out: Reach,
    /// Why a name that is not found may be declared all the same.
    gap: Option<Error>,
    known: HashMap<(usize, Vec<&'a str>), Meanings>,
}

impl<'a> Walk<'a> {
    fn run(program: &'a Program) -> Reach {
        let mut walk =
            Self { program, out: Reach::default(), gap: program.gap(), known: HashMap::new() };
        let own = program.joined.iter().flat_map(|&module| program.declarations_of(module));
        let mut found: Vec<_> = own.map(|id| (id, program.declaration(id).doubt)).collect();
        found.reverse();
        let is_alone = program.links.iter().all(HashMap::is_empty) && program.given.is_empty();
        let mut doubtful = Vec::new();
        let mut seen = HashSet::new();
        // Every certain way is followed first, so that no doubt is put on what it leads to.
        loop {
            while let Some(next) = found.pop_if(|(_, doubt)| doubt.is_some()) {
                doubtful.push(next);
            }
            let Some((id, doubt)) = found.pop().or_else(|| doubtful.pop()) else { break };
            if seen.insert(id) {
                walk.out.reached.push((id, doubt));
                walk.out.certain.extend(doubt.is_none().then_some(id));
                if !is_alone {
                    walk.visit(id, doubt, &mut found);
                }
            }
        }
        let mut out = walk.out;
        out.reached.sort_by_key(|(id, _)| (id.module, id.index));
        let reached = out.reached.iter().map(|(id, _)| id.module);
        let mut modules = program.joined.iter().copied().chain(reached);
        let gap = modules.find_map(|module| program.modules[module].gaps.first());
        out.hidden = gap.map(|&gap| program.sources.explain(gap)).or(out.hidden);
        out
    }

    /// Adds what the declaration `id` names to `found`.
    fn visit(&mut self, id: Id, doubt: Option<Doubt>, found: &mut Vec<(Id, Option<Doubt>)>) {
        let program = self.program;
        let (sources, defines) = (&program.sources, &program.modules[id.module].defines);
        let mut uses = program.uses(id);
        uses.reverse();
        let mut asked = HashSet::new();
        while let Some(Use { path, doubt: own }) = uses.pop() {
            let (place, written) = (&path[0], sources.texts(path));
            if path_len(path) == 0 || !asked.insert((written.clone(), own)) {
                continue;
            }
            let resolve = || program.resolve(id.module, &sources.segments(path), place);
            let meanings = self.known.entry((id.module, written)).or_insert_with(resolve);
            let mut doubts: Vec<_> = own.iter().chain(&meanings.doubts).copied().collect();
            for &(target, way) in &meanings.found {
                self.out.users.entry(target).or_default().push((id, doubts.clone()));
                found.push((target, doubt.or(own).or(way)));
            }
            let name = meanings.item.as_deref().unwrap_or(sources.text(place));
            let is_undeclared = meanings.found.is_empty() && !is_builtin(name);
            let unknown = defines.doubt_at(name, place).filter(|_| is_undeclared);
            doubts.extend(unknown);
            let cause = match (unknown, defines.get(name), &meanings.broken, &self.gap) {
                (Some(unknown), ..) => sources.explain(unknown),
                // The text of a define can name a resource too.
                (_, Some(Define::On(value)), ..) => {
                    let start = uses.len();
                    program.scan(value, false, &mut uses);
                    uses[start..].iter_mut().for_each(|inner| inner.doubt = own);
                    continue;
                }
                (_, None, Some(broken), _) if meanings.host_constant.is_none() => broken.clone(),
                (_, None, None, Some(gap)) if is_undeclared => {
                    let message = format!("`{name}` may be missing because of {gap}");
                    sources.error_of(ErrorKind::NotFound, place, message)
                }
                _ => continue,
            };
            if self.out.hidden.is_none() {
                self.out.hidden = sources.refuse(doubt.or(own)).err().or(Some(cause));
            }
            self.out.dead_ends.push((id, doubts));
        }
    }
}
