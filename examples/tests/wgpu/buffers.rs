//! Every kind of destination and buffer.

use super::*;

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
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
#[ignore = "needs a Vulkan or OpenGL driver"]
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
#[ignore = "needs a Vulkan or OpenGL driver"]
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
#[ignore = "needs a Vulkan or OpenGL driver"]
fn array_length_is_the_length_of_the_vec() -> Result<(), Error> {
    // Three hits end at byte 52. Rounding that up to the struct's alignment would add a fourth.
    let buffer = storage(&WgslStorage::to_vec(&Hits::new(1, 0, &[true, false, false])));
    assert_eq!(run::<Hits>(RUNTIME_ARRAY, &buffer, 1)?, Hits::new(101, 3, &[false, true, true]));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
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
#[ignore = "needs a Vulkan or OpenGL driver"]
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
#[ignore = "needs a Vulkan or OpenGL driver"]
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
    let pipeline = gpu.pipeline(include_str!("../shaders/immediates.wgsl"), Some(&layout));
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
#[ignore = "needs a Vulkan or OpenGL driver"]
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
