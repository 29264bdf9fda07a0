//! Types at the documented limits. If a check became exponential or quadratic, this file would
//! stop compiling. `ui/limits.rs` goes one past each limit.

use gpu_layout::prelude::*;

/// Declares each struct after the first as the given fields of the one before it, called `Inner`.
macro_rules! chain {
    ($kind:ident $last:ident) => {};
    (single $inner:ident $outer:ident $($rest:ident)*) => {
        #[derive(GpuLayout, Default)]
        #[repr(C)]
        /// One level.
        pub struct $outer(u8, $inner);
        chain!(single $outer $($rest)*);
    };
    (double $inner:ident $outer:ident $($rest:ident)*) => {
        #[derive(GpuLayout)]
        #[repr(C)]
        pub struct $outer($inner, $inner);
        chain!(double $outer $($rest)*);
    };
}

chain!(single u32 N1 N2 N3 N4 N5 N6 N7 N8 N9 N10 N11 N12 N13 N14 N15 N16 N17 N18 N19 N20 N21 N22
    N23 N24 N25 N26 N27 N28 N29 N30 N31 N32);

#[test]
fn structs_nest_32_levels_deep() {
    assert_layout!(N32, exact(Std430), size = 4 + 32 * 4);
    let innermost = ["1"; 32].join(".");
    assert_eq!(layout::<N32, Std140>().offset_of(&innermost), Some(31 * 16 + 4));

    let bytes = Std140::to_vec(&N32::default());
    assert_eq!(bytes, [0; 32 * 16]);
    assert!(Std140::read::<N32>(&bytes).is_ok());
}

#[test]
fn arrays_nest_32_levels_deep() {
    type Four<T> = [[[[T; 1]; 1]; 1]; 1];
    type Sixteen<T> = Four<Four<Four<Four<T>>>>;

    let value: Sixteen<Sixteen<u32>> = Std140::read(&[0; 16]).unwrap();
    assert_eq!(Std430::to_vec(&value), [0; 4]);
}

/// Declares `D12`, which holds 2^12 leaves whose Rust bytes are not those of any language.
macro_rules! doublings {
    ($module:ident) => {
        mod $module {
            use super::*;

            #[derive(GpuLayout)]
            #[repr(C)]
            pub struct Leaf(f32, Vector<f32, 2>);
            chain!(double Leaf D1 D2 D3 D4 D5 D6 D7 D8 D9 D10 D11 D12);
        }
    };
}

doublings!(one);
doublings!(other);

#[test]
fn a_type_may_double_12_times() {
    assert_layout!(one::D12, size = 12 << 12, no_padding, exact(ScalarBlock), same_as(other::D12));
    assert_layout!(one::D12, same_bytes(Std140, Std430), under(Std430, size = 16 << 12));

    // The writer and the reader are compiled and given none.
    let none: &[one::D12] = &[];
    assert_eq!(Std430::write(none, &mut [0_u8; 0]), Ok(0));
    assert_eq!(Std430::read_into(&[], &mut [] as &mut [one::D12]), Ok(()));

    let report = layout::<one::D12, Std430>().to_string();
    assert!(report.contains(&format!("{} of {} bytes wasted", 4 << 12, 16 << 12)));
}

/// Declares a struct of 1,024 fields in pairs of `u8` and `u32`, and asserts the offset of each.
macro_rules! wide {
    ($(#[$repr:meta])* $name:ident) => {
        wide!(@double $(#[$repr])* $name [(0)] 1 2 4 8 16 32 64 128 256);
    };
    (@double $(#[$repr:meta])* $name:ident [$(($($pair:tt)*))*]) => {
        #[derive(GpuLayout)]
        $(#[$repr])*
        struct $name($(
            #[gpu_assert(under(Std430, offset = 8 * ($($pair)*)))] u8,
            #[gpu_assert(under(Std430, offset = 8 * ($($pair)*) + 4))] u32,
        )*);
    };
    (@double $(#[$repr:meta])* $name:ident [$($pairs:tt)*] $step:tt $($steps:tt)*) => {
        wide!(@shift $(#[$repr])* $name [$($pairs)*] $step [$($steps)*]);
    };
    (@shift $(#[$repr:meta])* $name:ident [$($pairs:tt)*] $step:tt [$($steps:tt)*]) => {
        wide!(@double $(#[$repr])* $name [$($pairs)* $(($pairs + $step))*] $($steps)*);
    };
}

wide!(
    #[repr(C)]
    Ordered
);
wide!(Free);

#[test]
fn a_struct_may_have_1024_fields() {
    assert_layout!(Ordered, exact(Std430), offsets(1023 = 4092, 0 = 0));
    assert_layout!(Free, under(Std430, same_as(Ordered)), same_bytes(Std430, Cuda));
    let in_rust = layout::<Free, Host>().fields();
    assert_eq!(in_rust.len(), 1024);
    assert!(in_rust.is_sorted_by_key(|field| field.offset()));

    let bytes: Vec<u8> =
        (0..512_u32).flat_map(|pair| [pair % 256, pair]).flat_map(u32::to_le_bytes).collect();
    let free: Free = Std430::read(&bytes).unwrap();
    assert_eq!((free.1022, free.1023), (255, 511));
    assert_eq!(Std430::to_vec(&free), bytes);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_length_of_an_array_costs_nothing() {
    #[derive(GpuLayout)]
    #[repr(C)]
    #[gpu_assert(exact(ScalarBlock), no_padding, same_bytes(Std140, Std430))]
    #[gpu_assert(under(Std430, offsets(last = 16 << 40, cells[1048575][1] = (16 << 40) - (16 << 20) + 16)))]
    struct Volume {
        cells: [[Vector<f32, 3>; 1 << 20]; 1 << 20],
        last: u32,
    }

    let none: &[Volume] = &[];
    assert_eq!(Std430::to_vec(none), []);
    assert_eq!(layout::<Volume, Std430>().size(), (16 << 40) + 16);
}

#[test]
fn a_long_array_in_a_newtype_with_a_size_is_one_copy() {
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Samples(#[gpu(size = 4_000_016)] [f32; 1_000_000]);

    let mut bytes = 1.5_f32.to_le_bytes().repeat(1_000_000);
    bytes.resize(4_000_016, 0);
    let samples: Vec<Samples> = Std430::read(&bytes).unwrap();
    assert_eq!(samples[0].0[999_999], 1.5);
    assert!(Std430::to_vec(&samples[0]) == bytes);
}

/// Declares a struct with columns, of the field given and as many again for each `x`.
macro_rules! columns {
    ([$($fields:tt)*]) => {
        #[derive(GpuLayout)]
        #[gpu(soa)]
        struct Table($($fields)*);
    };
    ([$($fields:tt)*] x $($more:tt)*) => {
        columns!([$($fields)* $($fields)*] $($more)*);
    };
}

#[test]
fn the_last_of_1024_columns_can_be_named() {
    columns!([u32,] x x x x x x x x x x);
    const LAST: gpu_layout::soa::Column<Table> = gpu_layout::soa::Column::named("1023");
    let buffer = SoaLayout::<Table, Std430>::new(2, 4).unwrap();
    assert_eq!(buffer.range(LAST), 1023 * 8..1024 * 8);
}
