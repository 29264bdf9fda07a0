//! Each `language` of a table has the layouts of its compiler, and its text asks for them.

use super::*;
use gpu_layout::Kind;
use gpu_layout_compiler_tests::Scratch;

#[derive(GpuLayout)]
struct Ray {
    time: f32,
    origin: Vector<f32, 3>,
    direction: Vector<f32, 3>,
    skew: Vector<f32, 2>,
    weights: [f32; 5],
}

macro_rules! table {
    ($name:ident, $language:ident $(, $uniform:ident, $storage:ident, $push:ident)?) => {
        #[derive(GpuBindings)]
        #[gpu(language = $language, workgroup_size(1))]
        struct $name {
            #[gpu(binding = 0, uniform(Ray) $(, rules = $uniform)?)]
            first: (),
            #[gpu(binding = 1, storage([Ray]) $(, rules = $storage)?)]
            rays: (),
            #[gpu(binding = 2, storage([Vector<f32, 3>]) $(, rules = $storage)?)]
            points: (),
            #[gpu(push_constants(Ray), budget = 256 $(, rules = $push)?)]
            last: (),
        }
    };
}

table!(DxLayout, hlsl_dx_layout);
table!(Vulkan, hlsl_vulkan);
table!(Slang, slang);
table!(Direct3d, hlsl, HlslCbuffer, HlslStructured, HlslCbuffer);
table!(Scalar, hlsl, HlslStructured, HlslStructured, HlslStructured);
table!(SlangScalar, slang, ScalarBlock, ScalarBlock, ScalarBlock);
table!(SlangSwapped, slang, Std430, Std140, Std140);
table!(Mixed, hlsl_vulkan, RelaxedStd140, HlslStructured, RelaxedStd430);

const MAIN: &str = "[numthreads(1, 1, 1)] void main() {
    rays[0].weights[1] = first.skew.x + last.direction.y + points[1].z;
}";

/// The offset of `direction` and of `weights[1]` in the uniform, the storage and the push constants.
fn offsets<B: GpuBindings>() -> [[usize; 2]; 3] {
    [0, 1, 3].map(|index| {
        let layout = B::BINDINGS[index].layout().unwrap();
        let ray = if let Kind::Array { element, .. } = layout.kind() { element } else { layout };
        ["direction", "weights[1]"].map(|path| ray.offset_of(path).unwrap())
    })
}

/// DXC gives push constants the rules of a structured buffer, whatever its flags.
#[test]
fn tables_for_dxc_have_its_offsets() {
    assert_eq!(offsets::<DxLayout>(), [[16, 64], [16, 40], [16, 40]]);
    assert_eq!(offsets::<Vulkan>(), [[16, 64], [16, 44], [16, 44]]);
}

#[track_caller]
fn assert_slang_agrees<B: GpuBindings>(flags: &str) {
    let text = declared::<B, HlslStructured>() + MAIN;
    Spirv::of_hlsl(&text, flags).shader().check_bindings::<B>().unwrap();
}

#[test]
#[ignore = "needs slangc and spirv-tools"]
fn slang_gives_each_buffer_the_rules_of_its_table() {
    assert_slang_agrees::<Slang>("");
    assert_slang_agrees::<SlangScalar>("");
    assert_slang_agrees::<SlangSwapped>("");
    assert_slang_agrees::<DxLayout>("-fvk-use-dx-layout");
    assert_slang_agrees::<Direct3d>("-fvk-use-dx-layout");
    assert_slang_agrees::<Scalar>("-fvk-use-c-layout");
}

/// The rows for Slang in the manual's table of compilers.
#[test]
#[ignore = "needs slangc and spirv-tools"]
fn each_flag_of_slang_has_its_rule_sets() {
    #[derive(GpuLayout)]
    struct Tailed(f64, f32);
    #[derive(GpuLayout)]
    struct Telling(f32, Vector<f32, 3>, Tailed, f32, [f32; 5]);
    let source = "struct Tailed { double _0; float _1; };
        struct Telling { float _0; float3 _1; Tailed _2; float _3; float _4[5]; };
        [[vk::binding(0)]] ConstantBuffer<Telling> first;
        [[vk::binding(1)]] RWStructuredBuffer<Telling> second;
        [[vk::push_constant]] ConstantBuffer<Telling> third;
        [numthreads(1, 1, 1)] void main() { second[0]._0 = first._0 + third._0; }";
    macro_rules! rows {
        ($($flags:literal: $uniform:ident, $storage:ident, $push:ident;)+) => {$({
            #[derive(GpuBindings)]
            struct Row {
                #[gpu(binding = 0, uniform(Telling), rules = $uniform)]
                first: (),
                #[gpu(binding = 1, storage([Telling]), rules = $storage)]
                second: (),
                #[gpu(push_constants(Telling), budget = 256, rules = $push)]
                third: (),
            }
            Spirv::of_hlsl(source, $flags).shader().check_bindings::<Row>().expect($flags);
        })+};
    }
    rows! {
        "": Std140, Std430, Std430;
        "-fvk-use-gl-layout": Std140, Std430, Std430;
        "-fvk-use-scalar-layout": ScalarBlock, ScalarBlock, ScalarBlock;
        "-fvk-use-c-layout": HlslStructured, HlslStructured, HlslStructured;
        "-fvk-use-dx-layout": HlslCbuffer, ScalarBlock, HlslCbuffer;
    }
}

#[test]
#[ignore = "needs clang-19"]
fn push_constants_refuse_a_target_that_would_move_them() {
    let preprocess = |text: &str, flags: &str| {
        Scratch::with("a.hlsl", text).run(&format!("clang-19 -E -x c {flags} a.hlsl"))
    };
    let text = declared::<DxLayout, HlslStructured>();
    assert!(preprocess(&text, "-D__spirv__").unwrap().contains("ConstantBuffer<Ray> last;"));
    assert!(preprocess(&text, "").unwrap_err().contains("Direct3D gives push constants other"));

    let text = declared::<Direct3d, HlslStructured>();
    assert!(preprocess(&text, "").unwrap().contains("ConstantBuffer<Ray> last;"));
    assert!(preprocess(&text, "-D__spirv__").unwrap_err().contains("DXC's SPIR-V gives push"));
}

#[test]
#[ignore = "needs slangc and spirv-tools"]
fn a_plain_hlsl_table_is_right_under_every_flag_if_it_builds() {
    #[derive(GpuLayout)]
    struct Spaced {
        #[gpu(size = 16)]
        time: f32,
        origin: Vector<f32, 3>,
        index: u32,
    }
    #[derive(GpuBindings)]
    #[gpu(language = hlsl, workgroup_size(1))]
    struct Plain {
        #[gpu(binding = 0, uniform(Draw))]
        first: (),
        #[gpu(binding = 1, storage([Spaced]))]
        all: (),
        #[gpu(push_constants(Draw))]
        last: (),
    }
    let text = declared::<Plain, HlslStructured>();
    assert!(!text.contains("compile with") && !text.contains("#if"), "{text}");
    let main = "[numthreads(1, 1, 1)] void main() { all_[first.index].index = last.index; }";
    for flags in ["", "-fvk-use-dx-layout", "-fvk-use-scalar-layout"] {
        Spirv::of_hlsl(&(text.clone() + main), flags).shader().check_bindings::<Plain>().unwrap();
    }
}

#[test]
fn buffers_that_need_different_flags_are_refused() {
    let error = ShaderFile::<RelaxedStd430>::new().bindings::<Mixed>().build().unwrap_err();
    assert!(
        error.to_string().starts_with("`rays` is under HlslStructured, which needs other"),
        "{error}"
    );
}
