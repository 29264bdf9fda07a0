//! `dispatch!` and its tables, grids, annotations and tables of bindings.

use gpu_layout::bindings::{
    Binding, BindingKind, Dimension, GridError, GridLimits, SampleType, SamplerKind, Stages,
    WorkgroupSize,
};
use gpu_layout::prelude::*;
use gpu_layout::{DispatchTable, Unsupported};
use gpu_layout_tests::variants::large::Tile as Large;
use gpu_layout_tests::variants::{self, Dtype};

#[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
#[repr(i8)]
#[gpu(dispatch)]
enum Sign {
    Minus = -1,
    Plus = 1,
}

fn bytes<const N: u32, T>(rows: usize) -> usize {
    rows * N as usize * size_of::<T>()
}

#[test]
fn each_combination_gets_its_own_arguments() {
    let all = Large::VARIANTS
        .iter()
        .flat_map(|&tile| Dtype::VARIANTS.iter().map(move |&dtype| (tile, dtype)));
    let sizes: Vec<_> = all.map(|(tile, dtype)| dispatch!((const N: Large = tile, type T: Dtype = dtype) => bytes::<N, T>(1))).collect();
    assert_eq!(sizes, [128, 256, 512, 256, 512, 1024]);
}

#[test]
fn four_enums_from_anywhere_and_values_that_run_once() {
    let mut calls = 0;
    let mut sign = || {
        calls += 1;
        Sign::Minus
    };
    let product = dispatch!((
        const A: Sign = sign(),
        const B: variants::small::Tile = variants::small::Tile::T8,
        const C: variants::large::Tile = Large::from_int::<u64>(128).unwrap(),
        type T: Dtype = Dtype::F16,
    ) => i64::from(A) * i64::from(B * C) * size_of::<T>() as i64);
    assert_eq!((product, calls), (-2048, 1));
}

#[test]
fn an_excluded_combination_is_never_compiled() {
    /// It does not compile for a type without `Into<f32>`, nor for a large tile of floats.
    fn kernel<const N: u32, T: Into<f32>>() -> usize {
        const { assert!(N as usize * size_of::<T>() <= 256) };
        bytes::<N, T>(1)
    }
    let run = |tile, dtype| dispatch!((const N: Large = tile, type T: Dtype = dtype) except [(_, F64), (T128, Dtype::F32)] => kernel::<N, T>());
    assert_eq!(run(Large::T128, Dtype::F16), Ok(256));
    assert_eq!(run(Large::T128, Dtype::F32), Err(Unsupported((Large::T128, Dtype::F32))));
    assert_eq!(run(Large::T64, Dtype::F64).unwrap_err().0, (Large::T64, Dtype::F64));
}

#[test]
fn a_body_can_return_from_its_function() {
    fn first(sign: Sign, list: &[i8]) -> Option<i8> {
        dispatch!((const S: Sign = sign) => Some(S * list.first()?))
    }
    assert_eq!((first(Sign::Minus, &[3]), first(Sign::Plus, &[])), (Some(-3), None));
}

#[test]
fn tables_hold_functions_and_names() {
    type Key = (Large, Dtype);
    const KERNELS: DispatchTable<Key, fn(usize) -> usize> =
        dispatch_table!((const N: Large, type T: Dtype) except [(T64, F16 | F32)] => bytes::<N, T>);
    const NAMES: DispatchTable<Key, &str> = kernel_names!((Large, Dtype) => "gemm");
    const FOURTH: Option<&str> = NAMES.entries()[3].1;

    assert_eq!(KERNELS.get((Large::T128, Dtype::F32)).unwrap()(2), 1024);
    assert_eq!(
        KERNELS.iter().map(|(_, kernel)| kernel(1)).collect::<Vec<_>>(),
        [512, 256, 512, 1024]
    );
    assert!(KERNELS.get((Large::T64, Dtype::F32)).is_err());
    assert_eq!(
        (FOURTH, NAMES.get((Large::T64, Dtype::F64))),
        (Some("gemm_t128_f16"), Ok("gemm_t64_double"))
    );
}

#[test]
fn an_integer_becomes_a_variant_only_if_it_is_one() {
    assert_eq!((Sign::from_int(-1), Sign::Plus.index()), (Ok(Sign::Minus), 1));
    assert_eq!(
        Sign::from_int(255_u8).unwrap_err().to_string(),
        "255 is no value of `Sign`, which has -1, 1"
    );
    assert!(Large::from_int((1_u64 << 32) + 64).is_err());
}

#[test]
fn a_grid_rounds_up_and_never_wraps() {
    let size = WorkgroupSize::new([8, 4, 2]);
    assert_eq!(size.grid(17_usize), Ok([3, 1, 1]));
    assert_eq!(size.grid([16_u32, 5, 2]), Ok([2, 2, 1]));
    assert_eq!(size.grid(u32::MAX), Ok([1 << 29, 1, 1]));
    assert_eq!(size.grid([1, 0]), Err(GridError::Empty { axis: 1 }));
    assert_eq!(
        size.grid(u64::MAX),
        Err(GridError::TooManyWorkgroups { axis: 0, needed: 1 << 61, limit: u32::MAX })
    );
    assert_eq!(size.grid_within(8 * 65_535, GridLimits::WEBGPU), Ok([65_535, 1, 1]));
    let error = size.grid_within(8 * 65_535 + 1, GridLimits::WEBGPU).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the problem needs 65536 workgroups along x, and the limit is 65535"
    );
    let within = |size| WorkgroupSize::new(size).grid_within(1, GridLimits::WEBGPU);
    assert_eq!(
        within([1, 1, 65]),
        Err(GridError::WorkgroupTooWide { axis: 2, size: 65, limit: 64 })
    );
    assert_eq!(
        within([32, 32, 1]),
        Err(GridError::TooManyInvocations { invocations: 1024, limit: 256 })
    );
}

#[derive(Debug, PartialEq)]
struct Numa(u8);

#[derive(Debug, PartialEq)]
struct OnDevice {
    index: u32,
}

#[derive(GpuLayout)]
#[gpu(annotate(Numa(0), OnDevice { index: 1 }), annotate(Numa(3)))]
struct Camera {
    view: Matrix<f32, 4, 4>,
    #[gpu(annotate("metres"))]
    near: f32,
}

const MATERIAL: u32 = 2;

#[derive(GpuBindings)]
#[gpu(set = MATERIAL, annotate(Numa(7)))]
struct Material<'a, B, T> {
    /// Where to look from.
    #[gpu(set = 0, binding = 0, uniform(Camera), dynamic_offset, stages(vertex))]
    camera: &'a B,
    #[gpu(binding = 0, storage((Vector<f32, 4>, Vec<f32>)), annotate(OnDevice { index: 0 }))]
    samples: B,
    #[gpu(binding = 1, texture(cube_array, depth), count = 2 * 4, rename = "shadow_maps")]
    shadows: T,
    #[gpu(binding = 2, sampler(comparison))]
    sampler: T,
    #[gpu(binding = 3, storage_texture(3d, r32float), readonly)]
    volume: T,
    #[gpu(binding = 4, acceleration_structure)]
    scene: T,
    #[gpu(push_constants([Matrix<f32, 4, 4>; 3]), budget = 256, rules = Std430)]
    draw: (),
    #[gpu(skip)]
    label: &'a str,
}

#[test]
fn a_table_lists_each_field_with_its_slot_kind_and_size() {
    const TABLE: &[Binding] = MaterialBindings::BINDINGS;
    let slots: Vec<_> = TABLE
        .iter()
        .map(|binding| (binding.name, binding.set, binding.binding, binding.min_binding_size()))
        .collect();
    assert_eq!(
        slots,
        [
            ("camera", 0, 0, Some(80)),
            ("samples", 2, 0, Some(32)),
            ("shadow_maps", 2, 1, None),
            ("sampler", 2, 2, None),
            ("volume", 2, 3, None),
            ("scene", 2, 4, None),
            ("draw", Binding::NO_SLOT, Binding::NO_SLOT, Some(192)),
        ]
    );
    assert_eq!(
        (TABLE[0].doc, TABLE[0].stages, TABLE[0].dynamic_offset),
        ("Where to look from.", Stages::VERTEX, true)
    );
    assert_eq!((TABLE[1].stages, TABLE[2].count), (Stages::FRAGMENT | Stages::COMPUTE, Some(8)));
    assert!(matches!(
        TABLE[2].kind,
        BindingKind::Texture { dimension: Dimension::CubeArray, sample: SampleType::Depth, .. }
    ));
    assert!(matches!(TABLE[3].kind, BindingKind::Sampler(SamplerKind::Comparison)));
    assert!(matches!(
        TABLE[4].kind,
        BindingKind::StorageTexture { format: "r32float", reads: true, writes: false, .. }
    ));

    let material = Material {
        camera: &0,
        samples: 1,
        shadows: 'a',
        sampler: 'b',
        volume: 'c',
        scene: 'd',
        draw: (),
        label: "stone",
    };
    assert_eq!(
        (material.draw, material.label, Material::<u8, char>::BINDINGS.len()),
        ((), "stone", 7)
    );
}

#[test]
fn a_table_may_depend_on_a_parameter() {
    #[derive(GpuBindings)]
    #[gpu(language = glsl, workgroup_size(N))]
    struct Sum<T: GpuLayout, const N: u32>(
        #[gpu(binding = 0, storage([T]))] std::marker::PhantomData<T>,
    );
    assert_eq!(
        (Sum::<f64, 32>::BINDINGS[0].min_binding_size(), Sum::<u8, 32>::grid(33)),
        (Some(8), Ok([2, 1, 1]))
    );
}

#[test]
fn annotations_come_back_by_their_type() {
    assert!(Camera::ANNOTATIONS.all::<Numa>().eq([&Numa(0), &Numa(3)]));
    assert_eq!(Camera::ANNOTATIONS.get(), Some(&OnDevice { index: 1 }));
    assert_eq!(Camera::ANNOTATIONS.field("near").get::<&str>(), Some(&"metres"));
    assert_eq!(
        (Camera::ANNOTATIONS.field("view").get::<&str>(), f32::ANNOTATIONS.get::<Numa>()),
        (None, None)
    );
    assert_eq!(MaterialBindings::ANNOTATIONS.get(), Some(&Numa(7)));
    assert_eq!(
        Material::<(), ()>::ANNOTATIONS.field("samples").get(),
        Some(&OnDevice { index: 0 })
    );
}

#[test]
fn a_refused_integer_is_data() {
    let error = Sign::from_int(0).unwrap_err();
    assert_eq!((error.value, error.name), (0, "Sign"));
    assert!(error.variants.iter().map(|variant| variant.value).eq([-1, 1]));
}
