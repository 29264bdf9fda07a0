//! The data that the readers, the macros and the checks of `gpu-layout` share.
//!
//! A reader builds a [`shader::Reflection`] at run time. A macro writes the same value out as a
//! const, and one comparison reads either.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod constants;
pub mod fingerprint;
pub mod names;
mod scalar;
pub mod shader;
mod storage;

pub use scalar::Scalar;
