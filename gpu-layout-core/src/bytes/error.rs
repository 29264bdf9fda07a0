//! What can go wrong when bytes are written or read.

use crate::layout::path::descend;
use crate::layout::text::Trail;
use crate::layout::{Kind, Layout, flag};
use crate::plan::Allowed;
use core::fmt;

/// A refused write or read. The destination is unchanged.
///
/// ```
/// # use gpu_layout::{prelude::*, Error};
/// let error = Std140::write(&[1.0_f32, 2.0][..], &mut [0; 16]).unwrap_err();
/// assert_eq!(error, Error::TooShort { needed: 32, available: 16 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The buffer is shorter than the data.
    TooShort {
        /// The bytes that the data takes.
        needed: usize,
        /// The bytes that the buffer has.
        available: usize,
    },
    /// The buffer ends inside an element.
    PartialElement {
        /// The bytes that the buffer has.
        available: usize,
        /// The offset of the first element.
        offset: usize,
        /// The distance from one element to the next.
        stride: usize,
    },
    /// An integer is no value of its enum.
    InvalidEnum {
        /// Where it is.
        field: FieldPath,
        /// Its bits, extended with zeros.
        bits: u64,
    },
    /// An alignment is not a power of two.
    BadAlignment(usize),
    /// A device address is not aligned as the data at it must be.
    Misaligned {
        /// The address.
        address: u64,
        /// The alignment that the data needs.
        align: usize,
    },
    /// A device array or a buffer of columns is laid out for another number of rows.
    RowCount {
        /// The rows that the buffer has.
        expected: usize,
        /// The rows that were passed.
        given: usize,
    },
    /// A length or an offset is too large for its integer type.
    Overflow,
    /// The allocator refused memory.
    OutOfMemory {
        /// The bytes that it was asked for.
        bytes: usize,
    },
}

/// The place of a scalar in a buffer. It displays as a path, such as `[3].material.kind`.
#[derive(Clone, Copy)]
pub struct FieldPath {
    root: &'static Layout,
    offset: usize,
    /// If `root` is the element of a column: its name, and where it starts.
    column: Option<(&'static str, usize)>,
}

impl FieldPath {
    /// Returns the scalar's offset in the buffer.
    pub fn offset(&self) -> usize {
        self.offset
    }

    fn follow(&self) -> (Trail, &'static Layout) {
        let (layout, mut offset) = (self.root, self.offset);
        let mut path = Trail::new(layout.name);
        if let Some((name, start)) = self.column {
            path = Trail::new(name).index((offset - start) / layout.stride());
            offset = (offset - start) % layout.stride();
        }
        let (layout, _) = descend(layout, offset as u64, Some(&mut path));
        (path, layout)
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.follow().0.text.fmt(f)
    }
}

impl fmt::Debug for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} at byte {}", self.offset)
    }
}

impl PartialEq for FieldPath {
    fn eq(&self, other: &Self) -> bool {
        (self.root.identity, self.offset) == (other.root.identity, other.offset)
    }
}

impl Eq for FieldPath {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooShort { needed, available } => {
                write!(f, "the data takes {needed} bytes, but the buffer has {available}")
            }
            Self::PartialElement { available, offset, stride } => {
                let data = available.saturating_sub(offset);
                let (count, over) = (data / stride.max(1), data % stride.max(1));
                write!(
                    f,
                    "a buffer of {available} bytes ends {over} bytes into element {count}, \
                     where each takes {stride}; `read_count` reads a given number of them"
                )
            }
            Self::InvalidEnum { field, bits } => {
                let (path, layout) = field.follow();
                let unused = layout.scalar().map_or(0, |repr| 64 - 8 * repr.host_size());
                let value = match layout.scalar() {
                    Some(repr) if repr.is_signed() => i128::from((bits << unused) as i64 >> unused),
                    _ => i128::from(bits),
                };
                let (path, offset, name) = (path.text, field.offset, layout.name);
                write!(f, "`{path}` at byte {offset} is {value}, which is no value of `{name}`")
            }
            Self::BadAlignment(alignment) => {
                write!(f, "the alignment {alignment} is not a power of two")
            }
            Self::Misaligned { address, align } => {
                write!(f, "the address {address:#x} is not a multiple of {align}")
            }
            Self::RowCount { expected, given } => {
                write!(f, "the buffer is laid out for {expected} rows, but there are {given}")
            }
            Self::Overflow => f.write_str("a length or an offset is too large"),
            Self::OutOfMemory { bytes } => write!(f, "{bytes} bytes could not be allocated"),
        }
    }
}

impl core::error::Error for Error {}

#[inline(always)]
pub(crate) fn require_len(needed: usize, available: usize) -> Result<(), Error> {
    if available < needed { Err(Error::TooShort { needed, available }) } else { Ok(()) }
}

#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn require_rows(expected: usize, given: usize) -> Result<(), Error> {
    if expected == given { Ok(()) } else { Err(Error::RowCount { expected, given }) }
}

#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn require_alignment(alignment: usize) -> Result<(), Error> {
    if alignment.is_power_of_two() { Ok(()) } else { Err(Error::BadAlignment(alignment)) }
}

/// Returns an empty `Vec` with room for `len` elements, where that is a caller's input.
#[cfg(feature = "alloc")]
pub(crate) fn try_with_capacity<T>(len: usize) -> Result<alloc::vec::Vec<T>, Error> {
    let bytes = core::alloc::Layout::array::<T>(len).map_err(|_| Error::Overflow)?.size();
    let mut vec = alloc::vec::Vec::new();
    vec.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { bytes })?;
    Ok(vec)
}

/// Names the first invalid enum in the bytes of a `root` that has one.
#[cold]
pub(super) fn invalid_enum(root: &'static Layout, bytes: &[u8]) -> Error {
    let (offset, bits) = find_invalid(root, bytes, 0).expect("the plan and the layout agree");
    Error::InvalidEnum { field: FieldPath { root, offset, column: None }, bits }
}

/// Names the first invalid enum in the column of `field`, if it has one.
#[cfg(feature = "alloc")]
#[cold]
pub(crate) fn invalid_in_column(
    field: &crate::layout::Field,
    bytes: &[u8],
    column: core::ops::Range<usize>,
) -> Result<(), Error> {
    let (root, start) = (field.layout, column.start);
    let found = column.step_by(root.stride()).find_map(|at| find_invalid(root, bytes, at));
    found.map_or(Ok(()), |(offset, bits)| {
        Err(Error::InvalidEnum {
            field: FieldPath { root, offset, column: Some((field.name(), start)) },
            bits,
        })
    })
}

fn find_invalid(layout: &Layout, bytes: &[u8], at: usize) -> Option<(usize, u64)> {
    if !layout.has(flag::ENUM) {
        return None;
    }
    match layout.kind {
        Kind::Enum(repr, variants) => {
            let (len, mut raw) = (repr.host_size(), [0; 8]);
            raw[..len].copy_from_slice(&bytes[at..at + len]);
            let bits = u64::from_le_bytes(raw);
            (!Allowed::of(variants).contains(bits, len)).then_some((at, bits))
        }
        Kind::Array { element, len, stride } => (0..len.unwrap_or((bytes.len() - at) / stride))
            .find_map(|index| find_invalid(element, bytes, at + index * stride)),
        Kind::Struct => layout
            .fields()
            .iter()
            .find_map(|field| find_invalid(field.layout, bytes, at + field.offset)),
        Kind::Scalar(_) | Kind::Pointer(_) | Kind::Opaque => None,
        Kind::Vector(..) | Kind::Matrix { .. } => None,
    }
}
