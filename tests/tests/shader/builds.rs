//! What only a real build shows: large inputs, and a module that build.rs makes.

use crate::scratch::Scratch;

/// Joins what `item` makes of each number below `count`.
fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// Rust source and WGSL whose structs `S`, or whose table, agree. rustc warns of slow consts.
fn large_inputs() -> Vec<(&'static str, String, String)> {
    let checked = |options: &str, fields: String| {
        format!(
            "#[derive(GpuLayout)] #[gpu_assert(under(WgslStorage, shader(FILE, name = \"S\", {options})))] pub struct S {{ {fields} }}\n"
        )
    };
    let of = |members: String| format!("struct S {{ {members} }}\n");
    let levels = |count: usize, fields: &dyn Fn(usize) -> String, derive: &str| {
        each(count, |level| format!("{derive} struct L{} {{ {} }}\n", level + 1, fields(level)))
    };
    const DERIVE: &str = "#[derive(GpuLayout)] pub";
    const LEAF: [&str; 2] =
        ["#[derive(GpuLayout)] pub struct L0 { x: f32, y: f32 }\n", "struct L0 { xy: vec2f }\n"];
    let twice = |level| format!("a: L{level}, b: L{level}");
    let once = |level| format!("a: f32, b: L{level}, c: f32");
    vec![
        (
            "arrays",
            format!(
                "{}{}{}",
                LEAF[0],
                levels(15, &|level| format!("x: [L{level}; 2]"), DERIVE),
                checked("", "x: L15".into())
            ),
            format!(
                "{}{}{}",
                LEAF[1],
                levels(15, &|level| format!("x: array<L{level}, 2>"), ""),
                of("x: L15".into())
            ),
        ),
        (
            "doubling",
            format!("{}{}{}", LEAF[0], levels(24, &twice, DERIVE), checked("", "x: L24".into())),
            format!("{}{}{}", LEAF[1], levels(24, &twice, ""), of("x: L24".into())),
        ),
        (
            "deep",
            format!("{}{}{}", LEAF[0], levels(30, &once, DERIVE), checked("", "x: L30".into())),
            format!(
                "struct L0 {{ xy: array<f32, 2> }}\n{}{}",
                levels(29, &once, ""),
                of("a: f32, b: L29, c: f32".into())
            ),
        ),
        (
            "other_names",
            checked("any_names", each(1024, |at| format!("field_number_{at}: f32, "))),
            of(each(1024, |at| format!("member_number_{at}: f32, "))),
        ),
        (
            "matrices",
            checked("", each(1024, |at| format!("m{at}: Matrix<f32, 4, 4>, "))),
            of(each(1024, |at| format!("m{at}: mat4x4f, "))),
        ),
        (
            "columns",
            checked("", each(256, |at| format!("m{at}: Matrix<f32, 4, 4>, "))),
            of(each(1024, |at| format!("c{at}: vec4f, "))),
        ),
        (
            "joined",
            format!("{}{}", LEAF[0], checked("", each(512, |at| format!("point{at}: L0, ")))),
            of(each(512, |at| format!("point{at}_x: f32, point{at}_y: f32, "))),
        ),
        (
            "bindings",
            format!(
                "{}#[derive(GpuBindings)] #[gpu_assert(shader(FILE))] pub struct Table {{ {} }}",
                LEAF[0],
                each(400, |at| format!("#[gpu(binding = {at}, uniform(L0))] pub field{at}: (), "))
            ),
            LEAF[1].to_string()
                + &each(400, |at| {
                    format!("@group(0) @binding({at}) var<uniform> resource{at}: L0;\n")
                }),
        ),
    ]
}

#[test]
fn large_inputs_are_compared_to_their_ends() {
    let scratch = Scratch::new("large", "");
    let mut modules = String::from("#![deny(warnings)] #![allow(dead_code)]\n");
    for (name, rust, shader) in large_inputs() {
        scratch.write(
            &format!("src/{name}.rs"),
            &format!("use gpu_layout::prelude::*;\n{rust}")
                .replace("FILE", &format!("\"{name}.wgsl\"")),
        );
        scratch.write(&format!("{name}.wgsl"), &shader);
        modules += &format!("mod {name};\n");
    }
    scratch.write("src/lib.rs", &modules);
    scratch.cargo("check");

    for (name, _, shader) in large_inputs() {
        let at = ["f32", "vec2f", "vec4f", "mat4x4f"]
            .iter()
            .filter_map(|ty| Some((shader.rfind(ty)?, ty.len())))
            .max();
        let (start, len) = at.unwrap();
        scratch.write(
            &format!("{name}.wgsl"),
            &format!("{}u32{}", &shader[..start], &shader[start + len..]),
        );
    }
    let errors = scratch.try_cargo("check --message-format=short").unwrap_err();
    let failed = errors.lines().filter(|line| line.contains("but the shader"));
    assert_eq!(failed.count(), large_inputs().len(), "{errors}");
    assert!(!errors.contains("long time"), "{errors}");
}

#[test]
fn a_shader_that_the_build_script_makes_is_never_stale() {
    let scratch = Scratch::new("generated", "");
    scratch.write(
        "build.rs",
        r#"fn main() {
            println!("cargo::rerun-if-changed=fog.txt");
            std::fs::copy("fog.txt", std::env::var("OUT_DIR").unwrap() + "/fog.wgsl").unwrap();
        }"#,
    );
    scratch.write(
        "src/lib.rs",
        r#"#[derive(gpu_layout::GpuLayout)]
        #[gpu_assert(shader(concat!(env!("OUT_DIR"), "/", "fog.wgsl"), name = "Fog", undefined = false))]
        pub struct Fog { density: f32 }"#,
    );
    scratch.write("fog.txt", "struct Fog { density: f32, @if(UNLISTED) other: f32 }");
    scratch.cargo("check");
    scratch.write("fog.txt", "struct Fog { density: u32 }");
    let errors = scratch.try_cargo("check").unwrap_err();
    assert!(errors.contains("`Fog::density` is `f32`"), "{errors}");
}

#[test]
fn c_family_source_needs_its_feature_and_its_includes_are_watched() {
    let scratch = Scratch::new("included", "");
    scratch.write(
        "src/lib.rs",
        r#"#[derive(gpu_layout::GpuLayout)]
        #[gpu_assert(shader("fog.cu", name = "Fog"))]
        pub struct Fog { density: f32 }"#,
    );
    scratch.write("fog.cu", "#include \"real.h\"\nstruct Fog { real density; };");
    scratch.write("real.h", "typedef float real;");
    let errors = scratch.try_cargo("check").unwrap_err();
    assert!(errors.contains("turn on the `c-family` feature"), "{errors}");

    const CHECK: &str = "check --features gpu-layout/c-family";
    scratch.cargo(CHECK);
    scratch.write("real.h", "typedef int real;");
    let errors = scratch.try_cargo(CHECK).unwrap_err();
    assert!(errors.contains("`Fog::density` is `int`"), "{errors}");
}
