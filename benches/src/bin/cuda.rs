//! Times uploads to an NVIDIA GPU and downloads from it, against encase with cudarc's copies.
//!
//! `cargo run --release --bin cuda --features cuda`, and again with `--features cuda,rayon`.
//! Arguments are other chunk sizes to try, in KiB.

use encase::{ShaderType, StorageBuffer};
use glam::Vec4;
use gpu_layout::cuda::{self, Stager};
use gpu_layout::prelude::*;
use std::hint::black_box;
use std::time::Instant;

/// 40 bytes in Rust, and 48 under both CUDA's rules and WGSL's.
#[derive(Clone, Copy, Default, PartialEq, GpuLayout)]
#[repr(C)]
struct Ours {
    mass: f32,
    position: Vector<f32, 4>,
    velocity: Vector<f32, 4>,
    id: u32,
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Encased {
    mass: f32,
    position: Vec4,
    velocity: Vec4,
    id: u32,
}

/// The best seconds of each, taking turns.
fn race<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let start = Instant::now();
            contender();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let stream = cuda::context(0)?.new_stream()?;
    let stride = layout::<Ours, Cuda>().size();
    assert_eq!(stride as u64, Encased::min_size().get());
    println!("{}, rayon: {}", stream.context().name()?, cfg!(feature = "rayon"));

    let count = 256_000_000 / stride;
    let mut ours: Vec<_> = (0..count as u32).map(|id| Ours { id, ..Ours::default() }).collect();
    let mut encased: Vec<_> =
        (0..count as u32).map(|id| Encased { id, ..Encased::default() }).collect();
    let (mut raw, mut pinned) = (
        stream.alloc_zeros::<u8>(count * stride)?,
        cuda::pinned::<u8>(stream.context(), count * stride)?,
    );
    let (mut reused, mut raw_too) = (vec![0_u8; count * stride], raw.clone());
    let sync = || stream.synchronize().unwrap();
    let row = |what: &str, us: f64, peer: f64| {
        let rate = |seconds: f64| (count * stride) as f64 / seconds / 1e9;
        println!("| {what} | {:.1} GB/s | {:.1} GB/s | {:.2} |", rate(us), rate(peer), peer / us);
    };

    let others = std::env::args().skip(1).map(|size| size.parse::<usize>().ok());
    for chunk in [None].into_iter().chain(others) {
        let mut stager = chunk
            .map_or(Stager::new(&stream), |size| Stager::new(&stream).with_chunk_bytes(size << 10));
        let mut array = stager.upload(&ours)?;
        println!(
            "\n| 256 MB, chunks of {chunk:?} KiB | gpu-layout | other | ratio |\n|---|--:|--:|--:|"
        );
        let mut raw_three = raw.clone();
        let [us, peer, peer_reusing, bus] = race(
            4,
            [
                &mut || {
                    stager.upload_into(&ours, &mut array).unwrap();
                    sync();
                },
                &mut || {
                    let mut bytes = StorageBuffer::new(Vec::new());
                    bytes.write(&encased).unwrap();
                    stream.memcpy_htod(bytes.as_ref(), &mut raw).unwrap();
                    sync();
                },
                &mut || {
                    StorageBuffer::new(&mut reused[..]).write(&encased).unwrap();
                    stream.memcpy_htod(&reused, &mut raw_too).unwrap();
                    sync();
                },
                &mut || {
                    stream.memcpy_htod(&pinned, &mut raw_three).unwrap();
                    sync();
                },
            ],
        );
        row("upload, against encase into a new `Vec` and a copy", us, peer);
        row("upload, against the same with a reused `Vec`", us, peer_reusing);
        row("upload, against a copy from pinned memory", us, bus);

        let [us, peer] = race(
            4,
            [&mut || drop(black_box(stager.download(&array).unwrap())), &mut || {
                drop(black_box(
                    StorageBuffer::new(stream.clone_dtoh(&raw).unwrap())
                        .create::<Vec<Encased>>()
                        .unwrap(),
                ))
            }],
        );
        row("download into a new `Vec`, against a copy and encase", us, peer);
        let [us, peer, bus] = race(
            4,
            [
                &mut || stager.download_into(&array, &mut ours).unwrap(),
                &mut || {
                    stream.memcpy_dtoh(&raw, &mut reused).unwrap();
                    sync();
                    StorageBuffer::new(&reused).read(&mut encased).unwrap();
                },
                &mut || {
                    stream.memcpy_dtoh(&raw, &mut pinned).unwrap();
                    sync();
                },
            ],
        );
        row("download into reused memory, against the same", us, peer);
        row("download, against a copy to pinned memory", us, bus);
        assert!(ours.iter().zip(0..).all(|(value, id)| value.id == id));
    }

    println!(
        "\n| Small upload of `u32`s, waited for | gpu-layout | cudarc | ratio |\n|---|--:|--:|--:|"
    );
    let mut stager = Stager::new(&stream);
    for len in [16, 1024, 16_384, 262_144] {
        let values = vec![1_u32; len];
        let (mut array, mut slice) = (stager.upload(&values)?, stream.clone_htod(&values)?);
        let [us, peer] = race(
            20,
            [
                &mut || {
                    (0..100).for_each(|_| {
                        stager.upload_into(&values, &mut array).map(|()| sync()).unwrap()
                    })
                },
                &mut || {
                    (0..100).for_each(|_| {
                        stream.memcpy_htod(&values, &mut slice).map(|()| sync()).unwrap()
                    })
                },
            ],
        );
        println!(
            "| {} bytes | {:.1} µs | {:.1} µs | {:.2} |",
            4 * len,
            us * 1e4,
            peer * 1e4,
            peer / us
        );
    }
    Ok(())
}
