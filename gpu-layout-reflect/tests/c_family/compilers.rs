//! The compilers confirm the layouts in `cases.rs`.

use std::fmt::Write;
use std::process::Command;

use crate::cases::{ALL, Case};
use crate::project::Project;

/// What the cases use of CUDA's headers, for a compiler that has none.
const CUDA: &str =
    "#define __host__\n#define __device__\n#define __align__(n) __declspec(align(n))\n";

/// Apple's compiler cannot be run, so its types are made from clang's vectors.
const METAL: &str = "#define device\n#define constant
template <class T, int N> using ext __attribute__((ext_vector_type(N))) = T;
namespace metal { template <class T, int N> using vec = ext<T, N>;
template <class T, int N> struct array { T all[N]; }; }
namespace simd { using float2 = ext<float, 2>; }
using uchar = unsigned char; using uint = unsigned; using half = _Float16; using half2 = ext<half, 2>;
using float3 = ext<float, 3>; using packed_float3 = float[3]; using float3x3 = float3[3];\n";

fn cases(languages: &'static [&str]) -> impl Iterator<Item = &'static Case> {
    ALL.iter().copied().flatten().filter(|case| languages.contains(&case.language))
}

/// Returns the source of a case, and assertions of its layout.
fn asserted(&Case { name, layout, source, language }: &Case) -> String {
    let (assert, align) = match language {
        "cl" => ("_Static_assert", "_Alignof"),
        _ => ("static_assert", "alignof"),
    };
    let mut text = format!("{source}\ntypedef {name} Root;\n");
    for part in layout.split(' ') {
        let condition = match (part.split_once('@'), part[1..].split_once('/')) {
            (Some((path, offset)), _) => format!("__builtin_offsetof(Root, {path}) == {offset}"),
            (_, Some((size, bytes))) => {
                format!("sizeof(Root) == {size} && {align}(Root) == {bytes}")
            }
            _ => panic!("`{part}` is no part of a layout"),
        };
        writeln!(text, "{assert}({condition}, \"{part} of {layout}\");").unwrap();
    }
    text
}

#[track_caller]
fn compile(command: &str, file: &str, text: &str) {
    let project = Project::new(&[(file, text)]);
    let mut words = command.split(' ');
    let mut command = Command::new(words.next().unwrap());
    let output = command.args(words).arg(file).current_dir(&project.0.base).output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&printed));
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_agrees() {
    let mut text = "#include <array>\n#include <cstdint>\n#include <cuda_fp8.h>\n".to_owned();
    for (index, case) in cases(&["cu", "cu-linux"]).enumerate() {
        // One run for all, since each takes seconds. A case's outermost scope becomes a namespace.
        let case = asserted(case).replace(" ::", &format!(" ::case{index}::"));
        writeln!(text, "namespace case{index} {{\n{case}}}").unwrap();
    }
    compile("nvcc -std=c++17 -w -ptx", "a.cu", &text);
}

#[test]
#[ignore = "needs clang"]
fn the_abi_of_msvc_agrees() {
    let command = "clang-19 --target=x86_64-pc-windows-msvc -std=c++17 -w -fsyntax-only";
    let needs_headers =
        |case: &&Case| case.source.contains("std::") || case.source.contains("_16a");
    for case in cases(&["cu", "cu-windows"]).filter(|case| !needs_headers(case)) {
        compile(command, "a.cpp", &format!("{CUDA}{}", asserted(case)));
    }
}

#[test]
#[ignore = "needs hipRTC"]
fn hiprtc_agrees() {
    cases(&["hip"]).for_each(|case| compile("hiprtc-compile", "a.hip", &asserted(case)));
}

#[test]
#[ignore = "needs clang"]
fn clang_agrees_on_metal_and_opencl() {
    for case in cases(&["metal"]) {
        let command = "clang-19 --target=spir64 -std=c++17 -w -fsyntax-only";
        compile(command, "a.cpp", &format!("{METAL}{}", asserted(case)));
    }
    for case in cases(&["cl"]) {
        compile("clang-19 --target=spir64 -cl-std=CL1.2 -w -fsyntax-only", "a.cl", &asserted(case));
    }
}
