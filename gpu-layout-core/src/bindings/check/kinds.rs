//! Compares and describes the kinds of resource.

use crate::bindings::{BindingKind, SampleType, SamplerKind};
use crate::layout::text::{Text, same_text, text};
use gpu_layout_model::shader::{Format, ResourceKind};

pub(super) const fn same_kind(a: &ResourceKind, b: &ResourceKind) -> bool {
    use ResourceKind::*;
    match (*a, *b) {
        (Uniform, Uniform)
        | (PushConstants, PushConstants)
        | (AccelerationStructure, AccelerationStructure) => true,
        (Storage { read_only }, Storage { read_only: other }) => read_only == other,
        (Sampler { comparison: None }, Sampler { comparison: None }) => true,
        (Sampler { comparison: Some(one) }, Sampler { comparison: Some(other) }) => one == other,
        (
            Texture { dimension, sample, multisampled, combined },
            Texture { dimension: d, sample: s, multisampled: m, combined: c },
        ) => same_text(dimension, d) && same_text(sample, s) && multisampled == m && combined == c,
        (
            StorageTexture { dimension, format, reads, writes },
            StorageTexture { dimension: d, format: f, reads: r, writes: w },
        ) => {
            same_text(dimension, d)
                && same_text(format, f)
                && writes == w
                && (reads == r || !writes)
        }
        _ => false,
    }
}

/// A binding as a shader would declare it. What the shader leaves open is left open here too.
pub(super) const fn as_resource(kind: BindingKind, theirs: &ResourceKind) -> ResourceKind {
    match kind {
        BindingKind::Uniform { .. } => ResourceKind::Uniform,
        BindingKind::Storage { read_only, .. } => ResourceKind::Storage { read_only },
        BindingKind::PushConstants { .. } => ResourceKind::PushConstants,
        BindingKind::Texture { dimension, sample, multisampled, combined } => {
            // A depth texture can be sampled as floats, and SPIR-V often does not tell them apart.
            let as_float = matches!((sample, theirs), (SampleType::Depth, ResourceKind::Texture { sample, .. }) if same_text(sample, "f32"));
            let sample = if as_float { "f32" } else { sample.name() };
            ResourceKind::Texture { dimension: dimension.name(), sample, multisampled, combined }
        }
        BindingKind::StorageTexture { dimension, format, reads, writes } => {
            let is_open =
                matches!(theirs, ResourceKind::StorageTexture { format, .. } if format.is_empty());
            ResourceKind::StorageTexture {
                dimension: dimension.name(),
                format: if is_open { "" } else { format },
                reads,
                writes,
            }
        }
        BindingKind::Sampler(_) if matches!(theirs, ResourceKind::Sampler { comparison: None }) => {
            *theirs
        }
        BindingKind::Sampler(kind) => {
            ResourceKind::Sampler { comparison: Some(matches!(kind, SamplerKind::Comparison)) }
        }
        BindingKind::AccelerationStructure => ResourceKind::AccelerationStructure,
    }
}

/// Ends the message for two kinds that differ.
pub(super) const fn kind_advice(
    ours: &ResourceKind,
    theirs: &ResourceKind,
    language: Format,
) -> &'static str {
    use ResourceKind::StorageTexture;
    match (ours, theirs, language) {
        (
            StorageTexture { format, .. },
            StorageTexture { format: other, .. },
            Format::Hlsl | Format::Slang,
        ) if !same_text(format, other) => {
            "where the source names no format, the compiler takes one from the texel's type\n\
             fix: give both the same format; the shader's is set by `[[vk::image_format(\"..\")]]`"
        }
        _ => "fix: give both the same kind and options",
    }
}

pub(super) const fn describe(kind: &ResourceKind) -> Text {
    const fn word(present: bool, word: &str) -> &str {
        if present { word } else { "" }
    }
    match *kind {
        ResourceKind::Uniform => text!("a uniform buffer"),
        ResourceKind::Storage { read_only } => {
            text!("a {} storage buffer", [if read_only { "read-only" } else { "writable" }])
        }
        ResourceKind::PushConstants => text!("a block of push constants"),
        ResourceKind::Texture { dimension, sample, multisampled, combined } => {
            let combined = word(combined, " with a combined sampler");
            text!(
                "a {}{} texture of {}{}",
                [word(multisampled, "multisampled "), dimension, sample, combined]
            )
        }
        ResourceKind::StorageTexture { dimension, format, reads, writes } => {
            let access = match (reads, writes) {
                (_, false) => "read-only",
                (true, true) => "read-write",
                (false, true) => "write-only",
            };
            text!(
                "a {} {} storage texture{}{}",
                [access, dimension, word(!format.is_empty(), " of "), format],
            )
        }
        ResourceKind::Sampler { comparison } => {
            text!("a {}sampler", [word(matches!(comparison, Some(true)), "comparison ")])
        }
        ResourceKind::AccelerationStructure => text!("an acceleration structure"),
        ResourceKind::Other(name) => text!("a resource of the kind `{}`", [name]),
    }
}
