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
//! - [`derive(GpuLayout)`](macro@GpuLayout) describes a type, and lists the attributes.
//! - [`assert_layout!`] breaks the build when a layout is not what it must be.
//! - [`layout`] gives offsets as const data, and a report.
//! - [`Rules`] has the writers and readers of every rule set.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(target_endian = "big")]
compile_error!("gpu-layout needs a little-endian host, since GPUs read little-endian bytes");

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Each module uses only those above it.
mod model;

mod rules;

mod describe;

mod check;

mod bytes;
#[cfg(feature = "alloc")]
mod report;
mod shader;
mod vertex;

#[cfg(feature = "alloc")]
mod declare;

pub mod bindings;
mod dispatch;
#[cfg(feature = "alloc")]
pub mod soa;

mod integrations;

pub use bindings::GpuBindings;
#[cfg(feature = "alloc")]
pub use bindings::declare_bindings;
#[cfg(feature = "alloc")]
pub use bytes::DynamicBuffer;
pub use bytes::{Data, DataMut, Destination, Error, FieldPath, FieldSlot, PushConstants, Rules};
#[cfg(feature = "alloc")]
pub use declare::{Constant, DeclareError, ShaderFile, declare};
pub use describe::{Annotations, DevicePtr, GpuLayout, Matrix, Vector};
pub use dispatch::{Dispatch, DispatchKey, DispatchTable, NoVariant, Unsupported};
pub use gpu_layout_derive::{GpuBindings, GpuLayout};
#[cfg(feature = "ash")]
pub use integrations::ash;
pub use integrations::cuda;
#[cfg(feature = "wgpu-types")]
pub use integrations::wgpu;
pub use model::{Field, Kind, Layout, RuleSet, Scalar, Variant};
#[cfg(feature = "std")]
pub use report::GoldenError;
pub use rules::sets::{
    Cuda, Hip, HlslCbuffer, HlslStructured, Host, Msl, OpenCl, Packed, RelaxedStd140,
    RelaxedStd430, ScalarBlock, Std140, Std430, WebGl2, WgslStorage, WgslUniform,
};
#[cfg(feature = "reflect")]
pub use shader::{
    difference::DifferenceKind,
    error::{Difference, DifferenceSide, ShaderError},
    run_time::{Select, Shader},
};
#[cfg(feature = "alloc")]
pub use soa::Soa;
pub use vertex::{VertexAttribute, VertexFormat, VertexLayout, vertex_layout};

/// The derives, macros, traits, rule sets and storage types that most programs use.
pub mod prelude {
    pub use crate::{
        Cuda, DevicePtr, Dispatch, GpuBindings, GpuLayout, Hip, HlslCbuffer, HlslStructured, Host,
        Matrix, Msl, OpenCl, Packed, RelaxedStd140, RelaxedStd430, Rules, ScalarBlock, Std140,
        Std430, Vector, VertexLayout, WebGl2, WgslStorage, WgslUniform, assert_layout, dispatch,
        dispatch_table, field, kernel_names, layout, vertex_layout,
    };
    #[cfg(feature = "alloc")]
    pub use crate::{
        ShaderFile, declare, declare_bindings,
        soa::{Columnar, Soa, SoaLayout},
    };
}

/// Returns the layout of `T` under the rule set `R`. A type that `R` refuses is a build error.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// struct Sphere { center: Vector<f32, 3>, radius: f32 }
///
/// const RADIUS: Option<usize> = layout::<Sphere, Msl>().offset_of("radius");
/// assert_eq!(RADIUS, Some(16));
/// println!("{}", layout::<Sphere, Std140>());
/// ```
pub const fn layout<T: Data + ?Sized, R: Rules>() -> &'static Layout {
    const {
        check::refusal::require_valid(bytes::Root::<T, R>::LAYOUT, "");
        bytes::Root::<T, R>::LAYOUT
    }
}

/// Breaks the build, under `cargo check` too, unless every clause holds for the type.
///
/// It takes the same clauses as `#[gpu_assert(..)]`, and works on any type, generic ones included.
/// Clauses speak of Rust's own layout unless they are wrapped in `under(RuleSet, ..)`.
///
/// | Clause | Holds if |
/// |---|---|
/// | `size = N`, `max_size = N`, `align = N` | the size or alignment is that |
/// | `offsets(a = N, b.c = N, d[1] = N)` | each field is at that offset |
/// | `load_width = N` | under `Cuda` or `Hip`, a kernel loads it `N` bytes at a time |
/// | `no_padding` | every byte belongs to a scalar or a `pad` field |
/// | `exact(R, ..)` | Rust and each `R` agree on every scalar's place and width, and on the size |
/// | `same_bytes(A, B, ..)` | those rule sets agree in the same way |
/// | `same_as(Other)` | both types have the same names, types, offsets, size and alignment |
/// | `shader("path", name = "S", ..)` | the struct in a WGSL or SPIR-V file has the same scalars and names in the same places |
/// | `reference("path")` | so does a golden file |
/// | `under(R, ..)` | the type is valid under `R`, and the clauses hold there |
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// #[repr(C)]
/// struct Pair<T> { first: T, second: T }
///
/// const _: () = assert_layout!(Pair<f32>, size = 8, exact(Std430), under(Std140, size = 16));
/// ```
/// ```compile_fail,E0080
/// # use gpu_layout::prelude::*;
/// const _: () = assert_layout!(Matrix<f32, 3, 3>, exact(Std430)); // columns are 16 bytes apart
/// ```
#[macro_export]
macro_rules! assert_layout {
    ($($tokens:tt)*) => {
        $crate::__private::assert_layout!($crate; $($tokens)*)
    };
}

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::bindings::check::shader_bindings;
    pub use crate::bindings::language::{
        HlslLayouts, TableLanguage, glsl, hlsl, hlsl_dx_layout, hlsl_vulkan, slang, wgsl,
    };
    pub use crate::bindings::table::{binding, distinct};
    pub use crate::bytes::NamedPath;
    pub use crate::bytes::convert::{AsPod, Converted, Via};
    pub use crate::bytes::layout_of;
    #[cfg(feature = "alloc")]
    pub use crate::bytes::owned::VecOf;
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    pub use crate::bytes::simd::{Level, limit as limit_simd};
    pub use crate::check::clauses::*;
    pub use crate::check::refusal::well_formed;
    pub use crate::describe::{
        Describe, Of, Pad, Reached, Seen, Skipped, WithoutDefault, field, key_of,
    };
    pub use crate::dispatch::VariantType;
    #[cfg(feature = "bitflags")]
    pub use crate::integrations::bitflags::Bits;
    pub use crate::model::{MAX_FIELDS, VertexUse};
    pub use crate::rules::Memory;
    pub use crate::rules::far::Further;
    pub use crate::rules::leaves::{enumeration, reported};
    pub use crate::rules::sets::HasRules;
    pub use crate::rules::stand_ins::transparent;
    pub use crate::rules::structs::{entry_count, finish, header, place, place_flattened};
    pub use crate::rules::view::{View, Viewed};
    pub use crate::shader::clause::{Clause, shader};
    #[cfg(feature = "alloc")]
    pub use crate::soa::raw::{Columnar, Cursor, Piece, Take, debug_fields, next_ptr, zeroed_pad};
    pub use gpu_layout_derive::{assert_layout, dispatch};

    /// All that a shader's data names, once a macro has written it out.
    pub mod shader_data {
        pub use core::option::Option::{None, Some};
        pub use gpu_layout_model::Scalar;
        pub use gpu_layout_model::shader::{List::Static as L, Str::Static as S, *};
    }
}
