//! Sends an awkward struct through a hand-written compute shader, and checks what comes back.
//!
//! Run it with `cargo run --example roundtrip --features gpu`. It needs a driver; lavapipe will do.

use gpu_layout::prelude::*;
use gpu_layout_examples::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
#[repr(u32)]
enum Phase {
    Solid = 1,
    Liquid = 2,
    Gas = 4,
}

// Rust packs this tightly, in any order. WGSL pads each vec3 and each column to 16 bytes.
#[derive(Debug, PartialEq, GpuLayout)]
struct Body {
    position: Vector<f32, 3>,
    velocity: Vector<f32, 3>,
    awake: bool,
    inertia: Matrix<f32, 3, 3>,
    phase: Phase,
    contacts: [[Vector<i32, 3>; 2]; 2],
}

fn main() -> Result<(), gpu_layout::Error> {
    let gpu = Gpu::get();
    println!("{}\n", layout::<Body, Host>().side_by_side(layout::<Body, WgslStorage>()));

    let sent = [body(1, true, Phase::Solid), body(2, false, Phase::Liquid)];
    let buffer = gpu.buffer(wgpu::BufferUsages::STORAGE, &WgslStorage::to_vec(&sent[..]));
    gpu.compute(include_str!("shaders/roundtrip.wgsl"), &[&buffer], sent.len() as u32);
    let received: Vec<Body> = WgslStorage::read(&gpu.read(&buffer))?;

    assert_eq!(received, [body(101, false, Phase::Liquid), body(102, true, Phase::Gas)]);
    println!("every field of {} bodies came back as the shader changed it", received.len());
    Ok(())
}

/// Returns a body whose `k`th number is `k * scale`. The shader adds `k * 100` to that number, so
/// one that is written to the wrong place and read back from there still fails the check.
fn body(scale: i32, awake: bool, phase: Phase) -> Body {
    let ints = |k: i32| [k, k + 1, k + 2].map(|k| k * scale);
    let floats = |k| ints(k).map(|n| n as f32);
    Body {
        position: floats(1).into(),
        velocity: floats(4).into(),
        awake,
        inertia: [floats(7), floats(10), floats(13)].into(),
        phase,
        contacts: [[ints(16).into(), ints(19).into()], [ints(22).into(), ints(25).into()]],
    }
}
