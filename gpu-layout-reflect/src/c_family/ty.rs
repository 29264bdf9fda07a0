//! Types once their names are looked up, and before they have a layout.

use std::collections::HashMap;

use gpu_layout_model::Scalar;

use super::value::Value;

/// An index into [`Types`]. Equal types have equal ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TyId(usize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Ty {
    Void,
    /// A function, by the first token of its parameters.
    Function(usize),
    /// Plain `char`.
    Char,
    /// A scalar, or a vector of 2 to 4 lanes that the rule set places.
    Lanes(Scalar, u8),
    /// A vector whose size and alignment its name fixes, such as `packed_float3` or `float16`.
    Vector {
        scalar: Scalar,
        lanes: u8,
        size: usize,
        align: usize,
    },
    /// Its columns and rows are as in the model.
    Matrix {
        scalar: Scalar,
        columns: u8,
        rows: u8,
    },
    Array(TyId, Option<usize>),
    Pointer(TyId),
    /// A struct, union, enum or block, by its index among the resolver's classes.
    Class(usize),
    /// An enum of a vendor's header, by its name.
    VendorEnum(String),
    /// A struct that is declared but not defined, by the token of its name.
    Incomplete(usize),
    /// A type and a word that tells it from others with the same bytes.
    Marked(Mark, TyId),
    /// A typedef with an alignment of its own.
    Aligned(usize, TyId),
    /// A texture, a buffer or the like, which has no bytes. These are its name and arguments.
    Opaque(String, Vec<Argument>),
    /// A pointee or template argument that could not be read, by its index among the errors.
    Unread(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    /// `const`, an address space, `row_major` and the like.
    Qualifier(String),
    /// A `long` of CUDA or HIP, or a vector of them.
    Long,
    LongLong,
    /// A `half` or `min16` type of HLSL, whose width an option of the compiler decides.
    Narrow,
    /// A class of the language's library, such as `__half`, which has constructors.
    Library(String),
    Reference,
}

/// An argument of a template.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Type(TyId),
    Value(Value),
}

#[derive(Default)]
pub(super) struct Types {
    list: Vec<Ty>,
    ids: HashMap<Ty, TyId>,
}

impl Types {
    pub fn add(&mut self, ty: Ty) -> TyId {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.list.push(ty.clone());
            TyId(self.list.len() - 1)
        })
    }

    pub fn marked(&mut self, mark: Mark, ty: Ty) -> TyId {
        let inner = self.add(ty);
        self.add(Ty::Marked(mark, inner))
    }

    pub fn get(&self, id: TyId) -> &Ty {
        &self.list[id.0]
    }

    /// Returns the type under all marks and alignments.
    pub fn bare(&self, mut id: TyId) -> &Ty {
        while let Ty::Marked(_, inner) | Ty::Aligned(_, inner) = *self.get(id) {
            id = inner;
        }
        self.get(id)
    }

    /// Returns the marks on a type, from the outermost on.
    pub fn marks(&self, mut id: TyId) -> Vec<&Mark> {
        let mut marks = Vec::new();
        loop {
            match self.get(id) {
                Ty::Marked(mark, inner) => {
                    marks.push(mark);
                    id = *inner;
                }
                Ty::Aligned(_, inner) => id = *inner,
                _ => return marks,
            }
        }
    }

    /// Returns the first qualifier of a type that is one of `words`.
    pub fn qualifier(&self, id: TyId, words: &[&str]) -> Option<&str> {
        self.marks(id).into_iter().find_map(|mark| match mark {
            Mark::Qualifier(word) if words.contains(&&**word) => Some(&**word),
            _ => None,
        })
    }
}
