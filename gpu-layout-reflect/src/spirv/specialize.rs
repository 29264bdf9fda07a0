//! Gives specialization constants the values of the defines.

use std::collections::HashSet;

use ::spirv::Op;
use gpu_layout_model::Scalar;

use super::module::Module;
use super::names::is_called;
use crate::error::{Error, ErrorKind};
use crate::listing::list;

impl Module {
    /// Takes note of the specialization constant `id`, whose default has been read.
    pub(super) fn specialize(
        &mut self,
        ty: u32,
        id: u32,
        defines: &[(String, String)],
    ) -> Result<(), Error> {
        if self.decorations(id).spec_id.is_none() {
            return Ok(());
        }
        self.specialized.push(id);
        let mut given = defines.iter().filter(|(name, _)| self.is_constant(id, name));
        let Some((name, value)) = given.next() else {
            self.constants.open.insert(id);
            return Ok(());
        };
        if let Some((other, _)) = given.next() {
            let cause = format!("`{name}` and `{other}` are one specialization constant");
            return Err(self.error(ErrorKind::Usage, cause, "remove one of the defines"));
        }
        // A float cannot size anything.
        let (Some(width), Some(scalar)) = (self.integer_width(ty), self.scalar(ty)) else {
            return Ok(());
        };
        let bits = integer(value, scalar, width).ok_or_else(|| {
            let fix = format!("write a literal that fits its type, `{scalar}`");
            self.error(ErrorKind::Usage, format!("`{name}` cannot be `{value}`"), fix)
        })?;
        self.constants.define_integer(id, width, Op::Constant, &[bits as u32, (bits >> 32) as u32]);
        Ok(())
    }

    /// Refuses a define that would have no effect.
    pub(super) fn require_defined(&self, defines: &[(String, String)]) -> Result<(), Error> {
        let is_known = |name| self.specialized.iter().any(|&id| self.is_constant(id, name));
        let Some((name, _)) = defines.iter().find(|(name, _)| !is_known(name)) else {
            return Ok(());
        };
        let known =
            list(self.distinct(&self.specialized).map(|id| format!("`{}`", self.define_of(id))));
        let cause = format!(
            "there is no specialization constant `{name}`; a macro cannot be set in a compiled module"
        );
        let choice = if known.is_empty() { known } else { format!(", or name one of {known}") };
        Err(self.error(ErrorKind::Usage, cause, format!("remove the define{choice}")))
    }

    /// Refuses `lengths` that a pipeline may still change, and names all that they need at once.
    pub(super) fn require_settled(&self, lengths: Vec<u32>) -> Result<(), Error> {
        let open = self.constants.open_behind(lengths);
        if open.is_empty() {
            return Ok(());
        }
        let names = list(self.distinct(&open).map(|id| format!("`{}`", self.define_of(id))));
        let defaults = list(self.distinct(&open).map(|id| {
            format!("{} = {}", self.define_of(id), self.constants.value(id).unwrap_or_default())
        }));
        Err(self.error(
            ErrorKind::Undecided,
            format!("a length depends on {names}, which a pipeline can specialize"),
            format!("give the pipeline's values; the defaults are `define({defaults})`"),
        ))
    }

    /// Whether a define called `name` means `id`: by its number, or by the name of any constant
    /// with that number, since a pipeline sets them all.
    fn is_constant(&self, id: u32, name: &str) -> bool {
        let number = self.decorations(id).spec_id;
        let twins = number.and_then(|number| self.by_spec_id.get(&number));
        name.parse().ok() == number
            || twins.into_iter().flatten().any(|&twin| is_called(self.name(twin), name))
    }

    /// One of `ids` for each number.
    fn distinct<'a>(&self, ids: impl IntoIterator<Item = &'a u32>) -> impl Iterator<Item = u32> {
        let mut seen = HashSet::new();
        ids.into_iter().copied().filter(move |&id| seen.insert(self.decorations(id).spec_id))
    }

    fn define_of(&self, id: u32) -> String {
        match (self.name(id), self.decorations(id).spec_id) {
            ("", Some(number)) => number.to_string(),
            (name, _) => name.into(),
        }
    }
}

/// The bits of a literal, if it fits the type.
fn integer(literal: &str, scalar: Scalar, width: u32) -> Option<u64> {
    let value: i128 = match (literal.trim(), scalar) {
        ("false", Scalar::Bool) => 0,
        ("true", Scalar::Bool) => 1,
        (literal, _) => literal.trim_end_matches(['u', 'i']).parse().ok()?,
    };
    let least = if scalar.is_signed() { -1 << (width - 1) } else { 0 };
    (least..least + (1 << width)).contains(&value).then_some(value as u64)
}
