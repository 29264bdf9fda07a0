//! Reads layouts and resources from the decorations of a SPIR-V module.
//!
//! Only the instructions that declare something are decoded. The rest are skipped by their length,
//! so a module may use extensions that are newer than this crate.

mod constants;
mod decorations;
mod lines;
mod module;
mod names;
mod query;
mod resources;
mod specialize;
mod types;
mod words;

pub(crate) use module::Module;
