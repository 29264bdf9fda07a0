//! The writers and readers. Offsets are worked out from each language's rules, not by the library.

#[macro_use]
mod image;

use fastrand::Rng;
use gpu_layout::Error;
use gpu_layout::prelude::*;
use image::{STALE, assert_bytes, assert_writes, put};
use std::array::from_fn;
use std::rc::Rc;

#[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
enum Kind {
    Solid = 1,
    Glass = 2,
    Smoke = 70_000,
}

/// Valid under every rule set, and laid out in seven different ways.
#[derive(GpuLayout, Clone, Debug, PartialEq)]
#[repr(C)]
struct Mixed {
    mass: f32,
    position: Vector<f32, 3>,
    visible: bool,
    kind: Kind,
    basis: Matrix<f32, 3, 3>,
    uv: Vector<f32, 2>,
}

impl Mixed {
    fn random(rng: &mut Rng) -> Self {
        Self {
            mass: rng.f32(),
            position: Vector(from_fn(|_| rng.f32())),
            visible: rng.bool(),
            kind: [Kind::Solid, Kind::Glass, Kind::Smoke][rng.usize(..3)],
            basis: Matrix(from_fn(|_| from_fn(|_| rng.f32()))),
            uv: Vector(from_fn(|_| rng.f32())),
        }
    }
}

/// The offsets of `Mixed`'s fields, the distance between its columns, and its size.
struct Places([usize; 6], usize, usize);

impl Places {
    /// The bytes of `values` over a `background`, which shows in the padding.
    fn image(&self, values: &[Mixed], background: u8, bool_size: usize) -> Vec<u8> {
        let &Self([mass, position, visible, kind, basis, uv], column_stride, size) = self;
        let mut all = vec![background; values.len() * size];
        for (value, bytes) in values.iter().zip(all.chunks_mut(size)) {
            put(bytes, mass, value.mass);
            put(bytes, position, value.position);
            bytes[visible..][..bool_size].fill(0);
            bytes[visible] = value.visible.into();
            put(bytes, kind, value.kind as u32);
            for (index, column) in value.basis.iter().enumerate() {
                put(bytes, basis + index * column_stride, *column);
            }
            put(bytes, uv, value.uv);
        }
        all
    }
}

fn random_values_keep_their_places<R: Rules + Copy>(rules: R, places: &Places, bool_size: usize) {
    let mut rng = Rng::with_seed(0x6770_756C);
    for count in (0..20).chain([63, 64, 65, 257]) {
        let values: Vec<_> = (0..count).map(|_| Mixed::random(&mut rng)).collect();
        let expected = places.image(&values, 0, bool_size);
        assert_bytes(rules, &values, &expected);
        assert_writes(rules, &values[..], &expected);
        assert_eq!((R::byte_len(&values), R::to_vec(&values)), (expected.len(), expected.clone()));
        if let Some(first) = values.first() {
            assert_bytes(rules, first, &expected[..places.2]);
        }

        let dirty = places.image(&values, STALE, bool_size);
        let mut target: Vec<_> = (0..count + 1).map(|_| Mixed::random(&mut rng)).collect();
        let beyond = target[count].clone();
        R::read_into(&dirty, &mut target[..count]).unwrap();
        assert_eq!((&target[..count], &target[count]), (&values[..], &beyond));

        let mut resized: Vec<_> = (0..rng.usize(..40)).map(|_| Mixed::random(&mut rng)).collect();
        R::read_into(&dirty, &mut resized).unwrap();
        assert_eq!(resized, values);
    }
}

fn errors_change_nothing<R: Rules>(places: &Places, bool_size: usize) {
    let mut rng = Rng::with_seed(7);
    let [values, before] = from_fn(|_| Vec::from_iter((0..9).map(|_| Mixed::random(&mut rng))));
    let (stride, mut bytes) = (places.2, places.image(&values, 0, bool_size));
    let (needed, available) = (9 * stride, 9 * stride - 1);
    let mut target = before.clone();

    let mut short = vec![STALE; available];
    assert_eq!(R::write(&values, &mut short[..]), Err(Error::TooShort { needed, available }));
    assert_eq!(short, vec![STALE; available]);
    assert_eq!(
        R::read_into(&bytes[..available], &mut target[..]),
        Err(Error::TooShort { needed, available })
    );
    assert_eq!(
        R::read_into(&bytes[..available], &mut target),
        Err(Error::PartialElement { available, offset: 0, stride })
    );
    assert_eq!(R::read::<Mixed>(&[]), Err(Error::TooShort { needed: stride, available: 0 }));

    let offset = 8 * stride + places.0[3];
    put(&mut bytes, offset, 3_u32);
    let error = R::read_into(&bytes, &mut target[..]).unwrap_err();
    assert_eq!(R::read_into(&bytes, &mut target), Err(error));
    assert_eq!(
        error.to_string(),
        format!("`[8].kind` at byte {offset} is 3, which is no value of `Kind`")
    );
    assert_eq!(target, before);
}

macro_rules! under {
    ($($module:ident: $rules:ident, $places:expr, bool = $bool_size:expr;)+) => {$(
        mod $module {
            use super::*;

            #[test]
            fn random_values_keep_their_places() {
                super::random_values_keep_their_places($rules, &$places, $bool_size);
            }

            #[test]
            fn errors_change_nothing() {
                super::errors_change_nothing::<$rules>(&$places, $bool_size);
            }
        }
    )+};
}

const GLSL: Places = Places([0, 16, 28, 32, 48, 96], 16, 112);
const C: Places = Places([0, 4, 16, 20, 24, 60], 12, 68);
const WIDE_VEC3: Places = Places([0, 16, 32, 36, 48, 96], 16, 112);
const CUDA: Places = Places([0, 4, 16, 20, 24, 64], 12, 72);

under! {
    std140: Std140, GLSL, bool = 4;
    std430: Std430, GLSL, bool = 4;
    wgsl_storage: WgslStorage, GLSL, bool = 4;
    wgsl_uniform: WgslUniform, GLSL, bool = 4;
    webgl2: WebGl2, GLSL, bool = 4;
    scalar_block: ScalarBlock, C, bool = 4;
    hlsl_structured: HlslStructured, C, bool = 4;
    hlsl_cbuffer: HlslCbuffer, Places([0, 4, 16, 20, 32, 80], 16, 96), bool = 4;
    msl: Msl, WIDE_VEC3, bool = 1;
    opencl: OpenCl, WIDE_VEC3, bool = 1;
    cuda: Cuda, CUDA, bool = 1;
    hip: Hip, CUDA, bool = 1;
    host: Host, C, bool = 1;
    packed: Packed, Places([0, 4, 16, 17, 21, 57], 12, 65), bool = 1;
}

#[test]
fn any_set_bit_reads_as_true() {
    let words = bytemuck::cast_slice(&[0_u32, 1, 2, 0x100, 0x8000_0000]);
    let flags: Vec<bool> = Std430::read(words).unwrap();
    assert_eq!(Host::as_bytes(&flags[..]), [0, 1, 1, 1, 1]);
    // Here the layouts are equal, and a plain copy would make an invalid `bool`.
    let flags: [bool; 5] = Cuda::read(&[0, 1, 2, 0x80, 0xFF]).unwrap();
    assert_eq!(flags.map(u8::from), [0, 1, 1, 1, 1]);
    let flags: Vec<bool> = Msl::read(&[2, 0]).unwrap();
    assert_eq!(Host::as_bytes(&flags[..]), [1, 0]);
}

#[test]
fn floats_keep_every_bit() {
    let bits = [0x7FA0_0001_u32, 0xFFC1_2345, 0x8000_0000];
    let bytes = image![48; 0 => bits[0], 16 => bits[1], 32 => bits[2]];
    assert_writes(Std140, &bits.map(f32::from_bits)[..], &bytes);
    assert!(Std140::read::<Vec<f32>>(&bytes).unwrap().into_iter().map(f32::to_bits).eq(bits));
}

#[test]
fn a_signed_enum_accepts_only_its_values() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(i8)]
    enum Sign {
        Minus = -1,
        Zero,
        Plus,
    }
    let valid = (0..=255).filter_map(|byte| Cuda::read(&[byte]).ok());
    assert_eq!(valid.collect::<Vec<Sign>>(), [Sign::Zero, Sign::Plus, Sign::Minus]);
    assert!(Cuda::read::<Sign>(&[0xFE]).unwrap_err().to_string().contains("is -2,"));
}

#[test]
fn an_invalid_enum_is_found_in_loops_boxes_and_tails() {
    #[derive(GpuLayout, Debug)]
    struct Layer {
        depth: f32,
        kinds: Box<[Kind; 40]>,
    }
    #[derive(GpuLayout, Debug)]
    struct Stack {
        count: u32,
        layers: Vec<Layer>,
    }
    let mut words = [1_u32; 1 + 2 * 41];
    words[1 + 41 + 1 + 39] = 0;
    let Err(Error::InvalidEnum { field, bits }) = Std430::read::<Stack>(Host::as_bytes(&words))
    else {
        panic!("0 is no `Kind`")
    };
    assert_eq!((&*field.to_string(), field.offset(), bits), ("Stack::layers[1].kinds[39]", 328, 0));
    assert_eq!(Std430::read_count::<Stack>(Host::as_bytes(&words), 1).unwrap().layers.len(), 1);
}

#[derive(GpuLayout, Debug, PartialEq)]
struct Tracked {
    id: u32,
    #[gpu(skip)]
    owner: Option<Rc<()>>,
    weight: Box<f32>,
}

#[test]
fn read_gives_a_skipped_field_its_default() {
    let value = Tracked { id: 1, owner: None, weight: Box::new(2.0) };
    assert_bytes(Std430, &value, &image![8; 0 => 1_u32, 4 => 2.0_f32]);
}

#[test]
fn read_into_keeps_skipped_fields_and_drops_each_removed_element_once() {
    let owner = Rc::new(());
    let tracked = |id| Tracked { id, owner: Some(owner.clone()), weight: Box::new(0.0) };
    let mut values = Vec::from([0, 1, 2].map(tracked));
    let allocation = &raw const *values[0].weight;
    let bytes = image![16; 0 => 7_u32, 4 => 0.5_f32, 8 => 8_u32];

    Std430::read_into(&bytes[..8], &mut values).unwrap();
    assert_eq!((values.len(), values[0].id, *values[0].weight), (1, 7, 0.5));
    assert_eq!((Rc::strong_count(&owner), &raw const *values[0].weight), (2, allocation));

    Std430::read_into(&bytes, &mut values).unwrap();
    assert_eq!((values[0].owner.is_some(), values[1].id, &values[1].owner), (true, 8, &None));
    assert_eq!(Std430::append_iter(values, &mut Vec::new()), 16);
    assert_eq!(Rc::strong_count(&owner), 1);
}

#[test]
fn read_into_needs_no_default() {
    struct Handle(&'static str);
    #[derive(GpuLayout)]
    struct Named(#[gpu(skip)] Handle, u32);
    let mut value = Named(Handle("kept"), 0);
    Std430::read_into(&[5, 0, 0, 0], &mut value).unwrap();
    assert_eq!((value.0.0, value.1), ("kept", 5));
}

#[test]
fn a_packed_struct_is_moved_without_alignment() {
    #[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
    #[repr(C, packed)]
    struct Record(u8, f64, bool, Kind);
    let record = Record(1, 2.0, true, Kind::Smoke);
    let bytes = image![24; 0 => 1_u8, 8 => 2.0_f64, 16 => 1_u32, 20 => 70_000_u32];
    assert_bytes(Std430, &vec![record; 3], &bytes.repeat(3));
    assert_eq!(
        Packed::as_bytes(&record),
        image![14; 0 => 1_u8, 1 => 2.0_f64, 9 => 1_u8, 10 => 70_000_u32]
    );
}

#[test]
fn a_packed_struct_may_own_memory() {
    #[derive(GpuLayout)]
    #[repr(C, packed)]
    struct Owner(u8, Box<u16>, Vec<u32>);
    let bytes = image![12; 0 => 1_u8, 2 => 2_u16, 4 => [3_u32, 4]];
    let mut owner: Owner = Std430::read(&[9; 8]).unwrap();
    Std430::read_into(&bytes, &mut owner).unwrap();
    assert_writes(Std430, &owner, &bytes);
    let Owner(byte, boxed, tail) = owner;
    assert_eq!((byte, *boxed, tail), (1, 2, vec![3, 4]));
}

/// Two runs, which never join: 8 bytes in Rust, and a `u32` at 0 and a `bool` at 4 in std430.
#[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
struct Cell(u32, bool);

#[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
struct Four<T>(T, T, T, T);

/// Makes a value from numbered cells, in declaration order.
trait Cells {
    fn number(next: &mut u32) -> Self;
}

impl Cells for Cell {
    fn number(next: &mut u32) -> Self {
        *next += 1;
        Self(*next, next.is_multiple_of(3))
    }
}

impl<T: Cells> Cells for Four<T> {
    fn number(next: &mut u32) -> Self {
        Self(T::number(next), T::number(next), T::number(next), T::number(next))
    }
}

impl<T: Cells, const N: usize> Cells for [T; N] {
    fn number(next: &mut u32) -> Self {
        from_fn(|_| T::number(next))
    }
}

fn cells(count: u32, stride: usize) -> Vec<u8> {
    (1..=count).flat_map(|n| image![stride; 0 => n, 4 => u32::from(n % 3 == 0)]).collect()
}

#[test]
fn a_struct_of_128_runs() {
    assert_bytes(Std140, &Four::<Four<Four<Cell>>>::number(&mut 0), &cells(64, 16));
}

#[test]
fn large_and_nested_arrays() {
    assert_bytes(Std140, &<[[Cell; 50]; 100]>::number(&mut 0), &cells(5000, 16));
    let numbers: Box<[u32; 20_000]> = Box::new(from_fn(|index| index as u32));
    let expected: Vec<_> = numbers.iter().flat_map(|&n| image![16; 0 => n]).collect();
    assert_bytes(Std140, &numbers, &expected);
}

#[test]
fn a_type_too_large_to_unroll() {
    type Huge = Four<Four<Four<Four<Four<Four<Cell>>>>>>;
    #[derive(GpuLayout, Debug, PartialEq)]
    struct World(Huge, [Cell; 30], [Kind; 20]);

    let next = &mut 0;
    let world = World(Cells::number(next), Cells::number(next), [Kind::Glass; 20]);
    let mut bytes = [cells(4096 + 30, 16), image![16; 0 => 2_u32].repeat(20)].concat();
    assert_bytes(Std140, &world, &bytes);

    let mut other = World(Cells::number(next), Cells::number(next), [Kind::Solid; 20]);
    Std140::read_into(&bytes, &mut other).unwrap();
    assert_eq!(other, world);
    put(&mut bytes, (4126 + 19) * 16, 9_u32);
    let error = Std140::read::<World>(&bytes).unwrap_err();
    assert!(error.to_string().starts_with("`World::2[19]`"), "{error}");
}

#[test]
fn a_field_takes_the_tail_of_a_long_arrays_last_element() {
    #[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    struct Link(u64, u32);
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Chain<Links>(u32, Links, u32);

    let links: [Link; 40] = from_fn(|index| Link(!(index as u64), index as u32 + 1));
    let expected = |first: usize, size: usize| {
        let mut bytes = image![size; 0 => 77_u32, first + 39 * 16 + 12 => 99_u32];
        for (index, link) in links.iter().enumerate() {
            put(&mut bytes, first + index * 16, link.0);
            put(&mut bytes, first + index * 16 + 8, link.1);
        }
        bytes
    };
    assert_bytes(ScalarBlock, &Chain(77, links, 99), &expected(8, 648));
    assert_bytes(HlslCbuffer, &Chain(77, links, 99), &expected(16, 656));
    assert_bytes(ScalarBlock, &Chain(77, Box::new(links), 99), &expected(8, 648));
    let rows: [[Link; 20]; 2] = from_fn(|row| from_fn(|index| links[row * 20 + index]));
    assert_bytes(ScalarBlock, &Chain(77, rows, 99), &expected(8, 648));
    assert_bytes(HlslCbuffer, &Chain(77, rows, 99), &expected(16, 656));
}

#[test]
fn a_scalar_shares_the_last_register_of_a_long_cbuffer_array() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Kernel([f32; 33], f32);
    let kernel = Kernel(from_fn(|index| index as f32), -1.0);
    let mut bytes: Vec<_> = kernel.0.iter().flat_map(|&weight| image![16; 0 => weight]).collect();
    put(&mut bytes, 32 * 16 + 4, -1.0_f32);
    assert_bytes(HlslCbuffer, &kernel, &bytes);
}
