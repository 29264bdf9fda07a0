//! Runs checks on CUDA source in memory.

use crate::support::kinds;
use gpu_layout::prelude::*;
use gpu_layout::{DifferenceKind, Select, Shader};

pub fn cuda(source: &str) -> Shader {
    Shader::from_source("s.cu", source)
}

/// Compares `T` under `Cuda` with the type `S`.
#[track_caller]
pub fn differences<T: GpuLayout>(source: &str) -> Vec<DifferenceKind> {
    kinds(cuda(source).check(layout::<T, Cuda>(), Select::Name("S")))
}

/// The same for Rust's own memory.
#[track_caller]
pub fn in_memory<T: GpuLayout>(source: &str) -> Vec<DifferenceKind> {
    kinds(cuda(source).check(layout::<T, Host>(), Select::Name("S")))
}

/// Compares `T` under `Cuda` with a struct of these `members`.
#[track_caller]
pub fn with<T: GpuLayout>(members: &str) -> Vec<DifferenceKind> {
    differences::<T>(&format!("struct S {{ {members} }};"))
}

/// What a comparison of Rust's own memory with the type `S` says.
#[track_caller]
pub fn message<T: GpuLayout>(source: &str) -> String {
    cuda(source).check(layout::<T, Host>(), Select::Name("S")).unwrap_err().to_string()
}
