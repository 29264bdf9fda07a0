//! Habits of compilers, on modules that they build here.

use crate::support::*;
use gpu_layout::DifferenceKind::*;
use gpu_layout::prelude::*;
use gpu_layout::{Select, Shader};
use std::path::Path;
use std::process::Command;

/// Runs `command` with `source` in a file called `name`.
fn compile(name: &str, source: &str, command: &str) -> impl Fn() -> Shader + use<> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let (module, mut words) = (file.with_extension("spv"), command.split(' '));
    std::fs::write(&file, source).unwrap();
    let mut compiler = Command::new(words.next().unwrap());
    let output = compiler.args(words).arg(&file).arg("-o").arg(&module).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    move || Shader::from_file(&module)
}

#[test]
#[ignore = "needs glslangValidator"]
fn a_define_sets_every_constant_with_its_id() {
    #[derive(GpuBindings)]
    #[gpu(workgroup_size(64))]
    struct Table {
        #[gpu(binding = 0, storage([u32]), readonly)]
        _values: (),
    }
    let source = "#version 460
        layout(local_size_x = 64, local_size_x_id = 0) in;
        layout(constant_id = 0) const uint WG = 64;
        layout(binding = 0) readonly buffer In { uint values[]; };
        shared uint sum;
        void main() { sum = WG + values[1]; }";
    let shader = compile("twins.comp", source, "glslangValidator -V");
    assert_eq!(kinds(shader().define("WG", 64).check_bindings::<Table>()), []);
    assert_eq!(kinds(shader().define("WG", 128).check_bindings::<Table>()).len(), 1);
}

#[test]
#[ignore = "needs slangc"]
fn slang_has_signed_bools_and_packs_what_it_points_to() {
    #[derive(GpuLayout)]
    struct Push<Flag: GpuLayout, Point: GpuLayout> {
        points: DevicePtr<Point>,
        flags: Vector<bool, 2>,
        flag: Flag,
    }
    let source = "struct Push { float3* points; bool2 flags; bool flag; }
        [vk::push_constant] Push push;
        [shader(\"compute\")] [numthreads(1, 1, 1)]
        void main() { if (push.flag && push.flags.y) push.points[1] = 0; }";
    let shader = compile("habits.slang", source, "slangc -target spirv -O0");
    let check = |layout| kinds(shader().check(layout, Select::PushConstants));
    assert_eq!(check(layout::<Push<bool, V3>, Std430>()), []);
    assert_eq!(check(layout::<Push<u32, V3>, Std430>()), [Type]);
    assert_eq!(check(layout::<Push<bool, V4>, Std430>()), [Type]);
}
