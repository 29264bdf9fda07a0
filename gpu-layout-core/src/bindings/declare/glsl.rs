//! A resource in GLSL.

use super::parts::{format_scalar, length, sample_scalar, shape};
use crate::bindings::table::{Binding, BindingKind, SamplerKind, glsl_format};
use crate::declare::names::identifier;
use crate::declare::shape::{anonymous, is_struct};
use crate::declare::writer::Writer;
use crate::language::syntax::extension;
use crate::layout::{Layout, Scalar, flag};
use alloc::format;
use alloc::string::String;

pub(super) fn declare(writer: &mut Writer, binding: &Binding, name: &str) -> String {
    let mut slot = format!("set = {}, binding = {}", binding.set, binding.binding);
    let mut block = |slot, storage, layout| block(writer, binding, name, slot, storage, layout);
    let prefix = |scalar: Scalar| if scalar == Scalar::F32 { "" } else { &scalar.name()[..1] };
    let ty = match binding.kind {
        BindingKind::Uniform { layout } => return block(&slot, "uniform", layout),
        BindingKind::PushConstants { layout } => return block("push_constant", "uniform", layout),
        BindingKind::Storage { layout, read_only } => {
            return block(&slot, if read_only { "readonly buffer" } else { "buffer" }, layout);
        }
        BindingKind::Texture { dimension, sample, multisampled, combined } => {
            let kind = if combined { "sampler" } else { "texture" };
            format!("{}{kind}{}", prefix(sample_scalar(sample)), shape(dimension, multisampled))
        }
        BindingKind::StorageTexture { dimension, format, reads, writes } => {
            let access = match (reads, writes) {
                (_, false) => "readonly ",
                (true, true) => "",
                (false, true) => "writeonly ",
            };
            match glsl_format(format).filter(|&qualifier| qualifier != "unknown") {
                Some(qualifier) => slot += &format!(", {qualifier}"),
                None if reads => writer.require(&extension("shader_image_load_formatted")),
                None => {}
            }
            format!("{access}{}image{}", prefix(format_scalar(format)), shape(dimension, false))
        }
        BindingKind::Sampler(SamplerKind::Comparison) => "samplerShadow".into(),
        BindingKind::Sampler(_) => "sampler".into(),
        BindingKind::AccelerationStructure => {
            writer.require(&extension("ray_query"));
            "accelerationStructureEXT".into()
        }
    };
    format!("layout({slot}) uniform {ty} {name}{};", length(binding))
}

fn block(
    writer: &mut Writer,
    binding: &Binding,
    name: &str,
    slot: &str,
    storage: &str,
    layout: &Layout,
) -> String {
    // Where it can, the block's one member has the field's name, and the block needs no instance.
    let is_inline = binding.count.is_none() && !(is_struct(layout) && layout.has(flag::TAIL));
    let members = writer.block_members(layout, if is_inline { name } else { anonymous(layout) });
    let instance = if is_inline { String::new() } else { format!(" {name}{}", length(binding)) };
    let rules = crate::language::block_layout(writer.rules);
    if matches!(binding.kind, BindingKind::Uniform { .. }) && rules == "std430" {
        writer.require(&extension("scalar_block_layout"));
    }
    let block = identifier(&format!("{name}_block"), writer.syntax, |name| writer.is_taken(name));
    format!("layout({slot}, {rules}) {storage} {block} {{\n{members}}}{instance};")
}
