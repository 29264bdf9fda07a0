//! What the examples and the device tests share: a small harness for wgpu, and one for ash.

#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "vulkan")]
mod vulkan;

#[cfg(feature = "gpu")]
pub use gpu::Gpu;
#[cfg(feature = "vulkan")]
pub use vulkan::{Buffer, Vulkan};

// Its paths are those of `kernels.rs`.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[cfg(all(doctest, feature = "gpu", feature = "vulkan"))]
mod manual {
    #[doc = include_str!("../../docs/bindings.md")]
    mod bindings {}
    #[doc = include_str!("../../docs/bytes.md")]
    mod bytes {}
}
