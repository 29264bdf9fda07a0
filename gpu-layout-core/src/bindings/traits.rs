//! What `derive(GpuBindings)` implements, and the handles that its fields hold.

use super::grid::{GridError, GridLimits, ProblemSize, WorkgroupSize};
use super::table::Binding;
use crate::describe::Annotations;

/// A struct whose fields hold a shader's resources. Implement it with
/// `#[derive(GpuBindings)]`.
///
/// For a generic struct `Resources`, the derive adds a unit struct `ResourcesBindings` with the same
/// table, so that no type argument is needed to reach it.
///
/// ```
/// # use gpu_layout::prelude::*;
/// # #[derive(GpuLayout)] struct Camera { view: Matrix<f32, 4, 4> }
/// #[derive(GpuBindings)]
/// #[gpu(workgroup_size(256))]
/// struct Resources<B> {
///     #[gpu(set = 0, binding = 0, uniform(Camera))]
///     camera: B,
///     #[gpu(set = 0, binding = 1, storage([f32]), readonly)]
///     masses: B,
/// }
/// assert_eq!(ResourcesBindings::BINDINGS[0].min_binding_size(), Some(64));
/// assert_eq!(ResourcesBindings::grid(1000_u32), Ok([4, 1, 1]));
/// ```
pub trait GpuBindings {
    /// One entry for each field, in written order.
    const BINDINGS: &'static [Binding];
    /// The size given by `#[gpu(workgroup_size(..))]`.
    const WORKGROUP_SIZE: Option<WorkgroupSize> = None;
    /// The values of `#[gpu(annotate(..))]`.
    const ANNOTATIONS: Annotations = Annotations::NONE;

    /// Returns how many workgroups cover a problem; see [`WorkgroupSize::grid`].
    fn grid(problem: impl ProblemSize) -> Result<[u32; 3], GridError> {
        const { workgroup_size(Self::WORKGROUP_SIZE) }.grid(problem)
    }

    /// The same, on a device with these limits.
    fn grid_within(
        problem: impl ProblemSize,
        limits: impl Into<GridLimits>,
    ) -> Result<[u32; 3], GridError> {
        const { workgroup_size(Self::WORKGROUP_SIZE) }.grid_within(problem, limits)
    }
}

#[track_caller]
const fn workgroup_size(size: Option<WorkgroupSize>) -> WorkgroupSize {
    size.expect(
        "a grid needs a workgroup size\nfix: add `#[gpu(workgroup_size(64))]` to the struct",
    )
}

/// A graphics API, for which handles can be turned into resources.
pub trait Api {
    /// What a bind group or descriptor set is made from.
    type Resource<'a>;
}

/// A field's type that can be bound in the API `A`. Implement it for your own handles.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no resource of `{A}`",
    note = "implement `gpu_layout::bindings::Handle<{A}>` for it"
)]
pub trait Handle<A: Api> {
    /// Returns the resource.
    fn resource(&self) -> A::Resource<'_>;
}

/// A struct of bindings whose fields are all handles of `A`. The derive implements it.
pub trait Handles<A: Api>: GpuBindings {
    /// Returns the resource of the `index`th binding. Push constants have none.
    fn resource(&self, index: usize) -> Option<A::Resource<'_>>;
}

macro_rules! pointers {
    ($($(#[$cfg:meta])* $pointer:ty),+) => {$(
        $(#[$cfg])*
        impl<A: Api, H: Handle<A> + ?Sized> Handle<A> for $pointer {
            fn resource(&self) -> A::Resource<'_> {
                H::resource(self)
            }
        }
    )+};
}

pointers!(
    &H,
    #[cfg(feature = "alloc")] alloc::boxed::Box<H>,
    #[cfg(feature = "alloc")] alloc::rc::Rc<H>,
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))] alloc::sync::Arc<H>
);
