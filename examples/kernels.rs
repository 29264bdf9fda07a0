//! Checks one struct against hand-written CUDA, Metal and HLSL.
//!
//! Run it with `cargo run --example kernels`. It needs no GPU and no shader compiler. Then edit
//! `Particle` here, or in one of `shaders/particle.*`, and `cargo check --example kernels` fails.

use gpu_layout::prelude::*;

#[derive(Clone, Copy, GpuLayout)]
#[repr(C)]
#[gpu_assert(
    shader("shaders/particle.cu", name = "Particle"),
    shader("shaders/particle.metal", name = "Particle"),
    // An HLSL struct has no layout until it is in a buffer.
    shader("shaders/particle.hlsl", name = "Particle", rules = HlslStructured),
)]
struct Particle {
    position: Vector<f32, 3>,
    mass: f32,
    color: Vector<f32, 4>,
}

/// The parameters of the CUDA kernel, in order.
#[derive(GpuLayout)]
#[gpu_assert(under(Cuda, shader("shaders/particle.cu", kernel = "fade")))]
struct Fade {
    particles: DevicePtr<[Particle]>,
    count: u32,
    rate: f32,
}

fn main() {
    println!("{}\n", layout::<Particle, Host>());
    println!("`fade` takes {} bytes of parameters in CUDA", layout::<Fade, Cuda>().size());

    let particle = Particle { position: [0.0; 3].into(), mass: 1.0, color: [1.0; 4].into() };
    let particles = [particle; 2];
    let bytes: &[u8] = Host::as_bytes(&particles[..]);
    println!("all three kernels read these {} bytes as two particles", bytes.len());
}
