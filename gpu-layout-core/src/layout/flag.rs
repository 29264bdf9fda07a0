//! The bits of a layout's `flags`.

pub const FAULT: u32 = 1 << 0;
/// Has a fault that is a `Misuse`, which no other reading of the type can mend.
pub const MISUSED: u32 = 1 << 1;
/// The derive has already reported an error, so no check should add another.
pub const REPORTED: u32 = 1 << 2;
/// Some scalar has another place or width than in Rust.
pub const MOVED: u32 = 1 << 3;
/// Holds an array that may also be read as a vector or matrix.
pub const BARE: u32 = 1 << 4;
pub const BOOL: u32 = 1 << 5;
pub const ENUM: u32 = 1 << 6;
pub const ADDRESS: u32 = 1 << 7;
pub const PAD: u32 = 1 << 8;
/// Holds a skipped field that has bytes.
pub const SKIP: u32 = 1 << 9;
/// Holds a skipped field that has no bytes, and a `Default`.
pub const MARKER: u32 = 1 << 10;
/// Holds a skipped field that has no `Default`.
pub const NO_DEFAULT: u32 = 1 << 11;
pub const HOOKS: u32 = 1 << 12;
/// Is, or ends in, a runtime-sized array.
pub const TAIL: u32 = 1 << 13;
/// Holds data that has no bytes under `Host`.
pub const NO_BYTES: u32 = 1 << 14;
/// The low half, which a type takes over from its parts.
pub const INHERITED: u32 = 0xFFFF;

/// Is itself an array that may also be read as a vector or matrix.
pub const IS_BARE: u32 = 1 << 16;
/// An array that the shader sees as separate scalars.
pub const LOOSE: u32 = 1 << 17;
/// Shares a 32-bit word with its neighbours.
pub const SUB_WORD: u32 = 1 << 18;
pub const ATOMIC: u32 = 1 << 19;
/// A struct whose fields Rust keeps in their written order.
pub const REPR_C: u32 = 1 << 20;
/// Three lanes of `f32`, or columns of them, each with a fourth that a reader must initialise.
pub const SPARE_LANE: u32 = 1 << 21;
/// Is what `words` has made of another type.
pub const WORDS: u32 = 1 << 22;
/// An `align`, `size` or `repr(align)` of the type itself sets its room.
pub const WIDENED: u32 = 1 << 23;
/// Its elements are not those that the same indices name in Rust.
pub const RENUMBERED: u32 = 1 << 24;
/// The members of any struct in it may not be those that the same names have in Rust.
pub const RELABELLED: u32 = 1 << 25;

/// All that moving a value may take besides copying its scalars; see `Layout::needs_only`.
pub const DUTIES: u32 = HOOKS | TAIL | SKIP | PAD | BOOL | ENUM | UNSEEN;
/// The duties for fields that have no bytes. A type that hides its parts takes these over.
pub const UNSEEN: u32 = MARKER | NO_DEFAULT;
/// The duties that a reader meets before it moves any bytes.
pub const BEFOREHAND: u32 = ENUM | UNSEEN;
