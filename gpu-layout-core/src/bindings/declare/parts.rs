//! The parts of a resource's declaration that GLSL and HLSL share.

use crate::bindings::table::{Binding, Dimension, SampleType};
use crate::layout::Scalar;
use alloc::format;
use alloc::string::String;

/// The part of a texture type's name in GLSL and HLSL.
pub(super) fn shape(dimension: Dimension, multisampled: bool) -> &'static str {
    match (dimension, multisampled) {
        (Dimension::D2, true) => "2DMS",
        _ => ["1D", "2D", "2DArray", "Cube", "CubeArray", "3D"][dimension as usize],
    }
}

pub(super) fn format_scalar(format: &str) -> Scalar {
    match format {
        _ if format.ends_with("uint") => Scalar::U32,
        _ if format.ends_with("sint") => Scalar::I32,
        _ => Scalar::F32,
    }
}

pub(super) fn sample_scalar(sample: SampleType) -> Scalar {
    match sample {
        SampleType::Uint => Scalar::U32,
        SampleType::Sint => Scalar::I32,
        SampleType::Float { .. } | SampleType::Depth => Scalar::F32,
    }
}

pub(super) fn length(binding: &Binding) -> String {
    binding.count.map(|count| format!("[{count}]")).unwrap_or_default()
}
