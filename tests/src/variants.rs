//! Enums for dispatching from another crate.
#![allow(missing_docs)]

use gpu_layout::GpuLayout;

/// Its types are not in scope where it is used.
#[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
#[repr(u8)]
#[gpu(dispatch)]
#[non_exhaustive]
pub enum Dtype {
    #[gpu(ty = half::f16)]
    F16,
    #[gpu(ty = f32)]
    F32,
    #[gpu(ty = Wide, rename = "double")]
    F64,
}

pub type Wide = f64;

pub mod small {
    #[derive(Clone, Copy, gpu_layout::GpuLayout)]
    #[repr(u32)]
    #[gpu(dispatch)]
    pub enum Tile {
        T8 = 8,
    }
}

pub mod large {
    #[derive(Clone, Copy, Debug, PartialEq, gpu_layout::GpuLayout)]
    #[repr(u32)]
    #[gpu(dispatch)]
    pub enum Tile {
        T64 = 64,
        T128 = 2 * 64,
    }
}
