//! Rust types against real shaders, at build time and at run time.

mod builds;
mod bytes;
mod c_family;
mod compiled;
mod names;
mod pointees;
mod regrouping;
#[path = "../scratch/mod.rs"]
mod scratch;
mod support;
mod tables;

use gpu_layout::prelude::*;
use gpu_layout::{Layout, Select, Shader, ShaderError};

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(shader("tests/shaders/sim.wgsl", name = "Particle"))]
#[gpu_assert(under(WgslStorage, shader("tests/shaders/sim.wgsl", set = 0, binding = 1)))]
struct Particle {
    position: Vector<f32, 3>,
    mass: f32,
    #[gpu(vector)]
    color: [f32; 4],
}

/// The shader nests the first two fields, and Rust does not.
#[derive(GpuLayout)]
#[gpu_assert(under(
    WgslUniform,
    shader(
        "tests/shaders/sim.wgsl",
        name = "Params",
        include("tests/shaders/lib"),
        define(STEPS = 3, WEBGL = false)
    )
))]
struct Params {
    low: Vector<f32, 3>,
    high: Vector<f32, 3>,
    steps: [Vector<u32, 4>; 3],
}

#[derive(GpuLayout)]
#[repr(C)]
struct Counters {
    alive: u32,
    dead: u32,
    #[gpu(pad)]
    _filler: [u8; 8],
}

const _: () = assert_layout!(Counters, shader("tests/shaders/sim.wgsl", name = "Counters"));
const _: () = assert_layout!(
    (u32, u32),
    under(Std430, shader("tests/shaders/sim.wgsl", name = "Counters", ignore(filler)))
);

#[derive(GpuLayout)]
#[gpu_assert(under(ScalarBlock, shader("tests/shaders/draw.spv", name = "Node")))]
struct Node {
    next: DevicePtr<Node>,
    center: Vector<f32, 3>,
    depth: u16,
    flags: u8,
}

#[derive(GpuLayout)]
struct Draw<N: GpuLayout> {
    #[gpu(row_major)]
    model: Matrix<f32, 4, 3>,
    base_color: Vector<f32, 3>,
    lit: bool,
    nodes: DevicePtr<N>,
}

const _: () = assert_layout!(
    Draw<Node>,
    under(
        Std430,
        shader("tests/shaders/draw.spv", name = "Draw"),
        shader("tests/shaders/draw.spv", push_constants)
    )
);

#[derive(GpuLayout)]
#[gpu_assert(under(Std140, shader("tests/shaders/draw.spv", set = 0, binding = 0)))]
struct Blur {
    #[gpu(array)]
    weights: [f32; 3],
    basis: Matrix<f32, 3, 3>,
}

#[derive(GpuBindings)]
#[gpu(workgroup_size(64))]
#[gpu_assert(shader(
    "tests/shaders/sim.wgsl",
    include("tests/shaders/lib"),
    define(STEPS = 3, WEBGL = false)
))]
struct Simulation {
    #[gpu(binding = 0, uniform(Params))]
    _params: (),
    #[gpu(binding = 1, storage([Particle]))]
    _particles: (),
    #[gpu(group = 1, binding = 0, storage([u32]), readonly)]
    _counts: (),
}

#[derive(GpuBindings)]
#[gpu(language = glsl, workgroup_size(8, 4))]
#[gpu_assert(shader("tests/shaders/draw.spv"))]
struct Drawing {
    #[gpu(push_constants(Draw<Node>))]
    _draw: (),
    #[gpu(binding = 0, uniform(Blur))]
    _blur: (),
    #[gpu(binding = 1, storage_texture(2d, rgba8unorm), writeonly)]
    _target: (),
    #[gpu(binding = 2, texture(2d, combined), count = 4)]
    _textures: (),
}

fn differences(layout: &Layout, source: &str) -> Vec<String> {
    match Shader::from_source("s.wgsl", source).check(layout, Select::Name("S")) {
        Ok(()) => Vec::new(),
        Err(ShaderError::Differences(found)) => found.iter().map(ToString::to_string).collect(),
        Err(error) => panic!("{error}\n{source}"),
    }
}

fn first_lines(layout: &Layout, source: &str) -> Vec<String> {
    differences(layout, source).iter().map(|text| text.lines().next().unwrap().into()).collect()
}

#[test]
fn every_swap_insertion_change_of_type_and_removal_is_caught() {
    #[derive(GpuLayout)]
    struct Inner {
        near: f32,
        far: f32,
    }
    #[derive(GpuLayout)]
    struct S {
        position: Vector<f32, 3>,
        mass: f32,
        drag: f32,
        id: u32,
        uv: Vector<f32, 2>,
        basis: Matrix<f32, 3, 3>,
        ranges: [Inner; 5],
        lit: bool,
        bias: i32,
    }
    let members = [
        ("position", "vec3<f32>"),
        ("mass", "f32"),
        ("drag", "f32"),
        ("id", "u32"),
        ("uv", "vec2<f32>"),
        ("basis", "mat3x3<f32>"),
        ("ranges", "array<Inner, 5>"),
        ("lit", "u32"),
        ("bias", "i32"),
    ];
    let mut types: Vec<_> = members.iter().map(|member| member.1).collect();
    types.extend([
        "f16",
        "vec4<f32>",
        "vec3<u32>",
        "mat3x4<f32>",
        "mat4x3<f32>",
        "array<Inner, 4>",
        "array<Inner, 6>",
        "array<Swapped, 5>",
    ]);
    let check = |members: &[(&str, &str)]| {
        let body: String = members.iter().map(|(name, ty)| format!("{name}: {ty},\n")).collect();
        let others = "struct Inner { near: f32, far: f32 } struct Swapped { far: f32, near: f32 }";
        differences(
            layout::<S, WgslStorage>(),
            &format!("enable f16; {others}\nstruct S {{\n{body}}}"),
        )
    };
    assert_eq!(check(&members), [""; 0]);

    let mut mutants = Vec::new();
    type Members = Vec<(&'static str, &'static str)>;
    let mut mutate = |change: &dyn Fn(&mut Members)| {
        let mut mutant = members.to_vec();
        change(&mut mutant);
        mutants.extend((mutant != members).then_some(mutant));
    };
    for at in 0..members.len() {
        mutate(&|all| _ = all.remove(at));
        (0..at).for_each(|other| mutate(&|all| all.swap(at, other)));
        for ty in &types {
            mutate(&|all| all[at].1 = ty);
            mutate(&|all| all.insert(at + 1, ("extra", ty)));
        }
    }
    assert!(mutants.len() > 300);
    for mutant in mutants {
        let found = check(&mutant);
        assert!(!found.is_empty(), "{mutant:?} passes");
        assert!(
            found.iter().all(|text| text.contains("(s.wgsl:") && text.contains("\nfix: ")),
            "{found:#?}"
        );
    }
}

#[test]
fn each_kind_of_difference_has_both_sides_and_the_line() {
    let particle = layout::<Particle, WgslStorage>();
    assert_eq!(
        first_lines(particle, "struct S {\nposition: vec3f,\nmass: u32,\ncolor: vec3f,\n}"),
        [
            "`Particle::mass` is `f32` under WgslStorage, but the shader's `S::mass` is `u32` (s.wgsl:3); both cover byte 12",
            "`Particle::color` is `vec4<f32>` under WgslStorage, but the shader's `S::color` is `vec3<f32>` (s.wgsl:4)",
        ]
    );
    assert_eq!(
        first_lines(
            layout::<Counters, Host>(),
            "struct S {\ndead: u32,\nalive: u32,\nspare: u32,\n}"
        ),
        [
            "`Counters::alive` is at byte 0 in Rust, but the shader's `S::alive` is at byte 4 (s.wgsl:3)",
            "the shader's `S::spare` is `u32` at byte 8 (s.wgsl:4), but `Counters` has the pad `_filler` there in Rust",
        ]
    );
    assert_eq!(
        first_lines(
            layout::<Counters, Host>(),
            "struct S { alive: u32, dead: u32 }\nstruct All { all: array<S, 2> }"
        ),
        [
            "the elements of an array of `Counters` are 16 bytes apart in Rust, but 8 in the shader's (s.wgsl:2)"
        ]
    );
}

#[test]
fn an_array_of_another_length_is_one_difference() {
    #[derive(GpuLayout)]
    struct Lights {
        items: [(f32, u32); 4],
    }
    for len in [2, 9] {
        let source =
            format!("struct L {{ a: f32, b: u32 }}\nstruct S {{ items: array<L, {len}> }}");
        assert_eq!(
            first_lines(layout::<Lights, WgslStorage>(), &source),
            [format!(
                "`Lights::items` has length 4, but the shader's `S::items` has length {len} (s.wgsl:2)"
            )]
        );
    }
}

#[test]
fn a_longer_rust_struct_is_fine_where_the_shader_has_no_array_of_it() {
    assert_eq!(
        differences(layout::<Counters, Host>(), "struct S { alive: u32, dead: u32 }"),
        [""; 0]
    );
}

#[test]
fn packed_bits_match_the_words_that_hold_them() {
    #[derive(GpuLayout)]
    struct S {
        #[gpu(words)]
        low: u8,
        #[gpu(words)]
        high: u16,
        #[gpu(words)]
        key: u64,
    }
    assert_eq!(
        differences(layout::<S, WgslStorage>(), "struct S { packed: u32, key: vec2u }"),
        [""; 0]
    );
    assert_eq!(
        differences(layout::<S, WgslStorage>(), "struct S { packed: f32, key: vec2u }").len(),
        1
    );
}

#[test]
fn long_arrays_are_compared_by_one_element() {
    type Rows = [Vector<f32, 4>; 50_000_000];
    let rows = layout::<(Rows, u32), WgslStorage>();
    assert_eq!(differences(rows, "struct S { a: array<f32, 200000000>, b: u32 }"), [""; 0]);
    assert!(!differences(rows, "struct S { a: array<f32, 199999999>, b: u32 }").is_empty());
    assert!(!differences(rows, "struct S { a: array<vec3f, 50000000>, b: u32 }").is_empty());

    let list = layout::<(u32, Vec<Vector<f32, 3>>), WgslStorage>();
    assert_eq!(differences(list, "struct S { len: u32, items: array<vec3f> }"), [""; 0]);
    assert!(!differences(list, "struct S { len: u32, items: array<f32> }").is_empty());
    assert!(
        !differences(
            list,
            "struct E { @size(32) a: vec3f } struct S { len: u32, items: array<E> }"
        )
        .is_empty()
    );
}

#[test]
fn a_matrix_in_the_other_order_and_a_wrong_pointee_are_caught() {
    let mut shader = Shader::from_file("tests/shaders/draw.spv");
    type ByColumns = (Matrix<f32, 4, 3>, Vector<f32, 3>, bool, u64);
    let error =
        shader.check(layout::<ByColumns, ScalarBlock>(), Select::PushConstants).unwrap_err();
    assert!(error.differences()[0].contains("one side stores it by rows"), "{error}");

    #[derive(GpuLayout)]
    struct Good {
        next: DevicePtr<Good>,
        #[gpu(flatten)]
        center: [f32; 3],
        depth: u16,
        flags: u8,
    }
    assert_eq!(shader.check(layout::<Draw<Good>, Std430>(), Select::PushConstants), Ok(()));
    // The shader gives the pointee scalar layout, in which `center` is at 8.
    assert_eq!(shader.check(layout::<Draw<Node>, Std430>(), Select::PushConstants), Ok(()));

    #[derive(GpuLayout)]
    struct Bad {
        next: DevicePtr<Bad>,
        center: Vector<f32, 3>,
        depth: i16,
        flags: u8,
    }
    let error = shader.check(layout::<Draw<Bad>, Std430>(), Select::PushConstants).unwrap_err();
    assert!(
        error.differences()[0].starts_with("`Bad::depth` is `i16` under ScalarBlock"),
        "{error}"
    );
}

#[test]
fn a_check_that_cannot_run_fails() {
    let params = layout::<Params, WgslUniform>();
    let reason = |mut shader: Shader, name| match shader.check(params, Select::Name(name)) {
        Err(ShaderError::Unreadable(reason)) => reason.to_string(),
        other => panic!("{other:?}"),
    };
    let sim = || {
        Shader::from_file("tests/shaders/sim.wgsl").include("tests/shaders/lib").define("STEPS", 3)
    };
    assert!(reason(sim(), "Params").contains("WEBGL"));
    assert!(reason(sim(), "Parameters").contains("Particle"));
    assert!(reason(Shader::from_file("tests/shaders/none.wgsl"), "Params").contains("none.wgsl"));
    assert_eq!(
        sim().define("WEBGL", true).ignore("unused").check(params, Select::Name("Params")),
        Ok(())
    );
}

#[test]
fn an_unreadable_shader_keeps_its_cause() {
    use std::error::Error;
    let check =
        |mut shader: Shader| shader.check(layout::<f32, Std430>(), Select::Name("S")).unwrap_err();
    let error = check(Shader::from_file("tests/shaders/none.wgsl"));
    let read: &gpu_layout::ReadError = error.source().unwrap().downcast_ref().unwrap();
    assert_eq!(read.kind(), gpu_layout::ReadErrorKind::Io);
    let io: &std::io::Error = read.source().unwrap().downcast_ref().unwrap();
    assert_eq!(io.kind(), std::io::ErrorKind::NotFound);
    assert!(check(Shader::from_source("s.wgsl", "struct S { a: u32 }")).source().is_none());
}

#[test]
fn a_reference_layout_catches_drift() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-such.layout");
    assert!(matches!(
        Shader::from_file(path).check(layout::<Blur, Std140>(), Select::Root),
        Err(ShaderError::Unreadable(_))
    ));

    const FILE: &str = "tests/shaders/blur.layout";
    layout::<Blur, Std140>().check_golden(FILE).unwrap();
    assert_layout!(Blur, reference("tests/shaders/blur.layout"));
    let error = Shader::from_file(FILE).check(layout::<Blur, Std430>(), Select::Root).unwrap_err();
    assert!(
        error.differences()[0].contains("with stride 4")
            && error.differences()[0].contains("with stride 16"),
        "{error}"
    );
}

#[test]
fn bindings_are_compared_by_slot_kind_access_type_and_workgroup_size() {
    let source = std::fs::read_to_string("tests/shaders/sim.wgsl").unwrap();
    let check = |from: &str, to: &str| {
        let shader =
            Shader::from_source("s.wgsl", source.replace(from, to)).include("tests/shaders/lib");
        shader.define("STEPS", 3).define("WEBGL", false).check_bindings::<Simulation>()
    };
    assert_eq!(check("", ""), Ok(()));
    for (from, to, expected) in [
        (
            "@binding(1)",
            "@binding(2)",
            "is at set 0, binding 1 in Rust, but at set 0, binding 2 in the shader (s.wgsl:24)",
        ),
        (
            "read_write",
            "read",
            "is a writable storage buffer in Rust, but the shader's `particles` at set 0, binding 1 is a read-only",
        ),
        ("<uniform>", "<storage>", "is a uniform buffer in Rust"),
        ("array<u32>", "array<f32>", "is `u32` under WgslStorage, but the shader's"),
        ("mass: f32", "mass: i32", "mass` is `f32`"),
        ("size(64)", "size(8, 8)", "is 64 x 1 x 1 in Rust, but 8 x 8 x 1 for `main`"),
        ("@group(1)", "// ", "has nothing there"),
        (
            "@compute",
            "@group(2) @binding(0) var extra: sampler;\n@compute",
            "the shader has `extra`, a sampler at set 2, binding 0",
        ),
    ] {
        let error = check(from, to).unwrap_err();
        assert!(error.to_string().contains(expected), "{from}: {error}");
    }
    assert!(Shader::from_file("tests/shaders/draw.spv").check_bindings::<Simulation>().is_err());
    assert_eq!(Drawing::BINDINGS[0].min_binding_size(), Some(80));
}
