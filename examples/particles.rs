//! Describes a particle system's data once, checks its layout, and packs it for a shader.
//!
//! Run it with `cargo run --example particles`. It needs no GPU.

use gpu_layout::prelude::*;

// Rust already lays this out as std430 and CUDA do. Swap the first two fields, and the build fails.
#[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
#[repr(C)]
#[gpu_assert(exact(Std430, Cuda), no_padding, size = 32)]
struct Particle {
    /// Metres from the origin.
    position: Vector<f32, 3>,
    /// Kilograms.
    mass: f32,
    #[gpu(vector)]
    color: [f32; 4],
}

// This one is plain Rust, with no `repr(C)` and no padding fields. Writers repack it.
#[derive(GpuLayout)]
#[gpu_assert(under(Std140, size = 48, offsets(gravity = 16)))]
struct Parameters {
    /// Seconds in one step.
    time_step: f32,
    gravity: Vector<f32, 3>,
    drag: f32,
    paused: bool,
}

fn main() -> Result<(), gpu_layout::Error> {
    println!("{}\n", layout::<Parameters, Std140>());
    println!("{}\n", layout::<Particle, Std430>().side_by_side(layout::<Particle, Msl>()));

    let gravity = [0.0, -9.81, 0.0].into();
    let parameters = Parameters { time_step: 0.01, gravity, drag: 0.1, paused: false };
    let mut uniform = [0; layout::<Parameters, Std140>().size()];
    let written = Std140::write(&parameters, &mut uniform)?;
    println!("std140: wrote the parameters as {written} bytes");

    let particles = [
        Particle { position: [0.0, 1.0, 0.0].into(), mass: 1.0, color: [1.0, 0.5, 0.0, 1.0] },
        Particle { position: [2.0, 3.0, 4.0].into(), mass: 2.5, color: [0.0, 0.5, 1.0, 1.0] },
    ];

    // Where the layouts agree, the bytes are a borrow.
    let borrowed: &[u8] = Std430::as_bytes(&particles[..]);
    println!("std430: borrowed the particles as {} bytes", borrowed.len());

    // Metal's `float3` takes 16 bytes, so there the same particles are repacked.
    let packed: Vec<u8> = Msl::to_vec(&particles[..]);
    let read_back: Vec<Particle> = Msl::read(&packed)?;
    assert_eq!(read_back, particles);
    println!("Metal:  packed them into {} bytes, and read them back unchanged", packed.len());
    Ok(())
}
