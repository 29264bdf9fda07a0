//! All of `gpu-layout` that needs no procedural macro, so that it compiles beside `syn`.
//!
//! Use it through that crate.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(target_endian = "big")]
compile_error!("gpu-layout needs a little-endian host, since GPUs read little-endian bytes");

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Each module uses only those above it.
#[macro_use]
mod macros;

mod language;

mod layout;

mod place;

mod describe;

mod check;

mod plan;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod simd;

mod bytes;

#[cfg(feature = "alloc")]
mod columns;
mod indirect;
#[cfg(feature = "alloc")]
mod report;
mod shader;
mod vertex;

#[cfg(feature = "alloc")]
mod declare;

#[cfg(feature = "std")]
mod golden;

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
pub use bytes::layout;
pub use bytes::{Data, DataMut, Destination, Error, FieldPath, FieldSlot, PushConstants, Rules};
#[cfg(feature = "alloc")]
pub use declare::{Constant, DeclareError, DeclareErrorKind, ShaderFile, declare};
pub use describe::{Annotations, DevicePtr, GpuLayout, Matrix, Vector};
pub use dispatch::{Dispatch, DispatchKey, DispatchTable, NoVariant, Unsupported};
#[cfg(feature = "std")]
pub use golden::GoldenError;
pub use gpu_layout_model::rules::sets::markers::*;
#[cfg(feature = "reflect")]
pub use gpu_layout_reflect::{
    Dialect as SourceLanguage, Error as ReadError, ErrorKind as ReadErrorKind,
};
#[cfg(feature = "ash")]
pub use integrations::ash;
pub use integrations::cuda;
#[cfg(feature = "wgpu-types")]
pub use integrations::wgpu;
pub use layout::{Field, Kind, Layout, RuleSet, Scalar, Variant};
#[cfg(feature = "reflect")]
pub use shader::{
    difference::DifferenceKind,
    error::{Difference, DifferenceSide, ShaderError},
    run_time::{Select, Shader},
};
#[cfg(feature = "alloc")]
pub use soa::Soa;
pub use vertex::{VertexAttribute, VertexFormat, VertexLayout, VertexPacking, vertex_layout};

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::bindings::check::shader_bindings;
    pub use crate::bindings::table::{binding, distinct};
    pub use crate::bindings::toolchain::{
        HlslLayouts, TableLanguage, glsl, hlsl, hlsl_dx_layout, hlsl_vulkan, slang, wgsl,
    };
    pub use crate::bytes::NamedPath;
    pub use crate::bytes::layout_of;
    pub use crate::check::clauses::*;
    pub use crate::check::refusal::well_formed;
    pub use crate::describe::derived::{enumeration, finish, place_flattened, transparent};
    pub use crate::describe::{
        Describe, Of, Pad, Reached, Seen, Skipped, WithoutDefault, field, key_of,
    };
    pub use crate::dispatch::VariantType;
    pub use crate::indirect::convert::{AsPod, Converted, Via};
    #[cfg(feature = "alloc")]
    pub use crate::indirect::owned::VecOf;
    #[cfg(feature = "bitflags")]
    pub use crate::integrations::bitflags::Bits;
    pub use crate::layout::VertexUse;
    pub use crate::place::Memory;
    pub use crate::place::header::header;
    pub use crate::place::leaves::reported;
    pub use crate::place::sets::{Further, HasRules};
    pub use crate::place::structs::{entry_count, place};
    pub use crate::place::view::{View, Viewed};
    pub use crate::shader::clause::{Clause, named_rules, shader};
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    pub use crate::simd::{Level, limit as limit_simd};
    #[cfg(feature = "alloc")]
    pub use crate::soa::raw::{Columnar, Cursor, Piece, Take, debug_fields, next_ptr, zeroed_pad};
    pub use gpu_layout_model::limits::MAX_FIELDS;
    pub use gpu_layout_model::rules::sets::markers;

    /// All that a shader's data names, once a macro has written it out.
    pub mod shader_data {
        pub use core::option::Option::{None, Some};
        pub use gpu_layout_model::Scalar;
        pub use gpu_layout_model::shader::{List::Static as L, Str::Static as S, *};
    }
}
