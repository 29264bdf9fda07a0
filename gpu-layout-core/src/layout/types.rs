//! The data of a layout. Its types hold each other, so they stand together.

use gpu_layout_model::Scalar;
use gpu_layout_model::rules::{Asked, Footprint, Problem, RuleSet};

/// Where every part of a type lies under one rule set. [`layout`](crate::layout()) returns it.
///
/// Its `Display` is a report with nested fields, padding and a better field order.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// struct Light { power: f32, color: Vector<f32, 3> }
///
/// const LIGHT: &gpu_layout::Layout = layout::<Light, Std140>();
/// assert_eq!((LIGHT.size(), LIGHT.align()), (32, 16));
/// assert_eq!(LIGHT.offset_of("color"), Some(16));
/// ```
// The compiler caches each type's layout as a const, and a parent reads only the totals of its
// children. So the cost of a layout never depends on what is nested inside it.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The name of a struct or enum; empty for other kinds.
    pub(crate) name: &'static str,
    /// For a generic struct, its Rust type, whose arguments tell its instances apart.
    pub(crate) rust_type: Option<fn() -> &'static str>,
    pub(crate) doc: &'static str,
    pub(crate) rules: &'static RuleSet,
    pub(crate) kind: Kind,
    /// What a field of this type is to its struct.
    pub(crate) role: Role,
    /// A struct's fields by offset, followed by those that take no place.
    ///
    /// rustc follows every path through a const that it hashes or emits, so a second pointer to
    /// them would double that work at each level of nesting.
    pub(crate) entries: &'static [Field],
    /// How many of the entries have a place.
    pub(crate) placed: usize,
    pub(crate) room: Footprint,
    /// The room taken if each bare array inside is read as an array, not a vector or matrix.
    pub(crate) room_as_array: Footprint,
    /// The room of the type itself, if a transparent newtype's attributes have changed `room`.
    pub(crate) own_room: Option<Footprint>,
    /// The end of the last scalar or pad.
    pub(crate) used: usize,
    /// The bytes that scalars and pads cover.
    pub(crate) filled: usize,
    pub(crate) host_size: usize,
    /// The distance in Rust between an array's elements or a matrix's columns.
    pub(crate) host_stride: usize,
    pub(crate) flags: u32,
    pub(crate) depth: usize,
    /// A hash of what `kind` does not show: a struct's or enum's names, or an opaque type's contents.
    pub(crate) label: u64,
    /// A hash of all names, types, offsets, sizes and alignments. Zero until `identity` has run.
    pub(crate) identity: u128,
    /// A hash of the names that a shader must have for a struct, without case and underscores.
    pub(crate) names: u64,
    /// For an address, the key of its pointee. For any other type, a hash of those in it, or zero.
    pub(crate) targets: u64,
    pub(crate) target: Option<&'static Target>,
    /// This type's own fault. One in a part of it shows only as `flag::FAULT`.
    pub(crate) fault: Option<Fault>,
    pub(crate) hooks: Option<&'static Hooks>,
    pub(crate) tail: Option<&'static Tail>,
    pub(crate) markers: Markers,
}

/// What a type is to a shader.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// A number or a `bool`.
    Scalar(Scalar),
    /// An integer that holds one of the listed values.
    Enum(Scalar, &'static [Variant]),
    /// A 64-bit device address. The function gives the pointee, which may lead back here.
    Pointer(fn() -> &'static Layout),
    /// A scalar type and a count of 2 to 4 lanes.
    Vector(Scalar, usize),
    /// 2 to 4 columns of 2 to 4 floats.
    Matrix {
        /// The type of each entry.
        scalar: Scalar,
        /// The number of columns.
        columns: usize,
        /// The number of rows.
        rows: usize,
        /// Whether the rows are stored one after another, not the columns.
        row_major: bool,
        /// The distance in bytes from one stored column or row to the next.
        stride: usize,
    },
    /// Elements at a fixed distance.
    Array {
        /// The layout of each element.
        element: &'static Layout,
        /// The number of elements, or `None` where it is known only at run time.
        len: Option<usize>,
        /// The distance in bytes from one element to the next.
        stride: usize,
    },
    /// Named fields; see [`Layout::fields`].
    Struct,
    /// Memory whose contents mean nothing to a shader.
    Opaque,
}

/// One value of an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// The variant's name.
    pub name: &'static str,
    /// Its doc comment, or `""`.
    pub doc: &'static str,
    /// Its discriminant.
    pub value: i128,
}

/// One field of a struct, placed under one rule set.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// struct Light {
///     power: f32,
///     /// Linear RGB.
///     color: Vector<f32, 3>,
/// }
/// let color = &layout::<Light, Std430>().fields()[1];
/// assert_eq!((color.name(), color.offset(), color.size()), ("color", 16, 12));
/// assert_eq!(color.doc(), "Linear RGB.");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The name in this struct. For a flattened member, the name of the flattened field.
    pub(crate) name: &'static str,
    /// For a flattened member, its entry in the struct that it came from.
    pub(crate) origin: Option<&'static Field>,
    pub(crate) layout: &'static Layout,
    pub(crate) role: Role,
    pub(crate) host_offset: usize,
    pub(crate) offset: usize,
    pub(crate) size: usize,
    /// Entries are sorted by offset. Entry `i` keeps here the position of the `i`th declared one.
    pub(crate) declared: usize,
    pub(crate) doc: &'static str,
    pub(crate) rename: Option<&'static str>,
    pub(crate) asked: Asked,
    pub(crate) vertex: Option<VertexUse>,
    pub(crate) location: Option<u32>,
    pub(crate) constant_id: Option<u32>,
    /// The field's own attributes that change what its type stands for.
    pub(crate) view: u16,
    pub(crate) split: Split,
    /// Whether it is a flattened member of a type that has `flag::RELABELLED`.
    pub(crate) relabelled: bool,
}

/// How a field is stored in a structure of arrays.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Split {
    /// As one column.
    No,
    /// As the columns of its own fields.
    Columns,
    /// It is a flattened member of a struct that is one column.
    Torn,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Data,
    Pad,
    Skip,
}

/// How a vertex shader sees 8- and 16-bit integers.
#[derive(Clone, Copy, Debug)]
pub enum VertexUse {
    /// As floats from 0 (or -1) to 1.
    Normalized,
    /// As integers.
    Integer,
}

/// Why a type has no layout under a rule set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub problem: Problem,
    /// The declaration index of the guilty field, if the problem is in one field's place.
    pub field: Option<usize>,
}

/// Code that stands in for a plain copy, for a type whose Rust memory is not its data.
///
/// Each function takes a source and a destination of any alignment.
pub(crate) struct Hooks {
    /// Writes `room.extent` device bytes.
    pub write: unsafe fn(*const u8, *mut u8),
    /// Initialises a value from device bytes whose enums are valid.
    pub read: unsafe fn(*const u8, *mut u8),
    /// The same, for a value that is already initialised.
    pub update: unsafe fn(*const u8, *mut u8),
}

/// Access to the `Vec` behind a runtime-sized array, at any alignment.
pub(crate) struct Tail {
    /// Returns the elements and their count.
    pub items: unsafe fn(*const u8) -> (*const u8, usize),
    /// Initialises the `Vec` from a count of device elements whose enums are valid.
    pub read: unsafe fn(*const u8, *mut u8, usize),
    /// The same, for a `Vec` that is already initialised.
    pub update: unsafe fn(*const u8, *mut u8, usize),
}

/// Where a type with `flag::MARKER` has its markers: skipped fields that have no bytes.
///
/// No plan sees them. A reader calls their `Default` apart, so every shortcut remains open.
#[derive(Clone, Copy)]
pub(crate) enum Markers {
    /// In the entries of a struct.
    InEntries,
    /// In these Rust fields, which a newtype, a view or flattening hides.
    InFields(&'static [Field]),
    /// In each of this many elements, lanes or columns.
    InEach(&'static Layout, usize),
    /// The type is one. The function makes a count of them.
    Itself(fn(usize)),
}

/// A type behind an address.
#[derive(Clone, Copy)]
pub struct Pointee {
    pub(crate) key: u64,
    /// Under the rule set of the type that leads to it, then under those that a shader may give it.
    pub(crate) layouts: &'static [&'static Layout],
}

/// A hash table of types by their keys.
pub type Pointees = [Option<Pointee>];

/// What an address knows of its pointee.
pub(crate) struct Target {
    #[cfg_attr(not(feature = "reflect"), expect(dead_code))]
    pub pointee: fn() -> Pointee,
    /// The pointee and all that it leads to. Empty, except under `Further`.
    pub reached: &'static Pointees,
}
