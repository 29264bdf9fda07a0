//! The values of a table's `language`, and the rule sets that each one's compiler gives to buffers.
#![allow(non_camel_case_types)]

use super::{Binding, BindingKind};
use crate::check::refusal::refusal_of_bytes;
use crate::check::same_bytes::between;
use crate::layout::text::{Text, Trail, fail};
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
#[derive(Debug)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub struct Toolchain {
    pub(super) name: &'static str,
    /// For uniforms, storage and push constants.
    rules: [&'static RuleSet; 3],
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

impl Toolchain {
    /// The rules that it gives to a buffer or push constants.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    pub(super) const fn rules(&self, kind: BindingKind) -> &'static RuleSet {
        match kind {
            BindingKind::Uniform { .. } => self.rules[0],
            BindingKind::PushConstants { .. } => self.rules[2],
            _ => self.rules[1],
        }
    }
}

/// One buffer's type as each way to compile HLSL lays it out.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct HlslLayouts {
    pub hlsl: &'static Layout,
    pub hlsl_vulkan: &'static Layout,
    pub hlsl_dx_layout: &'static Layout,
    pub slang: &'static Layout,
    /// Whether the field leaves open which of them is meant, where the shader becomes SPIR-V.
    pub is_open: bool,
}

/// Says how a shader that expects `theirs` would misread the bytes of `ours`, if it would.
const fn misreading(ours: &Layout, theirs: &Layout) -> Option<Text> {
    let text = match refusal_of_bytes(theirs, "") {
        Some(text) => text,
        // Spare bytes at the end harm nothing.
        None if crate::check::placement::same_places(ours, theirs)
            && ours.size() >= theirs.size() =>
        {
            return None;
        }
        None => between(ours, theirs, Trail::of(ours)),
    };
    Some(text.without_fix())
}

/// Returns `table`, unless the bytes of a buffer depend on how HLSL is compiled to SPIR-V.
#[track_caller]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) const fn settled(table: &'static [Binding]) -> &'static [Binding] {
    let mut rest = table;
    while let [binding, later @ ..] = rest {
        rest = later;
        let Some(all @ HlslLayouts { is_open: true, .. }) = binding.hlsl_layouts else { continue };
        let mut others: &[&Layout] = &[all.hlsl_vulkan, all.hlsl_dx_layout, all.slang];
        while let [theirs, remaining @ ..] = others {
            if let Some(difference) = misreading(all.hlsl, theirs) {
                fail!(
                    "`language = hlsl` gives `{}` Direct3D's layout, and SPIR-V may have another\n{}\n\
                     fix: write `language = hlsl_vulkan` for DXC's default, `hlsl_dx_layout` for its \
                     `-fvk-use-dx-layout`, or `slang` for Slang's default; for Direct3D alone, add \
                     `rules = {}` to the field",
                    [binding.name, difference, all.hlsl.rules.name],
                );
            }
            others = remaining;
        }
    }
    table
}
