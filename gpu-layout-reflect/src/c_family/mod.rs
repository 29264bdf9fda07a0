//! Reads GLSL, HLSL, Slang, Metal, CUDA, HIP and OpenCL.
//!
//! Loading turns files into tokens (`preprocess`), cuts those into declarations (`parse`), and
//! lists the names of each namespace (`unit`, `table`). Nothing is understood yet, so a header may
//! hold any amount of C++ that this reader does not know.
//!
//! A query then works outwards from one name, in a `Resolver`:
//!
//! 1. `lookup` finds what a name means at its token. `types`, `templates`, `constants`, `enums` and
//!    `library` turn that into a type without a layout (`ty`), and `classes` lists a struct's data.
//! 2. `place` lays it out by a rule set. `records`, `bits`, `attributes` and `packing` add what C has
//!    beyond that, and `shading` what GLSL, HLSL and Slang have.
//! 3. `extract` follows the pointers, and returns the model's types.
//!
//! Text that is doubtful or does not parse has a *flaw*. The names that it may declare are listed
//! with that flaw, so a look-up that could end there fails, and never finds a name further out.

mod attributes;
mod bits;
mod classes;
mod constants;
mod dialect;
mod entries;
mod enums;
mod extract;
mod kernels;
mod library;
mod lookup;
mod named;
mod outside;
mod packing;
mod parse;
mod place;
mod preprocess;
mod program;
mod records;
mod resolver;
mod shading;
mod specializations;
mod table;
mod templates;
mod ty;
mod types;
mod unit;
mod value;
mod variants;
mod vendor;

pub(crate) use program::Program;
