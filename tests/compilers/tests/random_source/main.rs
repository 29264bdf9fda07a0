//! Random declarations in varied spellings get from the reader the layout that a compiler gives the
//! same text. `GPU_LAYOUT_SEED` chooses them, and `GPU_LAYOUT_STRUCTS` their number.

mod c_check;
mod c_source;
mod shading_check;
mod shading_source;
mod tally;
mod text;

use gpu_layout_model::rules::sets::{
    HlslCbuffer, HlslStructured, Row, ScalarBlock, Std140, Std430,
};
use gpu_layout_reflect::Dialect::{self, *};
use shading_check::{Target, check};
use shading_source::{generate, matrices};
use tally::Tally;

fn structs_agree(dialect: Dialect) {
    Tally::of(|seed, count, tally| c_check::check(dialect, seed, count, tally));
}

fn slang_agrees(dialect: Dialect, file: &'static str) {
    let layouts = [
        ("", [Std140::RULES, Std430::RULES]),
        ("-fvk-use-dx-layout", [HlslCbuffer::RULES, ScalarBlock::RULES]),
        ("-fvk-use-c-layout", [HlslStructured::RULES; 2]),
        ("-fvk-use-scalar-layout", [ScalarBlock::RULES; 2]),
    ];
    Tally::of(|seed, count, tally| {
        for (number, (flag, rules)) in (0..).zip(layouts) {
            let command = &format!(
                "slangc -entry main -stage compute -target spirv -O0 -preserve-params {flag}"
            );
            let mut source = generate(dialect, seed + number, count.div_ceil(layouts.len()));
            if flag == "-fvk-use-c-layout" {
                // No rule set has the `bool` of one byte that this gives.
                source.0 = source.0.replace("bool", "uint").replace("JOIN(b, ool)", "uint");
            }
            check(
                file,
                Target { command, rules: Some(rules), macros: &["__spirv__"] },
                source,
                tally,
            );
        }
    });
}

#[test]
#[ignore = "needs nvcc"]
fn cuda() {
    structs_agree(Cuda);
}

#[test]
#[ignore = "needs hiprtc-compile"]
fn hip() {
    structs_agree(Hip);
}

#[test]
#[ignore = "needs clang-19"]
fn metal() {
    structs_agree(Metal);
}

#[test]
#[ignore = "needs clang-19"]
fn opencl() {
    structs_agree(OpenCl);
}

#[test]
#[ignore = "needs glslangValidator"]
fn glsl() {
    let command = "glslangValidator -V --target-env vulkan1.2";
    let target = Target { command, rules: None, macros: &[] };
    Tally::of(|seed, count, tally| check("a.comp", target, generate(Glsl, seed, count), tally));
}

/// Slang ignores the pragma, and glslang follows DXC as long as it is the same at a struct and its use.
#[test]
#[ignore = "needs glslangValidator"]
fn hlsl_pack_matrix() {
    let (command, rules) = ("glslangValidator -V -D -S frag -e main", Some([Std140::RULES; 2]));
    let target = Target { command, rules, macros: &["__hlsl_dx_compiler"] };
    Tally::of(|seed, count, tally| check("a.hlsl", target, matrices(seed, count), tally));
}

#[test]
#[ignore = "needs slangc"]
fn hlsl() {
    slang_agrees(Hlsl, "a.hlsl");
}

#[test]
#[ignore = "needs slangc"]
fn slang() {
    slang_agrees(Slang, "a.slang");
}
