//! Types at the documented limits. If a check became exponential or quadratic, this file would
//! stop compiling. `ui/limits.rs` goes one past each limit.

use gpu_layout::prelude::*;

#[test]
fn arrays_nest_32_levels_deep() {
    type Four<T> = [[[[T; 1]; 1]; 1]; 1];
    type Sixteen<T> = Four<Four<Four<Four<T>>>>;

    let value: Sixteen<Sixteen<u32>> = Std140::read(&[0; 16]).unwrap();
    assert_eq!(Std430::to_vec(&value), [0; 4]);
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
