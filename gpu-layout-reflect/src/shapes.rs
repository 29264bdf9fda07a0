//! Measures and compares the types in buffers, whether they come from SPIR-V or from its source.

use std::collections::HashMap;

use gpu_layout_model::Scalar;
use gpu_layout_model::shader::Type;

/// Returns where the last scalar of a type ends. Vulkan demands no padding after it.
pub(crate) fn end_of(types: &[Type], index: usize) -> u64 {
    let ty = &types[index];
    let (stride, last) = match *ty {
        Type::Array { element, stride, .. } => (stride, end_of(types, element)),
        Type::Matrix { scalar, columns, rows, row_major, stride } => {
            let lanes = if row_major == Some(true) { columns } else { rows };
            (stride, Type::Lanes(scalar, lanes).size())
        }
        _ => (0, 0),
    };
    ty.size().saturating_sub(stride).saturating_add(last)
}

/// A type without the names of its structs, its locations and its pointees.
#[derive(PartialEq, Eq, Hash)]
enum Shape<'a> {
    Lanes(Scalar, u8),
    Matrix(Scalar, u8, u8, Option<bool>, u64),
    Array(usize, Option<u64>, u64),
    Struct(Vec<(&'a str, u64, usize)>),
    Bits(Scalar, Vec<(&'a str, u8, u8)>),
    Pointer,
    /// What no buffer of a shading language holds, by its index.
    Own(usize),
}

/// Numbers `types` so that those of one shape share a number, in one pass.
pub(crate) fn shapes(types: &[Type]) -> Vec<usize> {
    let mut known = HashMap::new();
    let mut numbers = Vec::new();
    for ty in types {
        let shape = match *ty {
            Type::Lanes(scalar, lanes) => Shape::Lanes(scalar, lanes),
            Type::Matrix { scalar, columns, rows, row_major, stride } => {
                Shape::Matrix(scalar, columns, rows, row_major, stride)
            }
            Type::Array { element, len, stride } => Shape::Array(numbers[element], len, stride),
            Type::Struct { ref members, .. } => Shape::Struct(
                members.iter().map(|it| (&*it.name, it.offset, numbers[it.ty])).collect(),
            ),
            Type::Enum(scalar, _) => Shape::Lanes(scalar, 1),
            Type::Pointer { .. } => Shape::Pointer,
            Type::Bits { storage, ref fields } => Shape::Bits(
                storage,
                fields.iter().map(|it| (&*it.name, it.first, it.width)).collect(),
            ),
            Type::Char | Type::Union { .. } | Type::Unread(_) => Shape::Own(numbers.len()),
        };
        numbers.push(*known.entry(shape).or_insert(numbers.len()));
    }
    numbers
}
