//! What the readers, the macros and the run-time part of `gpu-layout` share. Use it through that
//! crate.
//!
//! [`rules`] places a type's parts. A reader builds a [`shader::Reflection`] at run time, a macro
//! writes the same value out as a const, and one comparison reads either.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod bindings;
mod constants;
pub mod fingerprint;
pub mod hash;
pub mod limits;
pub mod math;
pub mod names;
pub mod rules;
mod scalar;
pub mod shader;
mod storage;
pub mod view;

pub use scalar::Scalar;
