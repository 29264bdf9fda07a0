//! Odd types and hostile callers, which must reach neither undefined behaviour nor wrong bytes.

use gpu_layout::prelude::*;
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
