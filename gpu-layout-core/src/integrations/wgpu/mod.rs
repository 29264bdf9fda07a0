//! wgpu 31: write-only memory, vertex attributes and bind groups.
//!
//! The feature `wgpu-types` gives what needs only that crate, and the feature `wgpu` adds the rest.

mod buffers;
#[cfg(feature = "wgpu")]
mod entries;
#[cfg(feature = "alloc")]
mod layouts;

pub use buffers::WgpuAttributes;
#[cfg(feature = "wgpu")]
pub use entries::{Wgpu, bind_group_entries};
#[cfg(feature = "alloc")]
pub use layouts::{immediate_size, layout_entries};
