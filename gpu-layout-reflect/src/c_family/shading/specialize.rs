//! Specialization constants, whose values come from the defines.

use std::collections::BTreeSet;

use gpu_layout_model::shader::{Reflection, Type};

use super::attributes::Attributes;
use super::settings::SPECIALIZED;
use crate::c_family::parse::syntax::Declaration;
use crate::c_family::resolver::{Resolver, Scope, Specializing};
use crate::c_family::table::Declares;
use crate::c_family::unit::GLOBAL;
use crate::c_family::value::Value;
use crate::error::{Error, ErrorKind};

impl Resolver<'_> {
    pub fn is_specialized(&self, declaration: &Declaration) -> bool {
        Attributes::of(self.stream, declaration, None).has(SPECIALIZED)
    }

    /// Returns the value of the specialization constant at the token `name`.
    pub fn specialized(
        &mut self,
        declaration: &Declaration,
        name: usize,
        default: Value,
        scope: Scope,
    ) -> Result<Value, Error> {
        let (id, word) = (self.constant_id(declaration, scope)?, self.stream.text(name));
        match (self.given(id, word, default, name)?, self.specializing) {
            (_, Specializing::Never) | (None, Specializing::IfGiven) => Ok(default),
            (Some(given), _) => Ok(given),
            (None, Specializing::Always) => {
                let cause =
                    format!("a length depends on `{word}`, which a pipeline can specialize");
                let fix = format!(
                    "give the pipeline's value; the default is `define({word} = {})`",
                    default.number
                );
                Err(self.undecided(name, cause, &fix))
            }
        }
    }

    fn constant_id(
        &mut self,
        declaration: &Declaration,
        scope: Scope,
    ) -> Result<Option<usize>, Error> {
        let attribute = Attributes::of(self.stream, declaration, None).find(&["constant_id"]);
        attribute.map(|it| self.nested(it.name, |this| this.number_in(it, 0, scope))).transpose()
    }

    /// Returns what a define gives to a constant: by its name, its id, or the name of another with
    /// that id, since a pipeline sets them all.
    pub(super) fn given(
        &mut self,
        id: Option<usize>,
        name: &str,
        default: Value,
        at: usize,
    ) -> Result<Option<Value>, Error> {
        let mut found = None;
        for (key, text) in &self.settings.constants {
            let twin =
                match self.unit.namespaces[GLOBAL].table.entries.get(key).map(|it| &it[0].declares)
                {
                    Some(Declares::Declarator(twin, _)) => {
                        self.constant_id(twin, Scope::Namespace(GLOBAL))?
                    }
                    _ => key.parse().ok(),
                };
            if key != name && (id.is_none() || twin != id) {
                continue;
            }
            let number = match text.trim() {
                word @ ("false" | "true") => Some(i128::from(word == "true")),
                text => text.trim_end_matches(['u', 'i']).parse().ok(),
            };
            let value =
                number.map(|it| Value::new(it, default.ty)).filter(|it| Some(it.number) == number);
            if value.is_none() || found.is_some() {
                let cause = format!("`{key}` cannot be `{text}`");
                let fix =
                    format!("give this constant one define, which fits a `{}`", default.ty.name());
                return Err(self.stream.error(ErrorKind::Usage, at, cause, &fix));
            }
            found = value;
        }
        Ok(found)
    }

    /// A module's offsets and strides are those of the defaults, whatever a pipeline sets.
    pub(super) fn require_unmoved(
        &self,
        specialized: &Reflection,
        default: &Reflection,
    ) -> Result<(), Error> {
        if places(specialized) == places(default) {
            return Ok(());
        }
        let cause = "a specialized length would move a member or change a stride, but a module keeps those of the default";
        let fix = "give the default value, or make that array the last member of its buffer";
        Err(self.whole_error(ErrorKind::Unsupported, cause, fix))
    }
}

fn places(reflection: &Reflection) -> BTreeSet<(&str, Vec<u64>)> {
    let of_types = reflection.types.iter().filter_map(|ty| match ty {
        Type::Struct { name, members, .. } => {
            Some((&**name, members.iter().map(|it| it.offset).collect()))
        }
        Type::Array { element, stride, .. } => match &reflection.types[*element] {
            Type::Struct { name, .. } => Some((&**name, vec![*stride])),
            _ => Some(("", vec![*stride])),
        },
        _ => None,
    });
    of_types.chain(reflection.strides.iter().map(|it| ("", vec![it.0]))).collect()
}
