//! CUDA's vectors, load widths and bit casts. None of it needs a GPU.

use gpu_layout::cuda::*;
use gpu_layout::prelude::*;
use half::{bf16, f16};

#[test]
fn vectors_have_the_size_and_alignment_of_cudas() {
    macro_rules! check {
        ($($($name:ident)+: $size:literal, $align:literal;)+) => {$($(
            let on_device = layout::<$name, Cuda>();
            let found = [(size_of::<$name>(), align_of::<$name>()), (on_device.size(), on_device.align())];
            assert_eq!(found, [($size, $align); 2], stringify!($name));
        )+)+};
    }
    check! {
        Char2 Uchar2: 2, 2;
        Char3 Uchar3: 3, 1;
        Char4 Uchar4 Short2 Ushort2 Half2 Bfloat162: 4, 4;
        Short3 Ushort3: 6, 2;
        Short4 Ushort4 Int2 Uint2 Float2: 8, 8;
        Int3 Uint3 Float3: 12, 4;
        Int4 Uint4 Float4 Longlong2 Ulonglong2 Double2: 16, 16;
        Longlong3 Ulonglong3 Double3: 24, 8;
        Longlong4 Ulonglong4 Double4: 32, 16;
        Longlong4A32 Ulonglong4A32 Double4A32: 32, 32;
    }
}

#[test]
fn a_struct_of_cuda_vectors_needs_no_repacking() {
    #[derive(GpuLayout)]
    #[repr(C)]
    #[gpu_assert(exact(Cuda))]
    struct Body {
        id: u8,
        position: Float4,
        spin: Half2,
        moment: Double4A32,
    }

    let body = layout::<Body, Cuda>();
    let offsets: Vec<_> = body.fields().iter().map(gpu_layout::Field::offset).collect();
    assert_eq!((offsets, body.size()), (vec![0, 16, 32, 64], 96));
}

#[test]
fn a_derived_vector_keeps_its_written_alignment_where_alignas_would() {
    #[derive(GpuLayout)]
    #[repr(C, align(16))]
    #[gpu(vector)]
    struct Point(f32, f32, f32);

    #[derive(GpuLayout)]
    #[repr(C)]
    #[gpu_assert(exact(Cuda, Hip, Msl, OpenCl))]
    struct Sphere(u32, Point, f32);

    assert_eq!(layout::<Sphere, Cuda>().offset_of("2"), Some(32));
    assert_eq!(layout::<Sphere, ScalarBlock>().offset_of("2"), Some(16));
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(under(Cuda, load_width = 4))]
struct Rgba(f32, f32, f32, f32);

#[derive(GpuLayout)]
#[repr(C, align(16))]
#[gpu_assert(under(Cuda, load_width = 16))]
struct Aligned(f32, f32, f32, f32);

const _: () = assert_layout!(Aligned, under(Hip, load_width = 16));

#[test]
fn the_load_width_is_the_alignment_up_to_16_bytes() {
    assert_eq!(layout::<Uchar3, Cuda>().load_width(), Some(1));
    assert_eq!(layout::<Rgba, Cuda>().load_width(), Some(4));
    assert_eq!(layout::<Float2, Cuda>().load_width(), Some(8));
    assert_eq!(layout::<Aligned, Cuda>().load_width(), Some(16));
    assert_eq!(layout::<Double4A32, Cuda>().load_width(), Some(16));
    assert_eq!(layout::<Aligned, Std430>().load_width(), None);
}

#[test]
fn the_report_names_the_alignment_that_widens_the_loads() {
    #[derive(GpuLayout)]
    struct Rgb(f32, f32, f32);

    let line = |layout: &gpu_layout::Layout| {
        layout.to_string().lines().find(|line| line.starts_with("load width")).map(String::from)
    };
    assert_eq!(
        line(layout::<Rgba, Cuda>()).unwrap(),
        "load width 4: a value takes 4 loads; `#[repr(align(16))]` would make it 1 load"
    );
    assert_eq!(
        line(layout::<Rgb, Cuda>()).unwrap(),
        "load width 4: a value takes 3 loads; `#[repr(align(16))]` would make it 1 load and 16 bytes"
    );
    assert_eq!(line(layout::<Aligned, Cuda>()).unwrap(), "load width 16: a value takes 1 load");
    assert_eq!(line(layout::<Rgba, Std430>()), None);
}

#[test]
fn a_bit_cast_keeps_every_bit_in_a_const() {
    const ONES: [u16; 2] = [bit_cast(f16::ONE), bit_cast(bf16::ONE)];
    const HALVES: u32 = bit_cast(Half2::new(f16::ONE, f16::NEG_ONE));
    const BRAINS: Bfloat162 = bit_cast(0xBF80_3F80_u32);
    const WORDS: Uint4 = bit_cast(Double2::new(1.0, -0.0));

    assert_eq!((ONES, HALVES), ([0x3C00, 0x3F80], 0xBC00_3C00));
    assert_eq!(BRAINS, Bfloat162::new(bf16::ONE, bf16::NEG_ONE));
    assert_eq!(WORDS, Uint4::new(0, 0x3FF0_0000, 0, 0x8000_0000));
    // A signalling NaN with a payload.
    assert_eq!(bit_cast::<f16, u16>(bit_cast(0x7C01_u16)), 0x7C01);
    assert_eq!(<[u8; 4]>::from(bit_cast::<u32, Uchar4>(0x0403_0201)), [1, 2, 3, 4]);
}
