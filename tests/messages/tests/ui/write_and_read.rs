use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Clock {
    seconds: f64,
}

#[derive(GpuLayout)]
struct Samples {
    values: Vec<f32>,
}

struct Handle(u32);

#[derive(GpuLayout)]
struct Mesh {
    count: u32,
    #[gpu(skip)]
    handle: Handle,
}

fn main() {
    _ = WgslStorage::write(&Clock { seconds: 0.0 }, &mut [0_u8; 8]);
    _ = Host::to_vec(&Samples { values: Vec::new() });
    _ = Std430::read::<Mesh>(&[]).map(|mesh| mesh.handle.0);
    _ = Std430::to_vec(&[[0.0_f32; 3]; 8][..]);
    _ = layout::<Clock, Msl>();
}
