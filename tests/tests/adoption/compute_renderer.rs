//! A 2D renderer in WGSL compute shaders, whose structs are all `Pod`.

use crate::image::assert_bytes;
use bytemuck::{Pod, Zeroable};
use gpu_layout::prelude::*;

#[test]
fn a_pod_struct_with_host_only_padding_is_uploaded_in_place() {
    #[derive(GpuLayout, Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    #[gpu_assert(exact(WgslStorage), no_padding, size = 64)]
    struct Stroke {
        path: u32,
        #[gpu(pad)]
        gap: [u8; 12],
        #[gpu(vector)]
        bounds: [f32; 4],
        #[gpu(vector)]
        start: [f32; 2],
        transform: [f32; 6],
    }
    let strokes = [Stroke { path: 1, start: [2.0, 3.0], ..Zeroable::zeroed() }; 2];
    let bytes = image![64; 0 => 1_u32, 32 => [2.0_f32, 3.0]].repeat(2);
    assert_eq!(WgslStorage::as_bytes(&strokes[..]), bytes);
}

#[test]
fn a_flattened_struct_is_exempt_from_the_uniform_rules() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    struct Streams {
        tags: u32,
        #[gpu(rename = "data_base")]
        data: u32,
    }
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(WgslUniform))]
    struct Config {
        width: u32,
        #[gpu(flatten)]
        streams: Streams,
        height: u32,
    }
    let config = Config { width: 1, streams: Streams { tags: 2, data: 3 }, height: 4 };
    assert_bytes(Std140, &config, &image![16; 0 => [1_u32, 2, 3, 4]]);
    let names = layout::<Config, WgslUniform>().fields().iter().map(|field| field.shader_name());
    assert!(names.eq(["width", "tags", "data_base", "height"]));
}

#[test]
fn atomics_are_plain_integers_on_the_host() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Counters {
        #[gpu(atomic)]
        failed: u32,
        #[gpu(atomic)]
        bins: [i32; 3],
    }
    let counters = Counters { failed: 1, bins: [-2, 3, 4] };
    assert_bytes(WgslStorage, &counters, &image![16; 0 => [1_i32, -2, 3, 4]]);
    assert!(layout::<Counters, WgslStorage>().fields()[0].layout().is_atomic());
}

#[test]
fn a_trailing_pad_makes_the_struct_longer_than_the_shaders() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    struct Groups(u32, u32, u32, #[gpu(pad)] u32);
    assert_bytes(WgslStorage, &Groups(1, 2, 3, 0), &image![16; 0 => [1_u32, 2, 3]]);
}

#[test]
fn pairs_of_u16_share_a_word() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(WgslStorage))]
    struct Span(#[gpu(words)] u16, #[gpu(words)] u16, u32);
    assert_bytes(WgslStorage, &Span(1, 2, 3), &image![8; 0 => [0x0002_0001_u32, 3]]);
}
