//! The resources and workgroup sizes of GLSL, HLSL and Slang.

use gpu_layout_model::rules::sets::{HlslCbuffer, RelaxedStd140, RelaxedStd430, Std140, Std430};
use gpu_layout_reflect::ResourceKind::{self, *};
use gpu_layout_reflect::Type;

use crate::buffers::source;
use crate::project::{Answer, assert_refused};

/// Returns each resource's name, binding, kind and count.
fn listed(answer: Answer) -> Vec<(String, Option<u32>, ResourceKind, u32)> {
    let resources = answer.unwrap().resources;
    resources
        .iter()
        .map(|it| (it.name.to_string(), it.slot.map(|it| it.1), it.kind, it.count))
        .collect()
}

fn sizes(answer: Answer) -> Vec<[u32; 3]> {
    answer.unwrap().workgroups.iter().map(|it| it.1).collect()
}

fn texture(dimension: &'static str, sample: &'static str, combined: bool) -> ResourceKind {
    Texture { dimension, sample, multisampled: false, combined }
}

#[cfg(feature = "spirv")]
#[test]
fn sources_agree_with_their_compiled_modules() {
    use crate::project::ask;
    use gpu_layout_reflect::{Query, Shader, Source};

    for (text, module) in [
        ("resources.frag", "resources.spv"),
        ("blocks.comp", "blocks.spv"),
        ("pointers.comp", "pointers.spv"),
    ] {
        let [ours, theirs] = [text, module].map(|file| {
            let path = format!("{}/tests/spirv/{file}", env!("CARGO_MANIFEST_DIR"));
            let mut shader = Shader::new(Source::File(path.into()));
            shader.defines.extend((text == "blocks.comp").then(|| ("COUNT".into(), "3".into())));
            let answer = ask(&shader, Query::Resources);
            let reflection = answer.clone().unwrap();
            let bytes =
                reflection.resources.iter().map(|it| it.ty.map(|ty| reflection.types[ty].size()));
            (bytes.collect::<Vec<_>>(), sizes(answer.clone()), listed(answer))
        });
        assert_eq!(ours, theirs, "{text}");
    }
}

#[test]
fn kinds_of_hlsl() {
    let project = source(
        "a.hlsl",
        "struct S { float a; float3 b; }; static float x; groupshared float y[4];
        [[vk::constant_id(0)]] const int N = 2;
        [[vk::push_constant]] ConstantBuffer<S> push;
        [[vk::shader_record_ext]] ConstantBuffer<S> record;
        cbuffer Frame : register(b0) { S s; }
        [[vk::binding(1)]] RWStructuredBuffer<S> items[2][3] : register(u9, space9);
        ByteAddressBuffer raw[] : register(t2);
        TextureCubeArray<uint2> cubes : register(t3), more : register(T4);
        [[vk::image_format(\"rgba8snorm\")]] RWTexture3D<snorm float4> image : register(u5);
        SamplerComparisonState compare : register(s6);
        [[vk::combinedImageSampler]] Texture2D both : register(t7);
        [[vk::combinedImageSampler]] SamplerState its : register(s7);
        AppendStructuredBuffer<S> queue : register(u8);",
    );
    assert_refused(project.resources(), &["hlsl_vulkan"]);
    let project = project.table("hlsl_vulkan");
    let image = StorageTexture { dimension: "3d", format: "rgba8snorm", reads: true, writes: true };
    let expected = [
        ("Frame", Some(0), Uniform, 1),
        ("items", Some(1), Storage { read_only: false }, 6),
        ("raw", Some(2), Storage { read_only: true }, 0),
        ("cubes", Some(3), texture("cube_array", "u32", false), 1),
        ("more", Some(4), texture("cube_array", "u32", false), 1),
        ("image", Some(5), image, 1),
        ("compare", Some(6), Sampler { comparison: Some(true) }, 1),
        ("both", Some(7), texture("2d", "f32", true), 1),
        ("queue", Some(8), Other("buffer with a counter"), 1),
        ("push", None, PushConstants, 1),
    ];
    assert_eq!(listed(project.resources()), expected.map(|it| (it.0.to_owned(), it.1, it.2, it.3)));
}

#[test]
fn a_table_gives_each_kind_of_buffer_its_rules() {
    let text = "struct S { float a[2]; float b; };
        ConstantBuffer<S> u : register(b0); [[vk::push_constant]] S p;";
    for (language, bytes) in
        [("hlsl", [24, 24]), ("hlsl_vulkan", [36, 12]), ("hlsl_dx_layout", [24, 12])]
    {
        let reflection = source("a.hlsl", text).table(language).resources().unwrap();
        let types = reflection.resources.iter().map(|it| &reflection.types[it.ty.unwrap()]);
        assert_eq!(types.map(Type::size).collect::<Vec<_>>(), bytes, "{language}");
    }
}

/// Slang's formats are those of its modules, and DXC's are read from its source.
#[test]
fn a_storage_texture_has_the_format_that_its_compiler_guesses() {
    for (declaration, of_dxc, of_slang) in [
        ("RWTexture2D<float4>", "rgba32float", ""),
        ("RWTexture2D<float3>", "", ""),
        ("RWTexture2D<uint>", "r32uint", "r32uint"),
        ("RWTexture2D<int2>", "rg32sint", "rg32sint"),
        ("RWTexture2D<uint3>", "", ""),
        ("RWTexture2D<uint64_t>", "r64uint", "r64uint"),
        ("RWTexture2D<half4>", "", "rgba16float"),
        ("RWTexture2D<uint16_t>", "", "r16uint"),
        ("RWTexture2D<unorm float4>", "rgba32float", "rgba8unorm"),
        ("RWTexture2D<snorm float3>", "", "rgba8snorm"),
        ("[[vk::image_format(\"r8ui\")]] RWTexture2D<uint>", "r8uint", "r8uint"),
    ] {
        for (file, language, format) in [
            ("a.hlsl", "hlsl_vulkan", of_dxc),
            ("a.hlsl", "slang", of_slang),
            ("a.slang", "slang", of_slang),
            ("a.hlsl", "hlsl", if declaration.starts_with('[') { of_dxc } else { "" }),
        ] {
            let project = source(file, &format!("{declaration} t : register(u0);")).table(language);
            let kind = StorageTexture { dimension: "2d", format, reads: true, writes: true };
            assert_eq!(listed(project.resources())[0].2, kind, "{declaration} for {language}");
        }
    }
}

#[test]
fn direct3d_packs_a_texture_buffer_as_a_constant_buffer() {
    let text = "struct S { float a[2]; float b; };
        TextureBuffer<S> u : register(t0); tbuffer T : register(t1) { float a[2]; float b; }";
    for (language, bytes) in [("hlsl", 24), ("hlsl_dx_layout", 24), ("hlsl_vulkan", 12)] {
        let reflection = source("a.hlsl", text).table(language).resources().unwrap();
        let types = reflection.resources.iter().map(|it| &reflection.types[it.ty.unwrap()]);
        assert_eq!(types.map(Type::size).collect::<Vec<_>>(), [bytes; 2], "{language}");
    }
}

#[test]
fn the_rules_of_one_kind_of_buffer_are_not_for_another() {
    let project = || {
        let text = "struct S { float3 a; float b; float2 c; };
            ConstantBuffer<S> one : register(b0); StructuredBuffer<S> many : register(t0);
            [[vk::push_constant]] S push;";
        source("a.hlsl", text)
    };
    assert_refused(project().under::<Std430>().named("one"), &["a.hlsl:2", "`Std140`"]);
    assert_refused(project().under::<RelaxedStd430>().named("one"), &["`RelaxedStd140`"]);
    assert_refused(project().under::<Std140>().named("many"), &["`Std430`"]);
    assert_refused(project().under::<RelaxedStd140>().push_constants(), &["`RelaxedStd430`"]);

    assert_refused(project().under::<HlslCbuffer>().binding(0, 0), &["more than one"]);
    // The structured buffer does not make it an array's element under these rules.
    assert!(project().under::<HlslCbuffer>().named("S").unwrap().strides.is_empty());
}

#[test]
fn workgroup_sizes() {
    let glsl = "layout(local_size_x = 4 * 2, local_size_z_id = 1) in; layout(local_size_y = 2) in;";
    assert_eq!(sizes(source("a.comp", glsl).resources()), [[8, 2, 1]]);
    assert_eq!(sizes(source("a.comp", glsl).define("1", "5").resources()), [[8, 2, 5]]);
    assert_eq!(sizes(source("a.comp", "").resources()), [[1, 1, 1]]);
    assert!(sizes(source("a.frag", "layout(early_fragment_tests) in;").resources()).is_empty());
    let slang = "[vk::constant_id(0)] const int N = 4; [numthreads(N, 2, 1)] void a() {}
        [numthreads(3)] void b() {} [shader(\"mesh\")] [numthreads(9, 1, 1)] void c() {}";
    assert_eq!(sizes(source("a.slang", slang).resources()), [[4, 2, 1], [3, 1, 1]]);
    assert_eq!(sizes(source("a.slang", slang).define("N", "16").resources())[0], [16, 2, 1]);
}

#[test]
fn no_resource_is_skipped() {
    for (file, text, cause) in [
        ("a.frag", "uniform sampler2D t;", "no slot for `t`"),
        ("a.frag", "layout(set = 1) buffer B { float a; };", "no slot for `B`"),
        ("a.frag", "uniform mat4 loose;", "outside of any buffer"),
        ("a.frag", "layout(binding = 0) uniform Mystery m;", "`Mystery`"),
        ("a.frag", "layout(binding = SLOT) uniform sampler s;", "`SLOT`"),
        ("a.frag", "layout(binding = 4294967296) uniform sampler s;", "slot"),
        ("a.frag", "#ifdef X\nlayout(binding = 0) uniform sampler s;\n#endif", "`X`"),
        ("a.frag", "#ifdef X\nlayout(binding = 0) buffer B { float a; };\n#endif", "`X`"),
        (
            "a.frag",
            "#ifdef X\n#define Q layout(binding = 0) uniform\n#else\n#define Q const\n#endif\nQ sampler s;",
            "`X`",
        ),
        (
            "a.frag",
            "#ifdef X\n#define MORE layout(binding = 0) uniform sampler s;\n#else\n#define MORE\n#endif\nMORE",
            "`X`",
        ),
        ("a.frag", "#include \"bindings.glsl\"", "bindings.glsl"),
        ("a.frag", "BINDING(0) sampler s;", "`BINDING`"),
        ("a.frag", "BINDINGS;", "`BINDINGS`"),
        ("a.frag", "BINDINGS(0)\nvoid main() {}", "`BINDINGS`"),
        ("a.frag", "layout(binding = 0) UNIFORM sampler s;", "fix:"),
        ("a.comp", "layout(local_size_x = 0) in;", "0 wide"),
        ("a.comp", "layout(SIZES) in;", "`SIZES`"),
        ("a.comp", "#if X\nlayout(local_size_x = 2) in;\n#endif", "`X`"),
        ("a.hlsl", "Texture2D t;", "no slot for `t`"),
        ("a.hlsl", "Texture2D t : register(space1);", "no slot for `t`"),
        ("a.hlsl", "const float loose = 1;", "static const"),
        ("a.hlsl", "struct M { Texture2D t; }; M m : register(t0);", "`m`"),
        ("a.hlsl", "StructuredBuffer<float, 4> b : register(t0);", "template arguments"),
        ("a.hlsl", "void main(uniform float k) {}", "`k`"),
        ("a.hlsl", "#if X\n[numthreads(1, 1, 1)]\n#endif\nvoid main() {}", "`X`"),
        (
            "a.slang",
            "struct S { float a; } [vk::binding(0, 1)] ParameterBlock<S> p;",
            "ParameterBlock",
        ),
        (
            "a.slang",
            "[numthreads(1, 1, 1)] void run(RWStructuredBuffer<int> b) {}",
            "no slot for `b`",
        ),
        ("a.slang", "import missing;", "`missing`"),
        ("a.slang", "[shader(\"vertex\")] void run(t : Texture2D) {}", "fix:"),
        ("a.hlsl", "#if X\nstatic\n#endif\nfloat a;", "`X`"),
    ] {
        assert_refused(source(file, text).table("hlsl_vulkan").resources(), &[file, cause, "fix:"]);
    }
}
