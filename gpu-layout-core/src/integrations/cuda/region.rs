//! The memory that a copy reads or writes: any buffer, or a contiguous part of one.

use super::driver::require_exact;
use super::error::CudaError;
use super::order::{Chained, Ordered};
use crate::bytes::Root;
use crate::describe::GpuLayout;
use crate::layout::Layout;
use crate::place::sets::Cuda;
use bytemuck::Pod;
use cudarc::driver::{
    CudaSlice, CudaStream, CudaView, CudaViewMut, DevicePtr, DevicePtrMut, DeviceSlice, HostSlice,
    PinnedHostSlice, SyncOnDrop,
};
use std::boxed::Box;
use std::ops::{Bound, RangeBounds};
use std::vec::Vec;

/// A buffer of `Pod` elements: a slice, array or `Vec`, or cudarc's pinned slice, device slice or view.
///
/// The elements of cudarc's types must be exact under [`Cuda`]; any others are a build error.
pub trait Memory: Access {}

impl<M: Access + ?Sized> Memory for M {}

/// The address of a buffer while work on it is being queued. Dropping it records that work.
pub struct Use<'a> {
    pub address: u64,
    /// Whether it is memory that the host merely lends, so that work on it must end with the call.
    pub is_borrowed: bool,
    _guards: Guards<'a>,
}

#[expect(dead_code, reason = "they act when they are dropped")]
enum Guards<'a> {
    None,
    Pinned(Chained<'a>),
    Device(SyncOnDrop<'a>, Option<Ordered<'a>>),
}

/// # Safety
/// The address must be that of `extent().0` elements of `extent().1` bytes, which may have any value.
pub unsafe trait Access {
    /// The slice that a kernel takes the memory for. Public functions pass it to `require_exact`.
    const SLICE: &'static Layout = Root::<[u8], Cuda>::LAYOUT;

    fn extent(&self) -> (usize, usize);
    fn read<'a>(&'a self, stream: &'a CudaStream) -> Use<'a>;
}

/// # Safety
/// As for `Access`, and the memory must be writable.
pub unsafe trait AccessMut: Access {
    fn write<'a>(&'a mut self, stream: &'a CudaStream) -> Use<'a>;
}

macro_rules! host {
    ($([$($generics:tt)*] $ty:ty),+) => {$(
        // SAFETY: it is the slice's own memory, of `Pod` elements.
        unsafe impl<T: Pod, $($generics)*> Access for $ty {
            fn extent(&self) -> (usize, usize) {
                (self[..].len(), size_of::<T>())
            }

            fn read<'a>(&'a self, _: &'a CudaStream) -> Use<'a> {
                Use { address: self.as_ptr().expose_provenance() as u64, is_borrowed: true, _guards: Guards::None }
            }
        }

        // SAFETY: as above.
        unsafe impl<T: Pod, $($generics)*> AccessMut for $ty {
            fn write<'a>(&'a mut self, _: &'a CudaStream) -> Use<'a> {
                Use { address: self.as_mut_ptr().expose_provenance() as u64, is_borrowed: true, _guards: Guards::None }
            }
        }
    )+};
}

host!([] [T], [] Vec<T>, [const N: usize] [T; N]);

// SAFETY: it is the slice's own memory, of `Pod` elements.
unsafe impl<T: GpuLayout + Pod> Access for PinnedHostSlice<T> {
    const SLICE: &'static Layout = Root::<[T], Cuda>::LAYOUT;

    fn extent(&self) -> (usize, usize) {
        (self.len(), size_of::<T>())
    }

    fn read<'a>(&'a self, stream: &'a CudaStream) -> Use<'a> {
        // SAFETY: only the address is kept, and only `stream` uses it.
        let (memory, guard) = unsafe { self.stream_synced_slice(stream) };
        pinned(memory.as_ptr(), guard)
    }
}

// SAFETY: as above.
unsafe impl<T: GpuLayout + Pod> AccessMut for PinnedHostSlice<T> {
    fn write<'a>(&'a mut self, stream: &'a CudaStream) -> Use<'a> {
        // SAFETY: only the address is kept, and only `stream` uses it.
        let (memory, guard) = unsafe { self.stream_synced_mut_slice(stream) };
        pinned(memory.as_mut_ptr(), guard)
    }
}

/// Takes over from cudarc's guard, which records the slice's event only while there are several
/// streams, and may then overwrite the record of another thread.
fn pinned<T>(memory: *const T, mut guard: SyncOnDrop<'_>) -> Use<'_> {
    let address = memory.expose_provenance() as u64;
    // An event cannot be recorded on a stream of another context.
    if let SyncOnDrop::Record(target) = &mut guard
        && let Some((event, stream)) = target.take()
        && event.context() == stream.context()
    {
        let guard = Chained { event, stream };
        return Use { address, is_borrowed: false, _guards: Guards::Pinned(guard) };
    }
    Use { address, is_borrowed: true, _guards: Guards::None }
}

macro_rules! device {
    ($($ty:ty $(: $writable:ident)?),+) => {$(
        // SAFETY: it is the buffer's own memory, of `Pod` elements.
        unsafe impl<T: GpuLayout + Pod> Access for $ty {
            const SLICE: &'static Layout = Root::<[T], Cuda>::LAYOUT;

            fn extent(&self) -> (usize, usize) {
                (self.len(), size_of::<T>())
            }

            fn read<'a>(&'a self, stream: &'a CudaStream) -> Use<'a> {
                let ordered = Ordered::new(DeviceSlice::stream(self), stream);
                let (address, guard) = self.device_ptr(stream);
                Use { address, is_borrowed: false, _guards: Guards::Device(guard, ordered) }
            }
        }

        // SAFETY: as above.
        $(unsafe impl<T: GpuLayout + Pod> $writable for $ty {
            fn write<'a>(&'a mut self, stream: &'a CudaStream) -> Use<'a> {
                let ordered = Ordered::new(DeviceSlice::stream(self), stream);
                let (address, guard) = self.device_ptr_mut(stream);
                Use { address, is_borrowed: false, _guards: Guards::Device(guard, ordered) }
            }
        })?
    )+};
}

device!(CudaSlice<T>: AccessMut, CudaViewMut<'_, T>: AccessMut, CudaView<'_, T>);

/// The part of a buffer that is meant, in elements.
#[derive(Debug)]
pub(super) struct Window {
    start: usize,
    len: usize,
    element: usize,
    /// For a view: the extent and the stride in bytes of each axis.
    axes: Vec<(usize, usize)>,
}

impl Window {
    fn of((len, element): (usize, usize)) -> Result<Self, CudaError> {
        Ok(Self { start: 0, len, element, axes: Vec::new() })
    }

    /// The offset and the length in bytes.
    pub fn bytes(&self) -> (u64, usize) {
        ((self.start * self.element) as u64, self.len * self.element)
    }

    fn part(self, start: usize, end: usize) -> Result<Self, CudaError> {
        match (end.checked_sub(start), end <= self.len) {
            (Some(len), true) => {
                Ok(Self { start: self.start + start, len, axes: Vec::new(), ..self })
            }
            (None, _) => Err(CudaError::OutOfBounds { needed: start, available: end }),
            (_, false) => Err(CudaError::OutOfBounds { needed: end, available: self.len }),
        }
    }

    fn range(self, range: impl RangeBounds<usize>) -> Result<Self, CudaError> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len,
        };
        self.part(start, end)
    }

    fn view(self, extents: &[usize], strides: &[usize]) -> Result<Self, CudaError> {
        let mut axes: Vec<_> =
            strides.iter().zip(extents).filter(|(_, extent)| **extent != 1).collect();
        axes.sort_unstable();
        // From the fastest axis on, each stride must be the product of the extents so far.
        let len = axes.iter().try_fold(1_usize, |len, (stride, extent)| {
            (**stride == len).then(|| len.saturating_mul(**extent))
        });
        let len = if extents.contains(&0) { Some(0) } else { len };
        let len = len.filter(|_| extents.len() == strides.len()).ok_or(CudaError::NotContiguous)?;
        let axes = extents
            .iter()
            .zip(strides)
            .map(|(extent, stride)| (*extent, stride.saturating_mul(self.element)))
            .collect();
        Ok(Self { axes, ..self.part(0, len)? })
    }

    /// Whether copying these bytes puts each element at its own index in `destination`.
    pub fn corresponds_to(&self, destination: &Self) -> bool {
        let fits = |(from, to): (&(usize, usize), &(usize, usize))| {
            from.0 <= 1 || from.0 <= to.0 && from.1 == to.1
        };
        self.len == 0
            || self.axes.len() != destination.axes.len()
            || self.axes.iter().zip(&destination.axes).all(fits)
    }
}

/// A reference to memory, which is read if the reference is shared and written if it is mutable.
pub(super) trait Open {
    fn open<'a>(&'a mut self, stream: &'a CudaStream) -> Use<'a>;
}

macro_rules! regions {
    ($($(#[$doc:meta])* $name:ident = $reference:ty, $bound:ident, $open:ident;)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub struct $name<'a> {
            pub(super) memory: Box<dyn Open + 'a>,
            /// A wrong range or view is reported by the copy, before anything is queued.
            pub(super) window: Result<Window, CudaError>,
        }

        impl<'a, M: $bound + ?Sized> From<$reference> for $name<'a> {
            fn from(memory: $reference) -> Self {
                const { require_exact(M::SLICE) };
                Self { window: Window::of(memory.extent()), memory: Box::new(memory) }
            }
        }

        impl<'a, M: $bound + ?Sized> Open for $reference {
            fn open<'b>(&'b mut self, stream: &'b CudaStream) -> Use<'b> {
                M::$open(self, stream)
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.window).finish()
            }
        }

        impl $name<'_> {
            /// Narrows it to a range of its elements.
            pub fn range(self, range: impl RangeBounds<usize>) -> Self {
                Self { window: self.window.and_then(|window| window.range(range)), ..self }
            }

            /// Narrows it to a view that starts at its first element. Strides count elements.
            ///
            /// The view must be contiguous, with its axes in any order.
            pub fn view(self, extents: &[usize], strides: &[usize]) -> Self {
                Self { window: self.window.and_then(|window| window.view(extents, strides)), ..self }
            }
        }
    )+};
}

regions! {
    /// The source of a copy, made from a reference to any [`Memory`].
    Region = &'a M, Access, read;
    /// The destination of a copy or fill, made from a mutable reference to any [`Memory`].
    RegionMut = &'a mut M, AccessMut, write;
}
