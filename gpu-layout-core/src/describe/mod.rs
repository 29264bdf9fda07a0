//! The `GpuLayout` trait, and its impls for the types that hold their data in place.

mod annotations;
mod builtin;
pub(crate) mod derived;
mod device_ptr;
mod filler;
mod storage;
mod traits;

pub use annotations::Annotations;
pub(crate) use derived::finished;
pub use device_ptr::{DevicePtr, Reached};
pub use filler::{Pad, Skipped, WithoutDefault};
pub use storage::{Matrix, Vector};
pub use traits::{Describe, GpuLayout, Of, Seen, field, key_of};
#[allow(unused_imports, reason = "some serve only integrations")]
pub(crate) use traits::{ScalarsOf, describe, describe_matrix, describe_scalar, describe_vector};
