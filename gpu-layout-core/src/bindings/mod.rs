//! A shader's resources, declared once: `derive(GpuBindings)` and the table that it gives.

pub(crate) mod check;
#[cfg(feature = "alloc")]
mod declare;
mod grid;
pub(crate) mod table;
pub(crate) mod toolchain;
mod traits;

#[cfg(feature = "alloc")]
pub use declare::declare_bindings;
pub use grid::{GridError, GridLimits, ProblemSize, WorkgroupSize};
pub use table::{Binding, BindingKind, Dimension, SampleType, SamplerKind, Stages};
pub use traits::{Api, GpuBindings, Handle, Handles};
