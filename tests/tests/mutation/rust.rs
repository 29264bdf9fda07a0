//! Spells a family of structs in Rust.

use crate::model::{Family, Type, WIDE};
use crate::position::Position;

/// What the structs of every family are put in.
pub const HOLDERS: &str = "#![allow(dead_code, non_camel_case_types)]
use gpu_layout::prelude::*;
#[derive(GpuLayout)] #[repr(u32)] pub enum Mode { Off, On }
#[derive(GpuLayout)] pub struct Nested<T> { before: u32, inner: T, after: f32 }
#[derive(GpuLayout)] pub struct Fixed<T> { items: [T; 3], after: f32 }
#[derive(GpuLayout)] pub struct Trailing<T> { len: u32, items: Vec<T> }
#[derive(GpuLayout)] pub struct Pointee<T> { len: u32, item: DevicePtr<T> }
";

/// The type of a buffer that has `ty` in `position`.
pub fn holder(ty: &str, position: Position) -> String {
    match position {
        Position::Alone | Position::Element | Position::Kernel => ty.into(),
        Position::Runtime | Position::Table => format!("Vec<{ty}>"),
        Position::Nested | Position::Parameter => format!("Nested<{ty}>"),
        Position::Fixed => format!("Fixed<{ty}>"),
        Position::Trailing => format!("Trailing<{ty}>"),
        Position::Pointee | Position::Argument => format!("Pointee<{ty}>"),
    }
}

pub fn declare(family: &Family, prefix: &str) -> String {
    let mut text = String::new();
    for (index, members) in family.structs.iter().enumerate() {
        text += &format!("#[derive(GpuLayout)] pub struct {prefix}_{index} {{ ");
        for (at, (name, ty)) in members.iter().enumerate() {
            if let Type::Array(..) = ty {
                text += "#[gpu(array)] ";
            }
            if family.aligned == Some((index, at)) {
                text += &format!("#[gpu(align = {WIDE})] ");
            }
            text += &format!("{name}: {}, ", spell(ty, prefix));
        }
        text += "}\n";
    }
    text
}

fn spell(ty: &Type, prefix: &str) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.to_string(),
        Type::Vector(scalar, lanes) => format!("Vector<{scalar}, {lanes}>"),
        Type::Matrix(columns, rows) => format!("Matrix<f32, {columns}, {rows}>"),
        Type::Array(element, len) => format!("[{}; {len}]", spell(element, prefix)),
        Type::Struct(index) => format!("{prefix}_{index}"),
    }
}
