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
mod query;
mod reach;
mod resources;
mod scope;
mod split;
mod translate;
mod uses;

pub(crate) use program::Program;
