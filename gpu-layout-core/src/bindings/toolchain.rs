//! The values of a table's `language`, and the rule sets that each one's compiler gives to buffers.
#![allow(non_camel_case_types)]

use crate::layout::Layout;
use crate::place::sets::{
    HasRules, HlslCbuffer, HlslStructured, RelaxedStd140, RelaxedStd430, Std140, Std430,
    WgslStorage, WgslUniform,
};
pub(super) use gpu_layout_model::bindings::Toolchain;
use gpu_layout_model::toolchains;

/// A `language`, as types for the derive.
#[allow(missing_docs)]
pub trait TableLanguage {
    type Uniform: HasRules;
    type Storage: HasRules;
    type PushConstants: HasRules;
    const TOOLCHAIN: &'static Toolchain;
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

toolchains!(languages);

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
