//! What a language's row says about its source text.

use super::scalars::ScalarNames;
use alloc::format;
use alloc::string::String;
use gpu_layout_model::Scalar;

/// How one language writes declarations.
pub(crate) struct Syntax {
    /// The lines that every file needs.
    pub prelude: Option<&'static str>,
    /// The lines that a file needs before it uses a scalar.
    pub requirement: fn(Scalar) -> Option<String>,
    /// The line that a file needs before it uses a scalar block layout.
    pub scalar_layout: Option<&'static str>,
    pub scalars: ScalarNames,
    pub vector: fn(Scalar, name: &str, lanes: usize) -> String,
    /// `None` where an array of vectors must stand in.
    pub matrix: fn(Matrix) -> Option<String>,
    /// Whether a matrix can be stored by rows. Elsewhere such a one is declared as its transpose.
    pub has_row_major: bool,
    /// `None` where any integer can be used as an atomic.
    pub atomic: fn(Scalar, name: &str) -> Option<String>,
    /// Whether an assignment can copy an atomic.
    pub copies_atomics: bool,
    /// What follows the literal of an `i64`, an `f32` and an `f64`.
    pub suffixes: [&'static str; 3],
    pub constant: fn(name: &str, ty: &str, literal: &str) -> String,
    /// `align` is given if the language is of the C family and the members alone have less.
    pub structure: fn(name: &str, members: &str, align: Option<usize>) -> String,
    /// Whether members are `name: array<T, 2>,` and hide no type or constant, unlike `T name[2];`.
    pub types_follow_names: bool,
    pub open_structs: OpenStructs,
    pub fillers: Fillers,
    /// Whether its compilers disagree on letting the next field into a struct's tail padding.
    pub has_contested_tails: bool,
    pub pointers: Pointers,
    /// What starts a function in a header, and the type of an index.
    pub function: (&'static str, &'static str),
    /// `None` where resources are a kernel's parameters.
    pub resources: Option<Resources>,
    pub c_family: Option<CFamily>,
    /// It must match no name with `_` after it, since that is the escape.
    pub is_reserved: fn(&str) -> bool,
    /// Whether a name at file scope would hide a function, type or value.
    pub is_built_in: fn(&str) -> bool,
    /// Whether a type of this name would be taken for a qualifier.
    pub is_qualifier: fn(&str) -> bool,
}

/// A matrix as it is stored: `lines` columns or rows, each a vector of `lanes`.
pub(crate) struct Matrix {
    pub scalar: Scalar,
    pub name: &'static str,
    pub lines: usize,
    pub lanes: usize,
    pub row_major: bool,
}

/// What becomes of a struct that ends in an array without a length.
#[derive(Clone, Copy)]
pub(crate) enum OpenStructs {
    Allowed,
    /// Only a block may end so, and a macro lists its members.
    Macro,
    Refused,
}

/// What fills the gaps between members.
#[derive(Clone, Copy)]
pub(crate) enum Fillers {
    Bytes,
    /// The widest integers that fit.
    Integers,
    /// Scalars and vectors, and arrays only of 16-byte rows, so that the text suits any buffer.
    Rows,
}

/// How an address is declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pointers {
    /// As an integer.
    None,
    /// As a block with `layout(buffer_reference)`.
    Blocks,
    /// With a `*`. `space` qualifies device memory, and `tag` a struct that may be incomplete.
    Stars { space: &'static str, tag: &'static str },
}

/// How a resource is given its slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resources {
    /// `@group(0) @binding(1)`
    Attributes,
    /// `layout(set = 0, binding = 1)`
    Qualifiers,
    /// `register(b1, space0)`
    Registers,
}

/// What a language of the C family has: raised alignments, and assertions on a struct.
#[derive(Clone, Copy)]
pub(crate) struct CFamily {
    pub static_assert: &'static str,
    pub align_of: &'static str,
    pub offset_of: &'static str,
    /// What defines `offset_of`, unless it is built in.
    pub offset_of_macro: Option<&'static str>,
    /// Another type that a struct written by hand may have for a scalar.
    pub synonym: fn(Scalar, is_enum: bool) -> Option<&'static str>,
    /// Whether vectors of a scalar have a `packed_` form.
    pub is_packable: fn(Scalar) -> bool,
    /// `None` in C, where clang's built-ins do the work of templates.
    pub cpp: Option<Cpp>,
}

/// What differs between the kinds of C++.
#[derive(Clone, Copy)]
pub(crate) struct Cpp {
    /// The address spaces that the host can make an address in.
    pub spaces: &'static [&'static str],
    /// Specialisations that give one spelling to integers of the same size and sign.
    pub plain_integers: &'static str,
    pub has_structured_bindings: bool,
}

impl Syntax {
    pub fn scalar(&self, scalar: Scalar) -> &'static str {
        self.scalars[scalar as usize]
    }

    pub fn vector(&self, scalar: Scalar, lanes: usize) -> String {
        (self.vector)(scalar, self.scalar(scalar), lanes)
    }

    /// Spells a value of 32 or 64 bits, or a `bool`. `value` is as Rust prints it.
    pub fn literal(&self, scalar: Scalar, value: &str) -> String {
        let [long, float, double] = self.suffixes;
        match (scalar, value) {
            // The minus is an operator, and the rest alone would not fit.
            (Scalar::I64, "-9223372036854775808") => format!("(-9223372036854775807{long} - 1)"),
            (Scalar::I32, "-2147483648") => "(-2147483647 - 1)".into(),
            (Scalar::U32, _) => format!("{value}u"),
            (Scalar::I64, _) => format!("{value}{long}"),
            (Scalar::U64, _) => format!("{value}u{long}"),
            (Scalar::F32, _) => format!("{value}{float}"),
            (Scalar::F64, _) => format!("{value}{double}"),
            _ => value.into(),
        }
    }
}

/// The line that turns on an extension of GLSL.
pub(crate) fn extension(name: &str) -> String {
    format!("#extension GL_EXT_{name} : require")
}
