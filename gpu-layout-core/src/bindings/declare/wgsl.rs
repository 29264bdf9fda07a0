//! A resource in WGSL.

use crate::bindings::table::{Binding, BindingKind, SampleType, SamplerKind};
use crate::declare::shape::is_struct;
use crate::declare::writer::Writer;
use crate::layout::Layout;
use alloc::format;
use alloc::string::String;

pub(super) fn declare(writer: &mut Writer, binding: &Binding, name: &str) -> String {
    // The buffers of a binding array must be structs.
    let mut buffer = |layout: &Layout| match binding.count {
        Some(_) if !is_struct(layout) => writer.wrapped(layout, layout.size()).base,
        _ => writer.spell(layout).base,
    };
    let (space, mut ty) = match binding.kind {
        BindingKind::Uniform { layout } => ("<uniform>", buffer(layout)),
        BindingKind::Storage { layout, read_only: true } => ("<storage, read>", buffer(layout)),
        BindingKind::Storage { layout, .. } => ("<storage, read_write>", buffer(layout)),
        BindingKind::PushConstants { layout } => {
            return format!("var<immediate> {name}: {};", writer.spell(layout).base);
        }
        BindingKind::Texture { dimension, sample, multisampled, .. } => {
            let prefix = if multisampled { "multisampled_" } else { "" };
            match sample {
                SampleType::Depth => ("", format!("texture_depth_{prefix}{dimension}")),
                _ => ("", format!("texture_{prefix}{dimension}<{sample}>")),
            }
        }
        BindingKind::StorageTexture { dimension, format, reads, writes } => {
            let access = match (reads, writes) {
                (_, false) => "read",
                (true, true) => "read_write",
                (false, true) => "write",
            };
            ("", format!("texture_storage_{dimension}<{format}, {access}>"))
        }
        BindingKind::Sampler(SamplerKind::Comparison) => ("", "sampler_comparison".into()),
        BindingKind::Sampler(_) => ("", "sampler".into()),
        BindingKind::AccelerationStructure => {
            writer.require("enable wgpu_ray_query;");
            ("", "acceleration_structure".into())
        }
    };
    if let Some(count) = binding.count {
        writer.require("enable wgpu_binding_array;");
        ty = format!("binding_array<{ty}, {count}>");
    }
    format!("@group({}) @binding({}) var{space} {name}: {ty};", binding.set, binding.binding)
}
