//! CUDA: its built-in vectors and, with the feature `cuda`, launches and copies on cudarc 0.19.
//!
//! The driver is loaded at run time, so building needs no toolkit, unless some crate chooses cudarc's
//! `dynamic-linking` or `static-linking`. Choose the CUDA version with one of its `cuda-*` features.

mod vectors;
pub use vectors::*;

#[cfg(feature = "cuda")]
mod buffers;
#[cfg(feature = "cuda")]
mod copy;
#[cfg(feature = "cuda")]
mod driver;
#[cfg(feature = "cuda")]
mod error;
#[cfg(feature = "cuda")]
mod launch;
#[cfg(feature = "cuda")]
mod order;
#[cfg(feature = "cuda")]
mod region;
#[cfg(feature = "cuda")]
mod ring;
#[cfg(feature = "cuda")]
mod stager;

#[cfg(feature = "cuda")]
pub use {
    buffers::{DeviceArray, DeviceBuffer, DeviceSoa},
    copy::{CopyConfig, Location, SourceOrder, copy_bytes, copy_bytes_with, fill_bytes},
    driver::{context, pinned},
    error::CudaError,
    launch::Launch,
    region::{Memory, Region, RegionMut},
    stager::Stager,
};
