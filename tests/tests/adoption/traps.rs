//! Mistakes that would give wrong bytes silently.

use crate::image::{assert_bytes, assert_writes};
use gpu_layout::prelude::*;

#[test]
fn the_attribute_decides_what_an_array_means() {
    #[derive(GpuLayout)]
    struct AsVector(u32, #[gpu(vector)] [f32; 3]);
    #[derive(GpuLayout)]
    struct AsArray(u32, #[gpu(array)] [f32; 3]);
    assert_writes(Std430, &AsVector(0, [1.0; 3]), &image![32; 16 => [1.0_f32; 3]]);
    assert_writes(Std430, &AsArray(0, [1.0; 3]), &image![16; 4 => [1.0_f32; 3]]);
}

#[test]
fn a_name_never_makes_a_field_padding() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Inset {
        _position: f32,
        padding: f32,
        _pad0: f32,
    }
    let inset = Inset { _position: 1.0, padding: 2.0, _pad0: 3.0 };
    assert_bytes(Std140, &inset, &image![16; 0 => [1.0_f32, 2.0, 3.0]]);
}

#[test]
fn a_pad_is_zero_where_the_struct_is_repacked() {
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Toggle(bool, #[gpu(pad)] [u8; 7], u32);
    assert_writes(Std430, &Toggle(true, [0xEE; 7], 2), &image![12; 0 => 1_u32, 8 => 2_u32]);
    assert_eq!(Std430::read::<Toggle>(&[0xEE; 12]).unwrap().1, [0; 7]);
}

#[test]
fn equal_offsets_do_not_make_equal_strides() {
    let points = vec![(Vector([1.0_f32; 3]),); 2];
    assert_bytes(WgslStorage, &points, &image![32; 0 => [1.0_f32; 3], 16 => [1.0_f32; 3]]);
}

#[test]
fn one_type_has_an_image_for_each_rule_set() {
    let bounds = (Vector([1.0_f32; 3]), Vector([2.0_f32; 3]));
    assert_bytes(Packed, &bounds, &image![24; 0 => [1.0_f32; 3], 12 => [2.0_f32; 3]]);
    assert_bytes(WgslStorage, &bounds, &image![32; 0 => [1.0_f32; 3], 16 => [2.0_f32; 3]]);
}

#[test]
fn four_columns_of_three_take_64_or_48_bytes() {
    let matrix = Matrix([[1.0_f32, 2.0, 3.0]; 4]);
    assert_bytes(WgslStorage, &matrix, &image![16; 0 => matrix[0]].repeat(4));
    assert_bytes(ScalarBlock, &matrix, &image![12; 0 => matrix[0]].repeat(4));
}

#[test]
fn a_square_row_major_matrix_is_transposed_though_it_fits() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    struct Turn(#[gpu(row_major)] [[f32; 2]; 2]);
    let turns = Vec::from([(); 9].map(|()| Turn([[1.0, 2.0], [3.0, 4.0]])));
    assert_bytes(Std430, &turns, &image![16; 0 => [1.0_f32, 3.0, 2.0, 4.0]].repeat(9));
}

#[test]
fn the_bytes_behind_a_bool_are_written() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    struct Glyph(bool, f32);
    assert_bytes(Msl, &Glyph(true, 0.0), &[1, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(Msl::read(&[0, 9, 9, 9, 0, 0, 0, 0]), Ok(Glyph(false, 0.0)));
    assert_eq!(WgslStorage::read(&[0, 9, 9, 9, 0, 0, 0, 0]), Ok(Glyph(true, 0.0)));
}

#[test]
fn scalar_layout_is_not_c_layout() {
    let link = (1_u64, 2_u32);
    assert_bytes(ScalarBlock, &(link, 3_u32), &image![16; 0 => 1_u64, 8 => [2_u32, 3]]);
    assert_bytes(HlslStructured, &(link, 3_u32), &image![24; 0 => 1_u64, 8 => [2_u32, 0, 3]]);
    assert_bytes(
        ScalarBlock,
        &([link; 2], 3_u32),
        &image![32; 0 => [1_u64, 2, 1], 24 => [2_u32, 3]],
    );
}

#[test]
fn a_cbuffer_is_not_std140() {
    #[derive(GpuLayout)]
    struct Taps(f32, #[gpu(array)] [f32; 2], f32);
    let taps = Taps(0.0, [1.0, 2.0], 3.0);
    assert_writes(HlslCbuffer, &taps, &image![48; 16 => 1.0_f32, 32 => 2.0_f32, 36 => 3.0_f32]);
    assert_writes(Std140, &taps, &image![64; 16 => 1.0_f32, 32 => 2.0_f32, 48 => 3.0_f32]);
}

#[test]
fn a_wgsl_uniform_is_not_std140() {
    let matrix = Matrix([[1.0_f32; 2]; 2]);
    assert_bytes(WgslUniform, &matrix, &image![8; 0 => matrix[0]].repeat(2));
    assert_bytes(Std140, &matrix, &image![16; 0 => matrix[0]].repeat(2));
}
