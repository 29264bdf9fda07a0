//! Sends bytes through hand-written shaders on a real device.
//!
//! Run them with `cargo test -p gpu-layout-examples --features gpu --test wgpu -- --ignored`.
//!
//! A writer and a reader that made the same mistake would pass a plain round trip. So the `k`th
//! number of a value is sent as `k * scale`, and its shader adds `k * 100` to it by name: only if
//! both sides agree on every place does the value of `scale + 100` come back.

use glam::{Affine3A, Mat3, Mat3A, Quat, Vec3, Vec3A};
use gpu_layout::prelude::*;
use gpu_layout::{DynamicBuffer, Error, VertexLayout};
use gpu_layout_examples::Gpu;
use std::array;
use wgpu::{BufferBindingType, BufferSize, BufferUsages};

const IN_STORAGE: &str =
    concat!(include_str!("shaders/awkward.wgsl"), include_str!("shaders/in_storage.wgsl"));
const FROM_UNIFORM: &str =
    concat!(include_str!("shaders/awkward.wgsl"), include_str!("shaders/from_uniform.wgsl"));
const RUNTIME_ARRAY: &str = include_str!("shaders/runtime_array.wgsl");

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

#[test]
#[ignore = "needs a Vulkan driver"]
fn awkward_structs_reach_a_storage_buffer() -> Result<(), Error> {
    let (sent, expected) = Awkward::samples(67);
    let buffer = storage(&WgslStorage::to_vec(&sent));
    assert_eq!(run::<Vec<Awkward>>(IN_STORAGE, &buffer, 67)?, expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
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
#[ignore = "needs a Vulkan driver"]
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
    assert_eq!(run::<Vec<Tight>>(include_str!("shaders/tight.wgsl"), &buffer, 2)?, expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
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
#[ignore = "needs a Vulkan driver"]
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
    let received: Vec<Pose> = run(include_str!("shaders/glam.wgsl"), &buffer, 3)?;
    assert_eq!(received, [101, 102, 103].map(pose));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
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
    let received: Rows = run(include_str!("shaders/row_major.wgsl"), &buffer, 1)?;
    assert_eq!(received, rows(101, sent.affine.transform_point3(sent.point)));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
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
    assert_eq!(run::<Words>(include_str!("shaders/words.wgsl"), &buffer, 1)?, expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn writers_fill_a_mapped_range() -> Result<(), Error> {
    let gpu = Gpu::get();
    let (sent, expected) = Awkward::samples(67);
    let size = WgslStorage::byte_len(&sent);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        mapped_at_creation: true,
    });

    let mut view = buffer.get_mapped_range_mut(..).expect("it is mapped at creation");
    view.slice(..).fill(0xFF);
    assert_eq!(
        WgslStorage::write(&sent, &mut view.slice(1..)),
        Err(Error::TooShort { needed: size, available: size - 1 })
    );
    assert_eq!(WgslStorage::write(&sent, &mut view.slice(..))?, size);
    drop(view);
    buffer.unmap();

    assert_eq!(gpu.read(&buffer), WgslStorage::to_vec(&sent), "the padding must be zeroed too");
    assert_eq!(run::<Vec<Awkward>>(IN_STORAGE, &buffer, 67)?, expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn writers_fill_the_view_of_write_buffer_with() -> Result<(), Error> {
    let gpu = Gpu::get();
    let (mut head, expected) = Awkward::samples(8);
    let tail = head.split_off(3);
    let (head_size, tail_size) = (WgslStorage::byte_len(&head), WgslStorage::byte_len(&tail));
    let buffer = storage(&vec![0xFF; head_size + tail_size]);
    let view = |offset: usize, size| {
        let view = gpu.queue.write_buffer_with(&buffer, offset as u64, buffer_size(size));
        view.expect("the range is inside the buffer")
    };

    WgslStorage::write(&head, &mut view(0, head_size).slice(..))?;
    WgslStorage::write_iter(tail, &mut view(head_size, tail_size).slice(..))?;
    assert_eq!(run::<Vec<Awkward>>(IN_STORAGE, &buffer, 8)?, expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_dynamic_offset_binds_its_own_uniform() -> Result<(), Error> {
    const SIZE: usize = layout::<Awkward, WgslUniform>().min_binding_size();
    let gpu = Gpu::get();
    let (sent, mut values) = Awkward::samples(5);

    let alignment = gpu.device.limits().min_uniform_buffer_offset_alignment;
    let mut packed = DynamicBuffer::<WgslUniform>::new(alignment as usize)?;
    let offsets = sent.iter().map(|value| packed.push(value)).collect::<Result<Vec<_>, _>>()?;
    assert_eq!(offsets[1], (SIZE as u32).next_multiple_of(alignment));
    let uniforms = gpu.buffer(BufferUsages::UNIFORM, packed.as_bytes());
    let output = Output::buffer(5);

    let bindings = [
        binding(BufferBindingType::Uniform, true, SIZE),
        binding(STORAGE, false, layout::<Output, WgslStorage>().min_binding_size()),
    ];
    let pipeline = gpu.pipeline(FROM_UNIFORM, Some(&gpu.pipeline_layout(&bindings, 0)));
    let one = wgpu::BufferBinding { buffer: &uniforms, offset: 0, size: Some(buffer_size(SIZE)) };
    let resources = [wgpu::BindingResource::Buffer(one), output.as_entire_binding()];
    let group = gpu.bind_group(&pipeline, resources);
    gpu.pass(&pipeline, |pass| {
        for &offset in offsets.iter().rev() {
            pass.set_bind_group(0, &group, &[offset]);
            pass.dispatch_workgroups(1, 1, 1);
        }
    });

    values.reverse();
    assert_eq!(WgslStorage::read::<Output>(&gpu.read(&output))?, Output { count: 5, values });
    Ok(())
}

#[derive(Debug, PartialEq, GpuLayout)]
struct Hit {
    id: u32,
    distance: f32,
    front: bool,
}

#[derive(Debug, PartialEq, GpuLayout)]
struct Hits {
    origin: Vector<f32, 3>,
    /// The shader sets it to `arrayLength`.
    length: u32,
    hits: Vec<Hit>,
}

impl Hits {
    fn new(scale: u32, length: u32, fronts: &[bool]) -> Self {
        let mut n = Numbers::new(scale);
        let origin = n.floats().into();
        let hits = fronts.iter().map(|&front| Hit { id: n.int(), distance: n.float(), front });
        Self { origin, length, hits: hits.collect() }
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn array_length_is_the_length_of_the_vec() -> Result<(), Error> {
    // Three hits end at byte 52. Rounding that up to the struct's alignment would add a fourth.
    let buffer = storage(&WgslStorage::to_vec(&Hits::new(1, 0, &[true, false, false])));
    assert_eq!(run::<Hits>(RUNTIME_ARRAY, &buffer, 1)?, Hits::new(101, 3, &[false, true, true]));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn read_count_takes_the_used_part_of_a_larger_buffer() -> Result<(), Error> {
    let gpu = Gpu::get();
    let mut bytes = [0; 256];
    WgslStorage::write(&Hits::new(1, 0, &[true, false]), &mut bytes)?;
    let buffer = storage(&bytes);
    gpu.compute(RUNTIME_ARRAY, &[&buffer], 1);

    let received: Hits = WgslStorage::read_count(&gpu.read(&buffer), 2)?;
    assert_eq!(received, Hits::new(101, (256 - 16) / 12, &[false, true]));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn min_binding_size_is_the_least_that_wgpu_accepts() {
    let gpu = Gpu::get();
    let refusal = |size| {
        let layout = gpu.pipeline_layout(&[binding(STORAGE, false, size)], 0);
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        gpu.pipeline(RUNTIME_ARRAY, Some(&layout));
        pollster::block_on(scope.pop()).map(|error| error.to_string())
    };

    let least = layout::<Hits, WgslStorage>().min_binding_size();
    assert_eq!(refusal(least), None);
    assert!(refusal(least - 4).is_some_and(|message| message.contains("min_binding_size")));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_dispatch_sees_its_own_immediates() -> Result<(), Error> {
    #[derive(Debug, PartialEq, GpuLayout)]
    struct Draw {
        slot: u32,
        tint: Vector<f32, 3>,
        lit: bool,
        basis: Matrix<f32, 3, 3>,
        mode: Mode,
    }
    const SIZE: usize = layout::<Draw, WgslStorage>().size();
    let draw = |scale, slot, lit, mode| {
        let mut n = Numbers::new(scale);
        Draw { slot, tint: n.floats().into(), lit, basis: n.matrix(), mode }
    };

    let gpu = Gpu::get();
    let output = storage(&[0; 2 * SIZE]);
    let layout = gpu.pipeline_layout(&[binding(STORAGE, false, SIZE)], SIZE as u32);
    let pipeline = gpu.pipeline(include_str!("shaders/immediates.wgsl"), Some(&layout));
    let group = gpu.bind_group(&pipeline, [output.as_entire_binding()]);
    gpu.pass(&pipeline, |pass| {
        pass.set_bind_group(0, &group, &[]);
        for sent in [draw(1, 0, true, Mode::First), draw(2, 1, false, Mode::Second)] {
            pass.set_immediates(0, &WgslStorage::push_constants(&sent));
            pass.dispatch_workgroups(1, 1, 1);
        }
    });

    let received: Vec<Draw> = WgslStorage::read(&gpu.read(&output))?;
    assert_eq!(received, [draw(101, 10, false, Mode::Second), draw(102, 11, true, Mode::Third)]);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_partial_update_changes_one_field_of_one_element() -> Result<(), Error> {
    let gpu = Gpu::get();
    let (sent, mut expected) = Awkward::samples(3);
    let buffer = storage(&WgslStorage::to_vec(&sent));

    // The other fields of `newer` differ too, so a write that strays past its field shows.
    let newer = Awkward::new(7, false, Mode::First);
    for (index, slot) in [
        (0, field!(Awkward, WgslStorage, second)),
        (1, field!(Awkward, WgslStorage, basis)),
        (2, field!(Awkward, WgslStorage, lights[1].direction)),
        (0, field!(Awkward, WgslStorage, visible)),
    ] {
        let offset = slot.range(index)?.start as u64;
        let view = gpu.queue.write_buffer_with(&buffer, offset, buffer_size(slot.size()));
        slot.write(&newer, &mut view.expect("the range is inside the buffer").slice(..))?;
    }

    let changed = Awkward::new(107, true, Mode::Second);
    expected[0].second = changed.second;
    expected[1].basis = changed.basis;
    expected[2].lights[1].direction = changed.lights[1].direction;
    expected[0].visible = changed.visible;
    assert_eq!(run::<Vec<Awkward>>(IN_STORAGE, &buffer, 3)?, expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn vertex_and_instance_attributes_reach_the_pixels() {
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Vertex {
        position: [f32; 3],
        #[gpu(normalized)]
        color: [u8; 4],
        #[gpu(integer)]
        joints: [u16; 2],
        #[gpu(normalized)]
        normal: [i16; 2],
        #[gpu(integer)]
        lean: [i8; 2],
        #[gpu(pad)]
        _pad: [u8; 2],
    }
    // Storage rules leave a gap after `first_row`, which Rust does not.
    #[derive(GpuLayout)]
    struct Instance {
        first_row: u32,
        turn: Matrix<f32, 2, 2>,
        #[gpu(normalized, vector)]
        fade: [u16; 2],
    }
    const VERTEX: VertexLayout = vertex_layout::<Vertex, Packed>();
    const INSTANCE: VertexLayout =
        vertex_layout::<Instance, Std430>().starting_at(VERTEX.next_location());

    let vertices = [0_u8, 1, 2].map(|n| Vertex {
        position: [f32::from(5 * n + 1), 0.0, f32::from(n + 2)],
        color: [n, 100 + n, 200 + n, 255 - n],
        joints: [300, 65_000].map(|joint| joint + u16::from(n)),
        normal: [-32_767, 12_345].map(|lane| lane + i16::from(n)),
        lean: [-128, 90].map(|lane| lane + n as i8),
        _pad: [0; 2],
    });
    let instances = [
        Instance { first_row: 0, turn: [[1.0, 2.0], [3.0, -4.0]].into(), fade: [65_535, 1_000] },
        Instance { first_row: 4, turn: [[-5.0, 6.0], [7.0, 8.0]].into(), fade: [0, 40_000] },
    ];

    let mut expected = Pixels::default();
    for i in &instances {
        for v in &vertices {
            let [x, _, scale] = v.position;
            let rows = [
                v.color.map(i32::from),
                [v.joints[0].into(), v.joints[1].into(), v.lean[0].into(), v.lean[1].into()],
                [v.normal[0].into(), v.normal[1].into(), i.fade[0].into(), i.fade[1].into()],
                array::from_fn(|lane| (i.turn[lane / 2][lane % 2] * scale) as i32),
            ];
            for (row, pixel) in rows.into_iter().enumerate() {
                expected[i.first_row as usize + row][x as usize] = pixel;
            }
        }
    }

    let pixels = render_points(
        (VERTEX, &Packed::to_vec(&vertices[..])),
        (INSTANCE, &Std430::to_vec(&instances[..])),
    );
    assert_eq!(pixels, expected);
}

/// One row is then 256 bytes, which a copy from a texture needs.
const WIDTH: usize = 16;
const HEIGHT: usize = 8;
type Pixels = [[[i32; 4]; WIDTH]; HEIGHT];

/// Draws each `ROW` of `vertex.wgsl` off screen.
fn render_points(vertices: (VertexLayout, &[u8]), instances: (VertexLayout, &[u8])) -> Pixels {
    let gpu = Gpu::get();
    let inputs = [vertices, instances];
    let attributes = inputs.map(|(layout, _)| layout.to_wgpu());
    let buffers = inputs.map(|(_, bytes)| gpu.buffer(BufferUsages::VERTEX, bytes));
    let counts = inputs.map(|(layout, bytes)| (bytes.len() / layout.stride()) as u32);
    let layouts = [0, 1].map(|slot| {
        Some(wgpu::VertexBufferLayout {
            array_stride: inputs[slot].0.stride() as u64,
            step_mode: [wgpu::VertexStepMode::Vertex, wgpu::VertexStepMode::Instance][slot],
            attributes: &attributes[slot],
        })
    });

    let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: WIDTH as u32, height: HEIGHT as u32, ..Default::default() },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Sint,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let module = gpu.shader(include_str!("shaders/vertex.wgsl"));
    let pipelines = [0.0, 1.0, 2.0, 3.0].map(|row| {
        let constants = &[("ROW", row)];
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &layouts,
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(target.format().into())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::PointList,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    });

    let pixels = gpu.buffer(BufferUsages::empty(), &[0xFF; size_of::<Pixels>()]);
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_vertex_buffer(0, buffers[0].slice(..));
        pass.set_vertex_buffer(1, buffers[1].slice(..));
        for pipeline in &pipelines {
            pass.set_pipeline(pipeline);
            pass.draw(0..counts[0], 0..counts[1]);
        }
        drop(pass);

        let bytes_per_row = Some((size_of::<Pixels>() / HEIGHT) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &pixels, layout };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    });
    Packed::read(&gpu.read(&pixels)).expect("the buffer holds every pixel")
}
