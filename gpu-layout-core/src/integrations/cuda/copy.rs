//! Stream-ordered copies and fills of bytes.

use super::driver::function;
use super::error::CudaError;
use super::order::{confirm_no_capture, require_no_capture, wait};
use super::region::{Region, RegionMut};
use crate::bytes::require_len;
use cudarc::driver::CudaStream;
use cudarc::driver::sys::{self, CUresult, CUstream};
use std::ptr;
use std::sync::OnceLock;

/// When a copy may read its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceOrder {
    /// After the work before it in the stream.
    #[default]
    Stream = 1,
    /// Before the call returns, perhaps before that work.
    DuringCall = 2,
    /// At any time until the copy ends. No earlier work may write the source.
    Any = 3,
}

/// Where memory is likely to be. The driver uses it only for memory that has no fixed place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location {
    /// On the device of this ordinal.
    Device(u16),
    /// On the host.
    Host,
    /// On this NUMA node of the host.
    HostNuma(u16),
}

/// The options of [`copy_bytes_with`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CopyConfig {
    /// When the source may be read.
    pub source_order: SourceOrder,
    /// Where the source is.
    pub source_hint: Option<Location>,
    /// Where the destination is.
    pub destination_hint: Option<Location>,
}

/// Copies all of `source` to the start of `destination`, in the order of `stream`.
///
/// Either may be on the host or on a device. The destination may be larger. A shorter one, or a
/// view that is not contiguous, is an error before anything is queued. So is a stream that is being
/// captured into a graph.
///
/// With device and pinned memory the call returns at once, and that memory waits for the copy
/// before it is next used or freed. With an ordinary slice, the call waits.
///
/// ```no_run
/// use gpu_layout::cuda::{self, RegionMut, copy_bytes, fill_bytes};
///
/// let stream = cuda::context(0)?.new_stream()?;
/// let mut buffer = stream.alloc_zeros::<u8>(256)?;
/// fill_bytes(&stream, &mut buffer, 0xCD)?;
/// copy_bytes(&stream, &[1.0_f32; 16], RegionMut::from(&mut buffer).range(64..))?;
/// # Ok::<(), cuda::CudaError>(())
/// ```
pub fn copy_bytes<'a>(
    stream: &CudaStream,
    source: impl Into<Region<'a>>,
    destination: impl Into<RegionMut<'a>>,
) -> Result<(), CudaError> {
    copy(stream, source.into(), destination.into(), false, |to, from, len| {
        // SAFETY: `copy` passes addresses of `len` bytes, which stay valid until the copy ends.
        Ok(unsafe { sys::cuMemcpyAsync(to, from, len, stream.cu_stream()) }.result()?)
    })
}

/// The driver's `CUmemcpyAttributes`. cudarc has it only for some CUDA versions.
#[repr(C)]
struct Attributes {
    source_order: u32,
    /// A `CUmemLocationType`, and an id.
    hints: [[i32; 2]; 2],
    flags: u32,
}

type Batch = unsafe extern "C" fn(
    *const u64,
    *const u64,
    *const usize,
    usize,
    *const Attributes,
    *const usize,
    usize,
    CUstream,
) -> CUresult;
/// Before CUDA 13, it also reports which copy failed.
type OldBatch = unsafe extern "C" fn(
    *const u64,
    *const u64,
    *const usize,
    usize,
    *const Attributes,
    *const usize,
    usize,
    *mut usize,
    CUstream,
) -> CUresult;

/// As [`copy_bytes`], with a source order and location hints.
///
/// It needs CUDA 12.8, and another stream than the default one. With
/// [`SourceOrder::DuringCall`], the call need not wait for a source that is an ordinary slice.
pub fn copy_bytes_with<'a>(
    stream: &CudaStream,
    source: impl Into<Region<'a>>,
    destination: impl Into<RegionMut<'a>>,
    config: CopyConfig,
) -> Result<(), CudaError> {
    static BATCH: OnceLock<(Option<Batch>, Option<OldBatch>)> = OnceLock::new();
    const OLD: &str = "cuMemcpyBatchAsync";
    let handle = stream.cu_stream();
    // The handles 0 and 1 both stand for the legacy default stream.
    if handle.addr() <= 1 {
        return Err(CudaError::DefaultStream);
    }
    // SAFETY: a stream exists, so the driver is loaded, and these are the types in `cuda.h`.
    let functions =
        *BATCH.get_or_init(|| unsafe { (function("cuMemcpyBatchAsync_v2"), function(OLD)) });
    let hint = |hint| match hint {
        None => [0, 0],
        Some(Location::Device(ordinal)) => [1, i32::from(ordinal)],
        Some(Location::Host) => [2, 0],
        Some(Location::HostNuma(node)) => [3, i32::from(node)],
    };
    let hints = [config.source_hint, config.destination_hint].map(hint);
    let attributes = Attributes { source_order: config.source_order as u32, hints, flags: 0 };

    let is_read_at_once = config.source_order == SourceOrder::DuringCall;
    copy(stream, source.into(), destination.into(), is_read_at_once, |to, from, len| {
        // SAFETY: `copy` passes addresses of `len` bytes, which stay valid for as long as the order
        // lets the driver use them. Each list has the one entry that the counts announce.
        let outcome = unsafe {
            match functions {
                (Some(batch), _) => batch(&to, &from, &len, 1, &attributes, &0, 1, handle),
                (_, Some(batch)) => batch(&to, &from, &len, 1, &attributes, &0, 1, &mut 0, handle),
                (None, None) => {
                    return Err(CudaError::DriverTooOld { function: OLD, since: "12.8" });
                }
            }
        };
        Ok(outcome.result()?)
    })
}

/// Checks a copy, calls `queue` with its addresses and length, and waits if the memory demands it.
fn copy(
    stream: &CudaStream,
    mut source: Region<'_>,
    mut destination: RegionMut<'_>,
    is_read_at_once: bool,
    queue: impl FnOnce(u64, u64, usize) -> Result<(), CudaError>,
) -> Result<(), CudaError> {
    let (of_source, of_destination) = (source.window?, destination.window?);
    let ((from_offset, needed), (to_offset, available)) =
        (of_source.bytes(), of_destination.bytes());
    require_len(needed, available)?;
    if !of_source.corresponds_to(&of_destination) {
        return Err(CudaError::ShapeMismatch);
    } else if needed == 0 {
        return Ok(());
    }

    require_no_capture(stream)?;
    let (from, to) = (source.memory.open(stream), destination.memory.open(stream));
    // This also reports an error in the waits that opening has queued.
    stream.context().bind_to_thread()?;
    queue(to.address + to_offset, from.address + from_offset, needed)?;
    confirm_no_capture(stream)?;
    if to.is_borrowed || from.is_borrowed && !is_read_at_once {
        wait(stream)?;
    }
    Ok(())
}

/// Sets every byte of `destination` to `byte`, in the order of `stream`.
pub fn fill_bytes<'a>(
    stream: &CudaStream,
    destination: impl Into<RegionMut<'a>>,
    byte: u8,
) -> Result<(), CudaError> {
    let mut destination = destination.into();
    let (offset, len) = destination.window?.bytes();
    require_no_capture(stream)?;
    let to = destination.memory.open(stream);
    stream.context().bind_to_thread()?;
    if to.is_borrowed {
        // Opening a pinned slice makes only the stream wait for the copies that still use it.
        wait(stream)?;
    }
    // SAFETY: the address has `len` bytes that may have any value. Borrowed memory is the host's,
    // and no queued work uses it; other memory stays valid until the fill ends.
    unsafe {
        match (len, to.is_borrowed) {
            (0, _) => {}
            (_, true) => ptr::with_exposed_provenance_mut::<u8>((to.address + offset) as usize)
                .write_bytes(byte, len),
            (_, false) => {
                sys::cuMemsetD8Async(to.address + offset, byte, len, stream.cu_stream()).result()?
            }
        }
    }
    confirm_no_capture(stream)
}
