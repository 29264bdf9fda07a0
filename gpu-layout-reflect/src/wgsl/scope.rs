//! Finds the declaration that a name means.

use std::collections::HashSet;

use gpu_layout_model::limits::MAX_DEPTH;

use super::import::Import;
use super::program::{Id, Program};
use crate::error::{Error, ErrorKind};
use crate::source::doubt::no_value;
use crate::source::token::{Doubt, Token};

const CONSTANTS: &str = "constants";

/// What a name may mean.
#[derive(Default)]
pub(super) struct Meanings {
    /// Each with the doubt of the declaration or of the way to it.
    pub found: Vec<(Id, Option<Doubt>)>,
    /// Why an import of the name led nowhere.
    pub broken: Option<Error>,
    /// The name of the item that such an import asks for, which the host may have a value for.
    pub item: Option<String>,
    /// The name of that item if it is in WESL's `constants`, which holds nothing but values.
    pub host_constant: Option<String>,
    /// Every doubt that was met on the way.
    pub doubts: Vec<Doubt>,
}

impl Program {
    /// Looks up a name, plain or qualified, that `module` uses at `place`.
    pub(super) fn resolve(&self, module: usize, path: &[String], place: &Token) -> Meanings {
        let mut search =
            Search { program: self, meanings: Meanings::default(), trail: vec![], steps: 0 };
        match path {
            [name] => search.unqualified(module, name),
            _ => {
                for (full, doubt) in self.expand(module, path) {
                    search.item(module, &full, place, doubt);
                }
            }
        }
        search.meanings
    }

    /// Returns the one declaration among `meanings`, if there is any.
    pub(super) fn only(&self, meanings: &Meanings) -> Result<Option<Id>, Error> {
        if let Some(broken) = &meanings.broken {
            return Err(broken.clone());
        }
        let certain = meanings.found.iter().filter(|(_, doubt)| doubt.is_none());
        let origins: HashSet<_> = certain.clone().map(|(id, _)| self.origin(*id)).collect();
        let mut others =
            meanings.found.iter().filter(|(id, _)| !origins.contains(&self.origin(*id)));
        self.sources.refuse(others.find_map(|(_, doubt)| *doubt))?;
        let mut certain = certain.map(|(id, _)| *id);
        let Some(first) = certain.next() else { return Ok(None) };
        let Some(second) = certain.find(|&id| self.origin(id) != self.origin(first)) else {
            return Ok(Some(first));
        };
        let [one, other] = [first, second].map(|id| self.sources.place(self.name_of(id)));
        let message = format!(
            "`{}` is declared both at {one} and at {other}: rename one, or check the file that has \
             only the one that is meant",
            self.text_of(first),
        );
        Err(Error::new(ErrorKind::Ambiguous, message))
    }

    /// Returns a doubt if it is unknown whether anything imports `target`.
    pub(super) fn doubt_of_loading(&self, target: usize) -> Option<Doubt> {
        let mut doubt = None;
        for (module, links) in self.modules.iter().zip(&self.links) {
            for Import { path, doubt: own, .. } in &module.imports {
                let leads_there = |path: &[String]| links.get(path) == Some(&Ok(target));
                if leads_there(path) || leads_there(&path[..path.len() - 1]) {
                    doubt = Some((*own)?);
                }
            }
        }
        doubt
    }

    /// Describes the first import that leads to no file.
    pub(super) fn unresolved_import(&self) -> Option<Error> {
        self.modules.iter().zip(&self.links).find_map(|(module, links)| {
            module.imports.iter().find_map(|Import { path, place, .. }| {
                links.get(path)?.as_ref().err()?;
                let cause = links.get(&path[..path.len() - 1])?.as_ref().err()?;
                (path[0] != CONSTANTS).then(|| self.cannot_import(path, place, cause))
            })
        })
    }

    fn cannot_import(&self, path: &[String], place: &Token, cause: &str) -> Error {
        let message = format!("cannot import `{}`: {cause}", path.join("::"));
        self.sources.error_of(ErrorKind::NotFound, place, message)
    }
}

struct Search<'a> {
    program: &'a Program,
    meanings: Meanings,
    /// The modules whose imports are being followed, with the name that is sought in each.
    trail: Vec<(usize, &'a str)>,
    steps: usize,
}

impl<'a> Search<'a> {
    /// Returns `None` if the name is settled, or else the doubt of whatever a wider scope has.
    fn wider(&self) -> Option<Option<Doubt>> {
        let Meanings { found, broken, .. } = &self.meanings;
        let is_open = broken.is_none() && found.iter().all(|(_, doubt)| doubt.is_some());
        is_open.then(|| found.first().and_then(|(_, doubt)| *doubt))
    }

    fn unqualified(&mut self, module: usize, name: &str) {
        let program = self.program;
        let alone = [module];
        let scope = if program.joined.contains(&module) { &program.joined[..] } else { &alone };
        for &module in scope {
            self.within(module, name, None);
        }
        if let Some(hiding) = self.wider() {
            for &(whole, doubt) in &program.globs[module] {
                self.declared(whole, name, hiding.or(doubt));
            }
        }
        if let Some(hiding) = self.wider() {
            for &given in &program.given {
                self.declared(given, name, hiding);
            }
        }
    }

    fn declared(&mut self, module: usize, name: &str, doubt: Option<Doubt>) {
        let indices = self.program.modules[module].names.get(name);
        // A few of any number of duplicates are enough to report them.
        for &index in indices.into_iter().flatten().take(MAX_DEPTH) {
            let id = Id { module, index };
            let own = self.program.declaration(id).doubt;
            self.meanings.found.push((id, doubt.or(own)));
            self.meanings.doubts.extend(doubt.into_iter().chain(own));
        }
    }

    /// Looks among the declarations and the imports of `module`.
    fn within(&mut self, module: usize, name: &str, doubt: Option<Doubt>) {
        let program = self.program;
        let before = self.meanings.found.len();
        self.declared(module, name, doubt);
        let is_declared = self.meanings.found[before..]
            .iter()
            .any(|(id, _)| program.declaration(*id).doubt.is_none());
        let imports = program.modules[module].import_names.get(name);
        for &index in imports.into_iter().flatten() {
            let Import { name, path, place, doubt: own } = &program.modules[module].imports[index];
            // The import of a module does not take its name away from an item.
            if path.len() == 1
                || program.links[module].get(path).is_some_and(Result::is_ok)
                    && !self.has_item(module, path)
            {
                continue;
            }
            self.steps += 1;
            self.meanings.doubts.extend(own);
            let cause = if self.trail.contains(&(module, name)) {
                "the imports form a cycle in which no module declares it; declare it in one"
            } else if self.trail.len() == MAX_DEPTH || self.steps > MAX_DEPTH * MAX_DEPTH {
                "it is passed on through more than 32 imports; import it from where it is declared"
            } else {
                self.trail.push((module, name));
                let was_sound = self.meanings.broken.is_none();
                self.item(module, path, place, doubt.or(*own));
                // naga_oil lets a module declare the very item that it fails to import.
                if is_declared && was_sound {
                    (self.meanings.broken, self.meanings.item) = (None, None);
                }
                self.trail.pop();
                continue;
            };
            self.meanings.broken.get_or_insert_with(|| program.cannot_import(path, place, cause));
            return;
        }
    }

    fn has_item(&self, module: usize, path: &[String]) -> bool {
        let (name, parent) = (&path[path.len() - 1], &path[..path.len() - 1]);
        matches!(self.program.links[module].get(parent),
            Some(Ok(parent)) if self.program.modules[*parent].names.contains_key(name))
    }

    /// Follows a full path that `module` uses.
    fn item(&mut self, module: usize, path: &[String], place: &Token, doubt: Option<Doubt>) {
        let program = self.program;
        let Some((name, parent)) = path.split_last() else { return };
        self.meanings.doubts.extend(doubt);
        let cause = match program.links[module].get(parent) {
            Some(&Ok(target)) => {
                let before = self.meanings.found.len();
                self.within(target, name, doubt);
                if self.meanings.found.len() > before {
                    return;
                }
                let file = &program.sources.file(program.modules[target].file).name;
                format!("`{file}` does not declare it; check the name and the defines")
            }
            Some(Err(_)) if parent == [CONSTANTS] => no_value(name),
            Some(Err(cause)) => cause.clone(),
            None => "the shader imports no such module; use a path that it has".to_owned(),
        };
        if self.meanings.broken.is_none() {
            self.meanings.broken = Some(match doubt {
                Some(doubt) => program.sources.explain(doubt),
                None => program.cannot_import(path, place, &cause),
            });
            self.meanings.item = doubt.is_none().then(|| name.clone());
            self.meanings.host_constant = (parent == [CONSTANTS]).then(|| name.clone());
        }
    }
}
