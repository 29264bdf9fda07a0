//! What can go wrong on the way to a CUDA device.

use cudarc::driver::DriverError;
use std::fmt;
use std::string::String;

/// A refused launch or copy, or an error of the driver. Only the last may leave work queued.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CudaError {
    /// No CUDA driver is installed.
    NoDriver,
    /// The driver lacks a function.
    DriverTooOld {
        /// Its name.
        function: &'static str,
        /// The CUDA version that added it.
        since: &'static str,
    },
    /// The driver refused a call.
    Driver(DriverError),
    /// A length does not fit, or downloaded bytes are no valid value.
    Bytes(crate::bytes::Error),
    /// The kernel has another number of parameters.
    ArgumentCount {
        /// The number that the kernel has.
        expected: usize,
        /// The number that was passed.
        given: usize,
    },
    /// An argument has another size or offset than the kernel's parameter.
    Argument {
        /// Its position, from 0.
        index: usize,
        /// The type that was passed.
        name: String,
        /// The offset and size of the kernel's parameter.
        expected: (usize, usize),
        /// The offset and size of what was passed.
        given: (usize, usize),
    },
    /// A range or view reaches outside its memory.
    OutOfBounds {
        /// The elements that it needs.
        needed: usize,
        /// The elements that there are.
        available: usize,
    },
    /// A view has gaps or overlaps, or not one stride for each extent.
    NotContiguous,
    /// Two views put the same index at different offsets, so their bytes do not correspond.
    ShapeMismatch,
    /// A copy with a configuration was asked of the default stream, which the driver refuses.
    DefaultStream,
    /// The stream is being captured into a graph, which could use the memory after it is freed.
    Capturing,
}

impl From<DriverError> for CudaError {
    fn from(error: DriverError) -> Self {
        Self::Driver(error)
    }
}

impl From<crate::bytes::Error> for CudaError {
    fn from(error: crate::bytes::Error) -> Self {
        Self::Bytes(error)
    }
}

impl fmt::Display for CudaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDriver => f.write_str(
                "no CUDA driver was found; install NVIDIA's, which has libcuda.so or nvcuda.dll",
            ),
            Self::DriverTooOld { function, since } => {
                write!(f, "the driver lacks `{function}`, which needs CUDA {since} or later")
            }
            Self::Driver(error) => error.fmt(f),
            Self::Bytes(error) => error.fmt(f),
            Self::ArgumentCount { expected, given } => {
                write!(f, "the kernel has {expected} parameters, but {given} arguments were passed")
            }
            Self::Argument { index, name, expected, given } => write!(
                f,
                "argument {index} is `{name}`, {} bytes at offset {}, but the kernel's parameter is {} bytes at offset {}",
                given.1, given.0, expected.1, expected.0
            ),
            Self::OutOfBounds { needed, available } => {
                write!(f, "the range needs {needed} elements, but there are {available}")
            }
            Self::NotContiguous => {
                f.write_str("the view is not contiguous; copy it one contiguous row at a time")
            }
            Self::ShapeMismatch => f.write_str(
                "the views differ in their strides, or the destination has a smaller extent",
            ),
            Self::DefaultStream => {
                f.write_str("a copy with a configuration needs another stream than the default one")
            }
            Self::Capturing => f.write_str(
                "the stream is being captured into a graph, which could use this memory after it is freed; \
                 copy before `begin_capture` or after `end_capture`",
            ),
        }
    }
}

impl std::error::Error for CudaError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Driver(error) => Some(error),
            Self::Bytes(error) => Some(error),
            _ => None,
        }
    }
}

#[cfg(test)]
#[path = "../../../tests/unit/cuda_error.rs"]
mod tests;
