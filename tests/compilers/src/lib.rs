//! Gives generated declarations to real compilers, and compares what they report with our layouts.
//!
//! Every compiler but naga is found on `PATH`; `.ci/install-compilers` installs them.

mod c_family;
mod glsl;
mod hlsl;
mod module;
mod parts;
mod relaxed;
mod source;
mod tool;
mod wgsl;

pub use gpu_layout::__private::is_valid;
use gpu_layout::Layout;
use gpu_layout::prelude::*;
pub use module::{Spirv, valid_wgsl};
use parts::Part;
pub use tool::Scratch;

/// Compiles `text` as the language of `R`. The error is the compiler's output.
pub fn compile<R: Rules>(text: &str) -> Result<(), String> {
    match R::RULES.name() {
        "Std140" | "Std430" | "ScalarBlock" => glsl::compile(text).map(drop),
        "WgslStorage" | "WgslUniform" => wgsl::compile(text).map(drop),
        "HlslCbuffer" | "HlslStructured" | "RelaxedStd140" | "RelaxedStd430" => {
            hlsl::compile(text).map(drop)
        }
        rules => c_family::compile(rules, text),
    }
}

/// Returns source that compiles only if the constant expression `condition` holds.
pub fn require<R: Rules>(condition: &str) -> String {
    match R::RULES.name() {
        "WgslStorage" | "WgslUniform" => format!("const_assert {condition};\n"),
        _ => format!("struct Required {{ int holds[({condition}) ? 1 : -1]; }};\n"),
    }
}

/// Declares all `roots` in one file, checks it with [`assert_agrees`], and returns it.
pub fn check<R: Rules>(roots: &[&'static Layout]) -> String {
    let file = roots.iter().fold(ShaderFile::<R>::new(), |file, root| file.__declare(root));
    let text = file.build().unwrap_or_else(|error| panic!("{error}"));
    assert_agrees(&text, roots);
    text
}

/// Panics unless the compiler puts every scalar and vector of each root where we do.
///
/// A root is measured as an array of two, which shows its size too. Its name must need no escape.
pub fn assert_agrees(text: &str, roots: &[&'static Layout]) {
    let rules = roots[0].rules().name();
    let measured = match rules {
        "Std140" => glsl::measure(text, roots, "std140"),
        "Std430" => glsl::measure(text, roots, "std430"),
        "ScalarBlock" => glsl::measure(text, roots, "scalar"),
        "WgslStorage" => wgsl::measure(text, roots, "storage, read_write"),
        "WgslUniform" => wgsl::measure(text, roots, "uniform"),
        "HlslCbuffer" => hlsl::measure(text, roots, "ConstantBuffer"),
        "HlslStructured" => hlsl::measure(text, roots, "StructuredBuffer"),
        "RelaxedStd140" => relaxed::measure(text, roots, 16),
        "RelaxedStd430" => relaxed::measure(text, roots, 1),
        _ => return c_family::verify(text, roots).unwrap_or_else(|error| panic!("{error}")),
    };
    let measured = measured.unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(measured.len(), roots.len());
    let differences: Vec<_> =
        roots.iter().zip(&measured).filter_map(|(root, theirs)| difference(root, theirs)).collect();
    assert!(
        differences.is_empty(),
        "{} of {} structs differ under {rules} in {}:\n{}",
        differences.len(),
        roots.len(),
        tool::Scratch::with("declarations.txt", text).keep().display(),
        differences.join("\n")
    );
}

fn difference(root: &Layout, theirs: &[Part]) -> Option<String> {
    let ours = parts::of_probe(root);
    let index = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))?;
    let (name, ours, theirs) = (root.type_name(), ours.get(index), theirs.get(index));
    Some(format!("{name}, part {index}: we have {ours:?}, the compiler {theirs:?}"))
}

/// Returns whether a struct ends in a `Vec`.
pub const fn is_open(layout: &Layout) -> bool {
    layout.min_binding_size() != layout.size()
}

/// Makes a module of tests that call `$test::<R>()`, one for each rule set of the given families.
#[macro_export]
macro_rules! under {
    ($test:ident) => { $crate::under!($test: wgsl, glsl, hlsl, c_family); };
    ($test:ident: $($family:ident),+) => {
        mod $test {
            $($crate::under!(@$family $test);)+
        }
    };
    (@wgsl $test:ident) => {
        $crate::under!(@one $test, wgsl_storage, WgslStorage);
        $crate::under!(@one $test, wgsl_uniform, WgslUniform);
    };
    (@glsl $test:ident) => {
        $crate::under!(@one $test, std140, Std140, "needs glslangValidator and spirv-tools");
        $crate::under!(@one $test, std430, Std430, "needs glslangValidator and spirv-tools");
        $crate::under!(@one $test, scalar, ScalarBlock, "needs glslangValidator and spirv-tools");
    };
    (@hlsl $test:ident) => {
        $crate::under!(@one $test, hlsl_cbuffer, HlslCbuffer, "needs slangc");
        $crate::under!(@one $test, hlsl_structured, HlslStructured, "needs slangc");
        $crate::under!(@one $test, relaxed_std140, RelaxedStd140, "needs slangc");
        $crate::under!(@one $test, relaxed_std430, RelaxedStd430, "needs slangc");
    };
    (@c_family $test:ident) => {
        $crate::under!(@cpp $test);
        $crate::under!(@one $test, opencl, OpenCl, "needs clang-19");
    };
    (@cpp $test:ident) => {
        $crate::under!(@cuda_and_hip $test);
        $crate::under!(@one $test, msl, Msl, "needs clang-19");
    };
    (@cuda_and_hip $test:ident) => {
        $crate::under!(@one $test, cuda, Cuda, "needs nvcc");
        $crate::under!(@one $test, hip, Hip, "needs hiprtc-compile");
    };
    (@one $test:ident, $name:ident, $rules:ident $(, $needs:literal)?) => {
        #[test]
        $(#[ignore = $needs])?
        fn $name() {
            super::$test::<gpu_layout::$rules>();
        }
    };
}
