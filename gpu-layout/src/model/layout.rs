use super::pointee::Target;
use super::text::Text;
use super::{Fault, Field, Language, Problem, Role, RuleSet, Scalar, path, round_up};
use core::fmt;

/// Where every part of a type lies under one rule set. [`layout`](crate::layout) returns it.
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
    /// An upper bound on the steps of a copy plan, counting a loop's body once.
    pub(crate) weight: usize,
    /// A hash of every scalar's place and width.
    pub(crate) placement: u128,
    /// A hash of all names, types, offsets, sizes and alignments.
    pub(crate) identity: u128,
    /// A hash of the names that a shader must have for a struct, without case and underscores.
    pub(crate) names: u64,
    /// For an address, the key of its pointee. For any other type, a hash of those in it, or zero.
    pub(crate) targets: u64,
    pub(crate) target: Option<&'static Target>,
    /// This type's own fault. One in a part of it shows only as [`flag::FAULT`].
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

/// The room that a type takes in a struct or array.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub size: usize,
    /// Where the next field may start. It is less than `size` only if the rules reuse tails.
    pub extent: usize,
    /// The alignment that a struct or array of it takes over.
    pub align: usize,
    /// If not zero, the smaller alignment that is enough for it as a field.
    pub relaxed_align: usize,
    /// The bytes at its start that may not cross a multiple of 16.
    pub unbroken: usize,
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

/// Where a type with [`flag::MARKER`] has its markers: skipped fields that have no bytes.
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

/// The bits of [`Layout::flags`].
pub(crate) mod flag {
    pub const FAULT: u32 = 1 << 0;
    /// Some scalar has another place or width than in Rust.
    pub const MOVED: u32 = 1 << 1;
    /// Holds an array that may also be read as a vector or matrix.
    pub const BARE: u32 = 1 << 2;
    pub const BOOL: u32 = 1 << 3;
    pub const ENUM: u32 = 1 << 4;
    pub const PAD: u32 = 1 << 5;
    /// Holds a skipped field that has bytes.
    pub const SKIP: u32 = 1 << 6;
    pub const HOOKS: u32 = 1 << 7;
    /// Holds a skipped field that has no `Default`.
    pub const NO_DEFAULT: u32 = 1 << 8;
    /// Is, or ends in, a runtime-sized array.
    pub const TAIL: u32 = 1 << 9;
    /// Holds data that has no bytes under `Host`.
    pub const NO_BYTES: u32 = 1 << 10;
    /// The derive has already reported an error, so no check should add another.
    pub const REPORTED: u32 = 1 << 11;
    /// An `align` attribute has raised its alignment above the natural one.
    pub const RAISED: u32 = 1 << 12;
    /// Holds a skipped field that has no bytes, and a `Default`.
    pub const MARKER: u32 = 1 << 24;
    /// Has a fault that is a `Misuse`, which no other reading of the type can mend.
    pub const MISUSED: u32 = 1 << 25;
    /// The bits above, which a type takes over from its parts.
    pub const INHERITED: u32 = ((1 << 13) - 1) | MARKER | MISUSED;

    /// Is itself such an array.
    pub const IS_BARE: u32 = 1 << 13;
    /// An array that the shader sees as separate scalars.
    pub const LOOSE: u32 = 1 << 14;
    /// Shares a 32-bit word with its neighbours.
    pub const SUB_WORD: u32 = 1 << 15;
    pub const ATOMIC: u32 = 1 << 16;
    pub const ENDS_IN_HALF_MATRIX: u32 = 1 << 17;
    /// A struct whose fields Rust keeps in their written order.
    pub const REPR_C: u32 = 1 << 18;
    /// Three lanes of `f32`, or columns of them, each with a fourth that a reader must initialise.
    pub const SPARE_LANE: u32 = 1 << 19;
    /// Is what `words` has made of another type.
    pub const WORDS: u32 = 1 << 30;
    /// An `align`, `size` or `repr(align)` of the type itself sets its room.
    pub const WIDENED: u32 = 1 << 26;
    /// Its elements are not those that the same indices name in Rust.
    pub const RENUMBERED: u32 = 1 << 27;
    /// The members of any struct in it may not be those that the same names have in Rust.
    pub const RELABELLED: u32 = 1 << 28;

    /// All that moving a value may take besides copying its scalars; see `Layout::needs_only`.
    pub const DUTIES: u32 = HOOKS | TAIL | SKIP | PAD | BOOL | ENUM | UNSEEN;
    /// The duties for fields that have no bytes. A type that hides its parts takes these over.
    pub const UNSEEN: u32 = MARKER | NO_DEFAULT;
    /// The duties that a reader meets before it moves any bytes.
    pub const BEFOREHAND: u32 = ENUM | UNSEEN;
}

impl Layout {
    /// Returns the size in bytes, tail padding included.
    ///
    /// A trailing `Vec` counts as empty; see [`min_binding_size`](Self::min_binding_size).
    pub const fn size(&self) -> usize {
        self.room.size
    }

    /// Returns the alignment in bytes.
    pub const fn align(&self) -> usize {
        self.room.align
    }

    /// Returns the distance in bytes from one element of an array or slice to the next.
    ///
    /// For a struct it equals the size. For a scalar or vector it may be more:
    /// ```
    /// # use gpu_layout::prelude::*;
    /// assert_eq!(layout::<f32, Std140>().stride(), 16);
    /// assert_eq!(layout::<f32, Std430>().stride(), 4);
    /// ```
    pub const fn stride(&self) -> usize {
        self.room.stride(self.rules)
    }

    /// Returns the smallest buffer range that can be bound as this type.
    ///
    /// As in WebGPU, a trailing `Vec` counts as one element, and the struct is then rounded up.
    /// ```
    /// # use gpu_layout::prelude::*;
    /// #[derive(GpuLayout)]
    /// struct Samples { scale: Vector<f32, 4>, values: Vec<f32> }
    /// assert_eq!(layout::<Samples, WgslStorage>().size(), 16);
    /// assert_eq!(layout::<Samples, WgslStorage>().min_binding_size(), 32);
    /// ```
    pub const fn min_binding_size(&self) -> usize {
        match self.runtime_array() {
            Some(array) => round_up(self.room.size + array.stride, self.room.align),
            None => self.room.size,
        }
    }

    /// Under `Cuda` and `Hip`, returns how many bytes a kernel loads at a time to read a whole value.
    ///
    /// A load must be aligned to its width, and is at most 16 bytes wide.
    /// ```
    /// # use gpu_layout::prelude::*;
    /// assert_eq!(layout::<Vector<f32, 3>, Cuda>().load_width(), Some(4));
    /// assert_eq!(layout::<Vector<f32, 4>, Cuda>().load_width(), Some(16));
    /// ```
    pub const fn load_width(&self) -> Option<usize> {
        match self.rules.language {
            Language::Cuda | Language::Hip => Some(super::smaller(self.room.align, 16)),
            _ => None,
        }
    }

    /// Returns the offset of a field, or `None` if the device has no such field.
    ///
    /// The path may go into nested structs and arrays, as in `"lights[2].color"`.
    pub const fn offset_of(&self, path: &str) -> Option<usize> {
        match path::find(self, path, 0) {
            Some(place) => Some(place.offset),
            None => None,
        }
    }

    /// Returns a struct's fields in offset order, with flattened ones in place of their parent.
    ///
    /// Skipped fields are listed only under `Host`. Other kinds of type have no fields.
    pub const fn fields(&self) -> &'static [Field] {
        self.entries.split_at(self.placed).0
    }

    /// Returns what the type is to a shader.
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// Returns the type's name, such as `Particle`, `vec3<f32>` or `array<u32, 8>`.
    pub fn type_name(&self) -> impl fmt::Display + use<> {
        let mut text = Text::new();
        text.push_type(self);
        text
    }

    /// Returns the doc comment of a struct or enum, or `""`.
    pub const fn doc(&self) -> &'static str {
        self.doc
    }

    /// Returns the rules that the type was laid out by.
    pub const fn rules(&self) -> &'static RuleSet {
        self.rules
    }

    /// Returns whether the shader sees this integer as an atomic.
    pub const fn is_atomic(&self) -> bool {
        self.has(flag::ATOMIC)
    }

    /// For tests that model what a shader sees.
    #[doc(hidden)]
    pub const fn __shares_a_word(&self) -> bool {
        self.has(flag::SUB_WORD)
    }

    pub(crate) const fn has(&self, any_of: u32) -> bool {
        self.flags & any_of != 0
    }

    /// The `index`th entry in declaration order.
    pub(crate) const fn declared(&self, index: usize) -> &'static Field {
        &self.entries[self.entries[index].declared]
    }

    /// Whether Rust and the device agree on every scalar's place and width, and on the size.
    pub(crate) const fn is_exact(&self) -> bool {
        self.flags & (flag::MOVED | flag::TAIL) == 0 && self.room.size == self.host_size
    }

    /// Whether no part of the type has a conversion, a `Default`, a check or any other of
    /// [`flag::DUTIES`], beyond those that the caller has `handled`.
    ///
    /// Whatever moves or regroups a type without visiting its parts must ask this. It names what
    /// it can do, so a new duty is refused everywhere until someone sees to it.
    pub(crate) const fn needs_only(&self, handled: u32) -> bool {
        self.flags & flag::DUTIES & !handled == 0
    }

    /// Whether the value's Rust memory is initialised throughout and is the start of its device
    /// bytes, for a caller that has `handled` those duties.
    pub(crate) const fn is_verbatim(&self, handled: u32) -> bool {
        self.flags & flag::MOVED == 0 && self.filled == self.host_size && self.needs_only(handled)
    }

    /// Whether the type can be a lane or a column of another, which has only its scalars.
    ///
    /// The other must be [`made_of`](Self::made_of) it. It sees to `bool`s as its own scalars.
    pub(crate) const fn can_merge(&self) -> bool {
        self.flags & (flag::WIDENED | flag::MISUSED) == 0
            && self.needs_only(flag::BOOL | flag::UNSEEN)
    }

    /// The scalar type of a number, an enum, an address, a vector or a matrix.
    pub(crate) const fn scalar(&self) -> Option<Scalar> {
        match self.kind {
            Kind::Scalar(scalar)
            | Kind::Enum(scalar, _)
            | Kind::Vector(scalar, _)
            | Kind::Matrix { scalar, .. } => Some(scalar),
            Kind::Pointer(_) => Some(Scalar::U64),
            _ => None,
        }
    }

    /// The runtime-sized array that this type is or ends in. It starts at `self.size()`.
    pub(crate) const fn runtime_array(&self) -> Option<RuntimeArray> {
        match (self.kind, self.fields()) {
            (Kind::Array { element, len: None, stride }, _) => {
                Some(RuntimeArray { element, stride, host_offset: 0, tail: self.tail })
            }
            (_, [.., last]) if self.has(flag::TAIL) => match last.layout.runtime_array() {
                Some(array) => Some(RuntimeArray { host_offset: last.host_offset, ..array }),
                None => None,
            },
            _ => None,
        }
    }

    /// Records `problem`, unless the type already has one.
    pub(crate) const fn refused(mut self, problem: Problem) -> Self {
        if self.fault.is_none() {
            self.fault = Some(Fault { problem, field: None });
        }
        self.flags |= problem.flags();
        self
    }

    /// Takes over the markers of the `count` values of `part` that its Rust memory is.
    pub(crate) const fn made_of(mut self, part: &'static Layout, count: usize) -> Self {
        if part.flags & flag::UNSEEN != 0 {
            self.flags |= part.flags & flag::UNSEEN;
            self.markers = Markers::InEach(part, count);
        }
        self
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RuntimeArray {
    pub element: &'static Layout,
    pub stride: usize,
    pub host_offset: usize,
    /// `None` for a slice.
    pub tail: Option<&'static Tail>,
}

impl Footprint {
    pub const fn solid(size: usize, align: usize) -> Self {
        Self { size, extent: size, align, relaxed_align: 0, unbroken: 0 }
    }

    /// The alignment of a field of this.
    pub const fn field_align(&self) -> usize {
        if self.relaxed_align == 0 { self.align } else { self.relaxed_align }
    }

    /// The first offset from `end` on at which a field of this may start.
    pub const fn next_offset(&self, end: usize) -> usize {
        // Every field comes here, and calls are what costs time in the compiler's interpreter.
        let slack = if self.relaxed_align == 0 { self.align } else { self.relaxed_align } - 1;
        let offset = (end + slack) & !slack;
        if offset % 16 + self.unbroken > 16 { round_up(offset, 16) } else { offset }
    }

    /// The alignment of an array of this.
    pub const fn array_align(&self, rules: &RuleSet) -> usize {
        super::larger(self.align, rules.aggregate_align)
    }

    pub const fn stride(&self, rules: &RuleSet) -> usize {
        round_up(self.size, self.array_align(rules))
    }
}

// Fields are left out, since their types may repeat without bound.
impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout")
            .field("type", &format_args!("{}", self.type_name()))
            .field("rules", &self.rules.name)
            .field("size", &self.size())
            .field("align", &self.align())
            .finish_non_exhaustive()
    }
}
