use gpu_layout::prelude::*;

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
#[gpu(dispatch)]
enum Tile {
    T64 = 64,
    T256 = 256,
}

fn launch<const N: u32>() {
    const { assert!(N <= 128, "the tile does not fit in shared memory") };
}

fn main() {
    // The variant is refused although this call never chooses it.
    dispatch!((const N: Tile = Tile::T64) => launch::<N>());
}
