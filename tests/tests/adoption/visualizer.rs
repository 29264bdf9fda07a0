//! A viewer that must run on WebGL, with hand-padded wrappers and data textures.

use crate::image::assert_bytes;
use bytemuck::{Pod, Zeroable};
use gpu_layout::prelude::*;
use half::f16;

#[test]
fn a_wrapper_is_a_scalar_that_takes_a_row() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    struct Row(f32, #[gpu(pad)] [f32; 3]);
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(WebGl2))]
    struct Outline {
        #[gpu(flatten)]
        width: Row,
        layer: u32,
        #[gpu(pad)]
        end: [u32; 64 - 5],
    }
    let outline = Outline { width: Row(1.0, [0.0; 3]), layer: 2, end: [0; 59] };
    assert_bytes(WebGl2, &outline, &image![256; 0 => 1.0_f32, 16 => 2_u32]);
}

#[test]
fn a_u64_newtype_is_two_words_low_first() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(transparent)]
    struct Id(#[gpu(words)] u64);
    assert_bytes(
        WgslUniform,
        &(7_u32, Id(0x2_0000_0001)),
        &image![16; 0 => 7_u32, 8 => [1_u32, 2]],
    );
}

#[test]
fn padded_columns_of_a_foreign_type_form_a_matrix() {
    #[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
    #[repr(C, align(16))]
    #[gpu(vector)]
    struct Column(f32, f32, f32);
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu(matrix)]
    #[gpu_assert(exact(WgslUniform))]
    struct Transform(Column, Column, Column, Column);
    let column = Column(1.0, 2.0, 3.0);
    let bytes = image![16; 0 => [1.0_f32, 2.0, 3.0]].repeat(4);
    assert_bytes(WgslUniform, &Transform(column, column, column, column), &bytes);
}

#[test]
fn a_packed_record_holds_colours_flags_and_halves() {
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    struct Color([u8; 4]);
    bitflags::bitflags! {
        #[derive(Clone, Copy, Debug, PartialEq)]
        struct Caps: u8 { const ROUND = 4; }
    }
    #[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
    #[repr(C, packed)]
    struct Line(
        #[gpu(pod = u32)] Color,
        #[gpu(flags, words)] Caps,
        #[gpu(words)] u8,
        #[gpu(words)] f16,
    );
    let line = Line(Color([1, 2, 3, 4]), Caps::ROUND, 9, f16::ONE);
    assert_bytes(WgslStorage, &line, &[1, 2, 3, 4, 4, 9, 0x00, 0x3C]);
}
