//! Chooses among the declarations that one scope has of a name.

use std::sync::Arc;

use super::parse::syntax::{Base, Declaration, Keyword, Span};
use super::resolver::{Meaning, Resolver, Scope, record_of};
use super::table::{Declares, Entry, Sought, Table, Want};
use super::ty::{Argument, Ty};
use super::unit::GLOBAL;
use crate::dialect::Dialect;
use crate::error::Error;

impl Resolver<'_> {
    /// A certain declaration wins over a doubtful one, since valid code cannot make them differ.
    pub fn in_table(
        &mut self,
        table: &Table,
        scope: Scope,
        sought: Sought,
    ) -> Result<Option<Meaning>, Error> {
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
        let is_typedef = matches!(&best.declares, Declares::Declarator(it, _) if it.is_typedef);
        if matches!(scope, Scope::Class(_)) && !is_typedef {
            self.require_no_outer_template(best.name)?;
        }
        Ok(Some(match &best.declares {
            Declares::Namespace(namespace) => Meaning::Namespace(*namespace),
            Declares::Alias(path) => self.meaning(*path, scope, sought.want)?,
            Declares::Tag(_) => self.tag(best, all, scope)?,
            Declares::Enumerator(declaration, index) => {
                Meaning::Value(self.enumerator(declaration, *index, scope, sought.name)?)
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
            let is_certain = entry.flaw.is_none();
            let is_rival = match *own {
                Meaning::Type(own) if is_certain && entry.from <= at => match self
                    .declared(it, *index, scope)
                {
                    Ok(Meaning::Type(other)) => {
                        self.is_same(Argument::Type(own), Argument::Type(other), at) == Ok(false)
                    }
                    _ => false,
                },
                Meaning::Type(_) => false,
                _ => {
                    declarator.value.is_some() && (is_certain || declarator.parameters().is_some())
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
        let flaw = all.iter().find_map(|entry| entry.flaw);
        let outside = self.defined_outside(seen.name, scope).transpose();
        let ty = outside.unwrap_or_else(|| self.undefined(seen.name, flaw));
        Ok(Meaning::Type(self.deferred(ty)))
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
