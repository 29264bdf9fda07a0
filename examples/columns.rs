//! Steps particles that lie in columns in one device buffer, and checks them against the CPU.
//!
//! Run it with `cargo run --example columns --features gpu`. It needs a driver; lavapipe will do.

use gpu_layout::prelude::*;
use gpu_layout::soa::Column;
use gpu_layout::wgpu::bind_group_entries;
use gpu_layout_examples::Gpu;
use std::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
#[gpu(soa)]
struct Particle {
    position: Vector<f32, 3>,
    velocity: Vector<f32, 3>,
    drag: f32,
    bounces: u32,
}

#[derive(GpuBindings)]
#[gpu(workgroup_size(64))]
#[gpu_assert(shader("shaders/columns.wgsl"))]
struct Resources<B> {
    #[gpu(binding = 0, storage([Vector<f32, 3>]))]
    position: B,
    #[gpu(binding = 1, storage([Vector<f32, 3>]))]
    velocity: B,
    // Not `readonly`: wgpu refuses one buffer as both read-only and writable in a dispatch.
    #[gpu(binding = 2, storage([f32]))]
    drag: B,
    #[gpu(binding = 3, storage([u32]))]
    bounces: B,
}

const STEPS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::get();
    let limits = gpu.device.limits();
    let mut particles: Soa<Particle> = (0..1001).map(particle).collect();

    let alignment = limits.min_storage_buffer_offset_alignment as usize;
    let columns = SoaLayout::<Particle, WgslStorage>::new(particles.len(), alignment)?;
    let buffer = gpu.buffer(wgpu::BufferUsages::STORAGE, &columns.to_vec(&particles)?);
    println!("columns at multiples of {alignment} bytes: {:?}", columns.ranges());

    let bind = |column| {
        let range = columns.range(column);
        let size = wgpu::BufferSize::new(range.len() as u64);
        wgpu::BufferBinding { buffer: &buffer, offset: range.start as u64, size }
    };
    // In a const, a misspelt name is a build error.
    let resources = Resources {
        position: bind(const { Column::named("position") }),
        velocity: bind(const { Column::named("velocity") }),
        drag: bind(const { Column::named("drag") }),
        bounces: bind(const { Column::named("bounces") }),
    };
    let pipeline = gpu.pipeline(include_str!("shaders/columns.wgsl"), None);
    let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &bind_group_entries(&resources, 0),
    });
    let [x, y, z] = ResourcesBindings::grid_within(particles.len(), &limits)?;

    for _ in 0..STEPS {
        gpu.pass(&pipeline, |pass| {
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(x, y, z);
        });
        step(&mut particles);
    }

    assert_eq!(columns.read(&gpu.read(&buffer))?, particles);
    let bounces: u32 = particles.columns().bounces.iter().sum();
    println!("{} particles match the CPU after {STEPS} steps, {bounces} bounces", particles.len());
    Ok(())
}

/// Does what the shader does.
fn step(particles: &mut Soa<Particle>) {
    const GRAVITY: [f32; 3] = [0.0, -8.0, 0.0];
    const TIME_STEP: f32 = 0.25;
    for ParticleMut { position, velocity, drag, bounces } in particles {
        for (axis, gravity) in GRAVITY.into_iter().enumerate() {
            velocity[axis] += (gravity - *drag * velocity[axis]) * TIME_STEP;
            position[axis] += velocity[axis] * TIME_STEP;
        }
        if position[1] < 0.0 {
            (position[1], velocity[1]) = (-position[1], -velocity[1]);
            *bounces += 1;
        }
    }
}

/// Its numbers have so few bits that no step rounds, so every device gives the same result.
fn particle(index: u16) -> Particle {
    let modulo = |n| f32::from(index % n);
    Particle {
        position: [f32::from(index), modulo(5), -modulo(11)].into(),
        velocity: [modulo(7), 2.0 - modulo(9), modulo(13)].into(),
        drag: modulo(3) / 2.0,
        bounces: 0,
    }
}
