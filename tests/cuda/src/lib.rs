//! Compiles the code blocks of the manual's CUDA page.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/cuda.md")]
mod manual {}
