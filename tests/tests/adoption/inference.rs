//! Tensor libraries: quantised blocks, and kernel parameters for CUDA, Metal and Vulkan.

use crate::image::assert_bytes;
use gpu_layout::prelude::*;
use half::f16;

const BLOCK: usize = 256;

#[test]
fn a_quantised_block_has_an_odd_size() {
    #[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(size = 210, no_padding, exact(Cuda, Msl, Std430))]
    struct SixBit([u8; BLOCK / 2], [u8; BLOCK / 4], [i8; BLOCK / 16], f16);
    let block = SixBit([1; 128], [2; 64], [-1; 16], f16::ONE);
    let bytes =
        image![210; 0 => [1_u8; 128], 128 => [2_u8; 64], 192 => [0xFF_u8; 16], 208 => 0x3C00_u16];
    assert_bytes(Cuda, &vec![block; 3], &bytes.repeat(3));
}

#[test]
fn a_wider_view_has_the_same_bytes() {
    #[derive(GpuLayout)]
    #[repr(C)]
    #[gpu_assert(exact(Cuda, WgslStorage))]
    struct FourBit(#[gpu(vector)] [f16; 2], #[gpu(words)] [u8; 32]);
    let block = FourBit([f16::ONE; 2], [7; 32]);
    assert_eq!(WgslStorage::as_bytes(&block), image![36; 0 => [0x3C00_u16; 2], 4 => [7_u8; 32]]);
    assert_eq!(layout::<FourBit, Cuda>().align(), 4);
}

#[test]
fn metal_arguments_hold_arrays_and_one_byte_bools() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Attention(bool, bool, #[gpu(array)] [i64; 3]);
    assert_bytes(
        Msl,
        &Attention(true, true, [-1; 3]),
        &image![32; 0 => [1_u8; 2], 8 => [-1_i64; 3]],
    );
}

#[test]
fn push_constants_hold_true_arrays() {
    #[derive(GpuLayout)]
    #[gpu_assert(under(Std430, max_size = 128), under(Std140, size = 112))]
    struct Rotary(u32, #[gpu(array)] [f32; 2], #[gpu(array)] [i32; 4]);
    let bytes = image![28; 0 => 1_u32, 4 => [2.0_f32; 2], 12 => [3_i32; 4]];
    assert_eq!(Std430::push_constants(&Rotary(1, [2.0; 2], [3; 4]))[..], bytes);
}
