//! nalgebra's types of fixed size.

use crate::describe::{GpuLayout, Matrix, Of, Vector, describe, describe_vector};
use nalgebra::{Point, Quaternion, SMatrix, Scalar, Unit};

// SAFETY: an `SMatrix` is `repr(C)` over `[[T; ROWS]; COLUMNS]`, the memory of each type below.
describe!(unsafe impl [T: GpuLayout, const ROWS: usize, const COLUMNS: usize] SMatrix<T, ROWS, COLUMNS> =
match (ROWS, COLUMNS) {
    (_, 1) => Of::<Vector<T, ROWS>, R, V>::LAYOUT,
    (1, _) => Of::<Vector<T, COLUMNS>, R, V>::LAYOUT,
    _ => Of::<Matrix<T, COLUMNS, ROWS>, R, V>::LAYOUT,
}, key = [T::__KEY, ROWS as u64, COLUMNS as u64]);

// SAFETY: each is `repr(C)` over one public column vector.
describe_vector!(unsafe impl [T: GpuLayout + Scalar, const N: usize] Point<T, N> = [T; N]);
describe_vector!(unsafe impl [T: GpuLayout] Quaternion<T> = [T; 4]);

// SAFETY: `Unit` is `repr(transparent)`, and its safe `new_unchecked` takes any value.
describe!(unsafe impl [T: GpuLayout] Unit<T> = Of::<T, R, V>::LAYOUT, key = [T::__KEY]);
