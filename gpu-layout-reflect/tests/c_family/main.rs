//! Tests of the reader of the C family.
#![cfg(feature = "c-family")]

mod cases;
mod compilers;
mod files;
mod includes;
mod layouts;
mod limits;
mod model;
#[path = "../project/mod.rs"]
mod project;
mod refusals;
