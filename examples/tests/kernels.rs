//! The sources that the example `kernels` is checked against are valid.

use std::process::Command;

fn compile(command: &str) {
    let (program, arguments) = command.split_once(' ').unwrap();
    let compiled = format!("{}/particle-{program}", env!("CARGO_TARGET_TMPDIR"));
    let output = Command::new(program)
        .args(arguments.split_whitespace())
        .args(["-o", &compiled])
        .output()
        .unwrap_or_else(|error| panic!("cannot run `{program}` from PATH: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs nvcc"]
fn the_cuda_compiles() {
    compile("nvcc shaders/particle.cu -ptx");
}

/// Clang stands in for Apple's compiler, and lacks the word `kernel` and its attributes.
#[test]
#[ignore = "needs clang-19"]
fn the_metal_compiles() {
    compile(
        "clang-19 -x c++ shaders/particle.metal -std=c++14 --target=spir64 -S -emit-llvm \
         -I../tests/compilers/include -Dkernel= -Wno-unknown-attributes -Werror",
    );
}

#[test]
#[ignore = "needs slangc"]
fn the_hlsl_compiles() {
    compile("slangc shaders/particle.hlsl -entry main -stage compute -target spirv -O0");
}
