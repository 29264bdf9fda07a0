//! The formats of storage textures.

/// WGSL's names, in the order of SPIR-V's image formats.
#[rustfmt::skip]
pub(crate) const FORMATS: [&str; 42] = [
    "",
    "rgba32float", "rgba16float", "r32float", "rgba8unorm", "rgba8snorm", "rg32float", "rg16float",
    "rg11b10ufloat", "r16float", "rgba16unorm", "rgb10a2unorm", "rg16unorm", "rg8unorm", "r16unorm",
    "r8unorm", "rgba16snorm", "rg16snorm", "rg8snorm", "r16snorm", "r8snorm",
    "rgba32sint", "rgba16sint", "rgba8sint", "r32sint", "rg32sint", "rg16sint", "rg8sint",
    "r16sint", "r8sint",
    "rgba32uint", "rgba16uint", "rgba8uint", "r32uint", "rgb10a2uint", "rg32uint", "rg16uint",
    "rg8uint", "r16uint", "r8uint", "r64uint", "r64sint",
];
