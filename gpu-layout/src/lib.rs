//! One Rust struct as the source of its layout and its bytes in every GPU language.
//!
//! ```
//! use gpu_layout::prelude::*;
//!
//! #[derive(Clone, Copy, GpuLayout)]
//! #[repr(C)]
//! #[gpu_assert(exact(Std430, Cuda), no_padding, size = 32)]
//! struct Particle {
//!     position: Vector<f32, 3>,
//!     mass: f32,
//!     #[gpu(vector)]
//!     color: [f32; 4],
//! }
//!
//! let particles = [Particle { position: [0.0; 3].into(), mass: 1.0, color: [1.0; 4] }; 2];
//! assert_eq!(Std430::as_bytes(&particles[..]).len(), 64); // a borrow, proved right at build time
//! assert_eq!(Msl::to_vec(&particles[..]).len(), 96); // repacked, since Metal's float3 is 16 bytes
//! ```
//!
//! - [`derive(GpuLayout)`](macro@GpuLayout) describes a type.
//! - [`assert_layout!`] breaks the build when a layout is not what it must be.
//! - [`layout`] gives offsets as const data, and a report.
//! - [`Rules`] has the writers and readers of every rule set.
//! - The [`manual`] has a page for each topic, with every attribute and clause.
//!
// Only rustdoc needs `docs`, which is a symbolic link.
#![cfg_attr(doc, doc = include_str!("links.md"))]
#![cfg_attr(doc, doc = include_str!("../docs/features.md"))]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod macros;
// Its code blocks need other crates, so the workspace's test packages run them.
#[cfg(all(doc, not(doctest)))]
pub mod manual;

#[doc(inline)]
pub use gpu_layout_core::*;

/// Describes a struct or a fieldless enum to every rule set.
///
/// [`#[gpu(..)]`](manual::types#attributes) says what a thing is, and
/// [`#[gpu_assert(..)]`](manual::assertions) what must hold. [Types](manual::types) lists what can
/// derive it, and what its fields may be.
///
pub use gpu_layout_derive::GpuLayout;

/// Makes a const table of a shader's resources from a struct that holds their handles.
///
/// [Bindings](manual::bindings#the-table) lists the attributes.
///
pub use gpu_layout_derive::GpuBindings;

/// The derives, macros, traits, rule sets and storage types that most programs use.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        DevicePtr, Dispatch, GpuBindings, GpuLayout, Matrix, Rules, Vector, VertexLayout,
        assert_layout, dispatch, dispatch_table, field, kernel_names, layout, vertex_layout,
    };
    #[cfg(feature = "alloc")]
    #[doc(no_inline)]
    pub use crate::{
        ShaderFile, declare, declare_bindings,
        soa::{Columnar, Soa, SoaLayout},
    };
    pub use gpu_layout_core::__private::markers::*;
}

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use gpu_layout_core::__private::*;
    pub use gpu_layout_derive::{assert_layout, dispatch};
}
