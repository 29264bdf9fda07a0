use gpu_layout::prelude::*;

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
#[gpu(dispatch)]
enum Dtype {
    #[gpu(ty = f32)]
    F32,
    #[gpu(ty = f64)]
    F64,
}

trait HasKernel {}
impl HasKernel for f32 {}

fn launch<T: HasKernel>() {}

fn main() {
    dispatch!((type T: Dtype = Dtype::F32) => launch::<T>());
}
