//! A struct against a kernel's parameters.

use super::support::cuda;
use crate::support::{V2, V3, kinds, structs};
use gpu_layout::DifferenceKind::{self, Name, Offset, OnlyInRust, OnlyInShader, Parameters, Type};
use gpu_layout::prelude::*;
use gpu_layout::{Select, Shader};

#[track_caller]
fn launch<T: GpuLayout>(parameters: &str) -> Vec<DifferenceKind> {
    let source = format!(
        "struct Pair {{ float x, y; }}; struct alignas(16) Wide {{ float x, y; }};
        __global__ void run({parameters}) {{}}"
    );
    kinds(cuda(&source).check(layout::<T, Cuda>(), Select::Kernel("run")))
}

structs! {
    Pair { x: f32, y: f32 }
    Scale { values: DevicePtr<[f32]>, count: u32, factor: f32 }
}

#[test]
fn parameters_agree_in_order_name_type_and_pointee() {
    assert_eq!(launch::<Scale>("float* values, unsigned count, float factor"), []);
    assert_eq!(launch::<Scale>("float values[], unsigned, const float"), []);
    assert_eq!(launch::<Scale>("float* values, float factor, unsigned count"), [Offset]);
    assert_eq!(launch::<Scale>("float* values, unsigned len, float factor"), [Name]);
    assert_eq!(launch::<Scale>("float* values, int count, float factor"), [Type]);
    assert_eq!(launch::<Scale>("double* values, unsigned count, float factor"), [Type]);
    assert_eq!(launch::<Scale>("float* values, unsigned count"), [OnlyInRust]);
    assert_eq!(launch::<Pair>("float x, float y, float z"), [OnlyInShader]);
    // The list has no tail padding.
    assert_eq!(launch::<(u64, u8)>("uint64_t a, bool b"), []);
}

#[test]
fn grouping_may_differ_only_inside_a_parameter() {
    structs! { Flat { #[gpu(flatten)] pair: Pair } }
    assert_eq!(launch::<Pair>("float x, float y"), []);
    assert_eq!(launch::<Flat>("float x, float y"), []);
    assert_eq!(launch::<(V2, V2)>("float2 a, Pair b"), []);
    assert_eq!(launch::<Pair>("Pair pair"), [Parameters]);
    assert_eq!(launch::<Pair>("float2 xy"), [Parameters]);
    assert_eq!(launch::<(Pair,)>("float x, float y"), [Parameters]);
    assert_eq!(launch::<(V2,)>("float x, float y"), [Parameters]);
    assert_eq!(launch::<(f32, (f32, f32))>("Pair a, float b"), [Parameters]);
    assert_eq!(launch::<V2>("float x, float y"), [Parameters]);
}

#[test]
fn a_parameter_has_its_size_and_is_no_pad() {
    structs! { #[repr(align(16))] Wide { x: f32, y: f32 } Padded { x: f32, #[gpu(pad)] y: f32 } }
    assert_eq!(launch::<(Wide,)>("Wide wide"), []);
    assert_eq!(launch::<(Pair,)>("Wide wide"), [Parameters]);
    assert_eq!(launch::<(Wide,)>("Pair pair"), [Parameters]);
    assert_eq!(launch::<Padded>("float x"), []);
    assert_eq!(launch::<Padded>("float x, float y"), [Parameters]);

    let mut ignoring = cuda("__global__ void run(float x, float y, float z) {}").ignore("z");
    assert_eq!(kinds(ignoring.check(layout::<Pair, Cuda>(), Select::Kernel("run"))), [Parameters]);

    let mut opencl = Shader::from_source("s.cl", "kernel void run(float3 at) {}");
    assert_eq!(kinds(opencl.check(layout::<(V3,), OpenCl>(), Select::Kernel("run"))), []);
    assert_eq!(kinds(opencl.check(layout::<(V3,), Host>(), Select::Kernel("run"))), [Parameters]);
}

#[test]
fn no_field_stands_for_local_memory_or_an_image() {
    structs! { Extra { x: f32, tile: DevicePtr<[f32]>, y: f32 } }
    let source = "kernel void run(float x, local float *tile, image2d_t image, float y) {}";
    let mut shader = Shader::from_source("s.cl", source);
    assert_eq!(kinds(shader.check(layout::<Pair, OpenCl>(), Select::Kernel("run"))), []);
    assert!(shader.check(layout::<Extra, OpenCl>(), Select::Kernel("run")).is_err());
}

#[test]
fn a_difference_in_a_pointee_names_its_parameter() {
    #[derive(GpuLayout)]
    struct Copy {
        from: DevicePtr<[f32]>,
        to: DevicePtr<[f32]>,
    }
    let error = cuda("__global__ void copy(float *from, int *to);")
        .check(layout::<Copy, Cuda>(), Select::Kernel("copy"))
        .unwrap_err();
    assert!(error.to_string().contains("the shader's `*to` is `int`"), "{error}");
}
