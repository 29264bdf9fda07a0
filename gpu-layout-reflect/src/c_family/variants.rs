//! Works out the constants that may stand for the variants of a Rust enum, such as `MODE_OFF`.

use gpu_layout_model::shader::{Constant, Constants};

use super::resolver::{Meaning, Resolver, Scope};
use super::table::{Declares, Entry, Sought, Table, Want};
use super::ty::Ty;

impl Resolver<'_> {
    /// Returns the integer constants and the unscoped enumerators of every namespace.
    pub fn named_integers(&mut self) -> Constants {
        let (stream, mut found) = (self.stream, Vec::new());
        for (index, namespace) in self.unit.namespaces.iter().enumerate() {
            let (table, scope) = (&namespace.table, Scope::Namespace(index));
            // In the order of the source, which a map does not keep.
            let mut all = Vec::new();
            for entries in table.entries.values() {
                all.extend(
                    entries.iter().find(|it| self.is_fixed(it, scope)).map(|it| (it.name, it)),
                );
            }
            all.sort_unstable_by_key(|&(name, _)| name);
            for (name, entry) in all {
                let (token, value) = (&stream.tokens[name], self.number_named(name, table, scope));
                // One whose value is unknown counts, so that it is no silent pass.
                if value.is_some() || self.may_be_integer(entry, scope) {
                    let (name, file) = (stream.text(name), &stream.sources.file(token.file).name);
                    found.push(Constant { name, value, file, line: token.line });
                }
            }
        }
        found.into_iter().collect()
    }

    fn is_fixed(&self, entry: &Entry, scope: Scope) -> bool {
        match &entry.declares {
            Declares::Enumerator(..) => true,
            Declares::Declarator(declaration, index) => {
                let declarator = &declaration.declarators[*index];
                declarator.value.is_some()
                    && declarator.steps.is_empty()
                    && declaration.template.is_none()
                    && self.is_constant(declaration, scope)
                    && !self.is_specialized(declaration)
            }
            _ => false,
        }
    }

    fn may_be_integer(&mut self, entry: &Entry, scope: Scope) -> bool {
        let Declares::Declarator(declaration, index) = &entry.declares else { return true };
        if self.infers_type(declaration) {
            return true;
        }
        let Ok(ty) = self.declarator_type(declaration, *index, scope) else { return true };
        matches!(self.types.bare(ty), Ty::Unread(_)) || self.integer_type(ty, entry.name).is_ok()
    }

    fn number_named(&mut self, name: usize, table: &Table, scope: Scope) -> Option<i128> {
        let sought = Sought { name, at: usize::MAX, want: Want::Any };
        match self.in_table(table, scope, sought).ok()?? {
            Meaning::Value(value) => Some(value.number),
            Meaning::Object(of, index, home) => {
                self.constant(&of, index, home, name).ok().map(|value| value.number)
            }
            _ => None,
        }
    }
}
