//! The values of a table's `language`, and the rule sets that each one's compiler gives to buffers.
#![allow(non_camel_case_types)]

use crate::layout::{Layout, RuleSet};
use crate::place::sets::{
    HasRules, HlslCbuffer, HlslStructured, RelaxedStd140, RelaxedStd430, Std140, Std430,
    WgslStorage, WgslUniform,
};

/// A `language`, as types for the derive.
#[allow(missing_docs)]
pub trait TableLanguage {
    type Uniform: HasRules;
    type Storage: HasRules;
    type PushConstants: HasRules;
    const TOOLCHAIN: &'static Toolchain;
}

/// A `language`, as data.
#[derive(Debug, PartialEq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub struct Toolchain {
    pub(super) name: &'static str,
    /// For uniforms, storage and push constants.
    pub(super) rules: [&'static RuleSet; 3],
}

macro_rules! languages {
    ($($(#[$doc:meta])* $name:ident: $uniform:ident, $storage:ident, $push:ident;)+) => {$(
        $(#[$doc])*
        pub struct $name;

        impl TableLanguage for $name {
            type Uniform = $uniform;
            type Storage = $storage;
            type PushConstants = $push;
            const TOOLCHAIN: &'static Toolchain = &Toolchain {
                name: stringify!($name),
                rules: [$uniform::RULES, $storage::RULES, $push::RULES],
            };
        }
    )+};
}

languages! {
    /// WGSL.
    wgsl: WgslUniform, WgslStorage, WgslStorage;
    /// GLSL for Vulkan.
    glsl: Std140, Std430, Std430;
    /// HLSL for Direct3D, whose root constants are a constant buffer.
    hlsl: HlslCbuffer, HlslStructured, HlslCbuffer;
    /// DXC with `-spirv`.
    hlsl_vulkan: RelaxedStd140, RelaxedStd430, RelaxedStd430;
    /// DXC with `-spirv -fvk-use-dx-layout`.
    hlsl_dx_layout: HlslCbuffer, HlslStructured, HlslStructured;
    /// Slang with `-target spirv`.
    slang: Std140, Std430, Std430;
}

/// One buffer's type as each way to compile HLSL lays it out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct HlslLayouts {
    pub hlsl: &'static Layout,
    pub hlsl_vulkan: &'static Layout,
    pub hlsl_dx_layout: &'static Layout,
    pub slang: &'static Layout,
    /// Whether the field leaves open which of them is meant, where the shader becomes SPIR-V.
    pub is_open: bool,
}
