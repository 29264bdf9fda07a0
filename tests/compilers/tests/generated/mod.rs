//! Random structs with attributes. `GPU_LAYOUT_STRUCTS` and `GPU_LAYOUT_SEED` choose them.
#![allow(dead_code)]

use gpu_layout::prelude::*;
use half::f16;

#[derive(GpuLayout)]
#[repr(u32)]
pub enum Mode {
    Off,
    On,
}

#[derive(GpuLayout)]
#[repr(i32)]
pub enum Signed {
    Below = -1,
    Above = 1,
}

#[derive(GpuLayout)]
#[repr(u8)]
pub enum Small {
    Low,
    High = 255,
}

#[derive(GpuLayout)]
#[repr(u64)]
pub enum Wide {
    Far = 1 << 40,
}

include!(concat!(env!("OUT_DIR"), "/random.rs"));
