//! The entries of a table of bindings, and the checks on a whole table.

use super::toolchain::{HlslLayouts, Toolchain};
use crate::bytes::require_budget;
use crate::check::refusal::{refusal_of_bytes, require_bytes};
use crate::check::same_bytes::{between, same_places};
use crate::layout::Layout;
use crate::layout::text::{Text, Trail, fail, same_text, text};
use core::fmt;
pub use gpu_layout_model::bindings::{Dimension, Stages};
use gpu_layout_model::hash::mix;

/// One resource of a shader.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Binding {
    /// The field's name, or the one given by `rename`.
    pub name: &'static str,
    /// The field's doc comment, or `""`.
    pub doc: &'static str,
    /// The set (a group in WGSL, a space in HLSL). Push constants have [`Binding::NO_SLOT`].
    pub set: u32,
    /// The number in the set. Push constants have [`Binding::NO_SLOT`].
    pub binding: u32,
    /// The stages that use it.
    pub stages: Stages,
    /// The length of a binding array, or `None` for a single resource.
    pub count: Option<u32>,
    /// Whether a buffer is bound with a dynamic offset.
    pub dynamic_offset: bool,
    /// What it is.
    pub kind: BindingKind,
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    pub(super) toolchain: &'static Toolchain,
    /// Present where the rules alone do not say that the shader has the same layout.
    pub(super) hlsl_layouts: Option<HlslLayouts>,
}

/// What a resource is. A layout is that of the buffer's type, under the rules of its use.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BindingKind {
    Uniform {
        layout: &'static Layout,
    },
    Storage {
        layout: &'static Layout,
        read_only: bool,
    },
    PushConstants {
        layout: &'static Layout,
    },
    /// With `combined`, it has a sampler in the same slot, as only Vulkan allows.
    Texture {
        dimension: Dimension,
        sample: SampleType,
        multisampled: bool,
        combined: bool,
    },
    /// `format` is as WGSL spells it, such as `"rgba8unorm"`.
    StorageTexture {
        dimension: Dimension,
        format: &'static str,
        reads: bool,
        writes: bool,
    },
    Sampler(SamplerKind),
    AccelerationStructure,
}

/// What sampling a texture gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SampleType {
    Float { filterable: bool },
    Depth,
    Sint,
    Uint,
}

/// What a sampler may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SamplerKind {
    Filtering,
    NonFiltering,
    Comparison,
}

impl SampleType {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Float { .. } => "f32",
            Self::Depth => "depth",
            Self::Sint => "i32",
            Self::Uint => "u32",
        }
    }
}

/// As in WGSL, such as `f32` or `depth`.
impl fmt::Display for SampleType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Calls a macro with each storage format: WGSL's name, GLSL's or `unknown`, and wgpu's.
macro_rules! storage_formats {
    ($then:ident) => {
        $then! {
            r8unorm r8 R8Unorm, r8snorm r8_snorm R8Snorm, r8uint r8ui R8Uint, r8sint r8i R8Sint,
            r16unorm r16 R16Unorm, r16snorm r16_snorm R16Snorm, r16uint r16ui R16Uint,
            r16sint r16i R16Sint, r16float r16f R16Float,
            r32uint r32ui R32Uint, r32sint r32i R32Sint, r32float r32f R32Float,
            rg8unorm rg8 Rg8Unorm, rg8snorm rg8_snorm Rg8Snorm, rg8uint rg8ui Rg8Uint, rg8sint rg8i Rg8Sint,
            rg16unorm rg16 Rg16Unorm, rg16snorm rg16_snorm Rg16Snorm, rg16uint rg16ui Rg16Uint,
            rg16sint rg16i Rg16Sint, rg16float rg16f Rg16Float,
            rg32uint rg32ui Rg32Uint, rg32sint rg32i Rg32Sint, rg32float rg32f Rg32Float,
            rgba8unorm rgba8 Rgba8Unorm, rgba8snorm rgba8_snorm Rgba8Snorm, rgba8uint rgba8ui Rgba8Uint,
            rgba8sint rgba8i Rgba8Sint, bgra8unorm unknown Bgra8Unorm,
            rgba16unorm rgba16 Rgba16Unorm, rgba16snorm rgba16_snorm Rgba16Snorm,
            rgba16uint rgba16ui Rgba16Uint, rgba16sint rgba16i Rgba16Sint, rgba16float rgba16f Rgba16Float,
            rgba32uint rgba32ui Rgba32Uint, rgba32sint rgba32i Rgba32Sint, rgba32float rgba32f Rgba32Float,
            rgb10a2uint rgb10_a2ui Rgb10a2Uint, rgb10a2unorm rgb10_a2 Rgb10a2Unorm,
            rg11b10ufloat r11f_g11f_b10f Rg11b10Ufloat
        }
    };
}

#[cfg(all(feature = "wgpu-types", feature = "alloc"))]
pub(crate) use storage_formats;

/// GLSL's name for a storage format, or `None` if there is no such format.
pub(crate) const fn glsl_format(format: &str) -> Option<&'static str> {
    macro_rules! names {
        ($($wgsl:ident $glsl:ident $wgpu:ident),+) => { &[$((stringify!($wgsl), stringify!($glsl))),+] };
    }
    let mut formats: &[(&str, &str)] = storage_formats!(names);
    while let [(wgsl, glsl), later @ ..] = formats {
        if same_text(wgsl, format) {
            return Some(glsl);
        }
        formats = later;
    }
    None
}

impl Binding {
    /// The set and the binding of push constants.
    pub const NO_SLOT: u32 = u32::MAX;

    /// Returns the layout of what a buffer or the push constants hold.
    pub const fn layout(&self) -> Option<&'static Layout> {
        match self.kind {
            BindingKind::Uniform { layout }
            | BindingKind::Storage { layout, .. }
            | BindingKind::PushConstants { layout } => Some(layout),
            _ => None,
        }
    }

    /// Returns the fewest bytes that can be bound, or the size of the push constants.
    pub const fn min_binding_size(&self) -> Option<usize> {
        match (self.layout(), self.is_push_constants()) {
            (Some(layout), true) => Some(layout.size().next_multiple_of(4)),
            (Some(layout), false) => Some(layout.min_binding_size()),
            (None, _) => None,
        }
    }

    /// Returns whether these are push constants, which belong to no set.
    pub const fn is_push_constants(&self) -> bool {
        matches!(self.kind, BindingKind::PushConstants { .. })
    }
}

/// Checks one field's facts. `slot` is `None` for push constants, which have a `budget`.
#[track_caller]
pub const fn binding(
    (name, doc): (&'static str, &'static str),
    slot: Option<(u32, u32)>,
    (stages, count, dynamic_offset): (Stages, Option<u32>, bool),
    kind: BindingKind,
    budget: usize,
    (toolchain, hlsl_layouts): (&'static Toolchain, Option<HlslLayouts>),
) -> Binding {
    match kind {
        BindingKind::Uniform { layout } if layout.runtime_array().is_some() => fail!(
            "`{}` is a uniform of `{}`, which has no fixed length\nfix: use an array of fixed length, or `storage`",
            [name, layout],
        ),
        BindingKind::Uniform { layout } | BindingKind::Storage { layout, .. } => {
            require_bytes(layout)
        }
        BindingKind::PushConstants { layout } => {
            require_budget(layout, budget, ("write `budget = ", "`"))
        }
        BindingKind::StorageTexture { format, .. } if glsl_format(format).is_none() => {
            fail!(
                "`{}` has the format `{}`, which is no storage format\nfix: write one of WGSL's, such as `rgba8unorm` or `r32float`",
                [name, format],
            )
        }
        _ => {}
    }
    if matches!(count, Some(0)) {
        fail!(
            "`{}` has `count = 0`\nfix: give the length of the binding array, or remove `count` for one resource",
            [name],
        );
    }
    if matches!(slot, Some((Binding::NO_SLOT, _) | (_, Binding::NO_SLOT))) {
        fail!(
            "`{}` has a set or binding of `u32::MAX`, which stands for no slot\nfix: use a smaller number",
            [name],
        );
    }
    let (set, binding) =
        if let Some(slot) = slot { slot } else { (Binding::NO_SLOT, Binding::NO_SLOT) };
    Binding {
        name,
        doc,
        set,
        binding,
        stages,
        count,
        dynamic_offset,
        kind,
        toolchain,
        hlsl_layouts,
    }
}

/// Returns `table` if no slot is in it twice. `N` is over twice its length.
#[track_caller]
pub const fn distinct<const N: usize>(
    owner: &str,
    table: &'static [Binding],
) -> &'static [Binding] {
    let (mut seen, mut rest) = ([None::<&Binding>; N], table);
    while let [other, later @ ..] = rest {
        let mut at = mix(other.set as u128, (other.binding as u128) << 29) as usize % N;
        while let Some(first) = seen[at] {
            if first.set == other.set && first.binding == other.binding {
                let both = text!("`{}::{}` and `{}::{}`", [owner, first.name, owner, other.name]);
                if first.set == Binding::NO_SLOT {
                    fail!("{} are both push constants\nfix: put both in one struct", [both]);
                }
                fail!(
                    "{} both have set {}, binding {}\nfix: give one of them another binding",
                    [both, first.set, first.binding]
                );
            }
            at = (at + 1) % N;
        }
        (seen[at], rest) = (Some(other), later);
    }
    table
}

/// Says how a shader that expects `theirs` would misread the bytes of `ours`, if it would.
const fn misreading(ours: &Layout, theirs: &Layout) -> Option<Text> {
    let text = match refusal_of_bytes(theirs, "") {
        Some(text) => text,
        // Spare bytes at the end harm nothing.
        None if same_places(ours, theirs) && ours.size() >= theirs.size() => {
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
