//! Gives specialization constants the values of the defines.

use super::module::Module;
use super::names::{is_called, list};
use crate::{Error, Scalar};
use ::spirv::Op;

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
            self.constants.leave_open(id);
            return Ok(());
        };
        if let Some((other, _)) = given.next() {
            let cause = format!("`{name}` and `{other}` are one specialization constant");
            return Err(self.error(cause, "remove one of the defines"));
        }
        // A float cannot size anything.
        let (Some(width), Some(scalar)) = (self.integer_width(ty), self.scalar(ty)) else {
            return Ok(());
        };
        let bits = integer(value, scalar, width).ok_or_else(|| {
            let (ty, cause) = (scalar.name(), format!("`{name}` cannot be `{value}`"));
            self.error(cause, format!("write a literal that fits its type, `{ty}`"))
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
        let known = list(self.specialized.iter().map(|&id| format!("`{}`", self.define_of(id))));
        Err(self.error(
            format!(
                "there is no specialization constant `{name}`; a macro cannot be set in a compiled module"
            ),
            match known.is_empty() {
                true => "remove the define".into(),
                false => format!("remove the define, or name one of {known}"),
            },
        ))
    }

    /// Refuses `lengths` that a pipeline may still change, and names all that they need at once.
    pub(super) fn require_settled(&self, lengths: Vec<u32>) -> Result<(), Error> {
        let open = self.constants.open_behind(lengths);
        if open.is_empty() {
            return Ok(());
        }
        let names = list(open.iter().map(|&id| format!("`{}`", self.define_of(id))));
        let defaults = list(open.iter().map(|&id| {
            format!("{} = {}", self.define_of(id), self.constants.value(id).unwrap_or_default())
        }));
        Err(self.error(
            format!("a length depends on {names}, which a pipeline can specialize"),
            format!("give the pipeline's values; the defaults are `define({defaults})`"),
        ))
    }

    /// Whether a define called `name` means `id`, by its name or by its number.
    fn is_constant(&self, id: u32, name: &str) -> bool {
        is_called(self.name(id), name) || name.parse().ok() == self.decorations(id).spec_id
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
