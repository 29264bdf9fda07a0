//! The largest types that anything lays out.

/// The deepest nesting of structs and array dimensions.
pub const MAX_DEPTH: usize = 32;
/// The most fields in one struct, counted after flattening.
pub const MAX_FIELDS: usize = 1024;
/// The largest size of a type. Two sizes and an alignment still add up without overflow.
pub const MAX_SIZE: usize = usize::MAX >> 2;
/// The largest alignment that an attribute may ask for, as for `repr(align)`.
pub const MAX_ALIGN: usize = 1 << 29;
/// The most types that one type's addresses may lead to, in a const.
pub const MAX_POINTEES: usize = 64;
/// The most addresses in a row that `same_as` follows.
pub const MAX_SAME_AS_HOPS: usize = 8;
