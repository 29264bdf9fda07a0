//! One struct as all the arguments of a launch.

use crate::{compile, stream};
use cudarc::driver::LaunchConfig;
use gpu_layout::cuda::{CudaError, Launch, Stager};
use gpu_layout::prelude::*;

const SOURCE: &str = include_str!("arguments.cu");
const ONE_BLOCK: LaunchConfig =
    LaunchConfig { grid_dim: (1, 1, 1), block_dim: (64, 1, 1), shared_mem_bytes: 0 };

#[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
struct Body {
    mass: f32,
    velocity: Vector<f32, 4>,
}

#[derive(GpuLayout)]
#[repr(align(16))]
struct Bounds {
    low: f32,
    high: f32,
}

/// Rust orders and aligns these otherwise than CUDA does.
#[derive(GpuLayout)]
#[gpu_assert(under(Cuda, shader("tests/gpu/arguments.cu", kernel = "push")))]
struct Push {
    is_on: bool,
    bodies: DevicePtr<[Body]>,
    gains: DevicePtr<[f32]>,
    #[gpu(skip)]
    _label: &'static str,
    count: i16,
    wind: Vector<f32, 4>,
    bias: i8,
    bounds: Bounds,
    dt: f64,
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn each_field_reaches_its_parameter() {
    let (owner, other) = (stream(), stream());
    let function = compile(&other, SOURCE)("push");
    let mut stager = Stager::new(&owner);
    let resting = Body { mass: 0.0, velocity: [1.0; 4].into() };
    let mut bodies = stager.upload(&[resting; 4]).unwrap();
    let gains = stager.upload(&[0.0_f32, 2.0, 9.0, 9.0]).unwrap();

    // The kernel runs on another stream than the copies, so only the addresses order them.
    let mut launch = Launch::new(&other, &function);
    let push = Push {
        is_on: true,
        bodies: launch.address_mut(&mut bodies),
        gains: launch.address(&gains),
        _label: "",
        count: 3,
        wind: [2.0, 0.0, 0.0, 8.0].into(),
        bias: 1,
        bounds: Bounds { low: 1.5, high: 5.0 },
        dt: 0.5,
    };
    // SAFETY: the kernel reads three gains, and writes three bodies.
    unsafe { launch.arguments(&push).run(ONE_BLOCK) }.unwrap();

    let pushed = |mass| Body { mass, velocity: [2.0, 1.0, 1.0, 5.0].into() };
    let expected = [pushed(1.5), pushed(3.0), pushed(5.0), resting];
    assert_eq!(stager.download(&bodies).unwrap(), expected);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn fields_are_checked_against_the_driver_one_by_one() {
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Padded {
        x: f32,
        y: f32,
        #[gpu(pad)]
        _tail: [u8; 8],
    }
    let stream = stream();
    let function = compile(&stream, SOURCE)("pair");
    let start = || Launch::new(&stream, &function);
    assert_eq!(start().arguments(&Padded { x: 1.0, y: 2.0, _tail: [0; 8] }).check(), Ok(()));
    assert_eq!(start().value(&1_f32).arguments(&(2_f32,)).check(), Ok(()));
    assert_eq!(
        start().arguments(&(1_f32, 2_f32, 3_f32)).check(),
        Err(CudaError::ArgumentCount { expected: 2, given: 3 })
    );
    let grouped = start().arguments(&((1_f32, 2_f32),)).check();
    assert!(matches!(grouped, Err(CudaError::Argument { index: 0, .. })), "{grouped:?}");
    let wide = start().arguments(&(1_f32, 2_f64)).check();
    assert!(matches!(wide, Err(CudaError::Argument { index: 1, .. })), "{wide:?}");
}
