//! A resource in GLSL.

use super::{format_scalar, length, sample_scalar, shape};
use crate::bindings::table::glsl_format;
use crate::bindings::{Binding, BindingKind, SamplerKind};
use crate::declare::names::identifier;
use crate::declare::syntax::extension;
use crate::declare::writer::{Writer, anonymous};
use crate::layout::{Kind, Scalar, flag};
use alloc::format;
use alloc::string::String;

pub(super) fn declare(writer: &mut Writer, binding: &Binding, name: &str) -> String {
    let slot = if binding.is_push_constants() {
        "push_constant".into()
    } else {
        format!("set = {}, binding = {}", binding.set, binding.binding)
    };
    let length = length(binding);
    let prefix = |scalar: Scalar| if scalar == Scalar::F32 { "" } else { &scalar.name()[..1] };
    let (layout, storage) = match binding.kind {
        BindingKind::Uniform { layout } | BindingKind::PushConstants { layout } => {
            (layout, "uniform")
        }
        BindingKind::Storage { layout, read_only } => {
            (layout, if read_only { "readonly buffer" } else { "buffer" })
        }
        BindingKind::Texture { dimension, sample, multisampled, combined } => {
            let (kind, prefix) =
                (if combined { "sampler" } else { "texture" }, prefix(sample_scalar(sample)));
            return format!(
                "layout({slot}) uniform {prefix}{kind}{} {name}{length};",
                shape(dimension, multisampled)
            );
        }
        BindingKind::StorageTexture { dimension, format, reads, writes } => {
            let access = if !writes {
                "readonly "
            } else if reads {
                ""
            } else {
                "writeonly "
            };
            let qualifier = glsl_format(format).filter(|&qualifier| qualifier != "unknown");
            if qualifier.is_none() && reads {
                writer.require(extension("shader_image_load_formatted"));
            }
            let qualifier = qualifier.map(|name| format!(", {name}")).unwrap_or_default();
            let prefix = prefix(format_scalar(format));
            return format!(
                "layout({slot}{qualifier}) uniform {access}{prefix}image{} {name}{length};",
                shape(dimension, false)
            );
        }
        BindingKind::Sampler(kind) => {
            let shadow = if kind == SamplerKind::Comparison { "Shadow" } else { "" };
            return format!("layout({slot}) uniform sampler{shadow} {name}{length};");
        }
        BindingKind::AccelerationStructure => {
            writer.require(extension("ray_query"));
            return format!("layout({slot}) uniform accelerationStructureEXT {name}{length};");
        }
    };

    // Where it can, the block's one member has the field's name, and the block needs no instance.
    let is_inline =
        binding.count.is_none() && !(matches!(layout.kind, Kind::Struct) && layout.has(flag::TAIL));
    let members = writer.block_members(layout, if is_inline { name } else { anonymous(layout) });
    let instance = if is_inline { String::new() } else { format!(" {name}{length}") };
    if storage == "uniform" && !binding.is_push_constants() && writer.block_layout() == "std430" {
        writer.require(extension("scalar_block_layout"));
    }
    let block = identifier(&format!("{name}_block"), writer.language, |name| writer.is_taken(name));
    format!(
        "layout({slot}, {}) {storage} {block} {{\n{members}}}{instance};",
        writer.block_layout()
    )
}
