use gpu_layout_reflect::ResourceKind as Kind;

use super::*;

const SHADER: &str = "const G = 1; const WIDTH = 8u;
    struct S { a: f32, b: vec3f }
    @group(G - 1) @binding(0) var<uniform> one: S;
    @binding(1) @group(0) var<storage> many: array<S>;
    @group(0) @binding(2,) var<storage, read_write> buffers: binding_array<S, 2 * 2>;
    @group(G) @binding(0) var images: binding_array<texture_2d_array<u32>>;
    @group(G) @binding(1) var depth: texture_depth_multisampled_2d;
    @group(G) @binding(2) var out: texture_storage_3d<rgba8unorm, write>;
    @group(G) @binding(3) var shadow: sampler_comparison;
    @group(G) @binding(4) var scene: acceleration_structure;
    @group(G) @binding(5) var video: texture_external;
    var<push_constant> push: S;
    var<workgroup> scratch: array<u32, UNKNOWN>;
    @compute @workgroup_size(WIDTH * 2, 4) fn main() { var local: u32; }";

#[test]
fn every_kind_of_resource_is_listed() {
    let found = ask(&memory(SHADER, &[]), Query::Resources).unwrap();
    let texture = |dimension, sample, multisampled| Kind::Texture {
        dimension,
        sample,
        multisampled,
        combined: false,
    };
    let out =
        Kind::StorageTexture { dimension: "3d", format: "rgba8unorm", reads: false, writes: true };
    let expected = [
        ("one", Some((0, 0)), Kind::Uniform, 1),
        ("many", Some((0, 1)), Kind::Storage { read_only: true }, 1),
        ("buffers", Some((0, 2)), Kind::Storage { read_only: false }, 4),
        ("images", Some((1, 0)), texture("2d_array", "u32", false), 0),
        ("depth", Some((1, 1)), texture("2d", "depth", true), 1),
        ("out", Some((1, 2)), out, 1),
        ("shadow", Some((1, 3)), Kind::Sampler { comparison: Some(true) }, 1),
        ("scene", Some((1, 4)), Kind::AccelerationStructure, 1),
        ("video", Some((1, 5)), Kind::Other("external texture"), 1),
        ("push", None, Kind::PushConstants, 1),
    ];
    let listed = found.resources.iter().map(|one| (&*one.name, one.slot, one.kind, one.count));
    assert_eq!(listed.collect::<Vec<_>>(), expected);
    assert_eq!(found.resources[0].ty, found.resources[2].ty);
    assert_eq!(found.resources[3].ty, None);
    let [(name, size, location)] = &found.workgroups[..] else { panic!("{:?}", found.workgroups) };
    assert_eq!((&**name, *size, location.line), ("main", [16, 4, 1], Some(14)));
}

#[test]
fn a_slot_selects_its_buffer() {
    let shader = memory(SHADER, &[]);
    assert_eq!(ask(&shader, Query::Binding(0, 0)).unwrap().strides[0].0, 32);
    assert_eq!(offsets(ask(&shader, Query::Binding(0, 2))), [0, 16]);
    let many = ask(&shader, Query::Binding(0, 1)).unwrap();
    assert!(matches!(many.types[many.root.unwrap()], Type::Array { len: None, stride: 32, .. }));
    assert_refused(ask(&shader, Query::Binding(1, 3)), &["`shadow`", "not a buffer"]);
    assert_refused(ask(&shader, Query::Binding(2, 0)), &["group 2, binding 0", "(1, 5)"]);
}

#[test]
fn push_constants_have_two_spellings() {
    for text in [SHADER, &SHADER.replace("push_constant", "immediate")] {
        assert_eq!(offsets(ask(&memory(text, &[]), Query::PushConstants)), [0, 16]);
    }
    assert_refused(ask(&memory("", &[]), Query::PushConstants), &["no push constants"]);
}

#[test]
fn unknown_values_matter_only_for_slots_that_they_may_affect() {
    let text = "@group(0) @binding(0) var<uniform> a: u32;
        @group(#{G}) @binding(1) var<uniform> b: u32;
        @group(G) @binding(3) var<uniform> d: u32;
        #ifdef X\n@group(0) @binding(2) var<uniform> c: u32;\n#endif";
    let shader = memory(text, &[]);
    assert!(ask(&shader, Query::Binding(0, 0)).is_ok());
    assert_refused(ask(&shader, Query::Binding(0, 1)), &["`G` has no value"]);
    assert_refused(ask(&shader, Query::Binding(0, 2)), &["`X` has no value"]);
    assert_refused(ask(&memory(text, &[("G", "3")]), Query::Resources), &["`X` has no value"]);
}

#[test]
fn a_shared_slot_must_have_one_type() {
    let text =
        "@group(0) @binding(0) var<uniform> a: u32; @group(0) @binding(0) var<uniform> b: u32;";
    assert!(ask(&memory(text, &[]), Query::Binding(0, 0)).is_ok());
    let text = text.replace("b: u32", "b: f32");
    assert_refused(ask(&memory(&text, &[]), Query::Binding(0, 0)), &["`a`", "`b`"]);
}

#[test]
fn imported_resources_count_when_the_shader_reaches_them() {
    let project = Project::new(&[
        ("main.wesl", "import super::lib::{named, idle, shade}; fn main() { shade(named); }"),
        (
            "lib.wesl",
            "@group(0) @binding(0) var named: sampler; @group(0) @binding(1) var used: sampler;
            @group(0) @binding(2) var idle: sampler;
            @if(X) @group(0) @binding(3) var unused: sampler; fn shade() { _ = used; }",
        ),
    ]);
    assert_eq!(names(project.resources()), "named used");
}

const LIB: &str = "#define_import_path lib\n@group(0) @binding(0) var used: sampler;
    fn helper() { _ = used; }\n#ifdef GONE\nfn gone() {}\n#endif";

#[test]
fn an_unused_import_need_not_resolve() {
    for main in [
        "#import lib::{helper, gone}\nfn main() { helper(); }",
        "#import lib::{helper, gone}\nstruct T { gone: u32 } fn main(gone: T) { helper(gone.gone); }",
        "#import lib::{helper, gone}\nfn gone() { helper(); } fn main() { gone(); }",
        "#import lib::helper\n#import other::thing\nfn main() { let x = max(1, 2); helper(x); }",
        "import super::lib::helper; import other::*; fn main() { helper(vec2f()); }",
    ] {
        let project = Project::new(&[("main.wgsl", main), ("lib.wgsl", LIB)]).folder(".");
        assert_eq!(names(project.resources()), "used", "{main}");
        assert_eq!(names(project.define("GONE", "false").resources()), "used", "{main}");
    }
}

#[test]
fn the_text_of_a_define_can_reach_a_resource() {
    let project = |main| Project::new(&[("main.wgsl", main), ("lib.wgsl", LIB)]).folder(".");
    let given = project("#import lib::helper\nfn main() { SHADE(); }").define("SHADE", "helper");
    assert_eq!(names(given.resources()), "used");
    let main =
        "import super::lib::helper;\n#ifdef X\n#define SHADE helper\n#endif\nfn f() { SHADE(); }";
    assert_refused(project(main).resources(), &["`X` has no value"]);
}

#[test]
fn a_declaration_that_may_be_absent_does_not_hide_an_imported_one() {
    let main = "import super::lib::*; @if(X) fn helper() {} fn main() { helper(); }";
    let project = || Project::new(&[("main.wesl", main), ("lib.wgsl", LIB)]);
    assert_refused(project().resources(), &["`X` has no value"]);
    assert_eq!(names(project().define("X", "true").resources()), "");
    assert_eq!(names(project().define("X", "false").resources()), "used");
}

#[test]
fn a_module_that_the_host_generates_needs_only_its_values() {
    let text = "import config::{ON, OFF}; fn main() { _ = ON && OFF; }";
    let list = |defines| ask(&memory(text, defines), Query::Resources);
    assert_eq!(names(list(&[("ON", "true"), ("OFF", "false")])), "");
    assert_refused(list(&[("ON", "true")]), &["cannot import `config::OFF`"]);
}

#[test]
fn a_list_that_may_be_incomplete_is_refused() {
    for text in [
        "#include <gone>",
        "import gone::f; fn main() { f(); }",
        "import gone::*; fn main() { f(); }",
        "#import gone::all\nfn main() { f(); }",
        "fn main() { gone::f(); }",
    ] {
        assert_refused(ask(&memory(text, &[]), Query::Resources), &["cannot import `gone"]);
    }
    let main = "#import lib::gone\nfn main() { gone(); }";
    let project = Project::new(&[("main.wgsl", main), ("lib.wgsl", LIB)]).folder(".");
    assert_refused(project.define("GONE", "false").resources(), &["cannot import `lib::gone`"]);
    let text = "override N = 64; @compute @workgroup_size(N) fn main() {}";
    assert_refused(ask(&memory(text, &[]), Query::Resources), &["override `N`"]);
    assert_eq!(
        ask(&memory(text, &[("N", "32")]), Query::Resources).unwrap().workgroups[0].1,
        [32, 1, 1]
    );
}
