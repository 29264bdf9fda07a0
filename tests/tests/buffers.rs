//! Runtime arrays, destinations, dynamic offsets, partial updates, push constants and vertices.

#[macro_use]
mod image;

use gpu_layout::prelude::*;
use gpu_layout::{DynamicBuffer, Error, PushConstants, Scalar};
use image::{STALE, assert_bytes};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
struct Light {
    power: f32,
    color: Vector<f32, 3>,
}

const LIGHT: Light = Light { power: 1.0, color: Vector([2.0, 3.0, 4.0]) };

/// `count` times `LIGHT`, in std140, std430 or WGSL.
fn lights(count: usize) -> Vec<u8> {
    image![32; 0 => 1.0_f32, 16 => [2.0_f32, 3.0, 4.0]].repeat(count)
}

#[derive(GpuLayout, Debug, PartialEq)]
struct Samples {
    origin: Vector<f32, 3>,
    values: Vec<u32>,
}

fn samples(count: u32) -> Samples {
    Samples { origin: Vector([1.0; 3]), values: (1..=count).collect() }
}

#[test]
fn a_trailing_vec_is_never_rounded_up() {
    let bytes = image![24; 0 => [1.0_f32; 3], 12 => [1_u32, 2, 3]];
    for count in 0..=3 {
        assert_bytes(WgslStorage, &samples(count), &bytes[..12 + 4 * count as usize]);
    }
    assert_bytes(Std140, &samples(0), &image![16; 0 => [1.0_f32; 3]]);
    assert_bytes(Std140, &samples(2), &image![48; 0 => [1.0_f32; 3], 16 => 1_u32, 32 => 2_u32]);
}

#[test]
fn the_minimum_binding_size_has_one_element() {
    assert_eq!(layout::<Samples, WgslStorage>().min_binding_size(), 16);
    assert_eq!(layout::<Samples, Std140>().min_binding_size(), 32);
    assert_eq!(layout::<[Vector<f32, 3>], WgslStorage>().min_binding_size(), 16);
    assert_eq!(layout::<Vec<Light>, WgslStorage>().min_binding_size(), 32);
    assert_eq!(layout::<Light, WgslStorage>().min_binding_size(), 32);
}

#[test]
fn a_count_is_read_from_a_larger_buffer() {
    let bytes = image![27; 0 => [1.0_f32; 3], 12 => [1_u32, 2, 3]];
    let read = |count| Std430::read_count::<Samples>(&bytes, count);
    assert_eq!(read(0), Ok(samples(0)));
    assert_eq!(read(2), Ok(samples(2)));
    assert_eq!(read(4), Err(Error::TooShort { needed: 28, available: 27 }));
    assert_eq!(read(usize::MAX / 4), Err(Error::Overflow));
    assert_eq!(
        Std430::read::<Samples>(&bytes),
        Err(Error::PartialElement { available: 27, offset: 12, stride: 4 })
    );
    assert_eq!(
        Std430::read::<Samples>(&bytes[..8]),
        Err(Error::TooShort { needed: 12, available: 8 })
    );
}

#[test]
fn every_destination_gets_the_same_bytes() {
    let (mut array, mut vec) = ([STALE; 32], vec![STALE; 32]);
    let mut boxed = vec.clone().into_boxed_slice();
    assert_eq!(Std430::write(&LIGHT, &mut array), Ok(32));
    assert_eq!(Std430::write(&LIGHT, &mut vec), Ok(32));
    assert_eq!(Std430::write(&LIGHT, &mut boxed), Ok(32));
    assert_eq!([&array[..], &vec, &boxed].concat(), lights(3));

    let mut uninit = [MaybeUninit::new(STALE); 40];
    assert_eq!(Std430::write_uninit(&LIGHT, &mut uninit).unwrap(), lights(1));
    assert_eq!(Std430::write(&LIGHT, &mut uninit), Ok(32));
}

#[test]
fn only_append_grows_a_vec() {
    let mut bytes = vec![STALE; 200];
    bytes.truncate(3);
    assert_eq!(
        Std430::write(&LIGHT, &mut bytes),
        Err(Error::TooShort { needed: 32, available: 3 })
    );
    assert_eq!(Std430::append(&[LIGHT; 2][..], &mut bytes), 64);
    assert_eq!(Std430::append_iter((0..20).filter(|n| n % 2 == 0).map(|_| LIGHT), &mut bytes), 320);
    assert_eq!(bytes, [vec![STALE; 3], lights(12)].concat());
}

#[test]
fn as_bytes_borrows() {
    let values = vec![Vector([1.0_f32, 2.0]); 3];
    assert!(std::ptr::eq(Std430::as_bytes(&values), bytemuck::cast_slice(&values)));
}

/// Yields `left` lights, whatever it claims.
struct Liar {
    claimed: usize,
    left: usize,
}

impl Iterator for Liar {
    type Item = Light;

    fn next(&mut self) -> Option<Light> {
        self.left = self.left.checked_sub(1)?;
        Some(LIGHT)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.claimed, Some(self.claimed))
    }
}

impl ExactSizeIterator for Liar {}

#[test]
fn an_iterator_with_a_wrong_length_stays_in_bounds() {
    let write = |claimed, left| {
        let mut bytes = vec![STALE; 128];
        (Std430::write_iter(Liar { claimed, left }, &mut bytes[..96]), bytes)
    };
    let holding = |count| [lights(count), vec![STALE; 128 - 32 * count]].concat();
    assert_eq!(write(3, 3), (Ok(96), holding(3)));
    assert_eq!(write(2, 9), (Ok(64), holding(2)));
    assert_eq!(write(0, 9), (Ok(0), holding(0)));
    assert_eq!(write(3, 1), (Ok(32), holding(1)));
    assert_eq!(write(4, 1), (Err(Error::TooShort { needed: 128, available: 96 }), holding(0)));
    assert_eq!(write(usize::MAX, 1), (Err(Error::Overflow), holding(0)));

    for (claimed, left) in [(1, 50), (50, 1)] {
        let mut bytes = Vec::new();
        assert_eq!(Std430::append_iter(Liar { claimed, left }, &mut bytes), 32 * left);
        assert_eq!(bytes, lights(left));
    }
}

#[test]
fn a_panicking_iterator_leaves_whole_elements() {
    let values = || (0..4).map(|index| if index < 2 { LIGHT } else { panic!("no more light") });
    let (mut grown, mut fixed) = (Vec::new(), [STALE; 128]);
    assert!(catch_unwind(AssertUnwindSafe(|| Std430::append_iter(values(), &mut grown))).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| Std430::write_iter(values(), &mut fixed))).is_err());
    assert_eq!(grown, lights(2));
    assert_eq!(fixed[..], [lights(2), vec![STALE; 64]].concat());
}

#[test]
fn dynamic_offsets_are_aligned_and_the_gaps_are_zero() {
    let mut buffer = DynamicBuffer::<WgslStorage>::new(64).unwrap();
    buffer.push(&[u32::MAX; 100][..]).unwrap();
    buffer.clear();
    assert!(buffer.is_empty());

    let offsets = [buffer.push(&7_u32), buffer.push(&LIGHT), buffer.push(&samples(0))];
    assert_eq!(offsets, [Ok(0), Ok(64), Ok(128)]);
    // The empty array is padded to one element, so that it can be bound.
    let expected =
        image![144; 0 => 7_u32, 64 => 1.0_f32, 80 => [2.0_f32, 3.0, 4.0], 128 => [1.0_f32; 3]];
    assert_eq!((buffer.len(), buffer.into_bytes()), (144, expected));
}

#[test]
fn a_dynamic_offset_also_suits_the_type() {
    let mut buffer = DynamicBuffer::<Std430>::new(4).unwrap();
    assert_eq!([buffer.push(&7_u32), buffer.push(&LIGHT)], [Ok(0), Ok(16)]);
}

#[test]
fn a_dynamic_buffer_refuses_bad_alignments_and_offsets() {
    for alignment in [0, 3, 48, usize::MAX] {
        let error = DynamicBuffer::<Std140>::new(alignment).unwrap_err();
        assert_eq!(error, Error::BadAlignment(alignment));
    }
    #[cfg(target_pointer_width = "64")]
    for alignment in [1 << 32, 1 << 63] {
        let mut buffer = DynamicBuffer::<Std140>::new(alignment).unwrap();
        assert_eq!([buffer.push(&LIGHT), buffer.push(&LIGHT)], [Ok(0), Err(Error::Overflow)]);
        assert_eq!(buffer.as_bytes(), lights(1));
    }
}

#[test]
fn a_full_dynamic_buffer_is_unchanged() {
    let mut memory = [STALE; 150];
    let mut buffer = DynamicBuffer::<Std140, _>::within(&mut memory, 64).unwrap();
    assert_eq!([buffer.push(&LIGHT), buffer.push(&LIGHT)], [Ok(0), Ok(64)]);
    assert_eq!(buffer.push(&LIGHT), Err(Error::TooShort { needed: 160, available: 150 }));
    assert_eq!(buffer.len(), 96);
    assert_eq!(memory[..], [lights(1), vec![0; 32], lights(1), vec![STALE; 54]].concat());
}

#[derive(GpuLayout)]
struct Room {
    lit: bool,
    lights: [Light; 2],
    basis: Box<Matrix<f32, 2, 2>>,
}

fn room() -> Room {
    let dim = Light { power: 0.5, color: Vector([0.25; 3]) };
    Room { lit: true, lights: [dim, LIGHT], basis: Box::new(Matrix([[5.0, 6.0], [7.0, 8.0]])) }
}

#[test]
fn a_partial_update_changes_one_field_of_one_element() {
    // In std140 the fields are at 0, 16 and 80, and the size is 112.
    let basis = image![32; 0 => [5.0_f32, 6.0], 16 => [7.0_f32, 8.0]];
    for (slot, offset, bytes) in [
        (field!(Room, Std140, lit), 0, vec![1, 0, 0, 0]),
        (field!(Room, Std140, lights[1]), 48, lights(1)),
        (field!(Room, Std140, lights[1].color), 64, image![12; 0 => LIGHT.color]),
        (field!(Room, Std140, basis), 80, basis),
    ] {
        let range = 112 + offset..112 + offset + bytes.len();
        let (mut buffer, mut expected) = ([STALE; 336], [STALE; 336]);
        expected[range.clone()].copy_from_slice(&bytes);
        assert_eq!(slot.range(1), Ok(range.clone()));
        assert_eq!(slot.update(&room(), 1, &mut buffer), Ok(range));
        assert_eq!(buffer, expected);

        let mut alone = vec![STALE; slot.size()];
        assert_eq!(slot.write(&room(), &mut alone), Ok(bytes.len()));
        assert_eq!(alone, bytes);
    }
}

#[test]
fn a_partial_update_spares_the_field_in_its_tail() {
    #[derive(GpuLayout)]
    struct Blur(#[gpu(array)] [f32; 2], f32);
    let mut buffer = [STALE; 32];
    let updated = field!(Blur, HlslCbuffer, 0).update(&Blur([1.0, 2.0], 3.0), 0, &mut buffer);
    assert_eq!(updated, Ok(0..20));
    assert_eq!(buffer[..], image![32; 0 => 1.0_f32, 16 => 2.0_f32, 20 => [STALE; 12]]);
}

#[test]
fn a_partial_update_takes_the_indices_that_rust_and_the_device_share() {
    #[derive(GpuLayout)]
    struct Mixed {
        #[gpu(words)]
        bytes: [u8; 8],
        #[gpu(words)]
        floats: [f32; 2],
        #[gpu(words)]
        ids: [u64; 2],
        #[gpu(pod = [Vector<u8, 4>; 2])]
        colors: [u32; 2],
    }
    let value = Mixed { bytes: [1; 8], floats: [2.0, 3.0], ids: [4, 5], colors: [6, 7] };
    let mut buffer = [0; 40];
    for slot in [
        field!(Mixed, Std430, bytes),
        field!(Mixed, Std430, floats[1]),
        field!(Mixed, Std430, ids[1]),
        field!(Mixed, Std430, colors[1]),
    ] {
        slot.update(&value, 0, &mut buffer).unwrap();
    }
    assert_eq!(buffer[..], image![40; 0 => [1_u8; 8], 12 => 3.0_f32, 24 => 5_u64, 36 => 7_u32]);
}

#[test]
fn a_partial_update_takes_a_whole_pod_struct_and_goes_through_a_newtype() {
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Point {
        x: u32,
        y: u32,
    }
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Origin(Point);
    #[derive(GpuLayout)]
    struct Shape {
        #[gpu(pod = Point)]
        one: [u32; 2],
        #[gpu(pod = [Point; 2])]
        two: [[u32; 2]; 2],
        origin: Origin,
    }
    let value = Shape { one: [1, 2], two: [[3, 4], [5, 6]], origin: Origin(Point { x: 7, y: 8 }) };
    let mut buffer = [0; 32];
    for slot in
        [field!(Shape, Std430, one), field!(Shape, Std430, two[1]), field!(Shape, Std430, origin.y)]
    {
        slot.update(&value, 0, &mut buffer).unwrap();
    }
    assert_eq!(buffer[..], image![32; 0 => [1_u32, 2], 16 => [5_u32, 6], 28 => 8_u32]);
    assert_eq!(layout::<Shape, Std430>().offset_of("two[1].y"), Some(20));
}

#[test]
fn a_partial_update_out_of_range_changes_nothing() {
    let (slot, mut buffer) = (field!(Light, Std430, color), [STALE; 59]);
    let too_short = Error::TooShort { needed: 60, available: 59 };
    assert_eq!(slot.update(&LIGHT, 1, &mut buffer), Err(too_short));
    assert_eq!(slot.update(&LIGHT, usize::MAX / 16, &mut buffer), Err(Error::Overflow));
    assert_eq!(buffer, [STALE; 59]);
}

#[test]
fn push_constants_fill_whole_words_up_to_the_budget() {
    assert_eq!(Std430::push_constants(&[LIGHT; 4])[..], lights(4));
    assert_eq!(PushConstants::<256>::new(Std430, &[LIGHT; 8])[..], lights(8));
    assert_eq!(Std430::push_constants(&(1_u16, 2_u16, 3_u8))[..], [1, 0, 2, 0, 3, 0, 0, 0]);
}

/// Each attribute's location, offset, scalar type and lanes.
fn summary(layout: &VertexLayout) -> Vec<(u32, usize, Scalar, usize)> {
    let attributes = layout.attributes().iter();
    attributes.map(|a| (a.location, a.offset, a.format.scalar, a.format.lanes)).collect()
}

#[derive(GpuLayout, Clone, Copy)]
struct Vertex {
    #[gpu(normalized, vector)]
    color: [u8; 4],
    position: Vector<f32, 3>,
    #[gpu(skip)]
    _selected: u64,
    #[gpu(integer, location = 5)]
    joints: Vector<i16, 2>,
    #[gpu(row_major)]
    frame: Matrix<f32, 3, 2>,
}

#[test]
fn a_vertex_layout_has_the_rule_sets_offsets() {
    use Scalar::{F32, I16, U8};
    let (packed, storage) = (vertex_layout::<Vertex, Packed>(), vertex_layout::<Vertex, Std430>());
    assert_eq!((packed.stride(), storage.stride()), (44, 64));
    assert_eq!(
        summary(&packed),
        [(0, 0, U8, 4), (1, 4, F32, 3), (5, 16, I16, 2), (6, 20, F32, 3), (7, 32, F32, 3)]
    );
    assert_eq!(
        summary(&storage),
        [(0, 0, U8, 4), (1, 16, F32, 3), (5, 28, I16, 2), (6, 32, F32, 3), (7, 48, F32, 3)]
    );
    let normalized = packed.attributes().iter().filter(|attribute| attribute.format.normalized);
    assert!(normalized.map(|attribute| attribute.name).eq(["color"]));
    assert_eq!(packed.starting_at(3).attributes()[0].location, 3);
    assert_eq!(packed.starting_at(3).next_location(), 11);
}

#[test]
fn a_vertex_fetch_finds_the_bytes_that_were_written() {
    fn fetch<R: Rules>() -> Vec<u8> {
        let vertex = Vertex {
            color: [1, 2, 3, 4],
            position: Vector([5.0, 6.0, 7.0]),
            _selected: u64::MAX,
            joints: Vector([-8, 9]),
            frame: Matrix([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]),
        };
        let (layout, bytes) = (vertex_layout::<Vertex, R>(), R::to_vec(&[vertex; 3][..]));
        assert_eq!(bytes.len(), 3 * layout.stride());
        let fetched = summary(&layout).into_iter().flat_map(|(_, offset, scalar, lanes)| {
            &bytes[2 * layout.stride() + offset..][..lanes * scalar.host_size()]
        });
        fetched.copied().collect()
    }
    let with_frame = |frame: [f32; 6]| image![44; 0 => [1_u8, 2, 3, 4], 4 => [5.0_f32, 6.0, 7.0], 16 => [-8_i16, 9], 20 => frame];
    for fetched in [fetch::<Packed>(), fetch::<Std140>(), fetch::<Msl>(), fetch::<Cuda>()] {
        assert_eq!(fetched, with_frame([1.0, 3.0, 5.0, 2.0, 4.0, 6.0]));
    }
}

#[test]
fn a_constant_id_is_no_location() {
    #[derive(GpuLayout)]
    struct Both(f32, #[gpu(constant_id = 7)] f32);
    let layout = vertex_layout::<Both, Host>();
    assert!(layout.attributes().iter().map(|attribute| attribute.location).eq([0, 1]));
}

#[test]
fn a_flattened_struct_hands_its_vertex_attributes_to_its_members() {
    #[derive(GpuLayout)]
    struct Skin(Vector<u8, 4>, #[gpu(integer)] Vector<u8, 4>);
    #[derive(GpuLayout)]
    struct Skinned(f32, #[gpu(flatten, location = 4, normalized)] Skin);
    let layout = vertex_layout::<Skinned, Packed>();
    let found = layout.attributes().iter().map(|a| (a.location, a.format.normalized));
    assert!(found.eq([(0, false), (4, true), (5, false)]));
}

/// In Vulkan a location holds 16 bytes.
#[test]
fn wide_vectors_of_doubles_take_two_locations() {
    #[derive(GpuLayout)]
    struct Precise([f64; 3], [f64; 2], [f64; 4]);
    let layout = vertex_layout::<Precise, Packed>();
    assert!(layout.attributes().iter().map(|attribute| attribute.location).eq([0, 2, 3]));
    assert_eq!(layout.next_location(), 5);
}

#[test]
fn an_iterator_of_any_length_gives_the_bytes_of_a_slice() {
    for len in [0, 1, 340, 341, 342, 682, 2000] {
        let values = || (0..len).map(|n: u32| Vector::from([n, n + 1, n + 2]));
        let words: Vec<_> = (0..len).flat_map(|n| [n, n + 1, n + 2, 0]).collect();
        let (mut fixed, mut grown) = (vec![0xCD; 4 * words.len()], Vec::new());
        assert_eq!(Std430::write_iter(values(), &mut fixed[..]), Ok(4 * words.len()));
        assert_eq!(Std430::append_iter(values(), &mut grown), 4 * words.len());
        assert_eq!([&fixed[..], &grown[..]], [bytemuck::cast_slice::<u32, u8>(&words); 2]);
    }
}

#[test]
fn push_constants_slots_and_dynamic_buffers_compare() {
    assert_eq!(Std430::push_constants(&LIGHT), Std140::push_constants(&LIGHT));
    assert_ne!(Std430::push_constants(&LIGHT), ScalarBlock::push_constants(&LIGHT));
    assert_eq!(field!(Light, Std430, color), field!(Light, Std430, color));
    assert_ne!(field!(Light, Std430, color), field!(Light, Std430, power));

    let mut buffer = DynamicBuffer::<Std140>::new(64).unwrap();
    let empty = buffer.clone();
    buffer.push(&LIGHT).unwrap();
    assert_ne!(buffer, empty);
    buffer.clear();
    assert_eq!(buffer, empty);
}
