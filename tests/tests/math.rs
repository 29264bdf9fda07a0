//! The types of math crates. Run it with the features `glam-scalar-math` and `glam-cuda` too.

#[macro_use]
mod image;

use glam::*;
use gpu_layout::prelude::*;
use half::f16;
use image::{assert_bytes, assert_writes, put};
use std::array::from_fn;

/// 1, 2, 3 and so on.
fn counting<T: From<u8>, const N: usize>() -> [T; N] {
    from_fn(|index| T::from(index as u8 + 1))
}

/// The numbers in groups of `lanes` that lie `stride` apart.
fn lines<T: bytemuck::Pod>(numbers: &[T], lanes: usize, stride: usize) -> Vec<u8> {
    let mut bytes = vec![0; numbers.len() / lanes * stride];
    for (index, &number) in numbers.iter().enumerate() {
        put(&mut bytes, index / lanes * stride + index % lanes * size_of::<T>(), number);
    }
    bytes
}

#[test]
fn glam_vectors_are_aligned_by_the_rules_not_by_rust() {
    macro_rules! check {
        ($($lane:ty: $two:ty, $three:ty, $four:ty;)+) => {$({
            let (s, n) = (size_of::<$lane>(), |n: u8| n as $lane);
            let value = (n(1), <$two>::new(n(2), n(3)), <$three>::new(n(4), n(5), n(6)), <$four>::new(n(7), n(8), n(9), n(10)));
            let spread = [1, 0, 2, 3, 4, 5, 6, 0, 7, 8, 9, 10].map(n);
            assert_bytes(Std430, &value, &image![12 * s; 0 => spread]);
            assert_bytes(ScalarBlock, &value, &image![10 * s; 0 => counting::<u8, 10>().map(n)]);
        })+};
    }
    check! {
        f32: Vec2, Vec3, Vec4;
        f64: DVec2, DVec3, DVec4;
        i8: I8Vec2, I8Vec3, I8Vec4;
        u8: U8Vec2, U8Vec3, U8Vec4;
        i16: I16Vec2, I16Vec3, I16Vec4;
        u16: U16Vec2, U16Vec3, U16Vec4;
        i32: IVec2, IVec3, IVec4;
        u32: UVec2, UVec3, UVec4;
        i64: I64Vec2, I64Vec3, I64Vec4;
        u64: U64Vec2, U64Vec3, U64Vec4;
    }
}

#[test]
fn glam_masks_are_vectors_of_bool() {
    let (two, three, four) = ([false, true], [true, false, true], [true, true, false, true]);
    let bytes = image![48; 0 => [0_u32, 1], 16 => [1_u32, 0, 1], 32 => [1_u32, 1, 0, 1]];
    assert_bytes(Std430, &(BVec2::from(two), BVec3::from(three), BVec4::from(four)), &bytes);
    assert_bytes(Std430, &(BVec2::from(two), BVec3A::from(three), BVec4A::from(four)), &bytes);
}

#[test]
fn glam_quaternions_end_in_w() {
    let both = (Quat::from_xyzw(1.0, 2.0, 3.0, 4.0), DQuat::from_xyzw(1.0, 2.0, 3.0, 4.0));
    assert_bytes(Std430, &both, &image![64; 0 => counting::<f32, 4>(), 32 => counting::<f64, 4>()]);
}

#[test]
fn glam_matrices_go_by_columns() {
    macro_rules! check {
        ($($matrix:ty: $lane:ty, $side:literal, std140 = $stride:literal;)+) => {$({
            let numbers: [$lane; $side * $side] = counting();
            let matrix = <$matrix>::from_cols_array(&numbers);
            assert_bytes(Std140, &matrix, &lines(&numbers, $side, $stride));
            assert_bytes(ScalarBlock, &matrix, bytemuck::bytes_of(&numbers));
        })+};
    }
    check! {
        Mat2: f32, 2, std140 = 16;
        Mat3: f32, 3, std140 = 16;
        Mat3A: f32, 3, std140 = 16;
        Mat4: f32, 4, std140 = 16;
        DMat2: f64, 2, std140 = 16;
        DMat3: f64, 3, std140 = 32;
        DMat4: f64, 4, std140 = 32;
    }
}

#[test]
fn a_spare_lane_is_never_sent() {
    let dirty = Vec3A::from_vec4(Vec4::new(1.0, 2.0, 3.0, 666.0));
    let clean = image![16; 0 => [1.0_f32, 2.0, 3.0]];
    assert_bytes(Msl, &dirty, &clean);
    assert_bytes(Std430, &vec![dirty; 70], &clean.repeat(70));
    assert_bytes(Std430, &[dirty; 70], &clean.repeat(70));
    assert_bytes(Std430, &Mat3A::from_cols(dirty, dirty, dirty), &clean.repeat(3));
    assert_bytes(Std430, &(dirty, 4.0_f32), &image![16; 0 => counting::<f32, 4>()]);
    assert_writes(Host, &dirty, &clean);
}

#[test]
fn glam_affines_go_by_columns_or_by_rows() {
    macro_rules! check {
        ($($affine:ty: $lane:ty, $columns:literal x $rows:literal;)+) => {$({
            #[derive(GpuLayout, Debug, PartialEq)]
            struct Both(#[gpu(row_major)] $affine, #[gpu(matrix)] $affine);

            let numbers: [$lane; $columns * $rows] = counting();
            let by_rows: [$lane; $columns * $rows] = from_fn(|at| numbers[at % $columns * $rows + at / $columns]);
            let (affine, s) = (<$affine>::from_cols_array(&numbers), size_of::<$lane>());
            let column_stride = usize::next_power_of_two($rows) * s;
            let mut bytes = [lines(&by_rows, $columns, 4 * s), lines(&numbers, $rows, column_stride)].concat();
            bytes.resize(bytes.len().next_multiple_of(4 * s), 0);
            assert_bytes(Std430, &Both(affine, affine), &bytes);
        })+};
    }
    check! {
        Affine2: f32, 3 x 2;
        Affine3: f32, 4 x 3;
        Affine3A: f32, 4 x 3;
        DAffine2: f64, 3 x 2;
        DAffine3: f64, 4 x 3;
    }
}

#[test]
fn another_glam_version_goes_through_pod_and_via() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Old {
        #[gpu(pod = Vector<f32, 2>)]
        uv: glam_old::Vec2,
        #[gpu(via = [f32; 3], vector)]
        position: glam_old::Vec3A,
        #[gpu(pod = Matrix<f32, 3, 3>)]
        basis: glam_old::Mat3,
        #[gpu(pod = Vector<f32, 3>)]
        points: Vec<glam_old::Vec3>,
    }
    let old = Old {
        uv: glam_old::vec2(1.0, 2.0),
        position: glam_old::vec3a(3.0, 4.0, 5.0),
        basis: glam_old::Mat3::from_cols_array(&counting()),
        points: vec![glam_old::vec3(1.0, 2.0, 3.0), glam_old::vec3(4.0, 5.0, 6.0)],
    };
    let head = image![32; 0 => [1.0_f32, 2.0], 16 => [3.0_f32, 4.0, 5.0]];
    let (basis, points) = (counting::<f32, 9>(), counting::<f32, 6>());
    assert_bytes(Std430, &old, &[head, lines(&basis, 3, 16), lines(&points, 3, 16)].concat());
}

#[test]
fn mint_vectors_points_and_quaternions() {
    let (two, three, four) = (counting::<f32, 2>(), counting::<f32, 3>(), counting::<f32, 4>());
    let bytes = image![48; 0 => two, 16 => three, 32 => four];
    let vectors = (mint::Vector2::from(two), mint::Vector3::from(three), mint::Vector4::from(four));
    assert_bytes(Std430, &vectors, &bytes);
    let rotation = mint::Quaternion { v: three.into(), s: 4.0_f32 };
    assert_bytes(Std430, &(mint::Point2::from(two), mint::Point3::from(three), rotation), &bytes);
}

#[test]
fn mint_matrices_go_by_columns_however_they_are_stored() {
    macro_rules! check {
        ($($by_columns:ident, $by_rows:ident: $rows:literal x $columns:literal;)+) => {$({
            let entry = |row: usize, column: usize| (10 * row + column + 1) as f32;
            let columns: [[f32; $rows]; $columns] = from_fn(|column| from_fn(|row| entry(row, column)));
            let rows: [[f32; $columns]; $rows] = from_fn(|row| from_fn(|column| entry(row, column)));
            let bytes = lines(columns.as_flattened(), $rows, 16);
            assert_bytes(Std140, &mint::$by_columns::from(columns), &bytes);
            assert_bytes(Std140, &mint::$by_rows::from(rows), &bytes);
        })+};
    }
    check! {
        ColumnMatrix2, RowMatrix2: 2 x 2;
        ColumnMatrix2x3, RowMatrix2x3: 2 x 3;
        ColumnMatrix2x4, RowMatrix2x4: 2 x 4;
        ColumnMatrix3x2, RowMatrix3x2: 3 x 2;
        ColumnMatrix3, RowMatrix3: 3 x 3;
        ColumnMatrix3x4, RowMatrix3x4: 3 x 4;
        ColumnMatrix4x2, RowMatrix4x2: 4 x 2;
        ColumnMatrix4x3, RowMatrix4x3: 4 x 3;
        ColumnMatrix4, RowMatrix4: 4 x 4;
    }
}

#[test]
fn nalgebra_types() {
    use nalgebra::{Matrix3x2, Point3, Quaternion, RowVector2, Unit, Vector3};
    let value = (
        RowVector2::new(1.0_f32, 2.0),
        Vector3::new(1_u32, 2, 3),
        Point3::new(1_i32, 2, 3),
        // `new` takes `w` first.
        Unit::new_unchecked(Quaternion::new(4.0_f32, 1.0, 2.0, 3.0)),
        // `new` takes rows.
        Matrix3x2::new(1.0_f32, 4.0, 2.0, 5.0, 3.0, 6.0),
    );
    let head = image![64; 0 => [1.0_f32, 2.0], 16 => [1_u32, 2, 3], 32 => [1_i32, 2, 3], 48 => counting::<f32, 4>()];
    assert_bytes(Std430, &value, &[head, lines(&counting::<f32, 6>(), 3, 16)].concat());
}

#[test]
fn halves_as_scalars_vectors_and_matrices() {
    let (one, two) = (f16::from_f32(1.0), f16::from_f32(-2.0));
    let value = (one, Vector([two; 3]), Matrix([[one, two], [two, one]]));
    let (one, two) = (0x3C00_u16, 0xC000_u16);
    assert_bytes(
        WgslStorage,
        &value,
        &image![24; 0 => one, 8 => [two; 3], 16 => [one, two, two, one]],
    );
    assert_bytes(
        Std140,
        &value,
        &image![48; 0 => one, 8 => [two; 3], 16 => [one, two], 32 => [two, one]],
    );
}
