//! Names, comments, constants, pointers and helpers that a generator is likely to get wrong.
#![allow(dead_code)]

use gpu_layout::prelude::*;
use gpu_layout_compiler_tests::{assert_agrees, check, compile, require, under};

type Vec4 = Vector<f32, 4>;

include!(concat!(env!("OUT_DIR"), "/reserved.rs"));

#[track_caller]
fn assert_compiles<R: Rules>(text: &str) {
    compile::<R>(text).unwrap_or_else(|error| panic!("{error}"));
}

fn reserved_words_name_types<R: Rules>() {
    check::<R>(&[layout::<ReservedTypes, R>()]);
}
under!(reserved_words_name_types);

fn reserved_words_name_members<R: Rules>() {
    check::<R>(&[layout::<ReservedMembers, R>()]);
}
under!(reserved_words_name_members);

fn generics_tuples_and_odd_names<R: Rules>() {
    #[derive(GpuLayout)]
    struct Pair<T, const N: usize> {
        first: T,
        rest: [Vec4; N],
    }
    #[derive(GpuLayout)]
    struct Größe(Vec4, f32);
    #[derive(GpuLayout)]
    #[allow(non_snake_case)]
    struct Odd {
        a: Pair<f32, 1>,
        b: Pair<f32, 5>,
        c: Pair<Pair<Vec4, 1>, 1>,
        d: (f32, Vec4),
        e: (Vec4, (Vec4, u32)),
        Later: f32,
        r#struct: u32,
        struct_: u32,
        温度: f32,
        größe: Größe,
        Größe: Größe,
    }
    #[derive(GpuLayout)]
    struct Later {
        odd: Odd,
    }
    check::<R>(&[layout::<Later, R>()]);
}
under!(generics_tuples_and_odd_names);

fn comments_stay_comments<R: Rules>() {
    #[derive(GpuLayout)]
    #[repr(u32)]
    #[doc = "*/ oops \\"]
    enum Switch {
        #[doc = "oops \\"]
        On,
    }
    #[derive(GpuLayout)]
    #[doc = "/* oops\\"]
    struct Hostile {
        #[doc = "*/ oops /*"]
        a: Switch,
        #[doc = "backslash \\"]
        b: f32,
        #[doc = "backslash and space \\ \t"]
        c: f32,
        #[doc = "trigraph ??/"]
        d: f32,
        #[doc = "cr\roops\r\noops\\\roops"]
        e: f32,
        #[doc = "separator\u{2028}oops\u{2029}oops\u{85}oops\x0Boops\x0Coops"]
        f: f32,
        #[doc = "nul\0 eof\x1A bom\u{FEFF} bidi\u{202E} \"größe'\n#error oops"]
        g: f32,
    }
    check::<R>(&[layout::<Hostile, R>()]);
}
under!(comments_stay_comments);

fn constants_keep_their_extremes<R: Rules>() {
    #[derive(GpuLayout)]
    #[repr(i32)]
    enum Int {
        Min = i32::MIN,
        Max = i32::MAX,
    }
    #[derive(GpuLayout)]
    #[repr(u32)]
    enum Uint {
        Max = u32::MAX,
    }
    let mut file = ShaderFile::<R>::new()
        .declare::<Int>()
        .declare::<Uint>()
        .constant("YES", true)
        .constant("BYTE", i8::MIN)
        .constant("M_PI", std::f32::consts::PI)
        .constant("LARGEST", f32::MAX)
        .constant("LOWEST", f32::MIN)
        .constant("TINY", f32::from_bits(1))
        .constant("ROUND", 1e20_f32);
    if !R::RULES.name().starts_with("Wgsl") && R::RULES.name() != "Msl" {
        file = file.constant("DOUBLE", f64::MAX).constant("TENTH", -0.1_f64);
    }
    let text = file.build().unwrap();
    let facts = "Int_Min < 0 && Int_Min + Int_Max == -1 && Int_Max == 2147483647 \
                 && Uint_Max / 2u == 2147483647u && BYTE == -128 && YES";
    assert_compiles::<R>(&(text.clone() + &require::<R>(facts)));
    assert!(compile::<R>(&(text + &require::<R>("BYTE == 128"))).is_err());
}
under!(constants_keep_their_extremes);

fn wide_enums_keep_their_extremes<R: Rules>() {
    #[derive(GpuLayout)]
    #[repr(i64)]
    enum Long {
        Min = i64::MIN,
        Max = i64::MAX,
    }
    #[derive(GpuLayout)]
    #[repr(u64)]
    enum Ulong {
        Max = u64::MAX,
    }
    let text = ShaderFile::<R>::new().declare::<Long>().declare::<Ulong>().build().unwrap();
    let facts =
        "Long_Min + Long_Max == -1 && (Long_Max >> 62) == 1 && ((Ulong_Max >> 62) & 3u) == 3u";
    assert_compiles::<R>(&(text + &require::<R>(facts)));
}
under!(wide_enums_keep_their_extremes: glsl, hlsl, c_family);

fn pointers_may_form_cycles<R: Rules>() {
    #[derive(GpuLayout)]
    struct Node {
        value: u32,
        next: DevicePtr<Node>,
        #[gpu(array)]
        children: [DevicePtr<Node>; 2],
        owner: DevicePtr<Tree>,
        forest: DevicePtr<[Tree; 2]>,
        rings: DevicePtr<[[Node; 5]]>,
    }
    #[derive(GpuLayout)]
    struct Tree {
        root: Node,
        nodes: DevicePtr<[Node]>,
        table: DevicePtr<[DevicePtr<[f32; 5]>]>,
        other: DevicePtr<[DevicePtr<u32>]>,
        untyped: DevicePtr<()>,
        samples: DevicePtr<Samples>,
    }
    #[derive(GpuLayout)]
    struct Samples {
        count: u32,
        values: Vec<Vec4>,
    }
    check::<R>(&[layout::<Node, R>(), layout::<Tree, R>()]);
    check::<R>(&[layout::<Tree, R>()]);
}
under!(pointers_may_form_cycles: glsl, hlsl, c_family);

fn columns_load_and_store<R: Rules>() {
    #[derive(Clone, Copy, GpuLayout)]
    #[gpu(soa)]
    struct Motion {
        velocity: Vector<f32, 3>,
        spin: half::f16,
    }
    #[derive(Clone, Copy, GpuLayout)]
    struct Range {
        low: f32,
        high: f32,
    }
    #[derive(Clone, Copy, GpuLayout)]
    #[repr(transparent)]
    struct Spaced(#[gpu(size = 32)] f32);
    #[derive(Clone, Copy, GpuLayout)]
    #[gpu(soa)]
    struct Particle {
        #[gpu(soa)]
        motion: Motion,
        range: Range,
        alive: bool,
        class: u8,
        #[gpu(rename = "weight", align = 32)]
        mass: f32,
        #[gpu(vector)]
        color: [f32; 4],
        history: [[u32; 5]; 6],
        basis: Matrix<f32, 3, 3>,
        #[gpu(row_major)]
        rows: Matrix<f32, 2, 3>,
        spaced: Spaced,
        ranges: [Range; 2],
        link: DevicePtr<Range>,
        #[gpu(skip)]
        host: usize,
    }
    let mut text = ShaderFile::<R>::new().soa::<Particle>().soa::<Motion>().build().unwrap();
    if R::RULES.name() == "Msl" {
        // Metal can copy a struct between address spaces, and its stand-in cannot.
        text = text.replace("device ", "");
    }
    let prefix = if matches!(R::RULES.name(), "Cuda" | "Hip") { "__global__ " } else { "" };
    text += &format!(
        "{prefix}void advance(ParticlePtrs ptrs) {{ Particle_store(ptrs, 1u, Particle_load(ptrs, 0u)); \
         Motion_store(ptrs.motion, 1u, Motion_load(ptrs.motion, 0u)); }}\n"
    );
    assert_agrees(&text, &[layout::<Particle, R>(), layout::<ParticlePtrs, R>()]);
}
under!(columns_load_and_store: glsl, c_family);

fn a_missing_filler_is_noticed<R: Rules>() {
    #[derive(GpuLayout)]
    struct Spaced {
        #[gpu(size = 8)]
        first: f32,
        second: f32,
    }
    let roots = [layout::<Spaced, R>()];
    let text = check::<R>(&roots);
    let kept = |line: &&str| !line.contains("_gpu_pad") && !line.contains("_assert");
    let text: String = text.lines().filter(kept).flat_map(|line| [line, "\n"]).collect();
    assert_compiles::<R>(&text);
    let judge = std::panic::AssertUnwindSafe(|| assert_agrees(&text, &roots));
    assert!(std::panic::catch_unwind(judge).is_err());
}
under!(a_missing_filler_is_noticed);

#[test]
#[ignore = "needs glslangValidator and spirv-tools"]
fn types_that_differ_only_in_words_get_helpers_of_their_own() {
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct InWords(#[gpu(words)] [u16; 3]);
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Apart(#[gpu(flatten)] [u16; 3]);
    #[derive(GpuLayout)]
    struct Both {
        apart: [Apart; 2],
        near: DevicePtr<DevicePtr<Apart>>,
        far: DevicePtr<DevicePtr<InWords>>,
        in_words: Vec<InWords>,
    }
    let text = check::<Std140>(&[layout::<Both, Std140>()]);
    assert_eq!(text.matches("buffer Ptr_Ptr").count(), 4, "two blocks, each announced:\n{text}");
}
