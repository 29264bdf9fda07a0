//! The text of declarations. `tests/compilers` gives such text to real compilers.
#![allow(dead_code)]

use gpu_layout::GoldenError;
use gpu_layout::prelude::*;
use half::f16;
use std::{fs, path::Path};

/// A lamp.
#[derive(GpuLayout)]
struct Light {
    color: Vector<f32, 4>,
    /// In lumens.
    #[gpu(size = 16)]
    power: f32,
    class: u32,
}

#[test]
fn wgsl_has_fillers() {
    let expected = "\
// A lamp.
struct Light {
    color: vec4<f32>,
    // In lumens.
    power: f32,
    _gpu_pad0: u32,
    _gpu_pad1: u32,
    _gpu_pad2: u32,
    class_: u32,
}
";
    assert_eq!(declare::<Light, WgslStorage>(), expected);
}

#[test]
fn a_wgsl_uniform_has_an_attribute_only_where_it_allows_no_filler() {
    #[derive(GpuLayout)]
    struct Fog(f32);
    #[derive(GpuLayout)]
    struct Frame {
        #[gpu(size = 32)]
        fog: Fog,
        color: Vector<f32, 4>,
    }
    let members = "@size(16) fog: Fog,\n    _gpu_pad0: vec4<u32>,\n    color: vec4<f32>,\n}\n";
    assert!(declare::<Frame, WgslUniform>().ends_with(members));
    let mut shader = gpu_layout::Shader::from_source("a.wgsl", declare::<Frame, WebGl2>());
    shader.check(layout::<Frame, WebGl2>(), gpu_layout::Select::Name("Frame")).unwrap();
    assert!(!declare::<Frame, WgslStorage>().contains('@'));
    assert_eq!(declare::<Light, WgslUniform>(), declare::<Light, WgslStorage>());
}

#[test]
fn a_long_gap_in_wgsl_is_an_array_that_keeps_the_alignment() {
    #[derive(GpuLayout)]
    struct Words(#[gpu(size = 1_000_000)] f32, f32);
    #[derive(GpuLayout)]
    struct Halves(#[gpu(size = 1024)] f16, f16);
    assert!(declare::<Words, WgslUniform>().contains("_gpu_pad3: array<_gpu_pad_u32, 62499>,"));
    assert!(declare::<Halves, WgslUniform>().contains("_gpu_pad7: array<_gpu_pad_f16, 63>,"));
}

#[test]
fn glsl_has_fillers() {
    let expected = "\
// A lamp.
struct Light {
    vec4 color;
    // In lumens.
    float power;
    uint _gpu_pad0[3];
    uint class_;
};
";
    assert_eq!(declare::<Light, Std430>(), expected);
}

#[test]
fn a_constant_buffer_has_no_arrays_of_fillers() {
    let expected = "\
// A lamp.
struct Light {
    float4 color;
    // In lumens.
    float power;
    uint _gpu_pad0;
    uint _gpu_pad1;
    uint _gpu_pad2;
    uint class_;
};
";
    assert_eq!(declare::<Light, HlslCbuffer>(), expected);
}

const CUDA: &str = r#"#ifdef __CUDACC_RTC__
#define gpu_layout_offsetof(T, m) __INTADDR__(&((T *)0)->m)
#else
#define gpu_layout_offsetof(T, m) __builtin_offsetof(T, m)
#endif

// A lamp.
struct Light {
    float4 color;
    // In lumens.
    float power;
    unsigned char _gpu_pad0[12];
    unsigned int class_;
};
static_assert(sizeof(Light) == 48, "the size of Light must be 48");
static_assert(alignof(Light) == 16, "the alignment of Light must be 16");
static_assert(gpu_layout_offsetof(Light, color) == 0, "the offset of Light.color must be 0");
static_assert(gpu_layout_offsetof(Light, power) == 16, "the offset of Light.power must be 16");
static_assert(gpu_layout_offsetof(Light, class_) == 32, "the offset of Light.class_ must be 32");
"#;

#[test]
fn the_c_family_asserts_its_layout() {
    assert_eq!(declare::<Light, Cuda>(), CUDA);
    let hip =
        CUDA.split_once("\n\n").unwrap().1.replace("gpu_layout_offsetof", "__builtin_offsetof");
    assert_eq!(declare::<Light, Hip>(), hip);
    let metal = hip.replace("unsigned ", "u");
    assert_eq!(declare::<Light, Msl>(), metal);
    let opencl = metal
        .replace("struct", "typedef struct")
        .replace("};", "} Light;")
        .replace("static_assert", "_Static_assert")
        .replace("alignof", "_Alignof");
    assert_eq!(declare::<Light, OpenCl>(), opencl);
}

#[test]
fn a_file_declares_each_thing_once() {
    #[derive(GpuLayout)]
    struct Scene {
        lights: [Light; 2],
    }
    let file = ShaderFile::<Std430>::new().constant("N", 2_u32).declare::<Scene>();
    let text = file.build().unwrap();
    assert!(text.find("struct Light").unwrap() < text.find("struct Scene").unwrap());
    assert_eq!(file.declare::<Light>().declare::<Scene>().constant("N", 2_u32).build(), Ok(text));
}

#[test]
fn a_file_starts_with_what_its_types_need() {
    #[derive(GpuLayout)]
    struct Halves(f16, f16);
    fn head<R: Rules>() -> String {
        let text = ShaderFile::<R>::new().declare::<Halves>().build().unwrap();
        text.lines().skip(1).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }
    assert_eq!(head::<WgslStorage>(), "enable f16;");
    assert_eq!(head::<Cuda>(), "#include <cuda_fp16.h>");
    assert_eq!(head::<Msl>(), "#include <metal_stdlib>\nusing namespace metal;");
    assert_eq!(head::<OpenCl>(), "#pragma OPENCL EXTENSION cl_khr_fp16 : enable");
    assert!(head::<Hip>().ends_with("#ifndef __HIPCC_RTC__\n#include <hip/hip_fp16.h>\n#endif"));
    assert_eq!(
        head::<ScalarBlock>(),
        "#extension GL_EXT_scalar_block_layout : require\n\
         #extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n\
         #extension GL_EXT_shader_16bit_storage : require"
    );
}

#[test]
fn two_types_of_one_name_are_an_error() {
    #[derive(GpuLayout)]
    #[gpu(rename = "Light")]
    struct Other(u32);
    let error = ShaderFile::<Msl>::new().declare::<Light>().declare::<Other>().build().unwrap_err();
    assert!(error.to_string().contains("both be called `Light` in Msl"), "{error}");
}

#[test]
fn metal_refuses_to_copy_rows_with_atomics() {
    #[derive(Clone, Copy, GpuLayout)]
    #[gpu(soa)]
    struct Bin {
        #[gpu(atomic)]
        hits: u32,
    }
    let error = ShaderFile::<Msl>::new().soa::<Bin>().build().unwrap_err();
    assert!(error.to_string().contains("`hits` is atomic"), "{error}");
    assert!(ShaderFile::<Cuda>::new().soa::<Bin>().build().unwrap().contains("Bin_load"));
}

#[test]
fn a_stale_file_fails_with_a_diff_whatever_its_line_ends() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("light.wgsl");
    let file = ShaderFile::<WgslStorage>::new().declare::<Light>();
    let windows = format!("\u{FEFF}{}", file.build().unwrap().replace('\n', "\r\n"));
    fs::write(&path, &windows).unwrap();
    file.check_golden(&path).unwrap();
    file.check_golden(&path).unwrap();

    fs::write(&path, windows.replace("class_: u32", "class_: i32")).unwrap();
    let Err(GoldenError::Changed(_, diff)) = file.check_golden(&path) else { panic!("it passed") };
    let words: Vec<_> = diff.split_whitespace().collect();
    assert_eq!(words, ["-", "class_:", "i32,", "+", "class_:", "u32,"]);
}

#[test]
fn a_newtype_of_its_own_address_is_an_integer() {
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Link(DevicePtr<Link>);
    #[derive(GpuLayout)]
    struct Chain {
        first: Link,
        others: [Link; 5],
    }
    assert!(declare::<Chain, Cuda>().contains("unsigned long long first; // device address"));
    assert!(declare::<Chain, Std140>().contains("uint64_t first; // device address"));
}

#[test]
fn a_rename_applies_in_each_use_that_shows_the_name() {
    #[derive(GpuLayout)]
    #[repr(C)]
    #[gpu(rename = "Uv")]
    struct Point {
        #[gpu(rename = "u")]
        x: f32,
        y: f32,
    }
    #[derive(GpuLayout)]
    struct Uses {
        #[gpu(vector)]
        lanes: Point,
        #[gpu(flatten)]
        members: Point,
        nested: Point,
    }
    let expected = "\
struct Uv {
    u: f32,
    y: f32,
}

struct Uses {
    lanes: vec2<f32>,
    u: f32,
    y: f32,
    nested: Uv,
}
";
    assert_eq!(declare::<Uses, WgslStorage>(), expected);
}

/// The flags that the file of a table names, or its error.
fn hlsl_flags<B: GpuBindings>() -> String {
    match ShaderFile::<HlslStructured>::new().bindings::<B>().build() {
        Ok(text) => text
            .lines()
            .filter_map(|line| line.strip_prefix("// For SPIR-V, compile with "))
            .collect(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn hlsl_names_the_flags_that_suit_all_its_buffers() {
    #[derive(GpuLayout)]
    struct Weights([f32; 5], Vector<f32, 4>);
    macro_rules! flags {
        ($($name:ident($($options:tt)+)),+) => {{
            #[derive(GpuBindings)]
            #[gpu(language = hlsl)]
            struct Table { $(#[gpu($($options)+)] $name: ()),+ }
            hlsl_flags::<Table>()
        }};
    }
    let scalar = "DXC's -fvk-use-scalar-layout or Slang's -fvk-use-c-layout.";
    let all = flags!(
        s(binding = 0, storage([Light]), rules = HlslStructured),
        u(binding = 1, uniform(Weights), rules = HlslStructured),
        p(push_constants(Light), rules = HlslStructured)
    );
    assert_eq!(all, scalar);
    let storage = flags!(s(binding = 0, storage([Light]), rules = HlslStructured));
    assert_eq!(storage, format!("-fvk-use-dx-layout, or {scalar}"));

    // Every `language` agrees on this uniform, and a scalar layout does not.
    assert_eq!(flags!(u(binding = 0, uniform(Weights))), "");
    let before = flags!(
        u(binding = 0, uniform(Weights)),
        s(binding = 1, storage([Light]), rules = HlslStructured)
    );
    let after = flags!(
        s(binding = 0, storage([Light]), rules = HlslStructured),
        u(binding = 1, uniform(Weights))
    );
    assert_eq!([before, after], ["-fvk-use-dx-layout."; 2]);
    let mixed = flags!(
        u(binding = 0, uniform(Light), rules = HlslStructured),
        v(binding = 1, uniform(Weights))
    );
    assert!(mixed.starts_with("`v` is under HlslCbuffer, which needs other"), "{mixed}");

    assert_eq!(
        flags!(s(binding = 0, storage(Light), rules = HlslCbuffer)),
        "`s` is under HlslCbuffer, which no HLSL compiler gives to a storage buffer\n\
         fix: set its `rules` to RelaxedStd430 or HlslStructured, whichever your compiler and its \
         flags use"
    );
}

#[test]
fn a_struct_serves_as_uniform_and_storage_once_its_nested_struct_is_filled() {
    #[derive(GpuLayout)]
    struct Fog(f32);
    #[derive(GpuLayout)]
    #[gpu(size = 16)]
    struct SizedFog(f32);
    #[derive(GpuLayout)]
    #[repr(C)]
    struct PaddedFog(f32, #[gpu(pad)] [u32; 3]);
    #[derive(GpuLayout)]
    struct Frame<F>(F, #[gpu(align = 16)] f32);
    #[derive(GpuBindings)]
    struct Both<F: GpuLayout> {
        #[gpu(binding = 0, uniform(Frame<F>))]
        current: (),
        #[gpu(binding = 1, storage([Frame<F>]))]
        earlier: F,
    }
    #[derive(GpuBindings)]
    struct StorageFirst {
        #[gpu(binding = 0, storage([Frame<Fog>]))]
        earlier: (),
        #[gpu(binding = 1, uniform(Frame<Fog>))]
        current: (),
    }
    let file = ShaderFile::<WgslStorage>::new;
    for refused in [file().bindings::<Both<Fog>>(), file().bindings::<StorageFirst>()] {
        let error = refused.build().unwrap_err().to_string();
        assert!(
            error.contains("fix: make `Fog` 16 bytes long, with `#[gpu(size = 16)]`"),
            "{error}"
        );
    }

    fn assert_has_one_text<B: GpuBindings>() {
        let text = declare_bindings::<B, WgslStorage>();
        assert!(!text.contains("@size") && !text.contains("@align"), "{text}");
        gpu_layout::Shader::from_source("a.wgsl", text).check_bindings::<B>().unwrap();
    }
    assert_has_one_text::<Both<SizedFog>>();
    assert_has_one_text::<Both<PaddedFog>>();
}

#[test]
fn an_error_has_its_kind_and_the_name_concerned() {
    use gpu_layout::DeclareErrorKind::{MissingScalar, NameClash, RuntimeArray};
    #[derive(GpuLayout)]
    struct Open {
        items: Vec<f32>,
    }
    let errors = [
        ShaderFile::<Cuda>::new().constant("N", 1_u32).constant("N", 2_u32).build(),
        ShaderFile::<Msl>::new().constant("FAR", 1.0_f64).build(),
        ShaderFile::<HlslStructured>::new().declare::<Open>().build(),
    ];
    assert_eq!(
        errors.map(Result::unwrap_err).map(|error| (error.kind, error.name, error.rules)),
        [
            (NameClash, "N".into(), "Cuda"),
            (MissingScalar(gpu_layout::Scalar::F64), "FAR".into(), "Msl"),
            (RuntimeArray, "Open".into(), "HlslStructured"),
        ]
    );
}

#[test]
fn the_parts_of_a_table_compare_and_print_as_they_are_written() {
    use gpu_layout::bindings::BindingKind;
    #[derive(GpuBindings)]
    #[gpu(workgroup_size(8, 4))]
    struct Table {
        #[gpu(binding = 0, texture(2d_array, u32), stages(vertex, fragment))]
        masks: (),
        #[gpu(binding = 1, storage([f32]))]
        source: (),
        #[gpu(binding = 2, storage([f32]))]
        target: (),
        #[gpu(binding = 3, storage([u32]))]
        counts: (),
    }
    let [masks, source, target, counts] = Table::BINDINGS else { panic!() };
    assert!(source != target && source.kind == target.kind && source.kind != counts.kind);

    let BindingKind::Texture { dimension, sample, .. } = masks.kind else { panic!() };
    let (stages, size) = (masks.stages, Table::WORKGROUP_SIZE.unwrap());
    assert_eq!(
        format!("{dimension} {sample}; {stages}; {size}"),
        "2d_array u32; vertex, fragment; 8 x 4 x 1"
    );
}

#[test]
fn assertions_end_at_a_pointer_to_an_array_that_leads_back() {
    #[derive(GpuLayout)]
    struct Node {
        children: DevicePtr<[Node; 2]>,
        grid: DevicePtr<[[Node; 2]; 3]>,
        pairs: DevicePtr<[[Node; 2]]>,
        indirect: DevicePtr<DevicePtr<[Node; 2]>>,
        holders: DevicePtr<[Holder; 2]>,
        leaves: DevicePtr<[Leaf; 2]>,
    }
    #[derive(GpuLayout)]
    struct Holder {
        node: Node,
    }
    #[derive(GpuLayout)]
    struct Leaf {
        mass: f32,
        parents: DevicePtr<[Node; 2]>,
    }

    let text = ShaderFile::<Cuda>::new().assertions::<Node>().build().unwrap();
    for member in ["children", "grid", "pairs", "indirect[0]", "holders", "leaves[0][0].parents"] {
        let demand = format!("the type of Node.{member} must be a pointer or unsigned long long");
        assert!(text.contains(&demand), "{member}");
    }
    assert!(text.contains("the type of Node.leaves[0][0].mass must be float"));
}
