//! Runs checks on shaders in memory.

use gpu_layout::prelude::*;
use gpu_layout::{DifferenceKind, Layout, Select, Shader, ShaderError};

pub type V2 = Vector<f32, 2>;
pub type V3 = Vector<f32, 3>;
pub type V4 = Vector<f32, 4>;

/// Declares structs in short form.
macro_rules! structs {
    ($($(#[$attribute:meta])* $name:ident { $($fields:tt)* })*) => {
        $(#[derive(GpuLayout)] #[repr(C)] #[allow(dead_code, non_snake_case)] $(#[$attribute])* struct $name { $($fields)* })*
    };
}
pub(crate) use structs;

pub fn wgsl(source: &str) -> Shader {
    Shader::from_source("s.wgsl", source)
}

/// The kind of each difference.
#[track_caller]
pub fn kinds(outcome: Result<(), ShaderError>) -> Vec<DifferenceKind> {
    match outcome {
        Ok(()) => Vec::new(),
        Err(ShaderError::Differences(all)) => {
            assert!(all.iter().all(|it| it.contains("\nfix: ")), "{all:#?}");
            all.iter().map(|it| it.kind).collect()
        }
        Err(error) => panic!("{error}"),
    }
}

/// Compares `T` under `WgslStorage` with the struct `S`.
#[track_caller]
pub fn named<T: GpuLayout>(source: &str) -> Vec<DifferenceKind> {
    kinds(wgsl(source).check(layout::<T, WgslStorage>(), Select::Name("S")))
}

/// The same with `any_names`.
#[track_caller]
pub fn unnamed<T: GpuLayout>(source: &str) -> Vec<DifferenceKind> {
    kinds(wgsl(source).any_names().check(layout::<T, WgslStorage>(), Select::Name("S")))
}

/// Compares a layout with a storage buffer of the type `ty`.
#[track_caller]
pub fn bound(layout: &Layout, ty: &str, declarations: &str) -> Vec<DifferenceKind> {
    let source = format!("{declarations}\n@group(0) @binding(0) var<storage> buffer: {ty};");
    kinds(wgsl(&source).check(layout, Select::Binding(0, 0)))
}

/// The message for the struct `S`.
#[track_caller]
pub fn message(layout: &Layout, source: &str) -> String {
    wgsl(source).check(layout, Select::Name("S")).unwrap_err().to_string()
}
