//! mint's types.

use crate::describe::{GpuLayout, describe, describe_matrix, describe_vector};
use crate::indirect::convert::{Via, converted};
use mint::*;

// SAFETY: each is `repr(C)` over public lanes. A quaternion's scalar part is last.
describe_vector!(unsafe impl [T: GpuLayout] Vector2<T> = [T; 2]);
describe_vector!(unsafe impl [T: GpuLayout] Vector3<T> = [T; 3]);
describe_vector!(unsafe impl [T: GpuLayout] Vector4<T> = [T; 4]);
describe_vector!(unsafe impl [T: GpuLayout] Point2<T> = [T; 2]);
describe_vector!(unsafe impl [T: GpuLayout] Point3<T> = [T; 3]);
describe_vector!(unsafe impl [T: GpuLayout] Quaternion<T> = [T; 4]);

macro_rules! matrices {
    ($($by_columns:ident, $by_rows:ident = [$column:ident; $columns:literal];)+) => {$(
        // SAFETY: it is `repr(C)` over public columns.
        describe_matrix!(unsafe impl [T: GpuLayout] $by_columns<T> = [$column<T>; $columns]);
        // SAFETY: the hooks touch the matrix only as a whole, through safe conversions.
        describe!(unsafe impl [T: GpuLayout + Copy] $by_rows<T> = &converted::<Via<Self, $by_columns<T>>, R, V>(), key = [T::__KEY]);
    )+};
}

// mint's names count rows first.
matrices! {
    ColumnMatrix2, RowMatrix2 = [Vector2; 2];
    ColumnMatrix2x3, RowMatrix2x3 = [Vector2; 3];
    ColumnMatrix2x4, RowMatrix2x4 = [Vector2; 4];
    ColumnMatrix3x2, RowMatrix3x2 = [Vector3; 2];
    ColumnMatrix3, RowMatrix3 = [Vector3; 3];
    ColumnMatrix3x4, RowMatrix3x4 = [Vector3; 4];
    ColumnMatrix4x2, RowMatrix4x2 = [Vector4; 2];
    ColumnMatrix4x3, RowMatrix4x3 = [Vector4; 3];
    ColumnMatrix4, RowMatrix4 = [Vector4; 4];
}
