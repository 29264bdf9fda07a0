//! The types that a reader has made, and how deeply each nests.

use gpu_layout_model::limits::MAX_DEPTH;
use gpu_layout_model::shader::Type;

/// A struct's or an array's parts come before it.
#[derive(Default)]
pub(crate) struct TypeList {
    pub all: Vec<Type>,
    /// The levels of structs and arrays in each type.
    levels: Vec<usize>,
}

impl TypeList {
    /// Adds a type, and returns its index.
    pub fn push(&mut self, ty: Type) -> usize {
        let around = |part: usize| self.levels[part] + 1;
        self.levels.push(match &ty {
            Type::Array { element, .. } => around(*element),
            Type::Struct { members, .. } => {
                members.iter().map(|it| around(it.ty)).max().unwrap_or(1)
            }
            _ => 0,
        });
        self.all.push(ty);
        self.all.len() - 1
    }

    /// Whether the type `index` stays within the limit, inside `depth` structs and arrays.
    pub fn fits(&self, index: usize, depth: usize) -> bool {
        depth + self.levels[index] <= MAX_DEPTH
    }
}
