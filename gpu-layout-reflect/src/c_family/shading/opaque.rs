//! What kind of resource the name of a type stands for.

use gpu_layout_model::rules::RuleSet;
use gpu_layout_model::rules::sets::{self, Row};
use gpu_layout_model::shader::ResourceKind::{self, *};

use crate::formats::FORMATS;

/// What a variable's declaration says of a texture, beside the name of its type.
#[derive(Clone, Copy)]
pub(super) struct Texels {
    /// `f32`, `i32` or `u32`, or `""` if it is none of them.
    pub sample: &'static str,
    /// Its WGSL name, if it has one. It is `""` if the format is left open.
    pub format: Option<&'static str>,
    pub reads: bool,
    pub writes: bool,
    pub combined: bool,
}

impl Texels {
    pub const PLAIN: Self =
        Self { sample: "f32", format: Some(""), reads: true, writes: true, combined: false };
}

/// What a buffer of HLSL holds.
#[derive(Clone, Copy)]
pub(super) enum Holds {
    /// One value of its template argument.
    One,
    Many,
    Words,
}

pub(super) fn is_hlsl(name: &str) -> bool {
    buffer(name).is_some() || hlsl(name, Texels::PLAIN).is_some() || data_layout(name).is_some()
}

pub(super) fn buffer(name: &str) -> Option<(ResourceKind, Holds)> {
    let writable = name.strip_prefix("RW").or(name.strip_prefix("RasterizerOrdered"));
    let storage = Storage { read_only: writable.is_none() };
    Some(match (name, writable.unwrap_or(name)) {
        ("ConstantBuffer" | "ParameterBlock", _) => (Uniform, Holds::One),
        ("TextureBuffer", _) => (storage, Holds::One),
        ("GLSLShaderStorageBuffer", _) => (Storage { read_only: false }, Holds::One),
        ("AppendStructuredBuffer" | "ConsumeStructuredBuffer", _) => (COUNTED, Holds::Many),
        (_, "StructuredBuffer") => (storage, Holds::Many),
        (_, "ByteAddressBuffer") => (storage, Holds::Words),
        _ => return None,
    })
}

/// Its counter is a second buffer.
pub(super) const COUNTED: ResourceKind = Other("buffer with a counter");

/// Returns the rules that a layout argument of Slang fixes, if `name` is one.
pub(super) fn data_layout(name: &str) -> Option<Option<&'static RuleSet>> {
    Some(match name.strip_suffix("DataLayout")? {
        "Std140" => Some(sets::Std140::RULES),
        "Std430" => Some(sets::Std430::RULES),
        "Scalar" => Some(sets::ScalarBlock::RULES),
        "C" => Some(sets::HlslStructured::RULES),
        "Default" => None,
        _ => return None,
    })
}

pub(super) fn glsl(name: &str, texels: Texels) -> Option<ResourceKind> {
    match name {
        // Either type may be combined into a sampler that compares.
        "sampler" => return Some(Sampler { comparison: None }),
        "samplerShadow" => return Some(Sampler { comparison: Some(true) }),
        "accelerationStructureEXT" | "accelerationStructureNV" => {
            return Some(AccelerationStructure);
        }
        "atomic_uint" => return Some(Other("atomic counter")),
        _ => {}
    }
    let prefixes =
        [("", "f32"), ("f16", "f32"), ("i", "i32"), ("u", "u32"), ("i64", ""), ("u64", "")];
    prefixes.into_iter().find_map(|(prefix, sample)| {
        let (name, texels) = (name.strip_prefix(prefix)?, Texels { sample, ..texels });
        if let Some(shape) = name.strip_prefix("image") {
            return texture(shape, true, texels);
        } else if let Some(shape) = name.strip_prefix("sampler") {
            return texture(shape, false, Texels { combined: true, ..texels });
        } else if let "subpassInput" | "subpassInputMS" = name {
            return Some(Other("input attachment"));
        }
        texture(name.strip_prefix("texture")?, false, texels)
    })
}

pub(super) fn hlsl(name: &str, texels: Texels) -> Option<ResourceKind> {
    match name {
        "SamplerState" | "sampler" => return Some(Sampler { comparison: Some(false) }),
        "SamplerComparisonState" => return Some(Sampler { comparison: Some(true) }),
        "RaytracingAccelerationStructure" => return Some(AccelerationStructure),
        "SubpassInput" | "SubpassInputMS" => return Some(Other("input attachment")),
        "FeedbackTexture2D" | "FeedbackTexture2DArray" => return Some(Other("feedback texture")),
        _ => {}
    }
    let families = [
        ("Texture", false, texels),
        ("Sampler", false, Texels { combined: true, ..texels }),
        ("DepthTexture", false, Texels { sample: "depth", ..texels }),
        ("RWTexture", true, texels),
        ("RasterizerOrderedTexture", true, texels),
        ("WTexture", true, Texels { reads: false, ..texels }),
    ];
    match name {
        "Buffer" => texture(name, false, texels),
        "RWBuffer" | "RasterizerOrderedBuffer" => texture("Buffer", true, texels),
        _ => families.into_iter().find_map(|(family, is_storage, texels)| {
            texture(name.strip_prefix(family).filter(|&it| it != "Buffer")?, is_storage, texels)
        }),
    }
}

/// `shape` is what follows the family in a type's name, such as `2DMSArray`.
fn texture(shape: &str, is_storage: bool, texels: Texels) -> Option<ResourceKind> {
    let Texels { sample, format, reads, writes, combined } = texels;
    let (shape, sample) = shape.strip_suffix("Shadow").map_or((shape, sample), |it| (it, "depth"));
    let (dimension, multisampled) = match shape {
        "1D" => ("1d", false),
        "2D" => ("2d", false),
        "2DMS" => ("2d", true),
        "2DArray" => ("2d_array", false),
        "2DMSArray" => ("2d_array", true),
        "3D" => ("3d", false),
        "Cube" => ("cube", false),
        "CubeArray" => ("cube_array", false),
        "1DArray" => return Some(Other("1d array texture")),
        "2DRect" | "ExternalOES" => return Some(Other("texture of an unknown dimension")),
        "Buffer" if is_storage => return Some(Other("storage texel buffer")),
        "Buffer" => return Some(Other("uniform texel buffer")),
        _ => return None,
    };
    Some(match (is_storage, format) {
        (true, _) if multisampled => Other("multisampled storage texture"),
        (true, Some(format)) => StorageTexture { dimension, format, reads, writes },
        (true, None) => Other("storage texture of an unknown format"),
        (false, _) if sample.is_empty() => Other("texture of an unknown sample type"),
        (false, _) => Texture { dimension, sample, multisampled, combined },
    })
}

/// Returns WGSL's name for a format of GLSL, such as `rgba8_snorm`. HLSL leaves out each `_`.
pub(super) fn format(name: &str) -> Option<&'static str> {
    let name = name.replace('_', "");
    let endings =
        [("ui", "uint"), ("i", "sint"), ("f", "float"), ("snorm", "snorm"), ("", "unorm")];
    let name = match &*name {
        "unknown" => String::new(),
        "r11fg11fb10f" | "r11g11b10f" => "rg11b10ufloat".into(),
        _ => endings
            .iter()
            .find_map(|(own, wgsl)| Some(format!("{}{wgsl}", name.strip_suffix(own)?)))?,
    };
    FORMATS.into_iter().find(|&known| known == name)
}
