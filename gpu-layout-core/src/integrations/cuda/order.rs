//! Keeps memory alive until the work that is queued on it has ended.

use super::error::CudaError;
use cudarc::driver::sys::{self, CUstreamCaptureStatus};
use cudarc::driver::{CudaEvent, CudaStream, DriverError};
use std::sync::{Arc, Mutex, PoisonError};

/// Waits for the stream. cudarc's own call would return early with an error of another thread.
pub(super) fn wait(stream: &CudaStream) -> Result<(), DriverError> {
    // SAFETY: the stream is alive.
    unsafe { sys::cuStreamSynchronize(stream.cu_stream()) }.result()
}

/// If the work on `stream` could not be `recorded` for later, waits for it now.
fn wait_unless(recorded: Result<(), DriverError>, stream: &CudaStream) {
    if recorded.is_err() {
        _ = wait(stream);
        stream.context().record_err(recorded);
    }
}

/// Refuses a stream that is being captured, since a graph would use its addresses at any later time.
pub(super) fn require_no_capture(stream: &CudaStream) -> Result<(), CudaError> {
    match stream.capture_status()? {
        CUstreamCaptureStatus::CU_STREAM_CAPTURE_STATUS_NONE => Ok(()),
        _ => Err(CudaError::Capturing),
    }
}

/// Follows each copy or fill, for a capture that has reached the stream since `require_no_capture`:
/// from another thread, a user's conversion, or the stream that owns the memory.
///
/// Waiting for the stream invalidates such a capture, so that no graph comes of it.
pub(super) fn confirm_no_capture(stream: &CudaStream) -> Result<(), CudaError> {
    require_no_capture(stream).inspect_err(|_| _ = wait(stream))
}

/// Orders a use on `stream` within the work of the stream that owns the memory, until dropped.
///
/// cudarc remembers only the latest reader of a buffer. With every use also waiting for the owner,
/// and the owner for every use, the latest one implies all before it.
pub(super) struct Ordered<'a> {
    owner: Arc<CudaStream>,
    stream: &'a CudaStream,
}

impl<'a> Ordered<'a> {
    pub fn new(owner: &Arc<CudaStream>, stream: &'a CudaStream) -> Option<Self> {
        (**owner != *stream).then(|| {
            stream.context().record_err(stream.join(owner));
            Self { owner: owner.clone(), stream }
        })
    }
}

impl Drop for Ordered<'_> {
    fn drop(&mut self) {
        wait_unless(self.owner.join(self.stream), self.stream);
    }
}

/// When dropped, adds the work on `stream` to the event that a pinned slice waits for.
///
/// An event holds only its latest record, and another thread may have made one since the slice was
/// opened. So the stream waits for the event again, and records it before any other thread can.
pub(super) struct Chained<'a> {
    pub event: &'a CudaEvent,
    pub stream: &'a CudaStream,
}

impl Drop for Chained<'_> {
    fn drop(&mut self) {
        static TURN: Mutex<()> = Mutex::new(());
        let recorded = {
            let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
            self.stream.wait(self.event).and_then(|()| self.event.record(self.stream))
        };
        wait_unless(recorded, self.stream);
    }
}
