//! Updates of one field of one element.

use super::destination::{Destination, claim};
use super::error::Error;
use super::run::one;
use crate::check::clauses::require_field;
use crate::check::refusal::require_bytes;
use crate::describe::{GpuLayout, Of};
use crate::layout::text::fail;
use crate::layout::{flag, path};
use crate::place::sets::HasRules;
use crate::plan::{Part, Site, Write};
use core::marker::PhantomData;
use core::ops::Range;

/// The place of one field of `T` under `R`, in a single value or in each element of an array.
///
/// ```
/// # use gpu_layout::{prelude::*, FieldSlot};
/// #[derive(GpuLayout, Clone, Default)]
/// struct Body { position: Vector<f32, 3>, mass: f32 }
/// const MASS: FieldSlot<Body, Std430> = field!(Body, Std430, mass);
///
/// let mut bodies = vec![Body::default(); 4];
/// let mut buffer = Std430::to_vec(&bodies);
/// bodies[2].mass = 5.0;
///
/// // In a mapping of the whole buffer:
/// assert_eq!(MASS.update(&bodies[2], 2, &mut buffer)?, 44..48);
/// // Or as the bytes to upload at `MASS.range(2)`:
/// let mut bytes = [0; MASS.size()];
/// MASS.write(&bodies[2], &mut bytes)?;
/// assert_eq!(bytes, buffer[MASS.range(2)?]);
/// # Ok::<(), gpu_layout::Error>(())
/// ```
pub struct FieldSlot<T, R> {
    offset: usize,
    size: usize,
    stride: usize,
    /// Writes `size` bytes from a `T`.
    write: unsafe fn(*const u8, *mut u8) -> bool,
    types: PhantomData<fn(T) -> (T, R)>,
}

/// A path, as a type.
pub trait NamedPath {
    /// The path.
    const PATH: &'static str;
}

struct AtPath<T, R, P>(PhantomData<(T, R, P)>);

impl<T: GpuLayout, R: HasRules, P: NamedPath> Site for AtPath<T, R, P> {
    const PART: Part = match path::find(Of::<T, R>::LAYOUT, P::PATH, 0) {
        Some(place) => {
            Part::whole(place.layout, place.layout.room.extent, false).at_host(place.host_offset)
        }
        None => Part::whole(Of::<(), R>::LAYOUT, 0, false),
    };
}

impl<T: GpuLayout, R: HasRules> FieldSlot<T, R> {
    #[doc(hidden)]
    #[track_caller]
    pub const fn __new<P: NamedPath>() -> Self {
        let root = Of::<T, R>::LAYOUT;
        require_bytes(root);
        let place = require_field(root, "", P::PATH, 0);
        let is_data =
            matches!(place.field, Some((_, field)) if field.is_data()) || place.field.is_none();
        if !place.direct || !is_data || place.layout.has(flag::TAIL) {
            fail!(
                "`{}` of `{}` cannot be written alone: it is a pad, a `Vec` or a flattened struct, \
                 or lies in a `Box` or a conversion\nfix: name a field that holds data in place",
                [P::PATH, root],
            );
        }
        if place.renumbered {
            fail!(
                "`{}` of `{}` cannot be written alone: `words` or `pod` gives the array other \
                 elements than it has in Rust\nfix: end the path at the array's field",
                [P::PATH, root],
            );
        }
        if place.relabelled {
            fail!(
                "`{}` of `{}` cannot be written alone: through `pod`, or a newtype whose field is \
                 named like one of its struct's, a name may mean another member in Rust\n\
                 fix: end the path at the whole struct, which must not be flattened",
                [P::PATH, root],
            );
        }
        Self {
            offset: place.offset,
            size: place.layout.room.extent,
            stride: root.stride(),
            write: one::<AtPath<T, R, P>, Write>,
            types: PhantomData,
        }
    }

    /// Returns how many bytes the field takes.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// Returns the field's bytes in element `index` of an array. A single value is element 0.
    #[inline]
    pub const fn range(&self, index: usize) -> Result<Range<usize>, Error> {
        match index.checked_mul(self.stride) {
            Some(base) if base <= usize::MAX - self.offset - self.size => {
                Ok(base + self.offset..base + self.offset + self.size)
            }
            _ => Err(Error::Overflow),
        }
    }

    /// Writes the field of `value` at the start of `out`, and returns how many bytes that took.
    #[inline]
    pub fn write(&self, value: &T, out: &mut (impl Destination + ?Sized)) -> Result<usize, Error> {
        self.write_at(value, 0..self.size, out).map(|range| range.end)
    }

    /// Writes the field of `value` into element `index` of `buffer`, and returns where that is.
    #[inline]
    pub fn update(
        &self,
        value: &T,
        index: usize,
        buffer: &mut (impl Destination + ?Sized),
    ) -> Result<Range<usize>, Error> {
        self.write_at(value, self.range(index)?, buffer)
    }

    #[inline]
    fn write_at(
        &self,
        value: &T,
        range: Range<usize>,
        out: &mut (impl Destination + ?Sized),
    ) -> Result<Range<usize>, Error> {
        let to = claim(out, range.end)?;
        // SAFETY: both callers pass a range of `size` bytes, which `to` covers, and `__new` has
        // checked that the field lies in place in a `T`.
        unsafe { (self.write)((&raw const *value).cast(), to.add(range.start)) };
        Ok(range)
    }
}

plain_data!(FieldSlot<T, R> { offset, size, stride });
