//! A resource in WGSL.

use super::lacks;
use crate::bindings::{Binding, BindingKind, SampleType, SamplerKind};
use crate::declare::writer::Writer;
use crate::layout::{Kind, Layout};
use alloc::format;
use alloc::string::String;

pub(super) fn declare(writer: &mut Writer, binding: &Binding, name: &str) -> String {
    let (space, ty) = match binding.kind {
        BindingKind::Uniform { layout } => ("<uniform>", buffer(writer, binding, layout)),
        BindingKind::Storage { layout, read_only: true } => {
            ("<storage, read>", buffer(writer, binding, layout))
        }
        BindingKind::Storage { layout, read_only: false } => {
            ("<storage, read_write>", buffer(writer, binding, layout))
        }
        BindingKind::PushConstants { layout } => {
            return format!("var<immediate> {name}: {};", writer.spell(layout).base);
        }
        BindingKind::Texture { combined: true, .. } => {
            return lacks(writer, binding, "combined with a sampler");
        }
        BindingKind::Texture { dimension, sample, multisampled, .. } => {
            let shape =
                format!("{}{}", if multisampled { "multisampled_" } else { "" }, dimension.name());
            (
                "",
                if sample == SampleType::Depth {
                    format!("texture_depth_{shape}")
                } else {
                    format!("texture_{shape}<{}>", sample.name())
                },
            )
        }
        BindingKind::StorageTexture { dimension, format, reads, writes } => {
            let access = if !writes {
                "read"
            } else if reads {
                "read_write"
            } else {
                "write"
            };
            ("", format!("texture_storage_{}<{format}, {access}>", dimension.name()))
        }
        BindingKind::Sampler(SamplerKind::Comparison) => ("", "sampler_comparison".into()),
        BindingKind::Sampler(_) => ("", "sampler".into()),
        BindingKind::AccelerationStructure => {
            writer.require("enable wgpu_ray_query;".into());
            ("", "acceleration_structure".into())
        }
    };
    let ty = match binding.count {
        Some(count) => {
            writer.require("enable wgpu_binding_array;".into());
            format!("binding_array<{ty}, {count}>")
        }
        None => ty,
    };
    format!("@group({}) @binding({}) var{space} {name}: {ty};", binding.set, binding.binding)
}

fn buffer(writer: &mut Writer, binding: &Binding, layout: &Layout) -> String {
    // The buffers of a binding array must be structs.
    if binding.count.is_some() && !matches!(layout.kind, Kind::Struct) {
        writer.wrapped(layout, layout.size()).base
    } else {
        writer.spell(layout).base
    }
}
