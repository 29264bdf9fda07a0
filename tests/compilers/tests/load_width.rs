//! Compares `load_width` with the loads that nvcc emits.

use gpu_layout::prelude::*;
use gpu_layout_compiler_tests::Scratch;

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(under(Cuda, load_width = 4))]
struct Plain {
    r: f32,
    g: f32,
    b: f32,
    a: f32,
}

#[derive(GpuLayout)]
#[repr(C, align(16))]
#[gpu_assert(under(Cuda, load_width = 16))]
struct Aligned {
    r: f32,
    g: f32,
    b: f32,
    a: f32,
}

/// Returns the width in bytes of each load in a kernel that reads every field of one `T`.
fn loads<T: GpuLayout>() -> Vec<usize> {
    let (declared, name) = (declare::<T, Cuda>(), layout::<T, Cuda>().type_name());
    let kernel = format!(
        "{declared}__global__ void sum(const {name} *all, float *sums) {{\n\
         {name} one = all[threadIdx.x];\nsums[threadIdx.x] = one.r + one.g + one.b + one.a;\n}}\n"
    );
    let scratch = Scratch::with("a.cu", &kernel);
    scratch.run("nvcc -ptx a.cu -o a.ptx").unwrap();
    let ptx = scratch.read("a.ptx");
    // An instruction such as `ld.global.v4.f32` ends in its lanes and its bits.
    let number = |part: &str| part[1..].parse::<usize>().unwrap_or(1);
    let loads = ptx.split_whitespace().filter_map(|word| word.strip_prefix("ld.global."));
    loads.map(|load| load.split('.').map(number).product::<usize>() / 8).collect()
}

#[test]
#[ignore = "needs nvcc"]
fn four_floats_take_four_loads_and_one_when_aligned() {
    assert_eq!(loads::<Plain>(), [4; 4]);
    assert_eq!(loads::<Aligned>(), [16]);
}
