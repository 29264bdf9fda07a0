//! Tests of the reader of the C family.
#![cfg(feature = "c-family")]

mod buffers;
mod cases;
mod compilers;
mod files;
mod glsl;
mod hlsl;
mod includes;
mod layouts;
mod limits;
mod model;
#[path = "../project/mod.rs"]
mod project;
mod refusals;
mod resources;
mod slang;
