//! Compiles whole compute shaders, to check them against their tables.

use crate::tool::Scratch;
use gpu_layout::{GpuBindings, Shader};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// A SPIR-V module that `spirv-val` accepts.
pub struct Spirv(Scratch);

impl Spirv {
    /// Compiles GLSL that has no `#version` line.
    #[track_caller]
    pub fn of_glsl(text: &str) -> Self {
        let scratch = Scratch::with("a.comp", &format!("#version 460\n{text}"));
        Self::of(scratch, "glslangValidator -V --target-env vulkan1.2 a.comp -o a.spv")
    }

    /// Compiles HLSL or Slang with Slang, and with `flags`.
    #[track_caller]
    pub fn of_hlsl(text: &str, flags: &str) -> Self {
        let command = format!(
            "slangc a.hlsl -entry main -stage compute -target spirv -O0 -preserve-params {flags} -o a.spv"
        );
        Self::of(Scratch::with("a.hlsl", text), &command)
    }

    #[track_caller]
    fn of(scratch: Scratch, command: &str) -> Self {
        for command in [command, "spirv-val --target-env vulkan1.3 --scalar-block-layout a.spv"] {
            if let Err(error) = scratch.run(command) {
                panic!("{error}");
            }
        }
        Self(scratch)
    }

    /// Returns it for comparing.
    pub fn shader(&self) -> Shader {
        Shader::from_file(self.0.path("a.spv"))
    }

    /// Panics unless it and its source both agree with the table `B`.
    #[track_caller]
    pub fn assert_matches<B: GpuBindings>(&self) {
        let source = Shader::from_file(self.0.path(self.0.file));

        for mut shader in [self.shader(), source] {
            if let Err(error) = shader.check_bindings::<B>() {
                panic!("{error}");
            }
        }
    }

    /// Returns its instructions as text.
    pub fn disassembly(&self) -> String {
        self.0.run("spirv-dis a.spv").unwrap()
    }
}

/// Returns WGSL for comparing, if naga accepts it with every capability.
#[track_caller]
pub fn valid_wgsl(text: &str) -> Shader {
    let module = naga::front::wgsl::parse_str(text)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(text)));
    if let Err(error) =
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)
    {
        panic!("{}", error.emit_to_string(text));
    }
    Shader::from_source("a.wgsl", text)
}
