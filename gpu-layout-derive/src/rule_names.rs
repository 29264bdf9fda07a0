//! Finds the rule sets that a reader needs, by the names that are written for them.
//!
//! A macro cannot resolve a name. So each that a reader has relied on is confirmed in a const.

use crate::assert::call_at;
use crate::errors::unknown;
use crate::shader::{Around, OwnRules};
use crate::syntax::plain;
use gpu_layout_model::bindings::Toolchain;
use gpu_layout_model::rules::{RuleSet, sets};
use gpu_layout_reflect::{BindingRules, Format, Reflection, TableRules, Under};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Error, Expr, ExprLit, Lit, Path, Result};

/// Returns the rule set that has the last name of `path`.
pub(crate) fn rules(path: &Path) -> Result<&'static RuleSet> {
    sets::named(&plain(last(path))).ok_or_else(|| {
        let known: Vec<_> = sets::ALL.iter().map(|rules| rules.name).collect();
        unknown(last(path), "a rule set's own name, which the reader needs", &known)
    })
}

/// A const that fails unless `path` is the rule set of its name.
pub(crate) fn confirm(path: &Path, krate: &TokenStream) -> Result<TokenStream> {
    let name = rules(path)?.name;
    let arguments = quote!(<#path as #krate::__private::HasRules>::RULES, #name);
    Ok(call_at(last(path).span(), krate, &quote!(named_rules), &arguments))
}

fn last(path: &Path) -> &Ident {
    &path.segments[path.segments.len() - 1].ident
}

impl Around<'_> {
    /// All of it that a macro can tell.
    pub fn under(&self) -> Under {
        let known = match self {
            Self::Under(path) => path.and_then(|path| rules(path).ok()).map(Under::Rules),
            Self::Table(language, own) => Toolchain::named(language).map(|toolchain| {
                let known = |it: &OwnRules<'_>| {
                    let (slot, rules) = (it.slot().ok()?, rules(it.rules).ok()?);
                    Some(BindingRules { slot, is_uniform: it.is_uniform, rules })
                };
                Under::Table(TableRules { toolchain, own: own.iter().filter_map(known).collect() })
            }),
        };
        known.unwrap_or(Under::Unknown)
    }

    /// Confirms all that `reflection` may depend on, and refuses what a macro could not tell.
    pub fn confirm(&self, reflection: &Reflection, krate: &TokenStream) -> Result<TokenStream> {
        match self {
            Self::Under(Some(path)) if reflection.needs_rules => confirm(path, krate),
            Self::Table(_, own) if matches!(reflection.format, Format::Hlsl | Format::Slang) => {
                own.iter().map(|it| it.slot().and_then(|_| confirm(it.rules, krate))).collect()
            }
            Self::Under(_) | Self::Table(..) => Ok(TokenStream::new()),
        }
    }

    /// Explains why a reader may lack rules although there is an `under(..)`.
    pub fn alias_note(&self) -> Option<String> {
        let Self::Under(Some(path)) = self else { return None };
        rules(path).is_err().then(|| {
            let alias = last(path);
            format!(
                "\n`under({alias}, ..)` gives the reader neither rules nor a language, since a macro \
                 cannot see what `{alias}` stands for; if it needs them, write the rule set's own name"
            )
        })
    }
}

impl OwnRules<'_> {
    fn slot(&self) -> Result<Option<(u32, u32)>> {
        let Some((set, binding)) = self.slot else { return Ok(None) };
        Ok(Some((set.map_or(Ok(0), number)?, number(binding)?)))
    }
}

fn number(value: &Expr) -> Result<u32> {
    match value {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse(),
        Expr::Group(group) => number(&group.expr),
        _ => Err(Error::new_spanned(
            value,
            "the reader needs the slot of a binding that has `rules`, and a macro cannot see a \
             constant's value; write a literal here, or check at run time with `Shader::check_bindings`",
        )),
    }
}
