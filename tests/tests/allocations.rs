//! Writers, and readers into existing values, allocate nothing.

use gpu_layout::DynamicBuffer;
use gpu_layout::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the same contract.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[derive(Clone, Copy, Default, GpuLayout)]
#[gpu(soa)]
struct Light {
    lit: bool,
    color: Vector<f32, 3>,
}

#[test]
fn only_the_methods_that_return_a_vec_allocate() {
    let (mut lights, mut out) = (vec![Light::default(); 1000], vec![0; 32_000]);
    let count = allocations(|| {
        Std430::write(&lights[0], &mut out).unwrap();
        Std430::write(&lights, &mut out).unwrap();
        Std430::write_iter(lights.iter().copied(), &mut out).unwrap();
        Std430::write(&[1_u32; 100][..], &mut out).unwrap();
        field!(Light, Std430, color).update(&lights[0], 7, &mut out).unwrap();
        DynamicBuffer::<Std140, _>::within(&mut out, 256).unwrap().push(&lights[0]).unwrap();
        SoaLayout::<Light, Std430>::new(1000, 256).unwrap().write(&lights, &mut out).unwrap();
        assert_eq!(Std430::push_constants(&lights[0]).len(), 32);
        Std430::read_into(&out, &mut lights).unwrap();
    });
    assert_eq!(count, 0);
    assert_eq!(allocations(|| drop(Std430::to_vec(&lights))), 1);
    assert_eq!(allocations(|| drop(Soa::from(&lights[..]))), 1);
}
