//! Generated declarations find each field where the writers put it, on every back end.

use super::*;

#[derive(GpuLayout)]
struct Pair {
    first: f32,
    #[gpu(align = 16)]
    second: f32,
}

#[derive(GpuLayout)]
struct Fog {
    density: f32,
}

#[derive(GpuLayout)]
#[repr(transparent)]
struct Row(#[gpu(size = 16)] f32);

#[derive(Clone, Copy, GpuLayout)]
#[repr(C)]
struct Padded {
    near: f32,
    #[gpu(pad)]
    _pad: [u32; 2],
    far: f32,
}

/// Small enough for immediates.
#[derive(GpuLayout)]
struct Small {
    lead: f32,
    #[gpu(align = 16)]
    fog: Fog,
    #[gpu(align = 32)]
    pair: Pair,
    padded: Padded,
    #[gpu(size = 32)]
    color: Vector<f32, 4>,
    last: f32,
}

/// Its gaps are long enough for arrays of fillers.
#[derive(GpuLayout)]
struct Large {
    #[gpu(size = 1024)]
    lead: f32,
    rows: [Row; 2],
    #[gpu(size = 512)]
    fog: Fog,
    #[gpu(size = 16)]
    last: f32,
}

const SMALL: &[&str] = &[
    "lead",
    "fog.density",
    "pair.first",
    "pair.second",
    "padded.near",
    "padded.far",
    "color.w",
    "last",
];
const LARGE: &[&str] = &["lead", "rows[0].value", "rows[1].value", "fog.density", "last"];

const PAIR: Pair = Pair { first: 1.0, second: 2.0 };

fn small() -> Small {
    Small {
        lead: 1.0,
        fog: Fog { density: 2.0 },
        pair: Pair { first: 3.0, second: 4.0 },
        padded: Padded { near: 5.0, _pad: [0; 2], far: 6.0 },
        color: [0.0, 0.0, 0.0, 7.0].into(),
        last: 8.0,
    }
}

fn large() -> Large {
    Large { lead: 1.0, rows: [Row(2.0), Row(3.0)], fog: Fog { density: 4.0 }, last: 5.0 }
}

/// Panics unless a shader reads 1, 2, 3 and so on from the `members` of `value`, in that space.
#[track_caller]
fn assert_arrives<T: GpuLayout, R: Rules>(value: &T, space: &str, members: &[&str]) {
    let (gpu, name, bytes) = (Gpu::get(), layout::<T, R>().type_name(), R::to_vec(value));
    let (slot, usage) = match space {
        "immediate" => ("", None),
        "uniform" => ("@group(0) @binding(1)", Some(BufferUsages::UNIFORM)),
        _ => ("@group(0) @binding(1)", Some(BufferUsages::STORAGE)),
    };
    let copies: String =
        (0..).zip(members).map(|(index, path)| format!("seen[{index}] = sent.{path};")).collect();
    let source = format!(
        "{}{slot} var<{space}> sent: {name};
        @group(0) @binding(0) var<storage, read_write> seen: array<f32>;
        @compute @workgroup_size(1) fn main() {{ {copies} }}",
        declare::<T, R>()
    );

    let seen = storage(&vec![0; 4 * members.len()]);
    if let Some(usage) = usage {
        gpu.compute(&source, &[&seen, &gpu.buffer(usage, &bytes)], 1);
    } else {
        let layout = gpu.pipeline_layout(&[binding(STORAGE, false, 4)], bytes.len() as u32);
        let pipeline = gpu.pipeline(&source, Some(&layout));
        let group = gpu.bind_group(&pipeline, [seen.as_entire_binding()]);
        gpu.pass(&pipeline, |pass| {
            pass.set_bind_group(0, &group, &[]);
            pass.set_immediates(0, &bytes);
            pass.dispatch_workgroups(1, 1, 1);
        });
    }
    let expected: Vec<_> = (1..=members.len()).map(|number| number as f32).collect();
    assert_eq!(WgslStorage::read::<Vec<f32>>(&gpu.read(&seen)), Ok(expected), "{source}");
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn gaps_hold_in_storage() {
    assert_arrives::<_, WgslStorage>(&PAIR, "storage", &["first", "second"]);
    assert_arrives::<_, WgslStorage>(&small(), "storage", SMALL);
    assert_arrives::<_, WgslStorage>(&large(), "storage", LARGE);
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn gaps_hold_in_a_uniform() {
    assert_arrives::<_, WebGl2>(&PAIR, "uniform", &["first", "second"]);
    assert_arrives::<_, WebGl2>(&small(), "uniform", SMALL);
    assert_arrives::<_, WebGl2>(&large(), "uniform", LARGE);
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn gaps_hold_in_immediates() {
    assert_arrives::<_, WgslStorage>(&PAIR, "immediate", &["first", "second"]);
    assert_arrives::<_, WgslStorage>(&small(), "immediate", SMALL);
}
