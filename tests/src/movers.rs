//! Drives a type's writers and readers on raw memory, and models what they must do.

use gpu_layout::Error;
use gpu_layout::prelude::*;
use std::slice;

/// One scalar in Rust memory.
#[derive(Clone, Copy)]
pub struct Leaf {
    /// Its offset.
    pub offset: usize,
    /// Its size.
    pub size: usize,
    /// Whether it is a `bool`.
    pub is_bool: bool,
}

/// Lists a type's scalars in declaration order, without the library's help.
pub trait Leaves {
    /// Adds the scalars of a value at `offset`.
    fn list(offset: usize, out: &mut Vec<Leaf>);
}

macro_rules! scalars {
    ($($ty:ty),+) => {$(
        impl Leaves for $ty {
            fn list(offset: usize, out: &mut Vec<Leaf>) {
                out.push(Leaf { offset, size: size_of::<Self>(), is_bool: stringify!($ty) == "bool" });
            }
        }
    )+};
}

scalars!(bool, i8, u8, i16, u16, i32, u32, i64, u64, half::f16, f32, f64);

impl<T: Leaves, const N: usize> Leaves for [T; N] {
    fn list(offset: usize, out: &mut Vec<Leaf>) {
        for index in 0..N {
            T::list(offset + index * size_of::<T>(), out);
        }
    }
}

impl<T: Leaves, const N: usize> Leaves for Vector<T, N> {
    fn list(offset: usize, out: &mut Vec<Leaf>) {
        <[T; N]>::list(offset, out);
    }
}

impl<T: Leaves, const C: usize, const R: usize> Leaves for Matrix<T, C, R> {
    fn list(offset: usize, out: &mut Vec<Leaf>) {
        <[[T; R]; C]>::list(offset, out);
    }
}

/// Implements [`Leaves`] for a struct.
#[macro_export]
macro_rules! leaves {
    ($name:ident { $($field:ident: $ty:ty),* $(,)? }) => {
        impl $crate::movers::Leaves for $name {
            fn list(offset: usize, out: &mut Vec<$crate::movers::Leaf>) {
                $(<$ty as $crate::movers::Leaves>::list(offset + std::mem::offset_of!($name, $field), out);)*
            }
        }
    };
}

/// The slice writer and reader of one type under one rule set, with the type erased.
#[derive(Clone, Copy)]
pub struct Movers {
    /// The type's size in Rust.
    pub host_size: usize,
    /// Its alignment in Rust.
    pub host_align: usize,
    /// Its [`Leaves::list`].
    pub list: fn(usize, &mut Vec<Leaf>),
    /// Calls `write` on a count of valid values.
    pub write: unsafe fn(*const u8, usize, &mut [u8]) -> Result<usize, Error>,
    /// Calls `read_into` on a count of valid values.
    pub read_into: unsafe fn(&[u8], *mut u8, usize) -> Result<(), Error>,
}

impl Movers {
    /// Erases `T` and `R`.
    pub const fn of<T: GpuLayout + Leaves, R: Rules>() -> Self {
        Self {
            host_size: size_of::<T>(),
            host_align: align_of::<T>(),
            list: T::list,
            write: |values, count, out| {
                // SAFETY: the caller passes `count` values of `T`.
                R::write(unsafe { slice::from_raw_parts(values.cast::<T>(), count) }, out)
            },
            read_into: |bytes, values, count| {
                // SAFETY: as above, and they are the caller's to change.
                R::read_into(bytes, unsafe { slice::from_raw_parts_mut(values.cast::<T>(), count) })
            },
        }
    }

    /// Returns the type's scalars.
    pub fn leaves(&self) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        (self.list)(0, &mut leaves);
        leaves
    }
}

/// The ways between rows and columns for one type under one rule set, with the type erased.
#[derive(Clone, Copy)]
pub struct Transposers {
    /// Moves rows through a buffer of columns, in the place of the slice writer and reader.
    pub device: Movers,
    /// The size of that buffer for a count of rows.
    pub size: fn(usize) -> usize,
    /// Copies a count of rows through a `Soa`, and returns the buffer written from it.
    pub through_soa: unsafe fn(*const u8, *mut u8, usize) -> Vec<u8>,
}

impl Transposers {
    /// Erases `T` and `R`.
    pub const fn of<T: Columnar + Leaves, R: Rules>() -> Self {
        fn buffer<T: Columnar, R: Rules>(count: usize) -> SoaLayout<T, R> {
            SoaLayout::new(count, 1).unwrap()
        }
        let device = Movers {
            host_size: size_of::<T>(),
            host_align: align_of::<T>(),
            list: T::list,
            write: |rows, count, out| {
                // SAFETY: the caller passes `count` values of `T`.
                buffer::<T, R>(count)
                    .write(unsafe { slice::from_raw_parts(rows.cast::<T>(), count) }, out)
            },
            read_into: |bytes, rows, count| {
                // SAFETY: as above, and they are the caller's to change.
                buffer::<T, R>(count)
                    .read_into_rows(bytes, unsafe { slice::from_raw_parts_mut(rows.cast(), count) })
            },
        };
        Self {
            device,
            size: |count| buffer::<T, R>(count).size(),
            through_soa: |from, to, count| {
                // SAFETY: the caller passes two separate arrays of `count` values of `T`.
                let (from, to) = unsafe {
                    (
                        slice::from_raw_parts(from.cast::<T>(), count),
                        slice::from_raw_parts_mut(to.cast(), count),
                    )
                };
                let soa = Soa::from(from);
                soa.copy_to_slice(to);
                buffer::<T, R>(count).to_vec(&soa).unwrap()
            },
        }
    }
}
