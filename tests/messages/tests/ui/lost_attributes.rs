use gpu_layout::prelude::*;
use std::marker::PhantomData;

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(vector, align = 32)]
struct AlignedVector(f32, f32);

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(matrix)]
struct LocatedColumn(Vector<f32, 2>, #[gpu(location = 5)] Vector<f32, 2>);

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(matrix)]
struct BoxedColumn(#[gpu(array)] [f64; 2], #[gpu(array)] [Box<f64>; 2]);

#[derive(GpuLayout)]
#[repr(C)]
#[gpu(vector, rename = "Point")]
struct NamedVector(f32, #[gpu(rename = "y")] f32);

#[derive(GpuLayout)]
#[gpu(size = 64)]
struct SizedList(u32, Vec<u32>);

#[derive(GpuLayout)]
#[gpu(align = 32)]
struct Aligned(u32);

#[derive(GpuLayout)]
struct FlattenedAligned(#[gpu(flatten)] Aligned);

#[derive(GpuLayout)]
struct Located(#[gpu(location = 2)] u32);

#[derive(GpuLayout)]
struct FlattenedRenamed(#[gpu(flatten, rename = "other")] Located);

#[derive(GpuLayout)]
struct LocatedTwice(#[gpu(flatten, location = 5)] Located);

#[derive(GpuLayout)]
#[repr(transparent)]
struct FlatteningNewtype(#[gpu(flatten)] Located);

#[derive(GpuLayout)]
#[repr(transparent)]
struct LocatedNewtype(#[gpu(location = 1)] f32);

#[derive(GpuLayout)]
struct AlignedMarker(u32, #[gpu(align = 16)] PhantomData<u8>);

#[derive(Clone, Copy)]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> u32 {
        2
    }
}

impl From<u32> for Version {
    fn from(_: u32) -> Version {
        Version
    }
}

#[derive(GpuLayout)]
#[repr(transparent)]
struct Versioned(f32, #[gpu(via = u32)] Version);

fn main() {}
