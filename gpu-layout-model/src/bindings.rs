//! The parts of a table of bindings that the derive reads by name.

use crate::rules::RuleSet;
use core::fmt;

/// A table's `language`, with the rule sets that its compiler gives to buffers.
#[derive(Debug, PartialEq, Eq)]
pub struct Toolchain {
    /// As it is written, such as `hlsl_vulkan`.
    pub name: &'static str,
    /// For uniforms, storage and push constants.
    pub rules: [&'static RuleSet; 3],
}

/// Calls a macro with each [`Toolchain`]: its name, and the markers of its rule sets.
#[macro_export]
macro_rules! toolchains {
    ($then:ident) => {
        $then! {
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
    };
}

impl Toolchain {
    /// Returns the one that is written as `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        use crate::rules::sets::{Row, markers::*};
        macro_rules! rows {
            ($($(#[$doc:meta])* $name:ident: $($rules:ident),+;)+) => {
                &[$(Toolchain { name: stringify!($name), rules: [$($rules::RULES),+] }),+]
            };
        }
        const ALL: &[Toolchain] = toolchains!(rows);
        ALL.iter().find(|toolchain| toolchain.name == name)
    }
}

/// The shape of a texture view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Dimension {
    D1,
    D2,
    D2Array,
    Cube,
    CubeArray,
    D3,
}

impl Dimension {
    #[doc(hidden)]
    pub const ALL: [Self; 6] =
        [Self::D1, Self::D2, Self::D2Array, Self::Cube, Self::CubeArray, Self::D3];

    /// As in `texture(..)`, and in WGSL's type names.
    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::D1 => "1d",
            Self::D2 => "2d",
            Self::D2Array => "2d_array",
            Self::Cube => "cube",
            Self::CubeArray => "cube_array",
            Self::D3 => "3d",
        }
    }
}

/// As in `texture(..)`, such as `2d_array`.
impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of shader stages. The bits are those of Vulkan's `VkShaderStageFlags`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stages(u32);

#[allow(missing_docs)]
impl Stages {
    pub const VERTEX: Self = Self(0x1);
    pub const TESSELLATION_CONTROL: Self = Self(0x2);
    pub const TESSELLATION_EVALUATION: Self = Self(0x4);
    pub const GEOMETRY: Self = Self(0x8);
    pub const FRAGMENT: Self = Self(0x10);
    pub const COMPUTE: Self = Self(0x20);
    pub const TASK: Self = Self(0x40);
    pub const MESH: Self = Self(0x80);
    pub const RAY_GENERATION: Self = Self(0x100);
    pub const ANY_HIT: Self = Self(0x200);
    pub const CLOSEST_HIT: Self = Self(0x400);
    pub const MISS: Self = Self(0x800);
    pub const INTERSECTION: Self = Self(0x1000);
    pub const CALLABLE: Self = Self(0x2000);

    /// Each stage, with its name in `stages(..)`.
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 14] = [
        ("vertex", Self::VERTEX),
        ("fragment", Self::FRAGMENT),
        ("compute", Self::COMPUTE),
        ("task", Self::TASK),
        ("mesh", Self::MESH),
        ("geometry", Self::GEOMETRY),
        ("tessellation_control", Self::TESSELLATION_CONTROL),
        ("tessellation_evaluation", Self::TESSELLATION_EVALUATION),
        ("ray_generation", Self::RAY_GENERATION),
        ("any_hit", Self::ANY_HIT),
        ("closest_hit", Self::CLOSEST_HIT),
        ("miss", Self::MISS),
        ("intersection", Self::INTERSECTION),
        ("callable", Self::CALLABLE),
    ];

    #[doc(hidden)]
    pub const fn __from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// Returns the stages that are in either set.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Returns whether every stage of `other` is in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Returns the bits.
    pub const fn bits(self) -> u32 {
        self.0
    }
}

impl core::ops::BitOr for Stages {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

/// As in `stages(..)`, such as `vertex, fragment`.
impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = Self::NAMED.iter().filter(|(_, stage)| self.contains(*stage));
        f.write_str(names.next().map_or("", |(name, _)| name))?;
        names.try_for_each(|(name, _)| write!(f, ", {name}"))
    }
}
