//! Awkward shapes arrive whole.

use super::*;

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn awkward_structs_reach_a_storage_buffer() -> Result<(), Error> {
    let (sent, expected) = Awkward::samples(67);
    let buffer = storage(&WgslStorage::to_vec(&sent));
    assert_eq!(run::<Vec<Awkward>>(IN_STORAGE, &buffer, 67)?, expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn awkward_structs_reach_a_uniform() -> Result<(), Error> {
    let gpu = Gpu::get();
    let (sent, values) = Awkward::samples(2);
    let output = Output::buffer(2);
    for value in &sent {
        let uniform = gpu.buffer(BufferUsages::UNIFORM, &WgslUniform::to_vec(value));
        gpu.compute(FROM_UNIFORM, &[&uniform, &output], 1);
    }
    assert_eq!(WgslStorage::read::<Output>(&gpu.read(&output))?, Output { count: 2, values });
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn storage_packs_scalar_arrays_and_small_structs_tightly() -> Result<(), Error> {
    #[derive(Debug, PartialEq, GpuLayout)]
    struct Pair {
        low: u32,
        high: f32,
    }
    #[derive(Debug, PartialEq, GpuLayout)]
    struct Tight {
        lead: u32,
        pair: Pair,
        #[gpu(array)]
        table: [[u32; 3]; 2],
        turn: Matrix<f32, 2, 2>,
        #[gpu(array)]
        flags: [bool; 3],
        #[gpu(array)]
        modes: [Mode; 2],
    }
    let tight = |scale, flags, modes| {
        let mut n = Numbers::new(scale);
        Tight {
            lead: n.int(),
            pair: Pair { low: n.int(), high: n.float() },
            table: array::from_fn(|_| array::from_fn(|_| n.int())),
            turn: n.matrix(),
            flags,
            modes,
        }
    };

    let sent = [
        tight(1, [true, false, false], [Mode::First, Mode::First]),
        tight(2, [true, false, true], [Mode::Second, Mode::First]),
    ];
    let expected = [
        tight(101, [false, false, true], [Mode::Second, Mode::Third]),
        tight(102, [false, true, true], [Mode::Third, Mode::Third]),
    ];
    let buffer = storage(&WgslStorage::to_vec(&sent[..]));
    assert_eq!(run::<Vec<Tight>>(include_str!("../shaders/tight.wgsl"), &buffer, 2)?, expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn an_enum_that_a_shader_breaks_is_refused_by_name() {
    let sent = [Awkward::new(1, true, Mode::First), Awkward::new(2, true, Mode::Third)];
    match run::<Vec<Awkward>>(IN_STORAGE, &storage(&WgslStorage::to_vec(&sent[..])), 2) {
        Err(Error::InvalidEnum { field, bits }) => {
            assert_eq!((field.to_string().as_str(), bits as i32), ("[1].mode", -27));
        }
        other => panic!("expected an invalid enum, but got {other:?}"),
    }
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn glam_simd_types_leave_their_spare_lane_to_the_next_field() -> Result<(), Error> {
    #[derive(Debug, PartialEq, GpuLayout)]
    struct Pose {
        position: Vec3A,
        in_spare_lane: f32,
        basis: Mat3A,
        velocity: Vec3,
        rotation: Quat,
        packed_basis: Mat3,
    }
    let pose = |scale| {
        let mut n = Numbers::new(scale);
        Pose {
            position: n.floats().into(),
            in_spare_lane: n.float(),
            basis: Mat3A::from_cols_array(&n.floats()),
            velocity: n.floats().into(),
            rotation: Quat::from_array(n.floats()),
            packed_basis: Mat3::from_cols_array(&n.floats()),
        }
    };

    let buffer = storage(&WgslStorage::to_vec(&[1, 2, 3].map(pose)[..]));
    let received: Vec<Pose> = run(include_str!("../shaders/glam.wgsl"), &buffer, 3)?;
    assert_eq!(received, [101, 102, 103].map(pose));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn row_major_matrices_arrive_transposed() -> Result<(), Error> {
    #[derive(Debug, PartialEq, GpuLayout)]
    struct Rows {
        #[gpu(row_major)]
        square: Mat3A,
        #[gpu(row_major)]
        wide: Matrix<f32, 3, 2>,
        #[gpu(row_major)]
        affine: Affine3A,
        point: Vec3,
    }
    let rows = |scale, point| {
        let mut n = Numbers::new(scale);
        Rows {
            square: Mat3A::from_cols_array(&n.floats()),
            wide: n.matrix(),
            affine: Affine3A::from_cols_array(&n.floats()),
            point,
        }
    };

    let sent = rows(1, Vec3::new(2.0, -3.0, 5.0));
    let buffer = storage(&WgslStorage::to_vec(&sent));
    let received: Rows = run(include_str!("../shaders/row_major.wgsl"), &buffer, 1)?;
    assert_eq!(received, rows(101, sent.affine.transform_point3(sent.point)));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn words_arrive_with_the_low_bits_first() -> Result<(), Error> {
    #[derive(Debug, PartialEq, GpuLayout)]
    struct Words {
        lead: u32,
        #[gpu(words)]
        ticks: u64,
        #[gpu(words)]
        rgba: [u8; 4],
        #[gpu(words)]
        name: [u8; 20],
        last: u32,
    }

    let name = *b"a___a___a___a___a___";
    let sent = Words { lead: 1, ticks: 0x50_0000_0070, rgba: [1, 2, 3, 4], name, last: 2 };
    let expected = Words {
        lead: 101,
        ticks: 0x53_0000_0072,
        rgba: [0x11, 0x22, 0x33, 0x44],
        name: *b"b___c___d___e___f___",
        last: 202,
    };
    let buffer = storage(&WgslStorage::to_vec(&sent));
    assert_eq!(run::<Words>(include_str!("../shaders/words.wgsl"), &buffer, 1)?, expected);
    Ok(())
}
