//! The layout of an outermost value.

use super::api::Rules;
use super::data::{Data, Root};
use crate::check::refusal::require_valid;
use crate::layout::Layout;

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
        require_valid(Root::<T, R>::LAYOUT, "");
        Root::<T, R>::LAYOUT
    }
}
