//! What is defined or specialised outside of its scope, as in `struct Outer::Inner { .. };`.

use super::parse::syntax::Declaration;
use super::resolver::{Meaning, Resolver, Scope, record_of};
use super::table::Want;
use super::ty::{Ty, TyId};
use super::unit::Global;
use crate::error::Error;

impl Resolver<'_> {
    /// Refuses a name that anything outside of its scope may define or replace.
    pub fn require_in_place(&self, name: usize) -> Result<(), Error> {
        let first = self.unit.elsewhere(self.stream.text(name)).next();
        first.map_or(Ok(()), |(at, _)| Err(self.out_of_place(at)))
    }

    fn out_of_place(&self, at: usize) -> Error {
        let cause =
            format!("`{}` is defined or specialised outside of its scope", self.stream.text(at));
        self.unsupported(at, cause, "move this into the struct or namespace")
    }

    /// Returns the definition, as `struct a::S { .. }`, of the type `name` that `scope` declares.
    pub fn defined_outside(&mut self, name: usize, scope: Scope) -> Result<Option<TyId>, Error> {
        let unit = self.unit;
        for (_, Global { declaration, namespace, flaw }) in unit.elsewhere(self.stream.text(name)) {
            if declaration.template.is_none()
                && declaration.is_definition()
                && self.scope_around(declaration, Scope::Namespace(*namespace))? == scope
            {
                self.stream.refuse(*flaw)?;
                return Ok(Some(self.class(declaration, scope)));
            }
        }
        Ok(None)
    }

    /// Refuses a member of a struct that a template outside of it may define or replace.
    pub fn require_no_outer_template(&mut self, name: usize) -> Result<(), Error> {
        let all = || self.unit.elsewhere(self.stream.text(name));
        match all().find(|(_, it)| it.declaration.template.is_some()) {
            Some((at, _)) => Err(self.out_of_place(at)),
            None => self.spend(all().count(), name),
        }
    }

    /// Returns the scope that a record belongs to, whose `declaration` is written in `scope`.
    pub fn scope_around(
        &mut self,
        declaration: &Declaration,
        scope: Scope,
    ) -> Result<Scope, Error> {
        let Some(home) = record_of(declaration).home else { return Ok(scope) };
        match self.meaning(home, scope, Want::Type)? {
            Meaning::Namespace(namespace) => Ok(Scope::Namespace(namespace)),
            meaning => {
                let ty = self.type_meant(meaning, home.start)?;
                match *self.types.bare(ty) {
                    Ty::Class(class) => Ok(Scope::Class(class)),
                    _ => Err(self.incomplete(home.end - 1)),
                }
            }
        }
    }
}
