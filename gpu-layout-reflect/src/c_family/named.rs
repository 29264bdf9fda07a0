//! Finds the type that a query names.

use std::collections::BTreeSet;

use super::parse::syntax::Span;
use super::resolver::{Meaning, Resolver, Scope};
use super::table::{Declares, Sought, Want};
use super::ty::TyId;
use super::unit::GLOBAL;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::listing::list;

impl Resolver<'_> {
    /// Returns what `name` means at the end of the shader, or else in the one namespace that has it.
    pub fn named_type(&mut self, name: Span) -> Result<TyId, Error> {
        let mut parser = self.parser(name)?;
        let is_rooted = parser.eat_text("::");
        let home = if is_rooted { Some(GLOBAL) } else { self.home_of(parser.at, Want::Type)? };
        let Some(home) = home else { return Err(self.no_struct(name)) };
        let within = Some(Meaning::Namespace(home));
        let meaning =
            self.path_within(within, &mut parser, Scope::Namespace(GLOBAL), Want::Type)?;
        self.parsed(parser.finish())?;
        match meaning {
            Meaning::Library(_) => Err(self.no_struct(name)),
            _ => self.type_meant(meaning, name.start),
        }
    }

    /// Returns the namespace in which to look for the token `name` of a query.
    fn home_of(&mut self, name: usize, want: Want) -> Result<Option<usize>, Error> {
        let sought = Sought { name, at: name, want };
        if !matches!(self.in_namespace(GLOBAL, sought)?, None | Some(Meaning::Library(_))) {
            return Ok(Some(GLOBAL));
        }
        let mut homes: Vec<(usize, Meaning)> = Vec::new();
        for (index, namespace) in self.unit.namespaces.iter().enumerate() {
            if namespace.table.entries.contains_key(self.stream.text(name))
                && let Some(meaning) =
                    self.in_table(&namespace.table, Scope::Namespace(index), sought)?
                && !homes.first().is_some_and(|(_, first)| first.is(&meaning))
            {
                homes.push((index, meaning));
            }
        }
        if homes.len() < 2 {
            return Ok(homes.pop().map(|(home, _)| home));
        }
        let word = self.stream.text(name);
        let paths = homes.iter().map(|&(home, _)| format!("`{}`", self.unit.full_name(home, word)));
        let cause = format!("more than one namespace has a `{word}`");
        Err(self.stream.error(
            ErrorKind::Ambiguous,
            name,
            cause,
            &format!("name one of {}", list(paths)),
        ))
    }

    fn no_struct(&self, name: Span) -> Error {
        let word = self.stream.text(name.end - 1);
        if self.stream.dialect != Dialect::Metal
            && self.kernels().any(|(it, at)| it.flaw.is_none() && self.stream.text(at) == word)
        {
            let (cause, fix) =
                (format!("`{word}` is a kernel"), format!("write `kernel = \"{word}\"`"));
            return self.stream.error(ErrorKind::Usage, name.start, cause, &fix);
        }
        let mut names = BTreeSet::new();
        for (index, namespace) in self.unit.namespaces.iter().enumerate() {
            for (word, entries) in &namespace.table.entries {
                let is_struct = entries.iter().any(|entry| match &entry.declares {
                    Declares::Tag(it) => {
                        it.record().is_some_and(|it| it.body.is_some() && !it.is_enum())
                    }
                    Declares::Declarator(it, _) => {
                        it.is_typedef && it.record().is_some_and(|it| !it.is_enum())
                    }
                    _ => false,
                });
                if is_struct {
                    names.insert((index, word.as_str()));
                }
            }
        }
        self.not_found("struct", name, names)
    }

    /// Says that the shader has no `what` of this name, but `others`, each in its namespace.
    pub fn not_found(&self, what: &str, name: Span, others: BTreeSet<(usize, &str)>) -> Error {
        let cause = format!("there is no {what} `{}`", self.stream.spelling(name));
        let names =
            others.iter().map(|&(home, word)| format!("`{}`", self.unit.full_name(home, word)));
        let fix = match others.is_empty() {
            true => format!("check the path and the defines, since there is no {what} at all"),
            false => format!("name one of {}", list(names)),
        };
        self.with_unread(self.stream.error(ErrorKind::NotFound, name.start, cause, &fix))
    }
}
