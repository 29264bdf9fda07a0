//! The few things that we need of the driver beyond cudarc's safe API.

use super::error::CudaError;
use crate::bytes::Root;
use crate::check::clauses::require_exact_elements;
use crate::describe::GpuLayout;
use crate::place::sets::Cuda;
use bytemuck::Pod;
use cudarc::driver::{CudaContext, DeviceRepr, PinnedHostSlice, ValidAsZeroBits};
use libloading::Library;
use std::sync::{Arc, OnceLock};

/// Opens the primary context of a device. Without a driver this is an error, where cudarc panics.
pub fn context(ordinal: usize) -> Result<Arc<CudaContext>, CudaError> {
    open_library().ok_or(CudaError::NoDriver)?;
    Ok(CudaContext::new(ordinal)?)
}

/// Allocates `len` zeros in pinned host memory, which copies use without blocking.
///
/// Unlike that of cudarc's `alloc_pinned`, it is not write-combined, so it is fast to read.
/// A `T` that is not exact under [`Cuda`] is a build error.
pub fn pinned<T: GpuLayout + Pod + DeviceRepr + ValidAsZeroBits>(
    context: &Arc<CudaContext>,
    len: usize,
) -> Result<PinnedHostSlice<T>, CudaError> {
    const { require_exact(Root::<[T], Cuda>::LAYOUT) };
    Root::<[T], Cuda>::len(len)?;
    // SAFETY: the memory is zeroed before anything reads it, and zero is a valid `T`.
    unsafe {
        let mut memory = context.alloc_pinned_with_flags::<T>(len, 0)?;
        memory.as_mut_ptr()?.write_bytes(0, len);
        Ok(memory)
    }
}

/// Stops the build unless a kernel finds each scalar of this slice where Rust has it.
#[track_caller]
pub(super) const fn require_exact(slice: &crate::layout::Layout) {
    require_exact_elements(
        slice,
        "cudarc's slices hold Rust's memory, which is not what a kernel reads here; \
         `Stager::upload` can pack it\n",
    );
}

/// cudarc lends its own handle only if it is not linked to the driver, which any crate may choose.
///
/// Once the driver is linked or loaded, the first name gives that same library.
fn open_library() -> Option<Library> {
    let names: &[&str] =
        if cfg!(windows) { &["nvcuda.dll"] } else { &["libcuda.so.1", "libcuda.so"] };
    // SAFETY: this only loads the driver's library, as every call of cudarc would.
    names.iter().find_map(|&name| unsafe { Library::new(name) }.ok())
}

/// Looks a function up by name, so that it can be used whichever CUDA version cudarc is built for.
///
/// # Safety
/// The driver must be loaded, and `F` must be the function's type.
pub(super) unsafe fn function<F: Copy>(name: &str) -> Option<F> {
    static LIBRARY: OnceLock<Option<Library>> = OnceLock::new();
    let library = LIBRARY.get_or_init(open_library).as_ref()?;
    // SAFETY: passed on. The library is never unloaded.
    unsafe { library.get::<F>(name.as_bytes()).ok().map(|symbol| *symbol) }
}
