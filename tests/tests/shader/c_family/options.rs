//! The clause, and the options that choose a language and its rules.

use crate::support::{V2, V3, kinds, structs};
use gpu_layout::prelude::*;
use gpu_layout::{DifferenceKind, ReadErrorKind, Select, Shader, ShaderError, SourceLanguage};

#[derive(GpuLayout)]
#[repr(u32)]
#[allow(dead_code)]
enum Mode {
    Off,
    On,
}

/// Where the source fixes the layout, the reader needs no name.
type Device = Cuda;

structs! {
    #[repr(align(16))]
    #[gpu_assert(shader("tests/shaders/source/kernels.cu", name = "Particle"))]
    #[gpu_assert(under(Device, shader("tests/shaders/source/kernels.cu", name = "Particle")))]
    Particle { position: V3, mass: f32, age: f32 }

    #[gpu_assert(shader("tests/shaders/source/kernels.cu", name = "Hit"))]
    Hit { index: i32, bits: u32, mode: Mode, tag: [i8; 3], is_back: bool, particle: DevicePtr<Particle> }

    #[gpu_assert(under(Cuda, shader("tests/shaders/source/kernels.cu", kernel = "step")))]
    Step { particles: DevicePtr<[Particle]>, count: u32, wind: V2 }

    // It is 32 bytes in Metal, and 16 in CUDA.
    #[gpu_assert(under(Msl, shader("tests/shaders/source/shared.h", name = "Params")))]
    #[gpu_assert(under(gpu_layout::Cuda, shader("tests/shaders/source/shared.h", name = "Params")))]
    #[gpu_assert(shader("tests/shaders/source/shared.h", name = "Params", language = hip))]
    #[gpu_assert(shader("tests/shaders/source/shared.h", name = "Params", rules = Cuda))]
    Params { tint: V3, gain: f32 }
}

const PARAMS: Select<'_> = Select::Name("Params");

fn header() -> Shader {
    Shader::from_file("tests/shaders/source/shared.h")
}

#[track_caller]
fn refusal(outcome: Result<(), ShaderError>) -> String {
    match outcome {
        Err(ShaderError::Unreadable(error)) if error.kind() == ReadErrorKind::Usage => {
            error.to_string()
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_header_is_in_the_language_of_each_check_unless_one_is_given() {
    let mut shader = header();
    assert_eq!(shader.check(layout::<Params, Msl>(), PARAMS), Ok(()));
    assert_eq!(shader.check(layout::<Params, Cuda>(), PARAMS), Ok(()));
    assert!(refusal(shader.check(layout::<Params, Host>(), PARAMS)).contains("`language`"));

    for mut metal in [header().language(SourceLanguage::Metal), header().rules(Msl)] {
        assert_eq!(metal.check(layout::<Params, Msl>(), PARAMS), Ok(()));
        assert_eq!(kinds(metal.check(layout::<Params, Cuda>(), PARAMS)), [DifferenceKind::Offset]);
    }
}

#[test]
fn rules_that_have_no_effect_are_refused() {
    let shaders = [
        header().language(SourceLanguage::Cuda),
        Shader::from_source("s.cu", "struct Params { float3 tint; float gain; };"),
        Shader::from_source("s.wgsl", "struct Params { tint: vec3f, gain: f32 }"),
    ];
    for shader in shaders {
        let text = refusal(shader.rules(Cuda).check(layout::<Params, Cuda>(), PARAMS));
        assert!(text.contains("`rules` has no effect"), "{text}");
    }
}

#[test]
fn only_kernel_languages_have_kernels() {
    let mut shader = Shader::from_source("s.wgsl", "@compute @workgroup_size(1) fn step() {}");
    refusal(shader.check(layout::<Step, Cuda>(), Select::Kernel("step")));
}
