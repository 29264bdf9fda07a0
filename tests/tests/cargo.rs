//! What only a real cargo shows: rebuilds after an edit, machine code, and an older edition.
#![cfg(not(miri))]

mod fixtures;
mod scratch;

use scratch::Scratch;
use std::fs;

#[test]
fn editing_only_an_imported_shader_fails_the_check() {
    let scratch = Scratch::new("drift", "");
    scratch.write(
        "src/lib.rs",
        r#"#[derive(gpu_layout::GpuLayout)]
        #[repr(C)]
        #[gpu_assert(shader("shaders/main.wgsl", name = "Camera"))]
        pub struct Camera { near: f32, far: f32 }"#,
    );
    scratch.write("shaders/main.wgsl", "#import range\nstruct Camera { range: Range }");
    let original = "struct Range {\n    near: f32,\n    far: f32,\n}";
    scratch.write("shaders/range.wgsl", original);
    scratch.cargo("check");

    scratch.write("shaders/range.wgsl", &original.replace("far: f32", "far: u32"));
    let errors = scratch.try_cargo("check").unwrap_err();
    assert!(
        errors.contains("`Camera::far` is `f32`") && errors.contains("range.wgsl:3"),
        "{errors}"
    );

    scratch.write("shaders/range.wgsl", original);
    scratch.cargo("check");
}

#[test]
fn a_new_variant_reaches_dispatch_in_another_crate() {
    let scratch = Scratch::new("variants", "");
    // A package's program is a crate apart from its library.
    scratch.write(
        "src/main.rs",
        r#"use gpu_layout::prelude::*;
        use variants::Tile;
        fn area<const N: u32>() -> u32 { N * N }
        fn main() {
            for &tile in Tile::VARIANTS {
                print!("{} ", dispatch!((const N: Tile = tile) => area::<N>()));
            }
        }"#,
    );
    for (variants, areas) in [("T2 = 2, T4 = 4", "4 16 "), ("T2 = 2, T4 = 4, T8 = 8", "4 16 64 ")] {
        let attributes =
            "#[derive(Clone, Copy, gpu_layout::GpuLayout)] #[repr(u32)] #[gpu(dispatch)]";
        scratch.write("src/lib.rs", &format!("{attributes} pub enum Tile {{ {variants} }}"));
        assert_eq!(scratch.cargo("run"), areas);
    }
}

#[test]
fn dispatch_takes_as_many_instructions_as_a_match() {
    const KERNELS: &str = "
        use gpu_layout::prelude::*;
        #[derive(Clone, Copy, GpuLayout)] #[repr(u32)] #[gpu(dispatch)]
        pub enum Tile { T32 = 32, T64 = 64, T128 = 128 }
        #[derive(Clone, Copy, GpuLayout)] #[repr(u32)] #[gpu(dispatch)]
        pub enum Dtype { #[gpu(ty = f32)] F32, #[gpu(ty = f64)] F64 }
        #[inline(never)]
        fn launch<const N: u32, T>(rows: usize) -> usize {
            std::hint::black_box([rows, N as usize, size_of::<T>()])[0]
        }
        #[no_mangle]
        pub fn choose(tile: Tile, dtype: Dtype, rows: usize) -> usize";
    const BY_MACRO: &str =
        "dispatch!((const N: Tile = tile, type T: Dtype = dtype) => launch::<N, T>(rows))";
    const BY_HAND: &str = "match (tile, dtype) {
        (Tile::T32, Dtype::F32) => launch::<32, f32>(rows),
        (Tile::T32, Dtype::F64) => launch::<32, f64>(rows),
        (Tile::T64, Dtype::F32) => launch::<64, f32>(rows),
        (Tile::T64, Dtype::F64) => launch::<64, f64>(rows),
        (Tile::T128, Dtype::F32) => launch::<128, f32>(rows),
        (Tile::T128, Dtype::F64) => launch::<128, f64>(rows),
    }";

    // In one crate, LLVM would merge the two functions and leave nothing to compare.
    let scratch = Scratch::new("assembly", "");
    let [by_macro, by_hand] = [BY_MACRO, BY_HAND].map(|body| {
        scratch.write("src/lib.rs", &format!("{KERNELS} {{ {body} }}"));
        _ = fs::remove_file(scratch.0.join("out.s"));
        scratch.cargo("rustc --lib -- -Copt-level=3 -Ccodegen-units=1 --emit=asm=out.s");
        let assembly = fs::read_to_string(scratch.0.join("out.s")).unwrap();
        assert!(assembly.contains("choose:"), "{assembly}");
        // Labels are not indented, and directives start with a dot.
        let words =
            assembly.lines().filter_map(|line| line.strip_prefix('\t')?.split_whitespace().next());
        words
            .filter(|word| word.starts_with(char::is_alphabetic))
            .map(String::from)
            .collect::<Vec<_>>()
    });
    println!("{} instructions with `dispatch!`, {} by hand", by_macro.len(), by_hand.len());
    assert!(by_hand.len() > 12, "six kernels and the choice between them: {by_hand:?}");
    assert_eq!(by_macro.len(), by_hand.len(), "{by_macro:?}\n{by_hand:?}");
}

#[test]
fn the_hygiene_tests_pass_in_edition_2021() {
    let scratch = Scratch::new("edition", "");
    scratch.write("tests/hygiene.rs", include_str!("hygiene.rs"));
    fixtures::copy_shaders("tests/shaders".as_ref(), &scratch.0.join("tests/shaders"));
    let report = scratch.cargo("test --test hygiene");
    let count = include_str!("hygiene.rs").matches("#[test]").count();
    assert!(report.contains(&format!("ok. {count} passed")), "{report}");
}

#[test]
fn a_struct_that_a_later_macro_rewrites_is_refused() {
    let macros = Scratch::new("rewrite", "[lib]\nproc-macro = true");
    macros.write(
        "src/lib.rs",
        "use proc_macro::TokenStream;
        #[proc_macro_attribute]
        pub fn becomes(item: TokenStream, _: TokenStream) -> TokenStream { item }",
    );
    macros.write(
        "src/main.rs",
        "#[derive(gpu_layout::GpuLayout)]
        #[rewrite::becomes(struct Added { id: u32, name: String })]
        struct Added { id: u32 }

        #[derive(gpu_layout::GpuLayout)]
        #[rewrite::becomes(struct Changed { id: &'static u8 })]
        struct Changed { id: u64 }

        fn main() {}",
    );
    let errors = macros.try_cargo("check").unwrap_err();
    assert!(errors.contains("error: pattern requires") && errors.contains("*mut u64"), "{errors}");
}

/// A library is not linked, so this needs no driver.
#[test]
fn cuda_builds_with_a_linked_driver_and_takes_only_exact_slices() {
    let scratch = Scratch::new(
        "linked",
        "bytemuck = '1'\n\
         cudarc = { version = '0.19', default-features = false, features = ['dynamic-linking', 'cuda-13000'] }\n\
         [features]\ndefault = ['gpu-layout/cuda']",
    );
    const TYPES: &str = "
        use cudarc::driver::*;
        use gpu_layout::{cuda::{self, Float4, Launch}, prelude::*};
        macro_rules! pod { ($($item:item $name:ident)+) => {$(
            #[derive(Clone, Copy, GpuLayout)] $item
            unsafe impl bytemuck::Zeroable for $name {}
            unsafe impl bytemuck::Pod for $name {}
            unsafe impl DeviceRepr for $name {}
            unsafe impl ValidAsZeroBits for $name {}
        )+}}
        pod!(
            #[repr(C)] pub struct Exact { velocity: Vector<f32, 4>, mass: Float4 } Exact
            #[repr(C)] pub struct Body { mass: f32, velocity: Vector<f32, 4> } Body
            #[repr(transparent)] pub struct Spaced(#[gpu(align = 16)] f32); Spaced
        );";
    let uses = [
        "launch.buffer(slice)",
        "launch.buffer_mut(slice)",
        "launch.address(view)",
        "launch.address_mut(view)",
        "cuda::Region::from(&slice.as_view())",
        "cuda::copy_bytes(stream, &[0_u8], pinned)",
        "cuda::pinned::<$T>(stream.context(), 1)",
    ];
    let build = |types: &[&str]| {
        let mut source = String::from(TYPES);
        for (ty, call) in types.iter().flat_map(|ty| uses.map(|call| (ty, call))) {
            source += &format!(
                "pub fn at_{}<'a>(stream: &CudaStream, mut launch: Launch<'a>, slice: &'a mut CudaSlice<{ty}>,
                    view: &'a mut CudaViewMut<{ty}>, pinned: &mut PinnedHostSlice<{ty}>) {{ _ = {}; }}",
                source.len(),
                call.replace("$T", ty),
            );
        }
        scratch.write("src/lib.rs", &source);
        scratch.try_cargo("build")
    };

    build(&["Exact", "Float4", "Vector<f32, 3>", "gpu_layout::DevicePtr<f32>", "u8"])
        .unwrap_or_else(|errors| panic!("{errors}"));
    let errors = build(&["Body", "Spaced"]).unwrap_err();
    for reason in [
        "`Body::velocity` is at byte 4 in Rust, but at byte 16 under Cuda",
        "are 4 bytes apart in Rust, but 16 bytes apart under Cuda",
    ] {
        assert_eq!(errors.matches(reason).count(), uses.len(), "{errors}");
    }
}
