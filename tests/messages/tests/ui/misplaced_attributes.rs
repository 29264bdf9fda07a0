use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct LongVector(#[gpu(vector)] [f32; 5]);

#[derive(GpuLayout)]
struct IntegerMatrix(#[gpu(matrix)] [[u32; 2]; 2]);

#[derive(GpuLayout)]
struct ScalarArray(#[gpu(array)] f32);

#[derive(GpuLayout)]
struct ScalarStruct(#[gpu(struct)] f32);

#[derive(GpuLayout)]
struct FlatScalar(#[gpu(flatten)] f32);

#[derive(GpuLayout)]
struct RowMajorVector(#[gpu(row_major)] Vector<f32, 4>);

#[derive(GpuLayout)]
struct BoolWords(#[gpu(words)] bool);

#[derive(GpuLayout)]
struct AtomicFloat(#[gpu(atomic)] f32);

#[derive(GpuLayout)]
#[repr(C)]
struct BoolPad(u8, #[gpu(pad)] bool);

#[derive(GpuLayout)]
struct ComputedAlign(#[gpu(align = 3 * 4)] f32);

#[derive(GpuLayout)]
struct ShortPod(#[gpu(pod = u32)] u64);

fn main() {}
