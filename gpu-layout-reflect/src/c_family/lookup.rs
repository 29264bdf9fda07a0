//! Finds what a name means at a token, by the rules of C++. Those of the other languages are a part
//! of them.

use super::parse::cursor::Parser;
use super::parse::stream::define_macro;
use super::parse::syntax::{Declaration, Flaw, Span};
use super::parse::words::Sym;
use super::resolver::{Meaning, Resolver, Scope};
use super::table::{Sought, Want};
use super::ty::Ty;
use super::unit::{GLOBAL, Target};
use crate::error::{Error, ErrorKind};

type Found = Result<Option<Meaning>, Error>;

/// A namespace whose names a directive makes visible, and the flaw of the way to it.
type Nominated = (usize, Option<Flaw>);

impl<'a> Resolver<'a> {
    /// Returns what the whole of `span` means.
    pub fn meaning(&mut self, span: Span, scope: Scope, want: Want) -> Result<Meaning, Error> {
        let mut parser = self.parser(span)?;
        let meaning = self.path(&mut parser, scope, want)?;
        self.parsed(parser.finish()).map(|()| meaning)
    }

    /// Takes a name with its scopes and template arguments.
    pub fn path(
        &mut self,
        parser: &mut Parser<'a>,
        scope: Scope,
        want: Want,
    ) -> Result<Meaning, Error> {
        let within = parser.eat_text("::").then_some(Meaning::Namespace(GLOBAL));
        self.nested(parser.at, |this| this.path_within(within, parser, scope, want))
    }

    pub fn path_within(
        &mut self,
        mut within: Option<Meaning>,
        parser: &mut Parser<'a>,
        scope: Scope,
        want: Want,
    ) -> Result<Meaning, Error> {
        loop {
            parser.eat_text("template");
            let name = self.parsed(parser.name())?;
            let want = if parser.peek() == Sym::Separator { Want::Type } else { want };
            let sought = Sought { name, at: name, want };
            let mut meaning = match within {
                Some(outer) => self.qualified(&outer, sought)?,
                None => self.unqualified(scope, sought)?,
            };
            if parser.is(b'<') && self.takes_arguments(&meaning) {
                let arguments = match (parser.angles(), &meaning) {
                    (Err(_), Meaning::Library(_)) => return Err(self.unknown(name)),
                    (arguments, _) => self.parsed(arguments)?,
                };
                meaning = self.instantiate(&meaning, name, &arguments, scope)?;
            } else if let Meaning::Template(template, ..) = &meaning {
                meaning = self.own_instance(template, scope).unwrap_or(meaning);
            }
            if !parser.eat_separator() {
                return Ok(meaning);
            }
            within = Some(meaning);
        }
    }

    fn takes_arguments(&self, meaning: &Meaning) -> bool {
        matches!(meaning, Meaning::Template(..) | Meaning::Library(_))
    }

    /// Within a template, its bare name means the instance.
    fn own_instance(&mut self, template: &Declaration, mut scope: Scope) -> Option<Meaning> {
        let name = self.stream.text(template.record()?.name?);
        while !matches!(scope, Scope::Namespace(_)) {
            if let Scope::Class(class) = scope
                && self.classes[class].record().name.is_some_and(|it| self.stream.text(it) == name)
            {
                return Some(Meaning::Type(self.types.add(Ty::Class(class))));
            }
            scope = self.parent(scope);
        }
        None
    }

    fn qualified(&mut self, outer: &Meaning, sought: Sought) -> Result<Meaning, Error> {
        let found = match *outer {
            Meaning::Namespace(namespace) => self.in_namespace(namespace, sought)?,
            Meaning::Type(ty) => match *self.types.bare(ty) {
                Ty::Class(class) => self.in_class(class, sought)?,
                Ty::Unread(error) => return Err(self.errors[error].clone()),
                _ => None,
            },
            Meaning::Library(name) => return Err(self.unknown(name)),
            _ => None,
        };
        found.ok_or_else(|| self.unknown(sought.name))
    }

    pub fn unqualified(&mut self, mut scope: Scope, sought: Sought) -> Result<Meaning, Error> {
        let text = self.stream.text(sought.name);
        loop {
            match scope {
                Scope::Namespace(namespace) => return self.outwards(namespace, sought),
                Scope::Bindings(index) => {
                    let names = &self.bindings[index].names;
                    if let Some(&(_, it)) = names.iter().find(|it| self.stream.text(it.0) == text) {
                        return Ok(it.into());
                    }
                }
                Scope::Class(class) => {
                    let body = self.body(class)?;
                    if let Some(meaning) = self.in_table(&body.table, scope, sought)? {
                        return Ok(meaning);
                    }
                    if let Some(meaning) = self.in_bases(class, sought)? {
                        return self.inherited(meaning, scope, sought);
                    }
                }
            }
            scope = self.parent(scope);
        }
    }

    /// A template does not see into a base that depends on its parameters, except under MSVC.
    fn inherited(
        &mut self,
        meaning: Meaning,
        class: Scope,
        sought: Sought,
    ) -> Result<Meaning, Error> {
        let mut scope = class;
        while let Scope::Class(_) = scope {
            scope = self.parent(scope);
        }
        let is_hidden = matches!(scope, Scope::Bindings(_))
            && match self.unqualified(self.parent(class), sought)? {
                Meaning::Library(name) => self.library_type(name, &[]).is_ok(),
                outer => !outer.is(&meaning),
            };
        if !is_hidden {
            return Ok(meaning);
        }
        Err(self.ambiguous(sought.name, "in a base class of a template, and outside of it"))
    }

    fn in_class(&mut self, class: usize, sought: Sought) -> Found {
        let body = self.body(class)?;
        let sought = Sought { at: usize::MAX, ..sought };
        match self.in_table(&body.table, Scope::Class(class), sought)? {
            None => self.in_bases(class, sought),
            found => Ok(found),
        }
    }

    fn in_bases(&mut self, class: usize, sought: Sought) -> Found {
        let mut found = None;
        for &base in self.bases(class)?.iter() {
            match *self.types.bare(base) {
                Ty::Class(inner) => {
                    let own = self.classes[inner].record().name.map(|it| self.stream.text(it));
                    let next = match own == Some(self.stream.text(sought.name)) {
                        true if self.stream.syms[sought.name + 1] == Sym::Mark(b'<') => None,
                        true => Some(Meaning::Type(base)),
                        false => self.nested(sought.name, |this| this.in_class(inner, sought))?,
                    };
                    found = self.only(found, next, sought.name)?;
                }
                Ty::Unread(error) => return Err(self.errors[error].clone()),
                _ => {}
            }
        }
        Ok(found)
    }

    /// Looks for `namespace::name`.
    pub fn in_namespace(&mut self, namespace: usize, sought: Sought) -> Found {
        let table = &self.unit.namespaces[namespace].table;
        let mut found = self.in_table(table, Scope::Namespace(namespace), sought)?;
        if found.is_none() {
            let nominated = self.nominated(namespace, sought.at)?;
            for &other in &nominated {
                let next = self.in_nominated(other, sought)?;
                found = self.only(found, next, sought.name)?;
            }
            let is_library = |it: usize| self.unit.namespaces[it].is_library;
            if found.is_none()
                && (is_library(namespace) || nominated.iter().any(|it| is_library(it.0)))
            {
                found = Some(self.in_library(namespace, sought.name));
            }
        }
        Ok(found)
    }

    /// Looks outwards. What a directive makes visible appears in the nearest namespace that
    /// encloses both the directive and its target.
    fn outwards(&mut self, mut namespace: usize, sought: Sought) -> Result<Meaning, Error> {
        let namespaces = &self.unit.namespaces;
        let mut waiting = Vec::new();
        loop {
            waiting.append(&mut self.nominated(namespace, sought.at)?);
            let table = &namespaces[namespace].table;
            let mut found = self.in_table(table, Scope::Namespace(namespace), sought)?;
            let is_inside = |&mut (mut other, _): &mut Nominated| {
                while namespaces[other].depth > namespaces[namespace].depth {
                    other = namespaces[other].parent;
                }
                other == namespace
            };
            for other in waiting.extract_if(.., is_inside) {
                let next = self.in_nominated(other, sought)?;
                found = self.only(found, next, sought.name)?;
            }
            match found {
                Some(meaning) => return Ok(meaning),
                None if namespace == GLOBAL => return Ok(self.in_library(GLOBAL, sought.name)),
                None => namespace = namespaces[namespace].parent,
            }
        }
    }

    fn in_library(&self, namespace: usize, name: usize) -> Meaning {
        let inner = self.unit.library(namespace, self.stream.text(name));
        inner.map_or(Meaning::Library(name), Meaning::Namespace)
    }

    fn in_nominated(&mut self, (namespace, flaw): Nominated, sought: Sought) -> Found {
        let table = &self.unit.namespaces[namespace].table;
        let found = self.in_table(table, Scope::Namespace(namespace), sought)?;
        self.stream.refuse(flaw.filter(|_| found.is_some())).map(|()| found)
    }

    /// Returns the namespaces that the directives of `start` lead to before the token `at`.
    fn nominated(&mut self, start: usize, at: usize) -> Result<Vec<Nominated>, Error> {
        let (mut all, mut next) = (vec![(start, None)], 0);
        while let Some(&(namespace, flaw)) = all.get(next) {
            next += 1;
            let directives = self.unit.namespaces[namespace].directives.iter();
            for directive in directives.take_while(|directive| directive.from <= at) {
                self.spend(1 + all.len() / 64, directive.from)?;
                let target = match directive.target {
                    Target::Child(child) => Some(child),
                    Target::Path(path) => self.target(path, namespace)?,
                };
                let flaw = directive.flaw.or(flaw);
                match all.iter_mut().find(|(known, _)| Some(*known) == target) {
                    Some((_, known)) => *known = known.and(flaw),
                    None => all.extend(target.map(|target| (target, flaw))),
                }
            }
        }
        all.remove(0);
        Ok(all)
    }

    /// Returns the namespace that a directive names, unless it is one of a header that is not read.
    fn target(&mut self, path: Span, namespace: usize) -> Result<Option<usize>, Error> {
        if let Some(&known) = self.targets.get(&path.start) {
            return Ok(known);
        }
        let mut parser = Parser::new(self.stream, path);
        let target = match self.path(&mut parser, Scope::Namespace(namespace), Want::Type) {
            Ok(Meaning::Namespace(target)) => Some(target),
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            _ => None,
        };
        self.targets.insert(path.start, target);
        Ok(target)
    }

    fn only(&self, first: Option<Meaning>, second: Option<Meaning>, name: usize) -> Found {
        match (&first, &second) {
            (Some(first), Some(second)) if !first.is(second) => {
                Err(self.ambiguous(name, "in two scopes that are both seen here"))
            }
            _ => Ok(first.or(second)),
        }
    }

    pub fn ambiguous(&self, name: usize, how: &str) -> Error {
        let cause = format!("`{}` is declared {how}", self.stream.text(name));
        let fix = "write the scope of the one that is meant, or rename the other";
        self.stream.error(ErrorKind::Ambiguous, name, cause, fix)
    }

    pub fn unknown(&self, name: usize) -> Error {
        let word = self.stream.text(name);
        let cause = format!("`{word}` is not declared here, nor a type that this reader knows");
        let syms = &self.stream.syms;
        let is_of_library = name > 0 && syms[name - 1] == Sym::Separator
            || matches!(syms[name + 1], Sym::Separator | Sym::Mark(b'<'));
        let fix = match is_of_library {
            true => "if the project declares it, add the folder of its header to `include`; \
                     replace a library's class by numbers, arrays or pointers"
                .to_owned(),
            false => format!("declare it first; if it is a macro, {}", define_macro(word)),
        };
        let error = self.stream.error(ErrorKind::NotFound, name, cause, &fix);
        self.with_unread(error)
    }

    /// Adds that a header was not found, if so.
    pub fn with_unread(&self, error: Error) -> Error {
        match self.unit.unread {
            Some(flaw) => error.with_note(format!("note: {}", self.stream.explain(flaw))),
            None => error,
        }
    }
}
