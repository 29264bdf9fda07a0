//! Vectors and matrices for programs that use no math crate.

use super::traits::{GpuLayout, describe_matrix, describe_vector};
use bytemuck::{Pod, Zeroable};
use core::ops::{Deref, DerefMut};

/// A shader vector of 2 to 4 lanes. It is plain storage, aligned in Rust as `T` is.
///
/// ```
/// # use gpu_layout::prelude::*;
/// let up = Vector::from([0.0_f32, 1.0, 0.0]);
/// assert_eq!(up[1], 1.0);
/// assert_eq!(layout::<Vector<f32, 3>, Std430>().align(), 16);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Vector<T, const N: usize>(pub [T; N]);

/// A shader matrix, stored column by column with no padding.
///
/// `Matrix<f32, 4, 3>` is `mat4x3` in GLSL and WGSL, and `float3x4` in HLSL.
///
/// ```
/// # use gpu_layout::prelude::*;
/// let shear = Matrix::from([[1.0_f32, 0.0], [0.5, 1.0]]);
/// assert_eq!(shear[1][0], 0.5);
/// assert_eq!(layout::<Matrix<f32, 2, 2>, Std140>().size(), 32);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Matrix<T, const COLUMNS: usize, const ROWS: usize>(pub [[T; ROWS]; COLUMNS]);

// SAFETY: both are `repr(transparent)` over the arrays named.
describe_vector!(unsafe impl [T: GpuLayout, const N: usize] Vector<T, N> = [T; N]);
describe_matrix!(unsafe impl [T: GpuLayout, const C: usize, const N: usize] Matrix<T, C, N> = [Vector<T, N>; C]);

impl<T: Default, const N: usize> Default for Vector<T, N> {
    fn default() -> Self {
        Self(core::array::from_fn(|_| T::default()))
    }
}

impl<T: Default, const C: usize, const N: usize> Default for Matrix<T, C, N> {
    fn default() -> Self {
        Self(core::array::from_fn(|_| Vector::default().0))
    }
}

macro_rules! wraps_array {
    ($name:ident<$($len:ident),+> = $array:ty) => {
        impl<T, $(const $len: usize),+> From<$array> for $name<T, $($len),+> {
            fn from(array: $array) -> Self {
                Self(array)
            }
        }

        impl<T, $(const $len: usize),+> From<$name<T, $($len),+>> for $array {
            fn from(value: $name<T, $($len),+>) -> Self {
                value.0
            }
        }

        impl<T, $(const $len: usize),+> Deref for $name<T, $($len),+> {
            type Target = $array;

            fn deref(&self) -> &$array {
                &self.0
            }
        }

        impl<T, $(const $len: usize),+> DerefMut for $name<T, $($len),+> {
            fn deref_mut(&mut self) -> &mut $array {
                &mut self.0
            }
        }

        // SAFETY: the type is `repr(transparent)` over arrays of `T`.
        unsafe impl<T: Zeroable, $(const $len: usize),+> Zeroable for $name<T, $($len),+> {}
        // SAFETY: as above, and arrays add no padding.
        unsafe impl<T: Pod, $(const $len: usize),+> Pod for $name<T, $($len),+> {}
    };
}

wraps_array!(Vector<N> = [T; N]);
wraps_array!(Matrix<C, N> = [[T; N]; C]);
