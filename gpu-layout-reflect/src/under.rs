//! Gives a shader the rules that its check implies, where it has none of its own.

use gpu_layout_model::rules::RuleSet;
use gpu_layout_model::shader::Reflection;

use crate::dialect::{Dialect, extension};
use crate::error::{Error, ErrorKind};
use crate::reader::Reader;
use crate::request::{Query, Shader, Source, TableRules};

/// What the Rust side of a check is laid out by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Under {
    /// It is not known.
    Unknown,
    /// One rule set.
    Rules(&'static RuleSet),
    /// Those of a table of bindings.
    Table(TableRules),
}

impl Reader {
    /// Reads as [`read`](Self::read) does, with `under` for what the source leaves open.
    ///
    /// It refuses a [`Shader::rules`] that has no effect.
    pub fn read_under(
        &mut self,
        shader: &Shader,
        query: &Query,
        under: Under,
    ) -> Result<Reflection, Error> {
        let name = match &shader.source {
            Source::File(file) => file.display().to_string(),
            Source::Memory(name, _) => name.clone(),
        };
        let no_effect = |why: &str| {
            let text = format!("`rules` has no effect on `{name}`, since {why}");
            Error::new(ErrorKind::Usage, text).or_in(&name)
        };
        if let Some(rules) = shader.rules {
            if *query == Query::Resources {
                return Err(no_effect(
                    "the table gives each buffer its rules\n\
                     fix: remove it, and give the table a `language` or the binding `rules`",
                ));
            }
            let reflection = self.read(shader, query)?;
            if !reflection.needs_rules {
                return Err(no_effect(&format!(
                    "the file fixes this layout itself\n\
                     fix: remove it; to compare the bytes that {rules} gives, check under that \
                     rule set, as in `under({rules}, shader(..))`"
                )));
            }
            return Ok(reflection);
        }
        // Each set of options is parsed anew, so these are kept from files that have no use for them.
        let may_need_rules = shader.language.is_some()
            || !matches!(&*extension(&name), "wgsl" | "wesl" | "spv" | "layout");
        match under {
            Under::Rules(rules)
                if may_need_rules && Dialect::of_language(rules.language).is_some() =>
            {
                self.read(&Shader { rules: Some(rules), ..shader.clone() }, query)
            }
            Under::Table(table) if may_need_rules && table.toolchain.name != "wgsl" => {
                self.read(&Shader { table: Some(table), ..shader.clone() }, query)
            }
            Under::Unknown | Under::Rules(_) | Under::Table(_) => self.read(shader, query),
        }
    }
}
