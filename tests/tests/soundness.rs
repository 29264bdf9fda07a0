//! Odd types and hostile callers, which must reach neither undefined behaviour nor wrong bytes.

use gpu_layout::__private::{Of, is_valid};
use gpu_layout::prelude::*;
use gpu_layout_tests::poison;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

#[test]
fn a_field_of_no_size_leaves_the_other_bytes_alone() {
    struct NoDefault;

    #[derive(GpuLayout)]
    struct Marked {
        id: u32,
        marker: PhantomData<u8>,
        unit: (),
        #[gpu(skip)]
        token: NoDefault,
        at: Vector<u32, 2>,
    }

    let marked =
        || Marked { id: 1, marker: PhantomData, unit: (), token: NoDefault, at: [2, 3].into() };
    let expected: &[u8] = bytemuck::bytes_of(&[1_u32, 0, 2, 3]);
    assert_eq!(Std430::to_vec(&marked()), expected);
    let many: Vec<_> = (0..200).map(|_| marked()).collect();
    poison::padding(&many[..]);
    assert_eq!(Std430::to_vec(&many), expected.repeat(200));
}

#[test]
fn a_flattened_empty_struct_moves_no_column() {
    #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
    struct Empty {}

    #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
    #[gpu(soa)]
    struct Row {
        #[gpu(flatten)]
        empty: Empty,
        id: u32,
    }

    let rows: Vec<_> = (0..40).map(|id| Row { empty: Empty {}, id }).collect();
    assert!(Soa::from(&rows[..]).iter().eq(rows.iter().copied()));
    let pushed: Soa<Row> = rows.iter().copied().collect();
    assert_eq!(pushed.to_vec(), rows);
    let buffer = SoaLayout::<Row, Std430>::new(rows.len(), 4).unwrap();
    assert_eq!(buffer.to_vec(&pushed), buffer.to_vec(&rows));
}

#[test]
fn a_skipped_guard_of_no_size_comes_from_its_default() {
    static ALIVE: AtomicIsize = AtomicIsize::new(0);

    struct Guard;

    impl Default for Guard {
        fn default() -> Self {
            ALIVE.fetch_add(1, Relaxed);
            Self
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            ALIVE.fetch_sub(1, Relaxed);
        }
    }

    #[derive(GpuLayout)]
    struct Guarded {
        id: u32,
        #[gpu(skip)]
        guard: Guard,
    }

    let one: Guarded = Std430::read(&[0; 4]).unwrap();
    let many: Vec<Guarded> = Std430::read(&[0; 4000]).unwrap();
    assert_eq!(ALIVE.load(Relaxed), 1001);
    drop((one, many));
    assert_eq!(ALIVE.load(Relaxed), 0);
}

#[test]
#[should_panic = "has no value"]
fn a_skipped_field_that_has_no_value_is_never_made() {
    enum Never {}

    impl Default for Never {
        fn default() -> Self {
            panic!("it has no value")
        }
    }

    #[derive(GpuLayout)]
    struct Impossible {
        id: u32,
        #[gpu(skip)]
        never: Never,
    }

    _ = Std430::read::<Impossible>(&[0; 4]);
}

#[test]
fn a_vector_or_matrix_refuses_a_part_that_is_more_than_numbers_wherever_it_is() {
    #[derive(Clone, Copy)]
    struct Meters(f64);

    impl From<Meters> for f64 {
        fn from(meters: Meters) -> Self {
            meters.0 * 100.0
        }
    }

    impl From<f64> for Meters {
        fn from(centimeters: f64) -> Self {
            Self(centimeters / 100.0)
        }
    }

    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Converted(#[gpu(via = f64)] Meters);

    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Aligned(#[gpu(align = 32)] f64);

    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Misused<T>(#[gpu(row_major)] T);

    #[derive(GpuLayout)]
    #[repr(C)]
    #[gpu(vector)]
    struct Lanes<A, B>(A, B);

    #[derive(GpuLayout)]
    #[repr(C)]
    #[gpu(matrix)]
    struct Columns<A, B>(#[gpu(array)] [A; 2], #[gpu(array)] [B; 2]);

    #[derive(GpuLayout)]
    struct Square<T>(#[gpu(matrix)] T);

    fn accepted<T: GpuLayout, R: Rules>() -> [bool; 9] {
        [
            Of::<Lanes<T, f64>, R>::LAYOUT,
            Of::<Lanes<f64, T>, R>::LAYOUT,
            Of::<Columns<T, f64>, R>::LAYOUT,
            Of::<Columns<f64, T>, R>::LAYOUT,
            Of::<Vector<T, 2>, R>::LAYOUT,
            Of::<Matrix<T, 2, 2>, R>::LAYOUT,
            Of::<Square<[T; 9]>, R>::LAYOUT,
            Of::<Square<[[T; 2]; 2]>, R>::LAYOUT,
            Of::<Square<[Columns<f64, T>; 2]>, R>::LAYOUT,
        ]
        .map(is_valid)
    }

    fn under<R: Rules>() {
        assert_eq!(accepted::<f64, R>(), [true; 9]);
        assert_eq!(accepted::<Box<f64>, R>(), [false; 9]);
        assert_eq!(accepted::<Converted, R>(), [false; 9]);
        assert_eq!(accepted::<Aligned, R>(), [false; 9]);
        assert_eq!(accepted::<Misused<f64>, R>(), [false; 9]);
    }

    under::<Std430>();
    under::<Packed>();
    under::<Host>();
}

/// A SIMD register must be initialised throughout, which valgrind sees in the last comparison.
#[test]
fn a_matrix_fills_the_spare_lane_of_any_column() {
    #[derive(GpuLayout)]
    #[repr(C, align(16))]
    #[gpu(vector)]
    struct Padded(f32, f32, f32);

    #[derive(GpuLayout)]
    #[repr(C)]
    #[gpu(matrix)]
    struct Frame(Padded, glam::Vec3A);

    let bytes = [1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0];
    let frame: Frame = Packed::read(bytemuck::bytes_of(&bytes)).unwrap();
    assert_eq!(frame.1.to_array(), [4.0, 5.0, 6.0]);
    #[cfg(not(feature = "glam-scalar-math"))]
    assert_eq!(bytemuck::cast::<_, [f32; 4]>(frame.1)[3], 0.0);
}

#[test]
fn a_marker_does_not_keep_the_bytes_from_being_lent() {
    #[derive(Default)]
    struct World;

    #[derive(GpuLayout)]
    #[repr(C)]
    struct Point(u32, #[gpu(skip)] World, #[gpu(skip)] PhantomData<str>);

    assert_eq!(Std430::as_bytes(&Point(7, World, PhantomData)), [7, 0, 0, 0]);
}

#[test]
fn each_of_many_markers_comes_from_its_default() {
    static MADE: AtomicIsize = AtomicIsize::new(0);

    struct Proof;

    impl Default for Proof {
        fn default() -> Self {
            MADE.fetch_add(1, Relaxed);
            Self
        }
    }

    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Proved(u32, #[gpu(skip)] Proof);

    type Ten = (Proved, Proved, Box<Proved>, [Proved; 5], (Proved, Proved));
    assert_eq!(Std430::read::<Vec<Ten>>(&[0; 120]).unwrap().len(), 3);
    assert_eq!(MADE.load(Relaxed), 30);
}
