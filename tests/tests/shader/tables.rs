//! Tables of bindings.

use crate::support::*;
use gpu_layout::DifferenceKind::*;
use gpu_layout::prelude::*;
use gpu_layout::{DifferenceKind, Shader};

fn check<B: GpuBindings>(mut shader: Shader) -> Vec<DifferenceKind> {
    kinds(shader.check_bindings::<B>())
}

#[derive(GpuBindings)]
struct Storage<T: GpuLayout>(#[gpu(binding = 0, storage(T))] T);

#[test]
fn the_least_binding_covers_the_shaders() {
    structs! { Small { a: f32 } }
    let of = |ty: &str| {
        wgsl(&format!(
            "struct S {{ @size(16) a: f32 }} @group(0) @binding(0) var<storage, read_write> b: {ty};"
        ))
    };
    assert_eq!(check::<Storage<Small>>(of("S")), [Size]);
    assert_eq!(check::<Storage<Vec<Small>>>(of("array<S>")), [Stride]);
    assert_eq!(check::<Storage<Vec<f32>>>(of("array<f32, 16>")), [Length]);
    assert_eq!(check::<Storage<Vec<f32>>>(of("array<vec4f>")), [Size]);
    assert_eq!(check::<Storage<V3>>(of("array<vec3f>")), [Size]);
    assert_eq!(check::<Storage<Vec<V4>>>(of("array<f32>")), []);
    assert_eq!(check::<Storage<[f32; 16]>>(of("array<vec4f>")), []);
}

#[test]
fn a_bare_name_ignores_a_resource_and_a_path_a_member() {
    structs! { Material { time: f32, gloss: f32 } }
    #[derive(GpuBindings)]
    struct Table {
        #[gpu(binding = 0, uniform(Material))]
        _front: (),
        #[gpu(binding = 1, uniform(Material))]
        _back: (),
    }
    let source = "struct M { time: u32, gloss: f32 }
        @group(0) @binding(0) var<uniform> front: M;
        @group(0) @binding(1) var<uniform> back: M;
        @group(1) @binding(0) var<uniform> time: f32;
        @compute @workgroup_size(1) fn main() {}";
    let ignoring = |paths: &[&str]| {
        check::<Table>(paths.iter().fold(wgsl(source), |it, path| it.ignore(path)))
    };
    assert_eq!(ignoring(&["time"]), [Type]);
    assert_eq!(ignoring(&["time", "front.time"]), [Type]);
    assert_eq!(ignoring(&["time", "front.time", "back.time", "main"]), []);
    assert_eq!(ignoring(&["time", "front", "back"]), []);
    for unused in ["gloss", "front.nothing", "time.x", "main.x", ""] {
        assert_eq!(ignoring(&["time", "front", "back", unused]), [Ignore], "{unused}");
    }
}

#[test]
fn what_is_ignored_in_one_buffer_leaves_the_others_alone() {
    structs! { Front { a: u32, b: u32 } Back { x: f32, y: f32, z: f32 } }
    #[derive(GpuBindings)]
    struct Table {
        #[gpu(binding = 0, storage(Front), readonly)]
        _front: (),
        #[gpu(binding = 16, storage(Back), readonly)]
        _back: (),
    }
    // The shader's type of `front` gets each of several indices, and `back` loses each of its fields.
    for extra in
        ["f32", "array<f32, 1>", "array<array<f32, 1>, 1>", "array<array<array<f32, 1>, 1>, 1>"]
    {
        let source = format!(
            "struct F {{ a: u32, b: {extra} }} struct B {{ x: u32, y: u32, z: f32 }}
            @group(0) @binding(0) var<storage> front: F;
            @group(0) @binding(16) var<storage> back: B;"
        );
        let shader = wgsl(&source).ignore("front.b").ignore("back.x").ignore("back.y");
        assert_eq!(check::<Table>(shader), [], "{extra}");
    }
}

#[test]
fn what_is_ignored_does_not_hide_another_in_its_slot() {
    #[derive(GpuBindings)]
    struct Table {
        #[gpu(binding = 0, uniform(f32))]
        _shadow: (),
    }
    let shader = || wgsl("@group(0) @binding(0) var<uniform> debug: u32;");
    assert_eq!(check::<Table>(shader().ignore("debug")), [OnlyInRust]);
    assert_eq!(check::<Table>(shader().ignore("shadow")), [OnlyInShader]);
    assert_eq!(check::<Table>(shader().ignore("shadow").ignore("debug")), []);
}

#[test]
fn resources_whose_names_are_alike_are_told_apart() {
    #[derive(GpuBindings)]
    #[allow(non_snake_case, dead_code)]
    struct Table {
        #[gpu(binding = 0, uniform(f32))]
        k: (),
        #[gpu(binding = 1, uniform(f32))]
        K: (),
    }
    let of = |first: &str, second: &str| {
        wgsl(&format!(
            "@group(0) @binding(0) var<uniform> {first}; @group(0) @binding(1) var<uniform> {second};"
        ))
    };
    assert_eq!(check::<Table>(of("k: f32", "K: f32")), []);
    assert_eq!(check::<Table>(of("K: f32", "k: f32")), [Slot, Slot]);
    assert_eq!(check::<Table>(of("k: u32", "K: u32").ignore("k")), [Type]);
}

#[test]
fn a_define_sizes_an_array_of_spirv() {
    structs! { Filter { #[gpu(array)] taps: [f32; 4] } }
    let of = |shader: Shader| {
        { shader }.check(layout::<Filter, Std430>(), gpu_layout::Select::Binding(0, 1))
    };
    let graph = || Shader::from_file("tests/shaders/graph.spv");
    assert_eq!(kinds(of(graph().define("TAPS", 4))), []);
    assert_eq!(kinds(of(graph().define("TAPS", 8))), [Length]);
    assert!(of(graph()).unwrap_err().to_string().contains("`define(TAPS = 4)`"));
    assert!(
        of(graph().define("TAPS", 4).include("tests"))
            .unwrap_err()
            .to_string()
            .contains("no effect")
    );
    assert_layout!(
        Filter,
        under(Std430, shader("tests/shaders/graph.spv", name = "Filter", define(TAPS = 4)))
    );
    assert_layout!(
        Filter,
        under(
            Std430,
            shader("tests/shaders/stripped.spv", set = 0, binding = 1, define(3 = 4), any_names)
        )
    );
}
