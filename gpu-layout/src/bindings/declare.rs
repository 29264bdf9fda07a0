//! Declares a table's resources in WGSL, GLSL and HLSL.

use super::table::glsl_format;
use super::{Binding, BindingKind, Dimension, GpuBindings, SampleType, SamplerKind};
use crate::bytes::Rules;
use crate::declare::ShaderFile;
use crate::declare::names::{comment, global, identifier};
use crate::declare::writer::{Writer, anonymous};
use crate::model::{Kind, Language, Layout, Scalar, flag};
use alloc::format;
use alloc::string::{String, ToString};

/// Declares the resources of `B`, and their types, in the language of `R`.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuBindings)]
/// struct Resources {
///     #[gpu(set = 0, binding = 1, storage([f32]), readonly)]
///     masses: (),
/// }
/// assert_eq!(
///     declare_bindings::<Resources, WgslStorage>(),
///     "@group(0) @binding(1) var<storage, read> masses: array<f32>;\n",
/// );
/// ```
///
/// # Panics
/// On what [`ShaderFile::build`] returns as an error.
#[track_caller]
pub fn declare_bindings<B: GpuBindings, R: Rules>() -> String {
    ShaderFile::<R>::new().bindings::<B>().writer.into_text()
}

impl<R: Rules> ShaderFile<R> {
    /// Declares the resources of `B` and their types, each buffer under the rules of its use.
    ///
    /// The workgroup size becomes the constants `WORKGROUP_SIZE_X`, `_Y` and `_Z`.
    pub fn bindings<B: GpuBindings>(mut self) -> Self {
        let writer = &mut self.writer;
        for binding in B::BINDINGS {
            let rules = binding.layout().map_or(R::RULES, |layout| layout.rules);
            if rules.language != writer.language || writer.language.is_c() {
                let (name, own, file) = (binding.name, rules.name, R::RULES.name);
                writer.refuse(format!(
                    "`{name}` is under {own}, and cannot be declared in a file under {file}\n\
                     fix: use WGSL, GLSL or HLSL, and give the struct that `#[gpu(language = ..)]`"
                ));
                return self;
            }
            writer.use_rules(rules);
            let name = global(binding.name, writer.language);
            let text = match writer.language {
                Language::Wgsl => wgsl(writer, binding, &name),
                Language::Glsl => glsl(writer, binding, &name),
                _ => hlsl(writer, binding, &name),
            };
            writer.finish_pointees();
            if writer.claim_text(&name, &text) {
                writer.item(&format!("{}{text}\n", comment(binding.doc, "")));
            }
            writer.use_rules(R::RULES);
        }

        let sizes =
            B::WORKGROUP_SIZE.iter().flat_map(|size| ["X", "Y", "Z"].into_iter().zip(size.get()));
        let constants: String = sizes
            .map(|(axis, size)| {
                writer.constant(&format!("WORKGROUP_SIZE_{axis}"), Scalar::U32, &size.to_string())
            })
            .collect();
        if !constants.is_empty() {
            writer.item(&constants);
        }
        self
    }
}

fn lacks(writer: &mut Writer, binding: &Binding, what: &str) -> String {
    let (name, rules) = (binding.name, writer.rules.name);
    writer.refuse(format!("`{name}` is {what}, which cannot be declared under {rules}\nfix: change the binding, or declare it by hand"));
    String::new()
}

fn wgsl(writer: &mut Writer, binding: &Binding, name: &str) -> String {
    let (space, ty) = match binding.kind {
        BindingKind::Uniform { layout } => ("<uniform>", writer.spell(layout).base),
        BindingKind::Storage { layout, read_only: true } => {
            ("<storage, read>", writer.spell(layout).base)
        }
        BindingKind::Storage { layout, read_only: false } => {
            ("<storage, read_write>", writer.spell(layout).base)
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

/// The part of a texture type's name in GLSL and HLSL.
fn shape(dimension: Dimension, multisampled: bool) -> &'static str {
    match (dimension, multisampled) {
        (Dimension::D2, true) => "2DMS",
        _ => ["1D", "2D", "2DArray", "Cube", "CubeArray", "3D"][dimension as usize],
    }
}

fn format_scalar(format: &str) -> Scalar {
    match format {
        _ if format.ends_with("uint") => Scalar::U32,
        _ if format.ends_with("sint") => Scalar::I32,
        _ => Scalar::F32,
    }
}

fn sample_scalar(sample: SampleType) -> Scalar {
    match sample {
        SampleType::Uint => Scalar::U32,
        SampleType::Sint => Scalar::I32,
        _ => Scalar::F32,
    }
}

fn length(binding: &Binding) -> String {
    binding.count.map(|count| format!("[{count}]")).unwrap_or_default()
}

fn glsl(writer: &mut Writer, binding: &Binding, name: &str) -> String {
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
            let (qualifier, prefix) =
                (glsl_format(format).unwrap_or_default(), prefix(format_scalar(format)));
            return format!(
                "layout({slot}, {qualifier}) uniform {access}{prefix}image{} {name}{length};",
                shape(dimension, false)
            );
        }
        BindingKind::Sampler(kind) => {
            let shadow = if kind == SamplerKind::Comparison { "Shadow" } else { "" };
            return format!("layout({slot}) uniform sampler{shadow} {name}{length};");
        }
        BindingKind::AccelerationStructure => {
            writer.require("#extension GL_EXT_ray_query : require".into());
            return format!("layout({slot}) uniform accelerationStructureEXT {name}{length};");
        }
    };

    // Where it can, the block's one member has the field's name, and the block needs no instance.
    let is_inline =
        binding.count.is_none() && !(matches!(layout.kind, Kind::Struct) && layout.has(flag::TAIL));
    let members = writer.block_members(layout, if is_inline { name } else { anonymous(layout) });
    let instance = if is_inline { String::new() } else { format!(" {name}{length}") };
    if storage == "uniform" && !binding.is_push_constants() && writer.block_layout() == "std430" {
        writer.require("#extension GL_EXT_scalar_block_layout : require".into());
    }
    let block = identifier(&format!("{name}_block"), writer.language, |name| writer.is_taken(name));
    format!(
        "layout({slot}, {}) {storage} {block} {{\n{members}}}{instance};",
        writer.block_layout()
    )
}

fn hlsl(writer: &mut Writer, binding: &Binding, name: &str) -> String {
    let texel = |scalar: Scalar, lanes: usize| {
        format!("{}{}", Language::Hlsl.scalar(scalar), ["", "", "2", "3", "4"][lanes])
    };
    let (ty, register) = match binding.kind {
        BindingKind::Uniform { layout } | BindingKind::PushConstants { layout }
            if layout.rules.registers =>
        {
            let ty = match layout.kind {
                Kind::Struct => writer.spell(layout),
                _ => writer.wrapped(layout, layout.stride()),
            };
            (format!("ConstantBuffer<{}>", ty.base), 'b')
        }
        BindingKind::Storage { layout, read_only } if !layout.rules.registers => {
            let element = structured_element(writer, layout);
            if read_only {
                (format!("StructuredBuffer<{element}>"), 't')
            } else {
                (format!("RWStructuredBuffer<{element}>"), 'u')
            }
        }
        BindingKind::Uniform { .. }
        | BindingKind::PushConstants { .. }
        | BindingKind::Storage { .. } => {
            return lacks(writer, binding, "a buffer of that kind");
        }
        BindingKind::Texture { combined: true, .. } => {
            return lacks(writer, binding, "combined with a sampler");
        }
        BindingKind::Texture { dimension, sample, multisampled, .. } => {
            let lanes = if sample == SampleType::Depth { 1 } else { 4 };
            (
                format!(
                    "Texture{}<{}>",
                    shape(dimension, multisampled),
                    texel(sample_scalar(sample), lanes)
                ),
                't',
            )
        }
        BindingKind::StorageTexture { dimension, format, .. } => {
            let lanes = format
                .chars()
                .take_while(|letter| *letter != 'u' && *letter != 's' && *letter != 'f')
                .filter(|letter| "rgba".contains(*letter))
                .count();
            let range = ["unorm ", "snorm "]
                .into_iter()
                .find(|range| format.ends_with(range.trim_end()))
                .unwrap_or_default();
            (
                format!(
                    "RWTexture{}<{range}{}>",
                    shape(dimension, false),
                    texel(format_scalar(format), lanes)
                ),
                'u',
            )
        }
        BindingKind::Sampler(SamplerKind::Comparison) => ("SamplerComparisonState".into(), 's'),
        BindingKind::Sampler(_) => ("SamplerState".into(), 's'),
        BindingKind::AccelerationStructure => ("RaytracingAccelerationStructure".into(), 't'),
    };
    writer.require("// For SPIR-V, compile with -fvk-use-dx-layout.".into());
    if binding.is_push_constants() {
        return format!("[[vk::push_constant]] {ty} {name};");
    }
    let (set, number, length) = (binding.set, binding.binding, length(binding));
    format!(
        "[[vk::binding({number}, {set})]] {ty} {name}{length} : register({register}{number}, space{set});"
    )
}

/// A structured buffer is always an array, so a single value is its one element.
fn structured_element(writer: &mut Writer, layout: &Layout) -> String {
    let element = match layout.kind {
        Kind::Array { element, .. } => element,
        _ => layout,
    };
    match element.kind {
        // A template argument has no place for lengths or for a matrix's order.
        Kind::Array { .. } | Kind::Matrix { .. } => writer.wrapped(element, element.stride()).base,
        _ => writer.element(element, element.stride()).base,
    }
}
