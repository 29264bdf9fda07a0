//! Finds what a name means at a token, by the rules of C++. Those of the other languages are a part
//! of them.

use std::sync::Arc;

use super::parse::cursor::Parser;
use super::parse::stream::define_macro;
use super::parse::syntax::{Base, Declaration, Flaw, Keyword, Span};
use super::parse::words::Sym;
use super::resolver::{Meaning, Resolver, Scope, record_of};
use super::table::{Declares, Entry, Table};
use super::ty::{Argument, Ty};
use super::unit::{GLOBAL, Target};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};

/// Which declarations a look-up sees.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    /// What may follow `struct`.
    Tag,
    /// Types and namespaces. Where one is due, valid code has no variable in the way.
    Type,
    Any,
}

/// A name, and from where it is looked at.
#[derive(Clone, Copy)]
pub(super) struct Sought {
    pub name: usize,
    /// Later declarations are not seen.
    pub at: usize,
    pub want: Want,
}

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

    /// A certain declaration wins over a doubtful one, since valid code cannot make them differ.
    pub fn in_table(&mut self, table: &Table, scope: Scope, sought: Sought) -> Found {
        let all = table.entries.get(self.stream.text(sought.name)).map_or(&[][..], Vec::as_slice);
        self.spend(all.len(), sought.name)?;
        // The order of Slang's declarations does not matter.
        let at = if self.stream.dialect == Dialect::Slang { usize::MAX } else { sought.at };
        let seen = all.iter().filter(|it| it.from <= at && self.sees(it, scope, sought.want));
        let Some(best) = seen.min_by_key(|entry| rank(entry)) else {
            let open = table.open.filter(|&(from, _)| from <= at);
            return self.stream.refuse(open.map(|(_, flaw)| flaw)).map(|()| None);
        };
        if best.flaw.is_some() && self.only_restate_library(all, scope) {
            return Ok(Some(Meaning::Library(sought.name)));
        }
        if !matches!(best.declares, Declares::Namespace(_)) {
            self.stream.refuse(best.flaw)?;
        }
        Ok(Some(match &best.declares {
            Declares::Namespace(namespace) => Meaning::Namespace(*namespace),
            Declares::Alias(path) => self.meaning(*path, scope, sought.want)?,
            Declares::Tag(_) => self.tag(best, all, scope)?,
            Declares::Enumerator(declaration, index) => {
                Meaning::Value(self.enumerator(declaration, *index, scope)?)
            }
            Declares::Declarator(declaration, _) if declaration.template.is_some() => {
                Meaning::Template(declaration.clone(), best.name, scope)
            }
            Declares::Declarator(declaration, index) => {
                let meaning = self.declared(declaration, *index, scope)?;
                self.require_no_rival(best, &meaning, all, sought.at, scope)?;
                meaning
            }
            Declares::Perhaps => return Ok(None),
        }))
    }

    /// Whether `entries` are typedefs that give a name of the library the type that it has there.
    /// Code for NVRTC, which has no `stdint.h`, has such under a condition.
    fn only_restate_library(&mut self, entries: &[Entry], scope: Scope) -> bool {
        scope == Scope::Namespace(GLOBAL)
            && entries.iter().all(|entry| {
                let Declares::Declarator(it, 0) = &entry.declares else { return false };
                let (Base::Primitive(words), [declarator]) = (&it.base, &it.declarators[..]) else {
                    return false;
                };
                let span = Span { start: it.at.min(entry.name), end: declarator.end + 1 };
                let is_bare = declarator.steps.is_empty()
                    && declarator.attributes.is_empty()
                    && it.attributes.is_empty();
                let (Ok(own), Ok(known)) =
                    (self.primitive(words), self.library_type(entry.name, &[]))
                else {
                    return false;
                };
                it.is_typedef
                    && is_bare
                    && self.stream.is_conditional(span)
                    && self.footprint(own, entry.name).is_ok()
                    && self.types.bare(own) == self.types.bare(known)
            })
    }

    /// Refuses a second definition of a constant, an overload of a function, and a typedef before
    /// the token `at` that gives the name another type.
    fn require_no_rival(
        &mut self,
        best: &Entry,
        own: &Meaning,
        all: &[Entry],
        at: usize,
        scope: Scope,
    ) -> Result<(), Error> {
        for entry in all.iter().filter(|it| it.name != best.name) {
            let Declares::Declarator(it, index) = &entry.declares else { continue };
            let declarator = &it.declarators[*index];
            let is_rival = match *own {
                Meaning::Type(own) if entry.flaw.is_none() && entry.from <= at => {
                    matches!(self.declared(it, *index, scope), Ok(Meaning::Type(other))
                        if self.is_same(Argument::Type(own), Argument::Type(other), at) == Ok(false))
                }
                Meaning::Type(_) => false,
                _ => {
                    declarator.value.is_some()
                        && (entry.flaw.is_none() || declarator.parameters().is_some())
                }
            };
            if is_rival {
                return Err(self.ambiguous(entry.name, "twice"));
            }
        }
        Ok(())
    }

    fn sees(&self, entry: &Entry, scope: Scope, want: Want) -> bool {
        match &entry.declares {
            Declares::Declarator(declaration, _) if declaration.is_typedef => want != Want::Tag,
            // The members of a struct are no names of their own in C and GLSL.
            Declares::Declarator(..) if matches!(scope, Scope::Class(_)) => {
                want == Want::Any && !matches!(self.stream.dialect, Dialect::OpenCl | Dialect::Glsl)
            }
            Declares::Declarator(..) | Declares::Enumerator(..) => want == Want::Any,
            _ => true,
        }
    }

    /// Finds the definition among `all` the entries of a struct that `seen` declares.
    fn tag(&mut self, seen: &Entry, all: &[Entry], scope: Scope) -> Result<Meaning, Error> {
        if let Scope::Class(_) = scope {
            self.require_in_place(seen.name)?;
        }
        let mut definitions: Vec<(&Arc<Declaration>, &Entry)> = Vec::new();
        for entry in all {
            match &entry.declares {
                Declares::Tag(it) if record_of(it).arguments.is_some() => {}
                Declares::Tag(it) if it.template.is_some() => {
                    return Ok(Meaning::Template(it.clone(), entry.name, scope));
                }
                Declares::Tag(it) if record_of(it).body.is_some() => definitions.push((it, entry)),
                _ => {}
            }
        }
        definitions.retain(|(_, entry)| entry.flaw.is_none());
        match definitions[..] {
            [(only, _)] if record_of(only).keyword == Keyword::Block => {
                let block = self.class(only, scope);
                return Ok(Meaning::Type(self.types.add(Ty::Pointer(block))));
            }
            [(only, _)] => return Ok(Meaning::Type(self.class(only, scope))),
            [_, (_, second), ..] => return Err(self.ambiguous(second.name, "twice")),
            [] => {}
        }
        let undefined = self.undefined(seen.name, all.iter().find_map(|entry| entry.flaw));
        Ok(Meaning::Type(self.deferred(undefined)))
    }

    pub fn ambiguous(&self, name: usize, how: &str) -> Error {
        let cause = format!("`{}` is declared {how}", self.stream.text(name));
        let fix = "write the scope of the one that is meant, or rename the other";
        self.stream.error(ErrorKind::Ambiguous, name, cause, fix)
    }

    pub fn unknown(&self, name: usize) -> Error {
        let word = self.stream.text(name);
        let cause = format!("`{word}` is not declared here, nor a type that this reader knows");
        let fix = format!("declare it first; if it is a macro, {}", define_macro(word));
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

/// Orders the entries of one name, with the one that a look-up takes first. In C a typedef and a
/// tag of one name may be different types, and the bare name is the typedef.
fn rank(entry: &Entry) -> (u8, bool, bool) {
    let (order, is_bare) = match &entry.declares {
        Declares::Perhaps => (2, false),
        Declares::Tag(_) => (1, false),
        Declares::Declarator(it, index) => (0, it.declarators[*index].value.is_none()),
        _ => (0, false),
    };
    (order, entry.flaw.is_some(), is_bare)
}
