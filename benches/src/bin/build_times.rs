//! Times the compiler on generated crates that use gpu-layout or a peer.
//!
//! `cargo run --release --bin build_times -- [check] [shader] [header] [release] [scaling] [soa] [clean]`

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

const OURS: &str = concat!(
    "gpu-layout = { path = '",
    env!("CARGO_MANIFEST_DIR"),
    "/../gpu-layout', features = ['glam'] }\nglam = '0.34'"
);
const CHECKER: &str =
    "const_shader_layout = { version = '0.5', features = ['derive', 'glam_034'] }\nglam = '0.34'";
const ENCASE: &str = "encase = '0.13'\nglam = { version = '0.34', features = ['encase-013'] }";
const SOA_RS: &str = "soa-rs = '1'\nglam = '0.34'";

/// Groups of fields that fill whole rows of 16 bytes, so that Rust and WGSL agree.
const EXACT: &[&[&str]] = &[
    &["Vec4"],
    &["Mat4"],
    &["Vec3", "f32"],
    &["Vec2", "u32", "i32"],
    &["f32", "f32", "u32", "u32"],
    &["UVec4"],
];
/// Fields that need repacking.
const AWKWARD: &[&[&str]] = &[
    &["Vec3"],
    &["f32"],
    &["Vec2"],
    &["u32"],
    &["Mat3"],
    &["Vec4"],
    &["Mat4"],
    &["i32"],
    &["Vec3"],
];

const NAMES: &str =
    "position base_color world_from_local roughness flags near far uv_scale time index tint";

/// The names and types of the fields of `count` structs, with 8 to 11 in each.
fn structs<'a>(count: usize, groups: &[&[&'a str]]) -> Vec<Vec<(&'a str, &'a str)>> {
    let mut state = 7_u64;
    let fields = |_| {
        let mut types = Vec::new();
        while types.len() < 8 {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            types.extend(groups[(state >> 33) as usize % groups.len()]);
        }
        NAMES.split(' ').zip(types).collect()
    };
    (0..count).map(fields).collect()
}

/// Those structs in Rust. `before` and `after` may use `NAME` for the struct's name.
fn source(count: usize, groups: &[&[&str]], before: &str, after: &str) -> String {
    let mut text = String::from("#![allow(unused_imports)]\nuse glam::*;\n");
    for (index, fields) in structs(count, groups).iter().enumerate() {
        let fields: String =
            fields.iter().map(|(name, ty)| format!("pub {name}: {ty}, ")).collect();
        let [before, after] =
            [before, after].map(|text| text.replace("NAME", &format!("S{index}")));
        _ = writeln!(
            text,
            "#[derive(Clone, Copy)]\n{before}\n#[repr(C)]\npub struct S{index} {{ {fields}}}\n{after}"
        );
    }
    text
}

struct Project(PathBuf);

impl Project {
    fn new(name: &str, dependencies: &str, source: &str) -> Self {
        let folder = scratch().join(name);
        fs::create_dir_all(folder.join("src")).unwrap();
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[dependencies]\n{dependencies}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::write(folder.join("src/lib.rs"), source).unwrap();
        Self(folder)
    }

    /// Seconds to compile the crate anew, with its dependencies unless `clean`.
    fn time(&self, command: &[&str], clean: bool) -> f64 {
        let target = if clean { self.0.join("target") } else { scratch().join("target") };
        if clean {
            _ = fs::remove_dir_all(&target);
        }
        let lib = self.0.join("src/lib.rs");
        fs::write(&lib, fs::read(&lib).unwrap()).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(command).arg("--quiet").current_dir(&self.0);
        cargo.env("CARGO_TARGET_DIR", target).env("CARGO_INCREMENTAL", "0");
        let start = Instant::now();
        assert!(cargo.status().unwrap().success(), "{} does not build", self.0.display());
        start.elapsed().as_secs_f64()
    }
}

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("target/build-times")
}

/// Prints the best of `rounds` interleaved times for both, after one that builds dependencies.
fn compare(label: &str, pair: [Project; 2], command: &[&str], rounds: usize) {
    let clean = label.starts_with("clean");
    let mut best = [f64::MAX; 2];
    for _ in 0..=rounds {
        for (project, best) in pair.iter().zip(&mut best) {
            *best = best.min(project.time(command, clean));
        }
    }
    println!("| {label} | {:.2} s | {:.2} s | {:.2} |", best[0], best[1], best[1] / best[0]);
}

fn asserted(count: usize) -> Project {
    let before = "#[derive(gpu_layout::GpuLayout)]\n#[gpu_assert(exact(gpu_layout::WgslStorage))]";
    Project::new(&format!("check-{count}"), OURS, &source(count, EXACT, before, ""))
}

/// Structs that are each checked against their twin in one WGSL file, whose names are `spelled`.
fn checked(name: &str, spelled: fn(&str) -> String) -> Project {
    let mut shader = String::from(
        "alias Vec2 = vec2f; alias Vec3 = vec3f; alias Vec4 = vec4f; alias UVec4 = vec4u; alias Mat4 = mat4x4f;\n",
    );
    for (index, fields) in structs(200, EXACT).iter().enumerate() {
        let members: String =
            fields.iter().map(|(name, ty)| format!("    {}: {ty},\n", spelled(name))).collect();
        _ = writeln!(shader, "struct S{index} {{\n{members}}}");
    }
    let before =
        "#[derive(gpu_layout::GpuLayout)]\n#[gpu_assert(shader(\"all.wgsl\", name = \"NAME\"))]";
    let dependencies = OURS.replace("['glam']", "['glam', 'wgsl']");
    let project = Project::new(name, &dependencies, &source(200, EXACT, before, ""));
    fs::write(project.0.join("all.wgsl"), shader).unwrap();
    project
}

/// One struct that is checked against the end of a CUDA file of so many other `lines`.
fn after_header(lines: usize) -> Project {
    let part = |index| {
        format!(
            "#define TILE_{index} (4 * {index} + 4)\n\
             constexpr int kRows{index} = TILE_{index} / 2;\n\
             struct Block{index} {{\n\
                 float4 scale; // For each row.\n\
                 uint8_t quants[kRows{index}];\n\
             }};\n\
             template <typename T> __device__ T load{index}(const Block{index} *blocks, int i) {{\n\
                 const Block{index} &block = blocks[i / TILE_{index}];\n\
                 return T(block.quants[i % kRows{index}]) * block.scale.x;\n\
             }}\n"
        )
    };
    let header: String = (0..lines / 10).map(part).collect();
    let source = "#[derive(gpu_layout::GpuLayout)]\n#[repr(C)]\n\
                  #[gpu_assert(shader(\"all.cu\", name = \"Last\"))]\npub struct Last { pub a: f32, pub b: u32 }";
    let project = Project::new(&format!("header-{lines}"), &with_features("'c-family'"), source);
    fs::write(project.0.join("all.cu"), header + "struct Last { float a; unsigned b; };\n")
        .unwrap();
    project
}

/// Our dependency line alone.
fn with_features(features: &str) -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    format!("gpu-layout = {{ path = '{folder}/../gpu-layout', features = [{features}] }}")
}

fn peer_asserted() -> Project {
    let before = "#[derive(const_shader_layout::ShaderLayout)]";
    Project::new("check-peer", CHECKER, &source(200, EXACT, before, ""))
}

fn written(count: usize) -> Project {
    let write = "impl NAME { #[inline(never)] pub fn pack(all: &[Self], out: &mut [u8]) { <gpu_layout::WgslStorage as gpu_layout::Rules>::write(all, out).unwrap(); } }";
    Project::new(
        &format!("write-{count}"),
        OURS,
        &source(count, AWKWARD, "#[derive(gpu_layout::GpuLayout)]", write),
    )
}

fn main() {
    let wanted =
        |name: &str| env::args().len() == 1 || env::args().any(|argument| argument == name);
    println!("| Build | first | second | second / first |\n|---|---|---|---|");
    if wanted("check") {
        compare(
            "check 200 asserted structs: ours, const_shader_layout",
            [asserted(200), peer_asserted()],
            &["check"],
            6,
        );
    }
    if wanted("shader") {
        for (label, ours) in [
            ("the same names", checked("shader", str::to_owned)),
            ("other spellings", checked("shader-spelled", |name| name.replace('_', ""))),
        ] {
            let label =
                format!("check 200 structs against WGSL with {label}: ours, const_shader_layout");
            compare(&label, [ours, peer_asserted()], &["check"], 6);
        }
    }
    if wanted("header") {
        let pair = [after_header(10_000), after_header(0)];
        compare("check a struct against CUDA: after 10,000 lines, alone", pair, &["check"], 6);
    }
    if wanted("release") {
        let write = "impl NAME { #[inline(never)] pub fn pack(all: &[Self], out: &mut [u8]) { encase::StorageBuffer::new(out).write(all).unwrap(); } }";
        let peer = Project::new(
            "write-peer",
            ENCASE,
            &source(200, AWKWARD, "#[derive(encase::ShaderType)]", write),
        );
        compare(
            "release build of 200 slice writers: ours, encase",
            [written(200), peer],
            &["build", "--release"],
            1,
        );
    }
    if wanted("scaling") {
        compare("check: our 200, our 2,000", [asserted(200), asserted(2000)], &["check"], 2);
        compare(
            "release build: our 200, our 2,000",
            [written(200), written(2000)],
            &["build", "--release"],
            0,
        );
    }
    if wanted("soa") {
        let ours = Project::new(
            "soa",
            OURS,
            &source(200, AWKWARD, "#[derive(gpu_layout::GpuLayout)]\n#[gpu(soa)]", ""),
        );
        let peer = Project::new(
            "soa-peer",
            SOA_RS,
            &format!("{}use soa_rs::Soars;", source(200, AWKWARD, "#[derive(Soars)]", "")),
        );
        compare("check 200 SoA structs: ours, soa-rs", [ours, peer], &["check"], 2);
    }
    if wanted("clean") {
        for features in ["", "'c-family'", "'wgsl'"] {
            let ours = Project::new("clean", &with_features(features), "");
            let label = format!("clean debug build with features [{features}]: ours, encase");
            compare(
                &label,
                [ours, Project::new("clean-peer", "encase = '0.13'", "")],
                &["build"],
                2,
            );
        }
    }
}
