//! glam's types. Sizes and alignments are measured, since glam's features change them.

use crate::describe::{Of, Vector, describe, describe_matrix, describe_vector};
use crate::indirect::convert::{Via, converted};
use crate::layout::{Layout, Problem};
use crate::place::leaves::{self, Grid};
use crate::place::{Memory, readings, view};
use core::mem::offset_of;
use glam::*;

macro_rules! vectors {
    ($($lane:ty: $two:ty, $three:ty, $four:ty;)+) => {$(
        // SAFETY: each is `repr(C)` over public lanes, or a SIMD register with the lanes in order.
        describe_vector!(unsafe impl [] $two = [$lane; 2]);
        describe_vector!(unsafe impl [] $three = [$lane; 3]);
        describe_vector!(unsafe impl [] $four = [$lane; 4]);
    )+};
}

vectors! {
    f32: Vec2, Vec3, Vec4;
    f64: DVec2, DVec3, DVec4;
    bool: BVec2, BVec3, BVec4;
    i8: I8Vec2, I8Vec3, I8Vec4;
    u8: U8Vec2, U8Vec3, U8Vec4;
    i16: I16Vec2, I16Vec3, I16Vec4;
    u16: U16Vec2, U16Vec3, U16Vec4;
    i32: IVec2, IVec3, IVec4;
    u32: UVec2, UVec3, UVec4;
    i64: I64Vec2, I64Vec3, I64Vec4;
    u64: U64Vec2, U64Vec3, U64Vec4;
}

// SAFETY: as for the vectors above.
describe_vector!(unsafe impl [] Quat = [f32; 4]);
describe_vector!(unsafe impl [] DQuat = [f64; 4]);

// SAFETY: as above. The fourth lane is never read, and `with_spare_lane` makes readers fill it,
// since a SIMD register must be initialised throughout.
describe!(unsafe impl [] Vec3A = &with_spare_lane(&readings::vector(
    crate::describe::ScalarsOf::<R>::ALL,
    V::BITS,
    Of::<f32, R>::LAYOUT,
    3,
    Memory::of::<Self>(),
)));

// SAFETY: each is `repr(C)` over its columns, or a SIMD register with the columns in order.
describe_matrix!(unsafe impl [] Mat2 = [Vec2; 2]);
describe_matrix!(unsafe impl [] Mat3 = [Vec3; 3]);
describe_matrix!(unsafe impl [] Mat3A = [Vec3A; 3]);
describe_matrix!(unsafe impl [] Mat4 = [Vec4; 4]);
describe_matrix!(unsafe impl [] DMat2 = [DVec2; 2]);
describe_matrix!(unsafe impl [] DMat3 = [DVec3; 3]);
describe_matrix!(unsafe impl [] DMat4 = [DVec4; 4]);

const fn with_spare_lane(layout: &Layout) -> Layout {
    Layout { flags: layout.flags | crate::layout::flag::SPARE_LANE, ..*layout }
}

macro_rules! affines {
    ($($affine:ty = [$column:ty; $columns:literal]),+) => {$(
        const _: () = assert!(offset_of!($affine, translation) == ($columns - 1) * size_of::<$column>());
        // SAFETY: it is `repr(C)` over a matrix and one more column, which follows with no gap.
        describe!(unsafe impl [] $affine = &affine(V::BITS, Of::<$column, R>::LAYOUT, $columns, Memory::of::<Self>()));
    )+};
}

affines!(
    Affine2 = [Vec2; 3],
    Affine3 = [Vec3; 4],
    Affine3A = [Vec3A; 4],
    DAffine2 = [DVec2; 3],
    DAffine3 = [DVec3; 4]
);

const fn affine(view: u16, column: &Layout, columns: usize, memory: Memory) -> Layout {
    let layout = leaves::matrix(column.rules, view, Grid::of_columns(column, columns), memory);
    if view & (view::MATRIX | view::ROW_MAJOR) != 0 {
        return layout;
    }
    layout.refused(Problem::Misuse(
        "an affine transform can be stored by columns (`mat4x3`) or by rows (`mat3x4` in WGSL)\n\
         fix: add `#[gpu(matrix)]` for columns, or `#[gpu(row_major)]` for rows",
    ))
}

macro_rules! masks {
    ($($mask:ty = $lanes:literal),+) => {$(
        impl From<$mask> for Vector<bool, $lanes> {
            fn from(mask: $mask) -> Self {
                Self(mask.into())
            }
        }

        impl From<Vector<bool, $lanes>> for $mask {
            fn from(lanes: Vector<bool, $lanes>) -> Self {
                lanes.0.into()
            }
        }

        // SAFETY: the hooks touch the mask only as a whole, through safe conversions.
        describe!(unsafe impl [] $mask = &converted::<Via<Self, Vector<bool, $lanes>>, R, V>());
    )+};
}

// A lane of a SIMD mask is all ones, not a `bool`.
masks!(BVec3A = 3, BVec4A = 4);
