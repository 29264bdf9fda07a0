//! Puts guard zones around a payload on a CUDA device, and catches a kernel that overruns it.
//!
//! `cargo run -p gpu-layout-cuda-tests --example guards`

use cudarc::driver::LaunchConfig;
use gpu_layout::cuda::{self, Launch, RegionMut, copy_bytes, fill_bytes};

const GUARD: usize = 64;
const PATTERN: u8 = 0xCD;
const LEN: usize = 100;

const KERNELS: &str = r#"
extern "C" __global__ void right(unsigned int *data, unsigned int len) {
    if (threadIdx.x < len) data[threadIdx.x] *= 2;
}
extern "C" __global__ void overruns(unsigned int *data, unsigned int len) {
    if (threadIdx.x <= len) data[threadIdx.x] *= 2;
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let stream = cuda::context(0)?.new_stream()?;
    let module = stream.context().load_module(cudarc::nvrtc::compile_ptx(KERNELS)?)?;
    let payload: Vec<u32> = (0..LEN as u32).collect();
    let mut buffer = stream.alloc_zeros::<u32>(GUARD + LEN + GUARD)?;

    for (name, expected) in [("right", None), ("overruns", Some(GUARD + LEN))] {
        fill_bytes(&stream, &mut buffer, PATTERN)?;
        copy_bytes(&stream, &payload, RegionMut::from(&mut buffer).range(GUARD..))?;

        let (kernel, mut inside) = (module.load_function(name)?, buffer.slice_mut(GUARD..));
        let config =
            LaunchConfig { grid_dim: (1, 1, 1), block_dim: (128, 1, 1), shared_mem_bytes: 0 };
        // SAFETY: even the wrong kernel stays within the guard zone after the payload.
        unsafe {
            Launch::new(&stream, &kernel)
                .buffer_mut(&mut inside)
                .value(&(LEN as u32))
                .run(config)?
        };

        let mut words = [0_u32; GUARD + LEN + GUARD];
        copy_bytes(&stream, &buffer, &mut words)?;
        let mut guards = (0..GUARD).chain(GUARD + LEN..words.len());
        let damaged = guards.find(|&index| words[index] != u32::from_le_bytes([PATTERN; 4]));
        match damaged {
            None => println!("{name}: both guard zones are intact"),
            Some(index) => println!(
                "{name}: wrote element {} of a payload of {LEN}",
                index as isize - GUARD as isize
            ),
        }
        assert_eq!((damaged, words[GUARD + 21]), (expected, 42));
    }
    Ok(())
}
