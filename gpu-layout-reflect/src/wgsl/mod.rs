//! Reads WGSL, with the preprocessors and import systems that projects put on top of it.
//!
//! Few real shaders are valid WGSL as they stand, so naga never sees one whole. Loading turns files
//! into tokens (`token`), applies directives (`preprocess`), cuts the result into declarations
//! (`split`), applies `@if` within them (`translate`) and links modules (`program`). A query finds
//! the resources in use (`reach`), copies out the declarations that it needs (`extract`), has naga
//! lay them out (`compile`), and translates the result (`convert`).
//!
//! What loading cannot decide becomes a *doubt*: a condition without a value, say, or one on which
//! C's preprocessor and naga_oil differ (`branches`). It is attached to the tokens concerned, and
//! is an error only for a query that needs those tokens. That error also lists every other name
//! that lacks a value (`missing`).

mod arrays;
mod branches;
mod builtin;
mod compile;
mod condition;
mod constants;
mod convert;
mod defines;
mod disk;
mod doubt;
mod extract;
mod import;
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
mod sources;
mod split;
mod token;
mod translate;
mod uses;

pub(crate) use program::Program;

use crate::{Error, Query, Reflection};

/// The most levels of types, brackets, includes and defines within one another.
const MAX_NESTING: usize = 32;

impl Program {
    /// Answers `query`. Its `files` lack the shader itself, which the caller has read.
    pub(crate) fn query(&self, query: &Query) -> Result<Reflection, Error> {
        let mut reflection = match query {
            Query::Named(name) => named::read(self, name).map_err(|error| {
                let (roots, doubts) = missing::candidates(self, name);
                missing::add(self, error, roots, doubts)
            }),
            Query::Binding(group, binding) => resources::binding(self, *group, *binding),
            Query::PushConstants => resources::push_constants(self),
            Query::Resources => resources::all(self),
            Query::Root => Err(Error(format!(
                "`{}` is WGSL, not a reference layout: name the struct or the binding to check",
                self.name()
            ))),
        }?;
        reflection.is_buffer = matches!(query, Query::Binding(..) | Query::PushConstants);
        reflection.files = self.sources.imported_paths();
        Ok(reflection)
    }
}
