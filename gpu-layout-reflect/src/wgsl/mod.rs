//! Reads WGSL, with the preprocessors and import systems that projects put on top of it.
//!
//! Few real shaders are valid WGSL as they stand, so naga never sees one whole. Loading turns files
//! into tokens (`lex`), applies directives (`preprocess`), cuts the result into declarations
//! (`split`), applies `@if` within them (`translate`) and links modules (`program`). A query finds
//! the resources in use (`reach`), copies out the declarations that it needs (`extract`), has naga
//! lay them out (`compile`), and translates the result (`convert`).
//!
//! A condition on which C's preprocessor and naga_oil differ (`branches`) is a doubt, like one
//! without a value. The error for a doubt also lists every other name that lacks one (`missing`).

mod attribute;
mod branches;
mod builtin;
mod compile;
mod condition;
mod constants;
mod convert;
mod defines;
mod extract;
mod import;
mod lex;
mod locate;
mod missing;
mod named;
mod oil;
mod portable;
mod preprocess;
mod program;
mod reach;
mod resources;
mod scope;
mod split;
mod translate;
mod uses;

use gpu_layout_model::shader::Reflection;

use crate::error::{Error, ErrorKind};
use crate::request::Query;
pub(crate) use program::Program;

impl Program {
    /// Answers `query`. Its `files` lack the shader itself, which the caller has read.
    pub(crate) fn query(&self, query: &Query) -> Result<Reflection, Error> {
        let mut reflection = match query {
            Query::Named(name) => named::read(self, name),
            Query::Binding(group, binding) => resources::binding(self, *group, *binding),
            Query::PushConstants => resources::push_constants(self),
            Query::Resources => resources::all(self),
            Query::Root => {
                let fix = "name the struct or the binding to check";
                let message = format!("`{}` is WGSL, not a reference layout: {fix}", self.name());
                Err(Error::new(ErrorKind::Usage, message))
            }
        }?;
        reflection.is_buffer = matches!(query, Query::Binding(..) | Query::PushConstants);
        reflection.files = self.sources.imported_paths();
        Ok(reflection)
    }
}
