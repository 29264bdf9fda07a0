//! Blocks of GLSL. The numbers are glslang's.

use gpu_layout_model::rules::sets::{Cuda, ScalarBlock, Std140, Std430};
use gpu_layout_reflect::Type;

use crate::buffers::{member, orders, source};
use crate::project::{Project, assert_refused, offsets};

const S: &str = "struct S { float a[2]; float b; };\n";

fn glsl(text: &str) -> Project {
    source("a.comp", &format!("{S}{text}"))
}

#[test]
fn a_struct_has_the_layout_of_its_block_whatever_the_rules_say() {
    let project = glsl("struct T { S s; }; layout(binding = 0) uniform U { T t[2]; };");
    let reflection = project.under::<Std430>().named("S").unwrap();
    assert!(!reflection.needs_rules && !reflection.is_buffer);
    assert_eq!(reflection.rules.as_deref(), Some("Std140"));
    assert_eq!(offsets(Ok(reflection)), [0, 32]);
}

#[test]
fn a_struct_in_no_block_needs_rules_of_glsl() {
    assert_refused(glsl("").named("S"), &["a.comp:1", "no block", "rules ="]);
    assert_refused(glsl("").under::<Cuda>().named("S"), &["Cuda is not a layout of GLSL"]);
    let reflection = glsl("").under::<Std430>().named("S").unwrap();
    assert!(reflection.needs_rules);
    assert_eq!(offsets(Ok(reflection)), [0, 8]);
}

#[test]
fn a_length_may_be_a_lane_or_a_whole_float() {
    let block = |head: &str, length: &str, tail: &str| {
        glsl(&format!("{head}\nbuffer B {{ float a[{length}]; float b; }};\n{tail}")).named("B")
    };
    let head = "layout(local_size_x = 8, local_size_y = 3) in; const uint U = 5;
        const uvec2 T = uvec2(U, U + 1); const ivec3 ALL = ivec3(7); const uvec3 M = uvec3(T, 2);
        const vec2 F = vec2(2, 2); uvec2 V = uvec2(2); const uvec2 I = ivec2(2);";
    for (length, count) in
        [("gl_WorkGroupSize.y", 3), ("T.x * T.y", 30), ("ALL.z", 7), ("int(4.0)", 4)]
    {
        assert_eq!(offsets(block(head, length, "")), [0, 4 * count]);
    }
    for length in
        ["T.z", "T.xy", "T.", "U.y", "M.y", "F.x", "V.x", "I.x", "int(4.5)", "int(4.0 / 3)"]
    {
        assert_refused(block(head, length, ""), &["integer"]);
    }
    for (head, tail) in [
        ("", ""),
        ("layout(local_size_x = 8, local_size_x_id = 0) in;", ""),
        ("layout(local_size_y = 8) in;", "layout(local_size_x = 8) in;"),
    ] {
        assert_refused(block(head, "gl_WorkGroupSize.x", tail), &["does not fix"]);
    }
    let circle = block("layout(local_size_x = gl_WorkGroupSize.x) in;", "gl_WorkGroupSize.x", "");
    assert!(circle.is_err() && block("const ivec2 T = ivec2(T.y);", "T.x", "").is_err());
}

#[test]
fn rules_choose_between_two_layouts() {
    let both = "layout(binding = 0) uniform U { S s; };\nlayout(binding = 1) buffer B { S t; };";
    assert_refused(glsl(both).named("S"), &["a.comp:2 (Std140)", "a.comp:3 (Std430)"]);
    assert_refused(glsl(both).under::<ScalarBlock>().named("S"), &["more than one layout"]);
    assert_eq!(offsets(glsl(both).under::<Std140>().named("S")), [0, 32]);
    assert_eq!(offsets(glsl(both).under::<Std430>().named("S")), [0, 8]);

    let strides = "struct T { float a; }; layout(binding = 0) uniform U { T s[2]; };
        layout(binding = 1) buffer B { T t[]; };";
    assert_refused(glsl(strides).named("T"), &["more than one layout"]);
    assert_eq!(glsl(strides).under::<Std140>().named("T").unwrap().strides[0].0, 16);

    let by_order = "struct M { mat4 m; }; buffer B { M a; layout(row_major) M b; };";
    assert_refused(glsl(by_order).under::<Std430>().named("M"), &["`row_major`"]);
}

#[test]
fn a_block_in_doubt_is_no_licence_for_other_rules() {
    for block in [
        "#ifdef X\nlayout(binding = 0) uniform U { S s; };\n#endif",
        "layout(binding = 0) uniform U {\n#ifdef X\nS s[2];\n#endif\n};",
    ] {
        assert_refused(glsl(block).named("S"), &["`X`"]);
        assert_refused(glsl(block).under::<Std430>().named("S"), &["`X`"]);
        assert_eq!(offsets(glsl(block).under::<Std140>().named("S")), [0, 32]);
    }
    let unreadable = glsl("layout(binding = 0) uniform U { Missing m; S s[N]; };");
    assert_eq!(offsets(unreadable.under::<Std430>().named("S")), [0, 32]);
}

#[test]
fn a_block_is_found_by_its_name_its_instance_and_its_slot() {
    let project = glsl(
        "out Data { vec4 v; } outer;
        layout(SET = 1) layout(binding = 1 + 1) uniform Data { float a; vec3 b; } data;
        layout(push_constant) uniform P { layout(offset = 16) float c[2]; float d; };",
    );
    for answer in [project.named("Data"), project.named("data"), project.binding(1, 2)] {
        let reflection = answer.unwrap();
        assert!(reflection.is_buffer);
        assert_eq!(reflection.types[reflection.root.unwrap()].size(), 28);
    }
    assert_eq!(offsets(project.push_constants()), [16, 24]);
    assert_refused(project.binding(0, 2), &["no buffer at set 0", "`data` (set 1, binding 2)"]);
    assert_refused(project.named("Date"), &["`S`", "`data`"]);
}

#[test]
fn defaults_hold_for_later_blocks_of_their_storage() {
    let project = glsl(
        "uniform A { float a[2]; mat2 m; };
        layout(scalar, row_major) uniform;
        uniform B { float b; vec3 v; mat2 n; layout(column_major) mat2 o; };
        buffer C { float c; vec3 w; mat2 p; };
        layout(push_constant) uniform D { float d; vec3 x; mat2 q; };",
    );
    for (name, second, by_rows) in
        [("A", 32, &[false][..]), ("B", 4, &[true, false]), ("C", 16, &[false]), ("D", 16, &[true])]
    {
        assert_eq!(offsets(project.named(name))[1], second, "{name}");
        assert_eq!(orders(project.named(name)), by_rows, "{name}");
    }
}

#[test]
fn a_default_that_may_be_hidden_is_refused_where_it_matters() {
    for (hidden, cause) in [
        ("#include \"missing.glsl\"", "missing.glsl"),
        ("layout(LAYOUT) uniform;", "`LAYOUT`"),
        ("#if X\nlayout(std430, row_major) uniform;\n#endif", "`X`"),
    ] {
        let project = glsl(&format!(
            "{hidden}\nuniform A {{ S a; }}; layout(std140) uniform B {{ S b; }};
            struct M {{ mat4 m; }}; layout(std140) uniform C {{ M c[2]; }};"
        ));
        assert_refused(project.named("A"), &[cause]);
        assert_eq!(offsets(project.named("B")), [0]);
        assert_refused(project.named("C"), &[cause]);
    }
}

#[test]
fn offsets_may_go_backwards() {
    let block = "buffer B { layout(offset = 16) float a; layout(offset = 0) float b; float c; };";
    assert_eq!(offsets(glsl(block).named("B")), [0, 4, 16]);
}

#[test]
fn references_keep_their_own_layout_and_may_form_a_cycle() {
    let project = glsl(
        "layout(buffer_reference) buffer Node;
        layout(buffer_reference, scalar) buffer Node { float a; vec3 b; Node next; S s; };
        layout(binding = 0) uniform U { float x; Node first; };",
    );
    let reflection = project.named("U").unwrap();
    let &Type::Pointer { pointee: Some(node), stride: None } = member(&reflection, 1) else {
        panic!("{reflection:?}");
    };
    let Type::Struct { members, .. } = &reflection.types[node] else { panic!("{reflection:?}") };
    assert_eq!(members.iter().map(|it| it.offset).collect::<Vec<_>>(), [0, 4, 16, 24]);
    assert_eq!(offsets(project.named("Node")), [0, 4, 16, 24]);
    assert_eq!(offsets(project.named("S")), [0, 8]);
}

#[test]
fn a_specialized_length_needs_its_value() {
    let text = "layout(constant_id = 3) const int N = 4; layout(constant_id = 3) const int TWIN = 4;
        const int M = N * 2; buffer Last { float a; float b[M]; }; buffer First { float c[N]; float d; };";
    assert_refused(glsl(text).named("Last"), &["`N`", "define(N = 4)"]);
    for name in ["N", "TWIN", "3"] {
        let project = glsl(text).define(name, "2");
        let reflection = project.named("Last").unwrap();
        assert!(matches!(member(&reflection, 1), Type::Array { len: Some(4), .. }));
        // A pipeline would leave `d` at byte 16.
        assert_refused(project.named("First"), &["would move a member"]);
    }
    assert_eq!(offsets(glsl(text).define("N", "4").named("First")), [0, 16]);
    assert_refused(glsl(text).define("N", "4294967297").named("Last"), &["`N` cannot be"]);
    assert_refused(glsl(text).define("N", "4").define("3", "5").named("Last"), &["one define"]);
}

#[test]
fn wrong_blocks_are_refused() {
    for (block, cause) in [
        ("layout(shared) uniform B { float a; };", "the driver decides"),
        ("layout(packed) uniform; uniform B { float a; };", "the driver decides"),
        ("layout(std410) uniform B { float a; };", "`std410`"),
        ("buffer B { layout(ofset = 4) float a; };", "`ofset`"),
        ("buffer B { layout(offset) float a; };", "lacks a number"),
        ("buffer B { layout(offset = 4) vec2 a; };", "byte 8"),
        ("buffer B { layout(offset = -4) float a; };", "is -4"),
        ("buffer B { vec4 a; layout(offset = 8) float b; };", "`b` overlaps `a`"),
        ("buffer B { layout(offset = 8) float a; layout(offset = 0) float b[]; };", "overlaps"),
        ("layout(std430) buffer B { layout(align = 12) float a; };", "power of two"),
        ("buffer B { float a; layout(align = 16) float b; };", "glslang ignores `align`"),
        ("buffer B { float a[]; float b; };", "without a length"),
        ("uniform B { float a[]; };", "without a length"),
        ("struct T { float a[]; }; buffer B { T t; };", "without a length"),
        ("struct T { layout(offset = 4) float a; }; buffer B { T t; };", "`offset`"),
        ("struct T { T t; }; buffer B { T t; };", "themselves"),
        ("buffer B { float a : 3; };", "integer"),
        ("buffer B { uint a : 3; };", "bit field"),
        ("buffer B { float3 a; };", "`float3`"),
        ("buffer B { imat3 a; };", "`imat3`"),
        ("buffer B { sampler2D a; };", "no bytes"),
        ("buffer B { };", "without data"),
        ("buffer B { float a[1 << 30][1 << 30][1 << 30]; };", "bytes"),
        ("int n = 3; buffer B { float a[n]; };", "`n`"),
        ("buffer B { float a; ", "never closed"),
    ] {
        assert_refused(glsl(block).named("B"), &["a.comp:2", cause, "fix:"]);
    }
}

#[test]
fn a_block_for_opengl_has_no_default_layout() {
    let project = source(
        "a.vert",
        "#version 330\nuniform A { float a; }; layout(std140) uniform B { float b; };",
    );
    assert_refused(project.named("A"), &["the driver decides"]);
    assert_eq!(offsets(project.named("B")), [0]);
}

#[test]
fn nesting_is_bounded() {
    let chain = |levels| {
        let structs = (1..levels).map(|it| format!("struct S{it} {{ S{} a; }};", it - 1));
        let text = format!(
            "struct S0 {{ mat2 a; }}; {} buffer B {{ S{} s; }};",
            structs.collect::<String>(),
            levels - 1
        );
        source("a.comp", &text)
    };
    assert_eq!(offsets(chain(31).named("B")), [0]);
    for name in ["B", "S0", "S4999"] {
        assert_refused(chain(5000).named(name), &["32 levels"]);
    }
}
