//! Other crates' types. Each module is a feature, or adds to itself with one.

#[cfg(feature = "ash")]
pub mod ash;
#[cfg(feature = "bitflags")]
pub(crate) mod bitflags;
pub mod cuda;
#[cfg(feature = "glam")]
mod glam;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "nalgebra")]
mod nalgebra;
#[cfg(feature = "wgpu-types")]
pub mod wgpu;

// SAFETY: each is `repr(transparent)` over the 16 bits of that float, which may have any value.
#[cfg(feature = "half")]
crate::describe::describe_scalar!(unsafe impl half::f16 = F16, half::bf16 = BF16);
