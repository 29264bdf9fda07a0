use gpu_layout::prelude::*;

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
enum Tile {
    T64 = 64,
}

fn main() {
    dispatch!((const N: Tile = Tile::T64) => N);
}
