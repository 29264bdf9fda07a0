//! Spells a family of structs in WGSL.

use crate::model::{Family, Type, in_shader};
use crate::position::{Position, Selection, Source};

/// Declares the structs, and a buffer at `binding` with the last of them in `position`.
pub fn source(family: &Family, prefix: &str, position: Position, binding: usize) -> Source {
    let mut text = String::new();
    for (index, members) in family.structs.iter().enumerate() {
        let members = members.iter().map(|(name, ty)| format!("{name}: {}, ", spell(ty, prefix)));
        text += &format!("struct {prefix}_{index} {{ {}}}\n", members.collect::<String>());
    }
    let root = family.root(prefix);
    text += &match position {
        Position::Alone => format!("alias {prefix} = {root};"),
        Position::Nested => format!("struct {prefix} {{ before: u32, inner: {root}, after: f32 }}"),
        Position::Fixed => format!("struct {prefix} {{ items: array<{root}, 3>, after: f32 }}"),
        Position::Trailing => format!("struct {prefix} {{ len: u32, items: array<{root}> }}"),
        Position::Element | Position::Runtime | Position::Table => {
            format!("alias {prefix} = array<{root}>;")
        }
        _ => unreachable!("WGSL has no addresses and no kernels"),
    };
    text += &format!(
        "\n@group(0) @binding({binding}) var<storage, read_write> b{binding}: {prefix};\n"
    );
    Source { text, selection: Selection::Binding(binding) }
}

fn spell(ty: &Type, prefix: &str) -> String {
    match ty {
        Type::Scalar(scalar) => in_shader(scalar).into(),
        Type::Vector(scalar, lanes) => format!("vec{lanes}<{scalar}>"),
        Type::Matrix(columns, rows) => format!("mat{columns}x{rows}<f32>"),
        Type::Array(element, len) => format!("array<{}, {len}>", spell(element, prefix)),
        Type::Struct(index) => format!("{prefix}_{index}"),
    }
}
