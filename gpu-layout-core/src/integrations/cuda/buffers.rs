//! Device memory that knows its type.

use super::error::CudaError;
use super::order::require_no_capture;
use super::region::{Access, AccessMut, Use};
use crate::bytes::{Root, layout};
use crate::describe::{DevicePtr, GpuLayout};
use crate::place::sets::Cuda;
use crate::soa::{Columnar, SoaLayout};
use cudarc::driver::{CudaSlice, CudaStream, CudaView, CudaViewMut};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// `cudaMalloc` aligns to this, and so does every column.
pub(super) const COLUMN_ALIGNMENT: usize = 256;

/// An array of `T` on a device, packed under [`Cuda`]. A [`Stager`](super::Stager) fills and reads it.
pub struct DeviceArray<T> {
    pub(super) bytes: CudaSlice<u8>,
    pub(super) len: usize,
    elements: PhantomData<fn(T) -> T>,
}

/// The columns of some rows of `T` in one buffer on a device, packed under [`Cuda`].
pub struct DeviceSoa<T> {
    pub(super) bytes: CudaSlice<u8>,
    pub(super) layout: SoaLayout<T, Cuda>,
}

/// Allocates `len` bytes, which the caller fills before anything reads them.
pub(super) fn allocate(stream: &Arc<CudaStream>, len: usize) -> Result<CudaSlice<u8>, CudaError> {
    require_no_capture(stream)?;
    // SAFETY: any bytes are valid `u8`s, and the readers check what they make of them.
    Ok(unsafe { stream.alloc(len) }?)
}

impl<T: GpuLayout> DeviceArray<T> {
    pub(super) const STRIDE: usize = layout::<T, Cuda>().stride();

    pub(super) fn unfilled(stream: &Arc<CudaStream>, len: usize) -> Result<Self, CudaError> {
        const { layout::<[T], Cuda>() };
        let bytes = allocate(stream, Root::<[T], Cuda>::len(len)?)?;
        Ok(Self { bytes, len, elements: PhantomData })
    }

    /// Allocates `len` elements whose bytes are zero, for a kernel to fill.
    pub fn zeroed(stream: &Arc<CudaStream>, len: usize) -> Result<Self, CudaError> {
        let mut array = Self::unfilled(stream, len)?;
        super::copy::fill_bytes(stream, &mut array.bytes, 0)?;
        Ok(array)
    }

    /// Returns the number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl<T: Columnar> DeviceSoa<T> {
    /// Returns the number of rows, and where the columns are.
    pub fn layout(&self) -> SoaLayout<T, Cuda> {
        self.layout
    }
}

macro_rules! typed_buffers {
    ($($name:ident),+) => {$(
        impl<T> $name<T> {
            /// Returns the memory, for cudarc or [`copy_bytes`](super::copy_bytes).
            pub fn bytes(&self) -> CudaView<'_, u8> {
                self.bytes.as_view()
            }

            /// Returns the memory, to change.
            pub fn bytes_mut(&mut self) -> CudaViewMut<'_, u8> {
                self.bytes.as_view_mut()
            }
        }

        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("bytes", &self.bytes.len()).finish_non_exhaustive()
            }
        }
    )+};
}

typed_buffers!(DeviceArray, DeviceSoa);

/// Device memory that a kernel can be given: a [`DeviceArray`], a [`DeviceSoa`], or a slice or view
/// of cudarc's. The elements of those two must be exact under [`Cuda`]; any others are a build error.
pub trait DeviceBuffer: Sealed {
    /// What the kernel gets: a pointer, or a struct of one for each column.
    type Address: GpuLayout;

    #[doc(hidden)]
    fn address(&self, base: u64) -> Self::Address;
}

/// A bound on [`DeviceBuffer`] reaches these methods, so none may let the memory be replaced.
pub trait Sealed {
    type Memory: Access;

    fn memory(&self) -> &Self::Memory;
    fn open_mut<'a>(&'a mut self, stream: &'a CudaStream) -> Use<'a>
    where
        Self::Memory: AccessMut;
}

macro_rules! device_buffers {
    ($([$($generics:tt)*] $ty:ty: $memory:ty = |$this:ident| $place:expr => $address:ty = |$base:ident| $make:expr;)+) => {$(
        impl<$($generics)*> Sealed for $ty {
            type Memory = $memory;

            fn memory(&$this) -> &$memory {
                &$place
            }

            fn open_mut<'a>(&'a mut $this, stream: &'a CudaStream) -> Use<'a>
            where
                Self::Memory: AccessMut,
            {
                AccessMut::write(&mut $place, stream)
            }
        }

        impl<$($generics)*> DeviceBuffer for $ty {
            type Address = $address;

            fn address(&$this, $base: u64) -> $address {
                $make
            }
        }
    )+};
}

device_buffers! {
    [T: GpuLayout] DeviceArray<T>: CudaSlice<u8> = |self| self.bytes => DevicePtr<[T]> = |base| DevicePtr::new(base);
    [T: Columnar] DeviceSoa<T>: CudaSlice<u8> = |self| self.bytes => T::Ptrs = |base| self.layout.ptrs(base).expect("the driver aligns allocations");
    [T: GpuLayout + bytemuck::Pod] CudaSlice<T>: Self = |self| *self => DevicePtr<[T]> = |base| DevicePtr::new(base);
    [T: GpuLayout + bytemuck::Pod] CudaView<'_, T>: Self = |self| *self => DevicePtr<[T]> = |base| DevicePtr::new(base);
    [T: GpuLayout + bytemuck::Pod] CudaViewMut<'_, T>: Self = |self| *self => DevicePtr<[T]> = |base| DevicePtr::new(base);
}
