//! An allocator that picks a pool from the annotations on a type.
//!
//! Run it with `cargo run --example pools`. It needs no GPU: the pools only hand out offsets.

use gpu_layout::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

// These two are the program's own. The library only carries their values.
struct Numa(u8);
struct OnDevice(u8);

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(annotate(OnDevice(1)))]
struct Particle {
    position: Vector<f32, 3>,
    mass: f32,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(annotate(OnDevice(1)))]
struct Spring {
    from: u32,
    to: u32,
    length: f32,
}

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(annotate(Numa(0)))]
struct Sample {
    time: f64,
    energy: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Pool {
    Device(u8),
    Node(u8),
    Anywhere,
}

/// A bump allocator for each pool.
#[derive(Default)]
struct Allocator {
    used: BTreeMap<Pool, usize>,
}

impl Allocator {
    /// Returns the pool and the bytes for `len` values, or `None` if the size overflows.
    fn allocate<T: GpuLayout>(&mut self, len: usize) -> Option<(Pool, Range<usize>)> {
        let (pool, layout) = match (T::ANNOTATIONS.get(), T::ANNOTATIONS.get()) {
            (Some(&OnDevice(index)), _) => (Pool::Device(index), layout::<T, Std430>()),
            (None, Some(&Numa(node))) => (Pool::Node(node), layout::<T, Host>()),
            (None, None) => (Pool::Anywhere, layout::<T, Host>()),
        };
        let used = self.used.entry(pool).or_default();
        let start = used.checked_next_multiple_of(layout.align())?;
        *used = start.checked_add(layout.stride().checked_mul(len)?)?;
        Some((pool, start..*used))
    }
}

fn main() {
    let mut allocator = Allocator::default();
    assert_eq!(allocator.allocate::<Spring>(3), Some((Pool::Device(1), 0..36)));
    assert_eq!(allocator.allocate::<Sample>(10), Some((Pool::Node(0), 0..160)));
    assert_eq!(allocator.allocate::<u32>(5), Some((Pool::Anywhere, 0..20)));
    // It follows the springs, at the 16 bytes to which std430 aligns a vec3.
    assert_eq!(allocator.allocate::<Particle>(4), Some((Pool::Device(1), 48..112)));

    for (pool, used) in &allocator.used {
        println!("{pool:?}: {used} bytes");
    }
}
