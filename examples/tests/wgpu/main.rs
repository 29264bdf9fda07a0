//! Sends bytes through hand-written shaders on a real device.
//!
//! Run them with `cargo test -p gpu-layout-examples --features gpu --test wgpu -- --ignored`.
//! `WGPU_BACKEND=gl` runs them on OpenGL, whose back end lays out buffers in its own way.
//!
//! A writer and a reader that made the same mistake would pass a plain round trip. So the `k`th
//! number of a value is sent as `k * scale`, and its shader adds `k * 100` to it by name: only if
//! both sides agree on every place does the value of `scale + 100` come back.

mod buffers;
mod declared;
mod layouts;
mod vertices;

use glam::{Affine3A, Mat3, Mat3A, Quat, Vec3, Vec3A};
use gpu_layout::prelude::*;
use gpu_layout::{DynamicBuffer, Error};
use gpu_layout_examples::Gpu;
use std::array;
use wgpu::{BufferBindingType, BufferSize, BufferUsages};

const IN_STORAGE: &str =
    concat!(include_str!("../shaders/awkward.wgsl"), include_str!("../shaders/in_storage.wgsl"));
const FROM_UNIFORM: &str =
    concat!(include_str!("../shaders/awkward.wgsl"), include_str!("../shaders/from_uniform.wgsl"));
const RUNTIME_ARRAY: &str = include_str!("../shaders/runtime_array.wgsl");

const STORAGE: BufferBindingType = BufferBindingType::Storage { read_only: false };

/// Hands out 1, 2, 3 and so on, times a scale.
struct Numbers {
    scale: u32,
    count: u32,
}

impl Numbers {
    fn new(scale: u32) -> Self {
        Self { scale, count: 0 }
    }

    fn int(&mut self) -> u32 {
        self.count += 1;
        self.count * self.scale
    }

    fn float(&mut self) -> f32 {
        self.int() as f32
    }

    fn floats<const N: usize>(&mut self) -> [f32; N] {
        array::from_fn(|_| self.float())
    }

    fn matrix<const COLUMNS: usize, const ROWS: usize>(&mut self) -> Matrix<f32, COLUMNS, ROWS> {
        Matrix(array::from_fn(|_| self.floats()))
    }
}

/// Each is -3 times the one before.
#[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
#[repr(i32)]
enum Mode {
    First = 1,
    Second = -3,
    Third = 9,
}

#[derive(Debug, PartialEq, GpuLayout)]
struct Light {
    power: f32,
    direction: Vector<f32, 3>,
    on: bool,
}

#[derive(Debug, PartialEq, GpuLayout)]
struct Awkward {
    first: Vector<f32, 3>,
    #[gpu(vector)]
    second: [f32; 3],
    tucked: u32,
    basis: Matrix<f32, 3, 3>,
    visible: bool,
    mode: Mode,
    uv: Vector<f32, 2>,
    grid: [[Vector<i32, 3>; 3]; 2],
    lights: [Light; 2],
    #[gpu(size = 12)]
    wide: f32,
    #[gpu(align = 16)]
    last: u32,
}

impl Awkward {
    fn new(scale: u32, visible: bool, mode: Mode) -> Self {
        let mut n = Numbers::new(scale);
        Self {
            first: n.floats().into(),
            second: n.floats(),
            tucked: n.int(),
            basis: n.matrix(),
            visible,
            mode,
            uv: n.floats().into(),
            grid: array::from_fn(|_| array::from_fn(|_| n.floats().map(|x| x as i32).into())),
            lights: [visible, !visible].map(|on| Light {
                power: n.float(),
                direction: n.floats().into(),
                on,
            }),
            wide: n.float(),
            last: n.int(),
        }
    }

    /// Returns `count` different values, and what the shader makes of them.
    fn samples(count: u32) -> (Vec<Self>, Vec<Self>) {
        let modes = [Mode::First, Mode::Second, Mode::Third];
        (1..=count)
            .map(|scale| {
                let (visible, mode) = (scale % 3 == 1, scale as usize % 2);
                let changed = Self::new(scale + 100, !visible, modes[mode + 1]);
                (Self::new(scale, visible, modes[mode]), changed)
            })
            .unzip()
    }
}

/// What `from_uniform.wgsl` fills.
#[derive(Debug, PartialEq, GpuLayout)]
struct Output {
    count: u32,
    values: Vec<Awkward>,
}

impl Output {
    fn buffer(capacity: usize) -> wgpu::Buffer {
        let size = layout::<Self, WgslStorage>().size();
        storage(&vec![0; size + capacity * layout::<Awkward, WgslStorage>().stride()])
    }
}

fn storage(bytes: &[u8]) -> wgpu::Buffer {
    Gpu::get().buffer(BufferUsages::STORAGE, bytes)
}

fn buffer_size(bytes: usize) -> BufferSize {
    BufferSize::new(bytes as u64).expect("wgpu has no empty ranges")
}

fn binding(ty: BufferBindingType, has_dynamic_offset: bool, least: usize) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: Some(buffer_size(least)) }
}

/// Runs a shader that changes `buffer` in place, and reads the result.
fn run<T: GpuLayout>(wgsl: &str, buffer: &wgpu::Buffer, workgroups: u32) -> Result<T, Error> {
    let gpu = Gpu::get();
    gpu.compute(wgsl, &[buffer], workgroups);
    WgslStorage::read(&gpu.read(buffer))
}
