//! The few things that we need of the driver beyond cudarc's safe API.

use super::CudaError;
use bytemuck::Pod;
use cudarc::driver::{CudaContext, CudaStream, DeviceRepr, PinnedHostSlice, ValidAsZeroBits, sys};
use std::sync::Arc;

/// Opens the primary context of a device. Without a driver this is an error, where cudarc panics.
pub fn context(ordinal: usize) -> Result<Arc<CudaContext>, CudaError> {
    // SAFETY: this only loads the driver's library, as every later call of cudarc would.
    if !unsafe { sys::is_culib_present() } {
        return Err(CudaError::NoDriver);
    }
    Ok(CudaContext::new(ordinal)?)
}

/// Allocates `len` zeros in pinned host memory, which copies use without blocking.
///
/// Unlike that of cudarc's `alloc_pinned`, it is not write-combined, so it is fast to read.
pub fn pinned<T: Pod + DeviceRepr + ValidAsZeroBits>(
    context: &Arc<CudaContext>,
    len: usize,
) -> Result<PinnedHostSlice<T>, CudaError> {
    byte_len(len, size_of::<T>())?;
    // SAFETY: the memory is zeroed before anything reads it, and zero is a valid `T`.
    unsafe {
        let mut memory = context.alloc_pinned_with_flags::<T>(len, 0)?;
        memory.as_mut_ptr()?.write_bytes(0, len);
        Ok(memory)
    }
}

pub(super) fn byte_len(count: usize, stride: usize) -> Result<usize, CudaError> {
    Ok(count
        .checked_mul(stride)
        .filter(|&len| isize::try_from(len).is_ok())
        .ok_or(crate::Error::Overflow)?)
}

/// Looks a function up by name, so that it can be used whichever CUDA version cudarc is built for.
///
/// # Safety
/// The driver must be loaded, and `F` must be the function's type.
pub(super) unsafe fn function<F: Copy>(name: &str) -> Option<F> {
    // SAFETY: passed on. The library is never unloaded.
    unsafe { sys::culib().get::<F>(name.as_bytes()).ok().map(|symbol| *symbol) }
}

/// Orders a use on `stream` within the work of the stream that owns the memory, until dropped.
///
/// cudarc remembers only the latest reader of a buffer. With every use also waiting for the owner,
/// and the owner for every use, the latest one implies all before it.
pub struct Ordered<'a> {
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
        self.stream.context().record_err(self.owner.join(self.stream));
    }
}
