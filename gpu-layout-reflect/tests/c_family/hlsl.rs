//! Structs and buffers of HLSL. The numbers are those of DXC's documented and measured rules.

use gpu_layout_model::rules::sets::{
    HlslCbuffer, HlslStructured, RelaxedStd430, Std430, WgslStorage,
};
use gpu_layout_reflect::{Scalar, Type};

use crate::buffers::{member, orders, source};
use crate::project::{Project, assert_refused, offsets};

fn hlsl(text: &str) -> Project {
    source("a.hlsl", text)
}

#[test]
fn the_rules_give_the_layout() {
    let text = "struct S { float a[2] : A; unsigned int b; float2 c; float3 d; };";
    assert_refused(hlsl(text).named("S"), &["a.hlsl:1", "rules =", "HlslCbuffer"]);
    assert_refused(hlsl(text).under::<WgslStorage>().named("S"), &["not a layout of HLSL"]);
    assert_eq!(offsets(hlsl(text).under::<HlslCbuffer>().named("S")), [0, 20, 24, 32]);
    assert_eq!(offsets(hlsl(text).under::<HlslStructured>().named("S")), [0, 8, 12, 20]);
    assert!(hlsl(text).under::<Std430>().named("S").unwrap().needs_rules);
}

#[test]
fn a_struct_wins_over_a_buffer_of_its_name() {
    let project = hlsl(
        "struct Scene { float a, b; };
        cbuffer Scene : register(b1, space2) { static const int N = 2; float first[N]; Scene scene; }
        StructuredBuffer<Scene> all : register(t0);",
    );
    let project = project.under::<HlslStructured>();
    assert_eq!(offsets(project.named("Scene")), [0, 4]);
    assert_eq!(project.named("Scene").unwrap().strides[0].0, 8);
    assert_eq!(offsets(project.binding(2, 1)), [0, 8]);
    let elements = project.named("all").unwrap();
    assert!(matches!(member(&elements, 0), Type::Array { len: None, stride: 8, .. }));
    assert_refused(project.under::<HlslCbuffer>().binding(0, 0), &["HlslCbuffer"]);
}

#[test]
fn a_matrix_names_its_rows_first() {
    let reflection = hlsl("struct S { float3x4 m; };").under::<HlslCbuffer>().named("S").unwrap();
    let (scalar, row_major) = (Scalar::F32, Some(false));
    assert_eq!(
        *member(&reflection, 0),
        Type::Matrix { scalar, columns: 4, rows: 3, row_major, stride: 16 }
    );
}

#[test]
fn the_pragma_holds_from_where_it_stands() {
    let text = "typedef float2x2 Plain; struct S { float2x2 a;
        #pragma pack_matrix(row_major)
        matrix<float, 2, 2> b; column_major float2x2 c; Plain d;
        };
        #pragma pack_matrix(column_major)
        struct T { Plain e; };";
    let project = hlsl(text).under::<HlslCbuffer>();
    assert_eq!(orders(project.named("S")), [false, true, false, true]);
    assert_refused(project.named("T"), &["a.hlsl:6", "alias"]);
    assert_refused(hlsl(text).under::<Std430>().named("S"), &["Slang ignores", "language = slang"]);
}

#[test]
fn a_hidden_pragma_matters_only_to_a_matrix_without_an_order() {
    for (hidden, cause) in [
        ("#include \"missing.hlsli\"", "missing.hlsli"),
        ("#if X\n#pragma pack_matrix(row_major)\n#endif", "`X`"),
    ] {
        let text =
            format!("{hidden}\nstruct S {{ float4x4 m; }}; struct T {{ row_major float4x4 m; }};");
        let project = hlsl(&text).under::<HlslCbuffer>();
        assert_refused(project.named("S"), &[cause]);
        assert_eq!(orders(project.named("T")), [true]);
    }
}

#[test]
fn narrow_types_need_the_flag() {
    let text =
        "struct S { vector<half, 2> a; min16uint b; float c; }; Texture2D<half4> t : register(t0);";
    let project = || hlsl(text).under::<HlslStructured>();
    assert_refused(project().named("S"), &["a.hlsl:1", "define(__HLSL_ENABLE_16_BIT = true)"]);
    assert_eq!(offsets(project().define("__HLSL_ENABLE_16_BIT", "true").named("S")), [0, 4, 8]);
    assert_eq!(offsets(project().define("__HLSL_ENABLE_16_BIT", "false").named("S")), [0, 8, 12]);
    assert_eq!(project().resources().unwrap().resources.len(), 1);
}

#[test]
fn only_vulkan_obeys_its_offsets() {
    let text =
        "[[vk::push_constant]] struct { float a; [[vk::offset(32)]] float b; float c; } push;";
    assert_eq!(offsets(hlsl(text).under::<RelaxedStd430>().push_constants()), [0, 32, 36]);
    let project = || hlsl(text).under::<HlslCbuffer>();
    assert_refused(project().push_constants(), &["Direct3D ignores", "__spirv__"]);
    assert_eq!(offsets(project().define("__spirv__", "true").push_constants()), [0, 32, 36]);
    assert_eq!(offsets(project().define("__spirv__", "false").push_constants()), [0, 4, 8]);
}

#[test]
fn bases_templates_and_bit_fields() {
    let text = "interface I { void f(); }; struct B { double a; float b; };
        template <typename T, int N> struct S : B, I { T c[N]; uint d : 30, : 1, e : 1, f : 2; void f() {} };";
    let reflection = hlsl(text).under::<HlslStructured>().named("S<uint16_t, 3>").unwrap();
    let Type::Bits { storage: Scalar::U32, fields } = member(&reflection, 3) else {
        panic!("{reflection:?}")
    };
    assert_eq!(
        fields.iter().map(|it| (&*it.name, it.first)).collect::<Vec<_>>(),
        [("d", 0), ("e", 31)]
    );
    assert_eq!(offsets(Ok(reflection)), [0, 8, 16, 24, 28]);
}

#[test]
fn two_buffers_in_one_slot_must_agree() {
    let text = "cbuffer A : register(b0) { float a; } StructuredBuffer<float> b : register(t0);";
    assert_refused(hlsl(text).under::<Std430>().binding(0, 0), &["more than one", "`A`", "`b`"]);
}

#[test]
fn wrong_buffers_are_refused() {
    for (text, cause) in [
        ("cbuffer B { float a : packoffset(c1); float b; }", "every member"),
        ("cbuffer B { float2 a : packoffset(c0.w); }", "byte 16"),
        ("cbuffer B { float4 a : packoffset(c0); float b : packoffset(c0.y); }", "overlaps"),
        ("cbuffer B { float a : packoffset(c0.q); }", "no register"),
        ("cbuffer B { float a : register(c4); }", "`register`"),
        ("cbuffer B { float16_t2x2 m; float16_t after; }", "new register"),
        ("struct B { float a : packoffset(c1); };", "`packoffset`"),
        ("struct B { [[vk::ofset(4)]] float a; };", "`ofset`"),
        ("struct B { int3x3 a; };", "matrix of integers"),
        ("struct B { float1x3 a; };", "one row"),
        ("struct B { float5 a; };", "`float5`"),
        ("struct B { vector<float, 5> a; };", "`vector`"),
        ("struct B { uint8_t a; };", "has no `u8`"),
        ("struct B { Texture2D t; };", "no bytes"),
        ("struct B { uint a : 3; uint16_t b : 3; };", "bit field"),
        ("struct B { uint a : 3; int b : 3; };", "bit field"),
        ("struct B { uint a : 33; };", "bit field"),
        ("static const int W = 3; struct B { uint a : W; };", "semantic or a width"),
        ("#include \"widths.h\"\nstruct B { uint a : WIDTH; };", "semantic or a width"),
        ("struct B { struct { float a; }; };", "no name"),
        ("struct B { union { float a; uint b; } u; };", "cannot read"),
        ("struct B { float *a; };", "pointer"),
        (
            "struct X { float a; }; struct Y { float b; }; struct B : X, Y { float c; };",
            "one struct",
        ),
        ("struct B : IUnknown { float a; };", "`IUnknown`"),
        ("const int N = 2; struct B { float a[N]; };", "`N`"),
        ("struct B { float a[sizeof(float)]; };", "depends on the buffer"),
    ] {
        let answer = hlsl(text).under::<HlslCbuffer>().named("B");
        assert_refused(answer, &["a.hlsl:1", cause, "fix:"]);
    }
    let text = "typedef row_major float2x3 M; StructuredBuffer<M> B;";
    assert_refused(hlsl(text).under::<HlslStructured>().named("B"), &["a.hlsl:1", "in a struct"]);
}
