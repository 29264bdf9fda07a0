//! Each vertex format, against the names and sizes that wgpu and Vulkan give it.
#![cfg(all(feature = "ash", feature = "half", feature = "wgpu-types"))]

use ash::vk::{Format, VertexInputRate};
use gpu_layout_core::{Packed, Scalar, Vector, VertexFormat, VertexPacking, vertex_layout};

const PACKED: [VertexFormat; 3] =
    [VertexFormat::UNORM8X4_BGRA, VertexFormat::UNORM10_10_10_2, VertexFormat::SNORM10_10_10_2];

/// Valid and not.
fn plain_formats() -> impl Iterator<Item = VertexFormat> {
    let shapes = Scalar::ALL.into_iter().flat_map(|it| (0..=5).map(move |lanes| (it, lanes)));
    shapes.flat_map(|(scalar, lanes)| [false, true].map(|it| VertexFormat::new(scalar, lanes, it)))
}

#[test]
fn each_of_wgpus_formats_is_ours_of_the_same_name_and_size() {
    let mut numbers = Vec::new();
    for ours in plain_formats().chain(PACKED) {
        let Some(theirs) = ours.to_wgpu() else { continue };
        let name = format!("{theirs:?}").to_lowercase().replace('_', "-").replace("bgra", "-bgra");
        assert_eq!((ours.to_string(), ours.size() as u64), (name, theirs.size()));
        numbers.push(theirs as u32);
    }
    numbers.sort();
    let last = wgpu_types::VertexFormat::Snorm10_10_10_2 as u32;
    assert_eq!(numbers, Vec::from_iter(0..=last));
}

#[test]
fn vulkans_name_has_each_lane_and_its_meaning() {
    let mut count = 0;
    for ours in plain_formats() {
        let Some(theirs) = ours.to_vulkan() else { continue };
        let bits = 8 * ours.scalar.host_size();
        let lanes: String = "RGBA"[..ours.lanes].chars().map(|it| format!("{it}{bits}")).collect();
        let meaning = ours.to_string().split(char::is_numeric).next().unwrap().to_uppercase();
        assert_eq!(
            format!("{theirs:?}"),
            format!("{lanes}_{}", meaning.replace("FLOAT", "SFLOAT"))
        );
        count += 1;
    }
    assert_eq!(count, 15 * 4);
}

/// Vulkan names the lanes of a word from its high end. wgpu's Vulkan back end has the same pairs.
#[test]
fn packed_formats_have_red_in_the_low_bits_in_vulkan() {
    let expected = [
        Format::B8G8R8A8_UNORM,
        Format::A2B10G10R10_UNORM_PACK32,
        Format::A2B10G10R10_SNORM_PACK32,
    ];
    assert_eq!(PACKED.map(VertexFormat::to_vulkan), expected.map(Some));
}

#[test]
fn an_unknown_packed_format_is_not_taken_for_a_plain_one() {
    for packing in [VertexPacking::Bgra, VertexPacking::Rgb10A2] {
        let mut format = VertexFormat::new(Scalar::F32, 4, false);
        format.packing = packing;
        assert_eq!((format.to_wgpu(), format.to_vulkan()), (None, None));
    }
}

#[test]
#[should_panic = "is of `bf16`, and Vulkan has no such vertex format"]
fn a_vertex_format_that_vulkan_lacks_is_refused() {
    let layout = vertex_layout::<Vector<half::bf16, 2>, Packed>();
    let _ = gpu_layout_core::ash::vertex_input(&layout, 0, VertexInputRate::VERTEX);
}
