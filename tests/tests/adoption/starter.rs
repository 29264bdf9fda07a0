//! The small programs that newcomers copy, with no math crate.

use crate::image::assert_bytes;
use gpu_layout::prelude::*;

#[test]
fn arrays_stand_for_matrices_and_vectors() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(WgslUniform, Std140))]
    struct Globals(#[gpu(matrix)] [[f32; 4]; 4], #[gpu(matrix)] [f32; 16], #[gpu(vector)] [u32; 4]);
    let bytes = image![144; 0 => [1.0_f32; 16], 64 => [2.0_f32; 16], 128 => [3_u32; 4]];
    assert_bytes(Std140, &Globals([[1.0; 4]; 4], [2.0; 16], [3; 4]), &bytes);
}

#[test]
fn a_vertex_holds_small_integers() {
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Vertex(#[gpu(integer)] [i16; 2], #[gpu(normalized)] [i8; 4], #[gpu(normalized)] [u8; 4]);
    let layout = vertex_layout::<Vertex, Host>();
    let found = layout.attributes().iter().map(|a| (a.offset, a.format.lanes, a.format.normalized));
    assert!(found.eq([(0, 2, false), (4, 4, true), (8, 4, true)]));
}

#[test]
fn rusts_alignment_reaches_only_languages_with_alignas() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C, align(256))]
    struct Sprite(f32);
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C, align(256))]
    #[gpu(size = 256)]
    #[gpu_assert(exact(WgslUniform))]
    struct Spaced(f32);
    let spaced = image![256; 0 => 1.0_f32].repeat(2);
    assert_bytes(WgslStorage, &vec![Sprite(1.0), Sprite(1.0)], &image![8; 0 => [1.0_f32; 2]]);
    assert_bytes(Cuda, &vec![Sprite(1.0), Sprite(1.0)], &spaced);
    assert_bytes(WgslUniform, &vec![Spaced(1.0), Spaced(1.0)], &spaced);
}

#[test]
fn one_buffer_is_storage_and_vertex_input() {
    #[derive(GpuLayout)]
    struct Bird(Vector<f32, 3>, Vector<f32, 3>);
    let layout = vertex_layout::<Bird, WgslStorage>();
    assert_eq!((layout.stride(), layout.attributes()[1].offset), (32, 16));
}
