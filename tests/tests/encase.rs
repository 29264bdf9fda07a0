//! The same bytes as encase, for the WGSL shapes that both libraries support.

use encase::internal::{CreateFrom, WriteInto};
use encase::{
    DynamicStorageBuffer, DynamicUniformBuffer, ShaderType, StorageBuffer, UniformBuffer,
};
use fastrand::Rng;
use glam::{IVec2, Mat2, Mat3, Mat4, UVec3, Vec2, Vec3, Vec4};
use gpu_layout::DynamicBuffer;
use gpu_layout::prelude::*;
use std::array::from_fn;
use std::fmt::Debug;

trait Random {
    fn random(rng: &mut Rng) -> Self;
}

macro_rules! random {
    ($($ty:ty = $make:expr;)+) => {$(
        impl Random for $ty {
            fn random(rng: &mut Rng) -> Self {
                $make(Random::random(rng))
            }
        }
    )+};
}

random! {
    i32 = u32::cast_signed;
    f32 = |bits: u32| bits as f32;
    Vec2 = Vec2::from_array;
    Vec3 = Vec3::from_array;
    Vec4 = Vec4::from_array;
    IVec2 = IVec2::from_array;
    UVec3 = UVec3::from_array;
    Mat2 = |numbers| Mat2::from_cols_array(&numbers);
    Mat3 = |numbers| Mat3::from_cols_array(&numbers);
    Mat4 = |numbers| Mat4::from_cols_array(&numbers);
}

impl Random for u32 {
    fn random(rng: &mut Rng) -> Self {
        rng.u32(..)
    }
}

impl<T: Random, const N: usize> Random for [T; N] {
    fn random(rng: &mut Rng) -> Self {
        from_fn(|_| T::random(rng))
    }
}

/// Never empty, since encase gives an empty array the size of one element.
impl<T: Random> Random for Vec<T> {
    fn random(rng: &mut Rng) -> Self {
        (0..rng.usize(1..40)).map(|_| T::random(rng)).collect()
    }
}

macro_rules! shapes {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $ty:ty),+ })+) => {$(
        #[derive(GpuLayout, ShaderType, Debug, PartialEq)]
        struct $name { $($(#[$attribute])* $field: $ty),+ }

        impl Random for $name {
            fn random(rng: &mut Rng) -> Self {
                Self { $($field: Random::random(rng)),+ }
            }
        }
    )+};
}

shapes! {
    Runs { a: f32, b: Vec3, c: UVec3, d: i32, e: IVec2 }
    Matrices { a: u32, b: Mat2, c: Mat3, d: f32, e: Mat4 }
    Nested { a: Vec2, b: Runs, c: f32, d: [Runs; 7], e: [Vec3; 2] }
    Arrays { a: f32, #[gpu(array)] b: [[f32; 3]; 2], c: [Vec2; 5], d: [Mat3; 9] }
    Widened {
        #[gpu(size = 20)] #[shader(size(20))] a: f32,
        b: u32,
        #[gpu(align = 64)] #[shader(align(64))] c: Vec2
    }
    Tail { a: u32, #[shader(size(runtime))] b: Vec<Runs> }
    ShortTail { a: Vec4, #[shader(size(runtime))] b: Vec<f32> }
}

fn samples<T: Random>() -> impl Iterator<Item = T> {
    let mut rng = Rng::with_seed(13);
    (0..20).map(move |_| T::random(&mut rng))
}

fn same_in_storage<T>()
where
    T: Random + GpuLayout + ShaderType + WriteInto + CreateFrom + PartialEq + Debug,
{
    for value in samples::<T>() {
        let mut theirs = StorageBuffer::new(Vec::<u8>::new());
        theirs.write(&value).unwrap();
        assert_eq!(&WgslStorage::to_vec(&value), theirs.as_ref());
        assert_eq!(WgslStorage::read(theirs.as_ref()), Ok(value));
    }
    // WebGPU sizes a runtime array as `array<E, 1>`. encase leaves out that element's padding.
    let layout = layout::<T, WgslStorage>();
    let least = (T::min_size().get() as usize).next_multiple_of(layout.align());
    assert_eq!(layout.min_binding_size(), least);
}

#[test]
fn storage_buffers() {
    same_in_storage::<Runs>();
    same_in_storage::<Matrices>();
    same_in_storage::<Nested>();
    same_in_storage::<Arrays>();
    same_in_storage::<Widened>();
}

#[test]
fn runtime_arrays() {
    same_in_storage::<Vec<Vec3>>();
    same_in_storage::<Vec<Matrices>>();
    same_in_storage::<Tail>();
}

#[test]
fn only_encase_rounds_up_after_a_runtime_array() {
    for value in samples::<ShortTail>() {
        let mut theirs = StorageBuffer::new(Vec::<u8>::new());
        theirs.write(&value).unwrap();
        let mut ours = WgslStorage::to_vec(&value);
        assert_eq!(ours.len(), 16 + 4 * value.b.len());
        ours.resize(ours.len().next_multiple_of(16), 0);
        assert_eq!(ours, theirs.into_inner());
    }
}

#[test]
fn uniform_buffers() {
    fn same<T: Random + GpuLayout + ShaderType + WriteInto>() {
        for value in samples::<T>() {
            let mut theirs = UniformBuffer::new(Vec::<u8>::new());
            theirs.write(&value).unwrap();
            assert_eq!(WgslUniform::to_vec(&value), theirs.into_inner());
        }
    }
    same::<Runs>();
    same::<Matrices>();
    same::<Nested>();
    same::<Widened>();
}

#[test]
fn dynamic_offsets() {
    macro_rules! same {
        ($theirs:ident, $rules:ty, $first:ty, $second:ty) => {
            for alignment in [32, 64, 256] {
                let mut theirs = $theirs::new_with_alignment(Vec::<u8>::new(), alignment);
                let mut ours = DynamicBuffer::<$rules>::new(alignment as usize).unwrap();
                for (first, second) in samples::<$first>().zip(samples::<$second>()) {
                    assert_eq!(ours.push(&first).map(u64::from), Ok(theirs.write(&first).unwrap()));
                    assert_eq!(
                        ours.push(&second).map(u64::from),
                        Ok(theirs.write(&second).unwrap())
                    );
                }
                assert_eq!(ours.into_bytes(), theirs.into_inner());
            }
        };
    }
    same!(DynamicUniformBuffer, WgslUniform, Runs, Nested);
    same!(DynamicStorageBuffer, WgslStorage, Tail, Arrays);
}
