//! The structs that are timed, once for each library.
//!
//! Where a peer lacks a type it gets the cheapest stand-in that gives the same bytes, such as a
//! `u32` for a `bool`, so it has less work to do than gpu-layout.

use crate::packing::{Libraries, Tables, measure};

/// Defines a struct in three modules. `ours | encase's | crevice's` gives each its own field type.
macro_rules! shapes {
    ($($name:ident { $($field:ident: $ours:ty $(| $encase:ty | $crevice:ty)?),+ $(,)? })+) => {
        pub mod ours {
            use super::Mode;
            use glam::*;
            $(#[derive(Clone, Copy, gpu_layout::GpuLayout)] #[repr(C)] pub struct $name { $($field: $ours),+ })+
        }
        pub mod with_encase {
            use super::Row;
            use glam::*;
            $(#[derive(Clone, Copy, encase::ShaderType)] pub struct $name { $($field: first!($($encase,)? $ours)),+ })+
        }
        pub mod with_crevice {
            use super::Eight;
            use glam33::*;
            $(#[derive(Clone, Copy, crevice::std140::AsStd140, crevice::std430::AsStd430)]
            pub struct $name { $($field: first!($($crevice,)? $ours)),+ })+
        }
    };
}

macro_rules! first {
    ($first:ty $(, $other:ty)?) => {
        $first
    };
}

#[derive(Clone, Copy, gpu_layout::GpuLayout)]
#[repr(u32)]
pub enum Mode {
    Opaque,
    Masked,
    Blended,
}

/// An element of a std140 array of floats, for encase.
#[derive(Clone, Copy, encase::ShaderType)]
pub struct Row {
    #[shader(align(16))]
    value: f32,
}

/// crevice has no arrays, so these stand for std140 arrays of floats.
macro_rules! rows {
    ($($name:ident { $($field:ident: $ty:ty),+ })+) => {$(
        #[derive(Clone, Copy, crevice::std140::AsStd140, crevice::std430::AsStd430)]
        pub struct $name { $($field: $ty),+ }
    )+};
}

rows! {
    One { value: f32 }
    Four { a: One, b: One, c: One, d: One }
    Eight { a: Four, b: Four }
}

shapes! {
    Position { position: Vec3 }
    Particle { position: Vec3, velocity: Vec3, mass: f32 }
    Vertex { position: Vec3, normal: Vec3, uv: Vec2 }
    Light { color: Vec3, position: Vec3, range: f32, shadows: bool | u32 | u32, direction: Vec3 }
    Material { mode: Mode | u32 | u32, base: Vec3, roughness: f32, emissive: Vec3, two_sided: bool | u32 | u32 }
    Instance { model: Mat4, normal: Mat3, id: u32 }
    Quantized { cell: U16Vec2 | u32 | u32, center: Vec3, axes: I16Vec4 | IVec2 | IVec2, scale: f32 }
    Body { key: u64 | UVec2 | UVec2, force: Vec3, mass: f64 | UVec2 | UVec2 }
    Blur { radius: f32, weights: [f32; 8] | [Row; 8] | Eight, offset: Vec2 }
    Frustum { near: f32, corner: Vec3, forward: Vec3, basis: Mat3 }
    Camera {
        a: Mat4, b: Mat4, c: Mat4, d: Mat4, e: Mat4, f: Mat4, g: Mat4, h: Mat4, i: Mat4, j: Mat4,
        position: Vec3, exposure: f32, viewport: Vec4, frustum: Frustum, jitter: Vec2, frame: u32,
    }
    Joint { rotation: Mat3, offset: Vec3, scale: Vec3 }
    Limb { a: Joint, b: Joint, c: Joint, d: Joint, e: Joint }
    Skeleton { a: Limb, b: Limb, c: Limb, d: Limb, e: Limb }
    Exact { color: Vec4, center: Vec3, radius: f32 }

    Sprite { layer: u32, corner: Vec2, size: Vec2, tint: Vec3 }
    Ray { origin: Vec3, direction: Vec3, inverse: Vec3, near: f32, far: f32, pixel: UVec2 }
    Cell { density: f32, flow: Vec2 }
    Probe { id: u32, sky: Vec3, ground: Vec3, tangent: Mat3, lit: bool | u32 | u32, bias: Vec2, frame: Mat2 }
    Decal { transform: Mat4, a: f32, uv: Vec4, b: f32, axis: Vec3, c: i32, d: u32 }
}

macro_rules! run {
    ($tables:ident; $($label:literal: $name:ident, $rules:ident, $crevice:ident::$twin:ident, $to:ident, $from:ident;)+) => {$({
        struct Shape;
        impl Libraries for Shape {
            type Rules = gpu_layout::$rules;
            type Ours = ours::$name;
            type Encase = with_encase::$name;
            type Crevice = with_crevice::$name;
            type Twin = <with_crevice::$name as crevice::$crevice::$twin>::Output;

            #[inline(always)]
            fn to_twin(value: &Self::Crevice) -> Self::Twin {
                crevice::$crevice::$twin::$to(value)
            }

            #[inline(always)]
            fn from_twin(twin: Self::Twin) -> Self::Crevice {
                crevice::$crevice::$twin::$from(twin)
            }
        }
        measure::<Shape>($label, $tables);
    })+};
}

macro_rules! std430 {
    ($tables:ident; $($label:literal: $name:ident),+ $(,)?) => {
        run!($tables; $($label: $name, Std430, std430::AsStd430, as_std430, from_std430;)+)
    };
}

pub fn repacked(tables: &mut Tables) {
    std430!(tables;
        "one vec3, 16 B": Position,
        "particle, 32 B": Particle,
        "vertex, 48 B": Vertex,
        "light with a bool, 64 B": Light,
        "material with an enum and a bool, 64 B": Material,
        "instance with a mat3, 128 B": Instance,
        "16-bit fields, 48 B": Quantized,
        "64-bit fields, 48 B": Body,
    );
    run!(tables; "std140 array of floats, 160 B": Blur, Std140, std140::AsStd140, as_std140, from_std140;);
    std430!(tables; "camera, 784 B": Camera, "skeleton of 125 runs, 2000 B": Skeleton);
}

/// Shapes that no tuning has looked at.
pub fn held_out(tables: &mut Tables) {
    std430!(tables; "sprite, 48 B": Sprite, "ray, 64 B": Ray, "cell, 16 B": Cell, "probe, 128 B": Probe, "decal, 144 B": Decal);
}

pub fn equal(tables: &mut Tables) {
    std430!(tables; "equal layouts, 32 B": Exact);
}
