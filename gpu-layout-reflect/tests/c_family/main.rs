//! Tests of the reader of the C family.
#![cfg(feature = "c-family")]

mod files;
mod includes;
mod limits;
#[path = "../project/mod.rs"]
mod project;
