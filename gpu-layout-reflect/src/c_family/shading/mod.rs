//! What is particular to GLSL, HLSL and Slang, where the buffer decides a struct's layout.
//!
//! `variables` lists what the host binds, each with its slot and its contents. A query of a slot
//! picks one of them, and `holders` finds those that hold a named struct. `modes` says which rule
//! set and matrix order apply there, and `records` places the members.

mod attributes;
mod draft;
mod entry_points;
mod holders;
mod lanes;
mod library;
mod modes;
mod offsets;
mod opaque;
mod query;
mod records;
pub(super) mod settings;
mod specialize;
mod texels;
mod variables;
mod vetting;
mod workgroups;
