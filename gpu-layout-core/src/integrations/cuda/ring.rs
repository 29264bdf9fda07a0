//! Chunks of pinned memory that are reused in turn, while the others are in flight.

use super::error::CudaError;
use super::order::{require_no_capture, wait};
use cudarc::driver::{CudaEvent, CudaStream, result};
use std::mem::MaybeUninit;
use std::sync::Arc;
use std::thread::{self, ThreadId};
use std::vec::Vec;

pub(super) const CHUNKS: usize = 3;
/// Small transfers share a chunk of at least this size, and so share its event.
const LEAST_CHUNK: usize = 256 << 10;
/// `CU_STREAM_PER_THREAD`, the handle that names another stream on each thread.
const PER_THREAD: usize = 2;

struct Chunk {
    memory: *mut u8,
    len: usize,
    /// Marks the end of the last copy that uses it.
    done: CudaEvent,
}

pub(super) struct Ring {
    pub stream: Arc<CudaStream>,
    chunks: Vec<Chunk>,
    current: usize,
    /// The bytes of the current chunk that are given out.
    used: usize,
    /// For the per-thread stream, the thread that queued the latest copies.
    thread: Option<ThreadId>,
}

// SAFETY: the ring alone owns its memory, which is not tied to a thread.
unsafe impl Send for Ring {}

/// Some bytes of a chunk. They stay reserved until `CHUNKS - 1` more chunks have been started.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub memory: *mut [MaybeUninit<u8>],
    chunk: usize,
}

impl Slot {
    pub fn at(&self, offset: usize) -> *mut std::ffi::c_void {
        self.memory.wrapping_byte_add(offset).cast()
    }
}

impl Ring {
    pub fn new(stream: Arc<CudaStream>) -> Self {
        Self { stream, chunks: Vec::new(), current: 0, used: 0, thread: None }
    }

    /// Starts a transfer, and makes the context current.
    pub fn begin(&mut self) -> Result<(), CudaError> {
        require_no_capture(&self.stream)?;
        if self.stream.cu_stream().addr() == PER_THREAD {
            let thread = thread::current().id();
            if self.thread.is_some_and(|earlier| earlier != thread) {
                // This thread's events know nothing of the other's copies.
                self.stream.context().synchronize()?;
            }
            self.thread = Some(thread);
        }
        Ok(())
    }

    /// Returns `len` bytes that no queued copy uses. It must follow `begin`.
    pub fn take(&mut self, len: usize) -> Result<Slot, CudaError> {
        if self.chunks.get(self.current).is_none_or(|chunk| len > chunk.len - self.used) {
            self.advance(len)?;
        }
        let chunk = &self.chunks[self.current];
        let memory =
            std::ptr::slice_from_raw_parts_mut(chunk.memory.wrapping_add(self.used).cast(), len);
        self.used = (self.used + len).next_multiple_of(64).min(chunk.len);
        Ok(Slot { memory, chunk: self.current })
    }

    /// Starts the next chunk, once its earlier copies have ended, with room for `len` bytes.
    fn advance(&mut self, len: usize) -> Result<(), CudaError> {
        let mut next = 0;
        if let Some(chunk) = self.chunks.get(self.current) {
            if self.used > 0 {
                chunk.done.record(&self.stream)?;
            }
            next = (self.current + 1) % CHUNKS;
        }
        if next == self.chunks.len() {
            self.chunks.push(Chunk {
                memory: std::ptr::dangling_mut(),
                len: 0,
                done: self.stream.context().new_event(None)?,
            });
        }
        let chunk = &mut self.chunks[next];
        chunk.done.synchronize()?;
        if chunk.len < len {
            chunk.free();
            let len = len.next_multiple_of(LEAST_CHUNK);
            // SAFETY: the new memory has `len` bytes. It is cached, and so also fast to read back.
            unsafe {
                (chunk.memory, chunk.len) = (result::malloc_host(len, 0)?.cast(), len);
                chunk.memory.write_bytes(0, len);
            }
        }
        (self.current, self.used) = (next, 0);
        Ok(())
    }

    /// Marks the copies that are queued so far as the last ones of `slot`.
    pub fn mark(&self, slot: Slot) -> Result<(), CudaError> {
        Ok(self.chunks[slot.chunk].done.record(&self.stream)?)
    }

    /// Waits for the copies of a marked slot.
    pub fn wait_for(&self, slot: Slot) -> Result<(), CudaError> {
        Ok(self.chunks[slot.chunk].done.synchronize()?)
    }
}

impl Chunk {
    /// No queued copy may use the memory.
    fn free(&mut self) {
        if self.len > 0 {
            // SAFETY: the memory came from `malloc_host`, and is forgotten just below.
            self.done.context().record_err(unsafe { result::free_host(self.memory.cast()) });
        }
        self.len = 0;
    }
}

impl Drop for Ring {
    fn drop(&mut self) {
        // If the copies cannot be waited for, their memory must stay.
        if !self.chunks.is_empty() && self.begin().is_ok() && wait(&self.stream).is_ok() {
            self.chunks.iter_mut().for_each(Chunk::free);
        }
    }
}
