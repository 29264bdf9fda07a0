//! A renderer in HLSL, which passes tuples as constants and reads materials by raw loads.

use crate::image::assert_bytes;
use glam::{Affine3A, Vec3, Vec4};
use gpu_layout::prelude::*;

#[test]
fn a_tuple_keeps_its_written_order() {
    let constants = (1_u32, Vec4::splat(2.0), 3.0_f32, Vec3::splat(4.0));
    let bytes = image![48; 0 => 1_u32, 16 => [2.0_f32; 4], 32 => [3.0_f32, 4.0, 4.0, 4.0]];
    assert_bytes(HlslCbuffer, &constants, &bytes);
}

#[test]
fn short_arrays_are_arrays_or_loose_scalars() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(HlslStructured, Std430))]
    struct Surface {
        #[gpu(array)]
        emissive: [f32; 3],
        #[gpu(flatten)]
        maps: [u32; 4],
        transforms: [[f32; 6]; 4],
    }
    let surface = Surface { emissive: [1.0; 3], maps: [2; 4], transforms: [[3.0; 6]; 4] };
    let bytes = image![124; 0 => [1.0_f32; 3], 12 => [2_u32; 4], 28 => [3.0_f32; 24]];
    assert_bytes(HlslStructured, &surface, &bytes);
    assert_eq!(layout::<Surface, HlslCbuffer>().offset_of("maps"), Some(36));
}

#[test]
fn align_stands_for_padding_that_only_the_shader_declares() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C, align(16))]
    #[gpu(align = 16)]
    #[gpu_assert(exact(HlslStructured))]
    struct Probe(Vec3);
    assert_bytes(HlslStructured, &Probe(Vec3::ONE), &image![16; 0 => Vec3::ONE]);
}

/// `VkAccelerationStructureInstanceKHR`.
#[test]
fn a_ray_tracing_instance_has_rows_bit_fields_and_an_address() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct IndexAndMask(u32, u8);
    impl From<IndexAndMask> for u32 {
        fn from(IndexAndMask(index, mask): IndexAndMask) -> Self {
            index | Self::from(mask) << 24
        }
    }
    impl From<u32> for IndexAndMask {
        fn from(bits: u32) -> Self {
            Self(bits & 0xFF_FFFF, (bits >> 24) as u8)
        }
    }
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Instance {
        #[gpu(row_major)]
        transform: Affine3A,
        #[gpu(via = u32, array)]
        ids: [IndexAndMask; 2],
        geometry: DevicePtr<()>,
    }
    let instance = Instance {
        transform: Affine3A::from_translation(Vec3::new(7.0, 8.0, 9.0)),
        ids: [IndexAndMask(5, 0xFF), IndexAndMask(6, 1)],
        geometry: DevicePtr::new(0xABC0),
    };
    let rows = [[1.0_f32, 0.0, 0.0, 7.0], [0.0, 1.0, 0.0, 8.0], [0.0, 0.0, 1.0, 9.0]];
    let bytes = image![64; 0 => rows, 48 => [0xFF00_0005_u32, 0x0100_0006], 56 => 0xABC0_u64];
    assert_bytes(HlslStructured, &instance, &bytes);
}
