//! A resource in HLSL or Slang.

use super::parts::{format_scalar, length, sample_scalar, shape};
use crate::bindings::table::{Binding, BindingKind, SampleType, SamplerKind, glsl_format};
use crate::bindings::toolchain::{
    TableLanguage, Toolchain, hlsl, hlsl_dx_layout, hlsl_vulkan, slang,
};
use crate::declare::DeclareErrorKind;
use crate::declare::shape::is_struct;
use crate::declare::writer::Writer;
use crate::layout::{Kind, Layout, RuleSet, Scalar, flag};
use crate::place::sets::{HasRules, HlslStructured};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// How each comment on the compiler's flags starts.
const COMPILE: &str = "// For SPIR-V, compile with";

/// The ways to compile a file to SPIR-V, in the order of `Writer::ruled_out`.
const WAYS: [&str; 4] = [
    "Slang and no layout flag",
    "DXC and no layout flag",
    "-fvk-use-dx-layout",
    "DXC's -fvk-use-scalar-layout or Slang's -fvk-use-c-layout",
];

pub(super) fn declare(writer: &mut Writer, binding: &Binding, name: &str) -> String {
    let syntax = writer.syntax;
    let texel = |scalar: Scalar, lanes: usize| match lanes {
        1 => syntax.scalar(scalar).into(),
        _ => syntax.vector(scalar, lanes),
    };
    let (set, number, length) = (binding.set, binding.binding, length(binding));
    let resource = |ty: String, register: char| {
        format!(
            "[[vk::binding({number}, {set})]] {ty} {name}{length} : register({register}{number}, space{set});"
        )
    };
    let (ty, register) = match binding.kind {
        BindingKind::PushConstants { layout } => {
            return push_constants(writer, binding, layout, name);
        }
        BindingKind::Uniform { layout } => {
            let (block, rules) = (block(writer, layout), choose_rules(writer, binding));
            (format!("ConstantBuffer<{block}{rules}>"), 'b')
        }
        BindingKind::Storage { layout, read_only } => {
            let (element, rules) =
                (structured_element(writer, layout), choose_rules(writer, binding));
            let (prefix, register) = if read_only { ("", 't') } else { ("RW", 'u') };
            (format!("{prefix}StructuredBuffer<{element}{rules}>"), register)
        }
        BindingKind::Texture { dimension, sample, multisampled, .. } => {
            let texel =
                texel(sample_scalar(sample), if sample == SampleType::Depth { 1 } else { 4 });
            (format!("Texture{}<{texel}>", shape(dimension, multisampled)), 't')
        }
        BindingKind::StorageTexture { dimension, format, .. } => {
            let channels = format.split(['u', 's', 'f']).next().unwrap_or_default();
            let lanes = channels.matches(['r', 'g', 'b', 'a']).count();
            // Without the attribute, compilers guess a format from the texel's type.
            let spirv_format = match glsl_format(format).unwrap_or_default() {
                "r11f_g11f_b10f" => "r11g11b10f".into(),
                name => name.replace('_', ""),
            };
            let mut ranges = ["unorm ", "snorm "].into_iter();
            let range = ranges.find(|range| format.ends_with(range.trim_end())).unwrap_or_default();
            let (shape, texel) = (shape(dimension, false), texel(format_scalar(format), lanes));
            let image = |range: &str| {
                format!("[[vk::image_format(\"{spirv_format}\")]] RWTexture{shape}<{range}{texel}>")
            };
            if spirv_format == "unknown" {
                // Direct3D needs the range, and Slang would guess a format from it all the same.
                let [plain, ranged] = ["", range].map(|range| resource(image(range), 'u'));
                return format!("#if defined(__SLANG__)\n{plain}\n#else\n{ranged}\n#endif");
            }
            (image(range), 'u')
        }
        BindingKind::Sampler(SamplerKind::Comparison) => ("SamplerComparisonState".into(), 's'),
        BindingKind::Sampler(_) => ("SamplerState".into(), 's'),
        BindingKind::AccelerationStructure => ("RaytracingAccelerationStructure".into(), 't'),
    };
    resource(ty, register)
}

/// The rules that `toolchain` gives to a buffer or push constants.
fn rules_from(toolchain: &Toolchain, binding: &Binding) -> &'static RuleSet {
    let [uniform, storage, push_constants] = toolchain.rules;
    match binding.kind {
        BindingKind::Uniform { .. } => uniform,
        BindingKind::PushConstants { .. } => push_constants,
        _ => storage,
    }
}

/// Whether the binding is for Slang, which gives SPIR-V the layouts of GLSL.
pub(super) fn is_slang(binding: &Binding) -> bool {
    let language = rules_from(slang::TOOLCHAIN, binding).language;
    binding.toolchain.name == slang::TOOLCHAIN.name
        && binding.layout().is_some_and(|layout| layout.rules.language == language)
}

/// Has the compiler lay a buffer out by the writer's rules. Returns what follows the buffer's type.
///
/// Slang takes a layout for each buffer. DXC takes one flag for all, so a comment names the ways to
/// compile that suit every buffer of the file.
fn choose_rules(writer: &mut Writer, binding: &Binding) -> &'static str {
    let (name, rules) = (binding.name, writer.rules.name);
    let gives_rules = |toolchain: &Toolchain| rules_from(toolchain, binding).name == rules;
    if is_slang(binding) && !gives_rules(slang::TOOLCHAIN) {
        return match crate::language::block_layout(writer.rules) {
            "std140" => ", Std140DataLayout",
            "std430" => ", Std430DataLayout",
            _ => ", ScalarDataLayout",
        };
    }
    // Every `language` agrees on an open buffer. That includes `HlslStructured`, but for a uniform.
    let is_open = binding.hlsl_layouts.is_some_and(|layouts| layouts.is_open);
    let is_uniform = matches!(binding.kind, BindingKind::Uniform { .. });
    let suited = [
        is_open || is_slang(binding),
        is_open || gives_rules(hlsl_vulkan::TOOLCHAIN),
        is_open || gives_rules(hlsl_dx_layout::TOOLCHAIN) || gives_rules(hlsl::TOOLCHAIN),
        is_open && !is_uniform || rules == HlslStructured::RULES.name,
    ];
    if !suited.contains(&true) {
        let (usage, choices) = match binding.kind {
            BindingKind::Uniform { .. } => {
                ("a uniform", "RelaxedStd140, HlslCbuffer or HlslStructured")
            }
            BindingKind::Storage { .. } => ("a storage buffer", "RelaxedStd430 or HlslStructured"),
            _ => ("push constants", "RelaxedStd430, HlslCbuffer or HlslStructured"),
        };
        writer.refuse(DeclareErrorKind::UnavailableRules { usage, choices }, name);
        return "";
    }

    for (is_ruled_out, suits) in writer.ruled_out.iter_mut().zip(suited) {
        *is_ruled_out |= !suits;
    }
    let left: Vec<_> =
        WAYS.into_iter().zip(writer.ruled_out).filter(|way| !way.1).map(|way| way.0).collect();
    if left.is_empty() {
        writer.refuse(DeclareErrorKind::OtherFlags, name);
    }
    let line = format!("{COMPILE} {}.", left.join(", or "));
    match writer.requirements.iter_mut().find(|known| known.starts_with(COMPILE)) {
        Some(known) => *known = line,
        None if is_open => {}
        None => writer.require(&line),
    }
    ""
}

/// Direct3D, and Slang with `-fvk-use-dx-layout`, lay push constants out as a constant buffer. DXC
/// with that flag lays them out as a structured one. Where that matters, the text tells them apart.
fn push_constants(writer: &mut Writer, binding: &Binding, layout: &Layout, name: &str) -> String {
    let (block, rules) = (block(writer, layout), choose_rules(writer, binding));
    let line =
        |rules: &str| format!("[[vk::push_constant]] ConstantBuffer<{block}{rules}> {name};");
    let Some(layouts) = binding.hlsl_layouts else { return line(rules) };
    let is_under = |other: &Layout| other.rules.name == layout.rules.name;
    let moves = |other: &Layout| {
        other.has(flag::FAULT) || !crate::check::same_bytes::same_places(other, layout)
    };
    let (in_slang, condition, target) = if is_under(layouts.hlsl) && moves(layouts.hlsl_dx_layout) {
        (line(""), "defined(__spirv__)", "DXC's SPIR-V")
    } else if is_under(layouts.hlsl_dx_layout) && moves(layouts.hlsl) {
        (line(", ScalarDataLayout"), "!defined(__spirv__)", "Direct3D")
    } else {
        return line(rules);
    };
    format!(
        "#if defined(__SLANG__)\n{in_slang}\n#elif {condition}\n\
         #error \"{name} is under {}, and {target} gives push constants other offsets\"\n\
         #else\n{}\n#endif",
        layout.rules.name,
        line("")
    )
}

/// The struct in a constant buffer.
fn block(writer: &mut Writer, layout: &Layout) -> String {
    let spelled = if is_struct(layout) {
        writer.spell(layout)
    } else {
        writer.wrapped(layout, layout.stride())
    };
    spelled.base
}

/// A structured buffer is always an array, so a single value is its one element.
fn structured_element(writer: &mut Writer, layout: &Layout) -> String {
    let element = if let Kind::Array { element, .. } = layout.kind { element } else { layout };
    let needs_struct = match element.kind {
        // A template argument has no place for lengths or for a matrix's order.
        Kind::Array { .. } | Kind::Matrix { .. } => true,
        Kind::Scalar(_) | Kind::Enum(..) | Kind::Pointer(_) | Kind::Vector(..) => false,
        Kind::Struct | Kind::Opaque => false,
    };
    let spell = if needs_struct { Writer::wrapped } else { Writer::element };
    spell(writer, element, element.stride()).base
}
