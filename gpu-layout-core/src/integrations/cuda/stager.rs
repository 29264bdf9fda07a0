//! Uploads and downloads that pack one chunk while another is on the bus.

use super::buffers::{COLUMN_ALIGNMENT, DeviceArray, DeviceSoa, allocate};
use super::copy::copy_bytes;
use super::error::CudaError;
use super::order::confirm_no_capture;
use super::region::{Access, AccessMut};
use super::ring::{CHUNKS, Ring, Slot};
use crate::bytes::{Error, Root, Rules, layout, require_rows, try_with_capacity};
use crate::check::refusal::require_defaults;
use crate::describe::GpuLayout;
use crate::layout::flag;
use crate::place::sets::Cuda;
use crate::plan::Read;
use crate::soa::{Columnar, Rows, Soa, SoaLayout};
use cudarc::driver::{CudaSlice, CudaStream, sys};
use std::collections::VecDeque;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::Arc;
use std::vec::Vec;

/// Enough for streaming stores, and for several threads to share.
const CHUNK_BYTES: usize = 16 << 20;
/// A copy of fewer bytes than this costs mostly its call.
const LEAST_SPLIT: usize = 128 << 10;

/// Moves typed data to and from a device through pinned memory, which it keeps for reuse.
///
/// An upload returns once its source is packed, and the copy goes on in the order of the stream.
/// A download returns the data as it is after the work that is queued on its buffer.
/// Both refuse a stream that is being captured into a graph.
///
/// ```no_run
/// # use gpu_layout::{prelude::*, cuda::{self, Stager}};
/// #[derive(Clone, Debug, Default, PartialEq, GpuLayout)]
/// struct Body { mass: f32, color: Vector<f32, 4> }
///
/// let mut stager = Stager::new(&cuda::context(0)?.new_stream()?);
/// let bodies = vec![Body::default(); 1_000_000];
/// let on_device = stager.upload(&bodies)?;
/// assert_eq!(stager.download(&on_device)?, bodies);
/// # Ok::<(), cuda::CudaError>(())
/// ```
pub struct Stager {
    ring: Ring,
    chunk_bytes: usize,
}

/// How some rows lie in a chunk and on the device.
trait Shape {
    /// The bytes of one row, without gaps.
    fn row_bytes(&self) -> usize;
    /// Each run of bytes in the chunk of these rows, in order, with its offset on the device.
    fn runs(&self, rows: Range<usize>) -> Result<impl AsRef<[Run]>, Error>;
}

type Run = (Range<usize>, usize);

/// An array with this stride.
impl Shape for usize {
    fn row_bytes(&self) -> usize {
        *self
    }

    fn runs(&self, rows: Range<usize>) -> Result<impl AsRef<[Run]>, Error> {
        Ok([(0..rows.len() * self, rows.start * self)])
    }
}

fn chunk_layout<T: Columnar>(count: usize) -> Result<SoaLayout<T, Cuda>, Error> {
    SoaLayout::new(count, 64)
}

impl<T: Columnar> Shape for SoaLayout<T, Cuda> {
    fn row_bytes(&self) -> usize {
        self.size() / self.rows().max(1)
    }

    fn runs(&self, rows: Range<usize>) -> Result<impl AsRef<[Run]>, Error> {
        let first = |whole: Range<usize>| whole.start + whole.len() / self.rows() * rows.start;
        let in_chunk = chunk_layout::<T>(rows.len())?.ranges();
        Ok(in_chunk.into_iter().zip(self.ranges().into_iter().map(first)).collect::<Vec<_>>())
    }
}

/// The bytes of a chunk, which ends with its last run.
fn chunk_len(runs: &[Run]) -> usize {
    runs.last().map_or(0, |(run, _)| run.end)
}

impl Stager {
    /// Makes one for a stream. It pins memory only when that is first needed.
    pub fn new(stream: &Arc<CudaStream>) -> Self {
        Self { ring: Ring::new(stream.clone()), chunk_bytes: CHUNK_BYTES }
    }

    /// Sets the most bytes that are packed before they are sent. Three such chunks get pinned.
    ///
    /// The default is 16 MiB.
    #[must_use]
    pub fn with_chunk_bytes(self, chunk_bytes: usize) -> Self {
        Self { chunk_bytes, ..self }
    }

    /// Copies `values` into a new array.
    pub fn upload<T: GpuLayout>(&mut self, values: &[T]) -> Result<DeviceArray<T>, CudaError> {
        let mut array = DeviceArray::unfilled(&self.ring.stream, values.len())?;
        self.upload_into(values, &mut array)?;
        Ok(array)
    }

    /// Copies `values` into an array of the same length.
    pub fn upload_into<T: GpuLayout>(
        &mut self,
        values: &[T],
        array: &mut DeviceArray<T>,
    ) -> Result<(), CudaError> {
        require_rows(array.len, values.len())?;
        self.send(&mut array.bytes, &DeviceArray::<T>::STRIDE, values.len(), |rows, out| {
            Cuda::write(&values[rows], out)
        })
    }

    /// Returns the elements of `array`.
    pub fn download<T: GpuLayout>(&mut self, array: &DeviceArray<T>) -> Result<Vec<T>, CudaError> {
        const { require_defaults(layout::<T, Cuda>()) };
        let mut values = try_with_capacity::<T>(array.len)?;
        let outcome =
            self.receive(&array.bytes, &DeviceArray::<T>::STRIDE, array.len, |rows, bytes| {
                Root::<[T], Cuda>::check(bytes, rows.len())?;
                // SAFETY: the bytes are checked. Chunks come in order, so these rows are the next ones,
                // there is room for them, and a `Read` initialises them.
                unsafe {
                    let to = values.as_mut_ptr().add(rows.start);
                    Root::<[T], Cuda>::fill::<Read>(bytes, rows.len(), to.cast());
                    values.set_len(rows.end);
                }
                Ok(())
            });
        match outcome {
            // The error should count from the start of the array, not of a chunk.
            Err(CudaError::Bytes(_)) => Ok(Cuda::read(&self.all_bytes(&array.bytes)?)?),
            outcome => outcome.map(|()| values),
        }
    }

    /// Overwrites `values`, of the same length, and leaves their skipped fields alone.
    pub fn download_into<T: GpuLayout>(
        &mut self,
        array: &DeviceArray<T>,
        values: &mut [T],
    ) -> Result<(), CudaError> {
        require_rows(array.len, values.len())?;
        if const { layout::<T, Cuda>().has(flag::ENUM) } {
            // Every enum is checked before any value changes.
            return Ok(Cuda::read_into(&self.all_bytes(&array.bytes)?, values)?);
        }
        self.receive(&array.bytes, &DeviceArray::<T>::STRIDE, array.len, |rows, bytes| {
            Cuda::read_into(bytes, &mut values[rows])
        })
    }

    /// Copies an array of structs, or a [`Soa`], into new columns.
    pub fn upload_columns<'a, T: Columnar + 'a>(
        &mut self,
        rows: impl Into<Rows<'a, T>>,
    ) -> Result<DeviceSoa<T>, CudaError> {
        let rows = rows.into();
        let layout = SoaLayout::new(rows.len(), COLUMN_ALIGNMENT)?;
        let mut soa = DeviceSoa { bytes: allocate(&self.ring.stream, layout.size())?, layout };
        self.upload_columns_into(rows, &mut soa)?;
        Ok(soa)
    }

    /// Copies the same into columns of the same length.
    pub fn upload_columns_into<'a, T: Columnar + 'a>(
        &mut self,
        rows: impl Into<Rows<'a, T>>,
        soa: &mut DeviceSoa<T>,
    ) -> Result<(), CudaError> {
        let all = rows.into();
        require_rows(soa.layout.rows(), all.len())?;
        self.send(&mut soa.bytes, &soa.layout, all.len(), |rows, out| {
            chunk_layout(rows.len())?.write(all.slice(rows), out)
        })
    }

    /// Returns the rows of `soa`, as columns.
    pub fn download_columns<T: Columnar>(
        &mut self,
        soa: &DeviceSoa<T>,
    ) -> Result<Soa<T>, CudaError> {
        let mut all = Soa::new();
        all.try_reserve(soa.layout.rows())?;
        let append =
            |rows: Range<usize>, bytes: &[u8]| chunk_layout(rows.len())?.append_to(bytes, &mut all);
        match self.receive(&soa.bytes, &soa.layout, soa.layout.rows(), append) {
            Err(CudaError::Bytes(_)) => Ok(soa.layout.read(&self.all_bytes(&soa.bytes)?)?),
            outcome => outcome.map(|()| all),
        }
    }

    fn all_bytes(&self, buffer: &CudaSlice<u8>) -> Result<Vec<u8>, CudaError> {
        let mut bytes = try_with_capacity(buffer.len())?;
        bytes.resize(buffer.len(), 0_u8);
        copy_bytes(&self.ring.stream, buffer, &mut bytes)?;
        Ok(bytes)
    }

    fn chunks<S: Shape>(
        &self,
        shape: &S,
        count: usize,
    ) -> impl Iterator<Item = Range<usize>> + use<S> {
        // Even a short transfer is cut, so that packing and copying overlap.
        let bytes = self.chunk_bytes.min(LEAST_SPLIT.max(count * shape.row_bytes() / 4));
        let step = (bytes / shape.row_bytes().max(1)).max(1);
        (0..count).step_by(step).map(move |start| start..count.min(start.saturating_add(step)))
    }

    /// `pack` fills a whole chunk from a range of the `count` rows, which `buffer` has room for.
    fn send(
        &mut self,
        buffer: &mut CudaSlice<u8>,
        shape: &impl Shape,
        count: usize,
        mut pack: impl FnMut(Range<usize>, &mut [MaybeUninit<u8>]) -> Result<usize, Error>,
    ) -> Result<(), CudaError> {
        self.ring.begin()?;
        let stream = self.ring.stream.clone();
        let (device, handle) = (buffer.write(&stream), stream.cu_stream());
        stream.context().bind_to_thread()?;
        for rows in self.chunks(shape, count) {
            let runs = shape.runs(rows.clone())?;
            let slot = self.ring.take(chunk_len(runs.as_ref()))?;
            // SAFETY: the slot is ours, and no queued copy uses it.
            pack(rows, unsafe { &mut *slot.memory })?;
            for (run, offset) in runs.as_ref() {
                let (from, to) = (slot.at(run.start), device.address + *offset as u64);
                // SAFETY: the run lies in the slot, which the ring keeps until the copy has ended,
                // and its place lies in the buffer.
                unsafe { sys::cuMemcpyHtoDAsync_v2(to, from, run.len(), handle) }.result()?;
                confirm_no_capture(&stream)?;
            }
        }
        Ok(())
    }

    /// `unpack` gets each range of the `count` rows that `buffer` holds, in order, with its chunk.
    fn receive(
        &mut self,
        buffer: &CudaSlice<u8>,
        shape: &impl Shape,
        count: usize,
        mut unpack: impl FnMut(Range<usize>, &[u8]) -> Result<(), Error>,
    ) -> Result<(), CudaError> {
        self.ring.begin()?;
        let stream = self.ring.stream.clone();
        let (device, handle) = (buffer.read(&stream), stream.cu_stream());
        stream.context().bind_to_thread()?;
        let (mut chunks, mut in_flight) =
            (self.chunks(shape, count), VecDeque::<(Range<usize>, Slot)>::new());
        loop {
            // Each slot starts at most one chunk, so those in flight are still reserved.
            while in_flight.len() < CHUNKS
                && let Some(rows) = chunks.next()
            {
                let runs = shape.runs(rows.clone())?;
                let slot = self.ring.take(chunk_len(runs.as_ref()))?;
                for (run, offset) in runs.as_ref() {
                    let (from, to) = (device.address + *offset as u64, slot.at(run.start));
                    // SAFETY: as in `send`.
                    unsafe { sys::cuMemcpyDtoHAsync_v2(to, from, run.len(), handle) }.result()?;
                    confirm_no_capture(&stream)?;
                }
                self.ring.mark(slot)?;
                in_flight.push_back((rows, slot));
            }
            let Some((rows, slot)) = in_flight.pop_front() else { return Ok(()) };
            self.ring.wait_for(slot)?;
            // SAFETY: the slot's copies have ended, and the ring's memory is always initialised.
            unpack(rows, unsafe { &*(slot.memory as *const [u8]) })?;
        }
    }
}

impl std::fmt::Debug for Stager {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stager").field("chunk_bytes", &self.chunk_bytes).finish_non_exhaustive()
    }
}
