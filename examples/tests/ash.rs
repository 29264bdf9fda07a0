//! The Vulkan descriptions that come from a struct. They need no driver.

use ash::vk::{self, DescriptorType as Type, Format, ShaderStageFlags as Stage};
use gpu_layout::Error;
use gpu_layout::ash::{
    Specialization, pool_sizes, push_constant_ranges, set_layout_bindings, vertex_input,
};
use gpu_layout::bindings::GridLimits;
use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Draw {
    slot: u32,
    tint: Vector<f32, 3>,
}

#[derive(GpuBindings)]
#[gpu(language = glsl, stages(fragment))]
struct Scene<H> {
    #[gpu(binding = 0, uniform(Draw), stages(vertex, fragment))]
    uniform: H,
    #[gpu(binding = 1, uniform(Draw), dynamic_offset, stages(geometry))]
    dynamic_uniform: H,
    #[gpu(push_constants(Draw), stages(vertex, tessellation_control))]
    _draw: H,
    #[gpu(binding = 7, storage([f64]), readonly, count = 3, stages(compute))]
    storage: H,
    #[gpu(binding = 4, storage(Draw), dynamic_offset, stages(tessellation_evaluation))]
    dynamic_storage: H,
    #[gpu(set = 2, binding = 0, texture(2d, f32), count = 16)]
    textures: H,
    #[gpu(set = 2, binding = 1, texture(cube, f32, combined), stages(task, mesh))]
    combined: H,
    #[gpu(set = 2, binding = 2, storage_texture(2d, r32float), stages(ray_generation, miss))]
    image: H,
    #[gpu(set = 2, binding = 3, sampler(comparison), stages(intersection, callable))]
    sampler: H,
    #[gpu(set = 2, binding = 4, acceleration_structure, stages(any_hit, closest_hit))]
    world: H,
    #[gpu(set = 2, binding = 5, storage([u32]))]
    counters: H,
}

#[test]
fn a_set_layout_has_each_kind_with_its_count_and_stages() {
    let set = |set| -> Vec<_> {
        let bindings = set_layout_bindings::<Scene<()>>(set).into_iter();
        bindings
            .map(|b| (b.binding, b.descriptor_type, b.descriptor_count, b.stage_flags))
            .collect()
    };
    assert_eq!(
        set(0),
        [
            (0, Type::UNIFORM_BUFFER, 1, Stage::VERTEX | Stage::FRAGMENT),
            (1, Type::UNIFORM_BUFFER_DYNAMIC, 1, Stage::GEOMETRY),
            (7, Type::STORAGE_BUFFER, 3, Stage::COMPUTE),
            (4, Type::STORAGE_BUFFER_DYNAMIC, 1, Stage::TESSELLATION_EVALUATION),
        ]
    );
    assert_eq!(
        set(2),
        [
            (0, Type::SAMPLED_IMAGE, 16, Stage::FRAGMENT),
            (1, Type::COMBINED_IMAGE_SAMPLER, 1, Stage::TASK_EXT | Stage::MESH_EXT),
            (2, Type::STORAGE_IMAGE, 1, Stage::RAYGEN_KHR | Stage::MISS_KHR),
            (3, Type::SAMPLER, 1, Stage::INTERSECTION_KHR | Stage::CALLABLE_KHR),
            (4, Type::ACCELERATION_STRUCTURE_KHR, 1, Stage::ANY_HIT_KHR | Stage::CLOSEST_HIT_KHR),
            (5, Type::STORAGE_BUFFER, 1, Stage::FRAGMENT),
        ]
    );
    assert_eq!((set(1), set(u32::MAX)), (vec![], vec![]));
}

fn pool(copies: u32) -> Result<Vec<(Type, u32)>, Error> {
    let sizes = pool_sizes::<Scene<()>>(copies)?;
    Ok(sizes.iter().map(|size| (size.ty, size.descriptor_count)).collect())
}

#[test]
fn a_pool_adds_up_each_type_over_all_sets() {
    let expected = vec![
        (Type::UNIFORM_BUFFER, 2),
        (Type::UNIFORM_BUFFER_DYNAMIC, 2),
        (Type::STORAGE_BUFFER, 8),
        (Type::STORAGE_BUFFER_DYNAMIC, 2),
        (Type::SAMPLED_IMAGE, 32),
        (Type::COMBINED_IMAGE_SAMPLER, 2),
        (Type::STORAGE_IMAGE, 2),
        (Type::SAMPLER, 2),
        (Type::ACCELERATION_STRUCTURE_KHR, 2),
    ];
    assert_eq!(pool(2), Ok(expected));
}

#[test]
fn a_pool_size_is_never_zero_and_never_wraps() {
    assert_eq!(pool(0), Ok(vec![]));
    assert_eq!(pool(1 << 28), Err(Error::Overflow));
}

#[test]
fn push_constants_are_one_range_of_whole_words() {
    #[derive(GpuBindings)]
    #[gpu(language = glsl, workgroup_size(1))]
    struct Short<H>(#[gpu(push_constants(u16))] H);
    #[derive(GpuBindings)]
    struct Without<H>(#[gpu(binding = 0, sampler)] H);

    fn ranges<B: GpuBindings>() -> Vec<(Stage, u32, u32)> {
        push_constant_ranges::<B>().iter().map(|r| (r.stage_flags, r.offset, r.size)).collect()
    }
    assert_eq!(ranges::<Scene<()>>(), [(Stage::VERTEX | Stage::TESSELLATION_CONTROL, 0, 32)]);
    assert_eq!(ranges::<Short<()>>(), [(Stage::COMPUTE, 0, 4)]);
    assert_eq!(ranges::<Without<()>>(), []);
}

#[test]
fn vertex_input_has_each_attribute_and_each_column_of_a_matrix() -> Result<(), Error> {
    #[derive(GpuLayout)]
    struct Instance {
        position: Vector<f32, 3>,
        #[gpu(normalized)]
        color: Vector<u8, 4>,
        #[gpu(integer, location = 5)]
        cell: Vector<i16, 2>,
        turn: Matrix<f32, 2, 2>,
        id: u32,
        origin: Vector<f64, 3>,
        time: f64,
    }
    let rate = vk::VertexInputRate::INSTANCE;
    let (buffer, attributes) = vertex_input(&vertex_layout::<Instance, Packed>(), 3, rate)?;

    assert_eq!((buffer.binding, buffer.stride, buffer.input_rate), (3, 72, rate));
    assert_eq!(
        attributes.iter().map(|a| (a.binding, a.location, a.format, a.offset)).collect::<Vec<_>>(),
        [
            (3, 0, Format::R32G32B32_SFLOAT, 0),
            (3, 1, Format::R8G8B8A8_UNORM, 12),
            (3, 5, Format::R16G16_SINT, 16),
            (3, 6, Format::R32G32_SFLOAT, 20),
            (3, 7, Format::R32G32_SFLOAT, 28),
            (3, 8, Format::R32_UINT, 36),
            (3, 9, Format::R64G64B64_SFLOAT, 40), // It takes two locations.
            (3, 11, Format::R64_SFLOAT, 64),
        ]
    );
    Ok(())
}

#[test]
fn specialization_constants_count_on_from_each_id_and_leave_out_skipped_fields() {
    #[derive(Clone, Copy, GpuLayout)]
    #[repr(u32)]
    enum Mode {
        Fast = 9,
    }
    #[derive(GpuLayout)]
    struct Constants {
        #[gpu(skip)]
        _label: &'static str,
        clamp: bool,
        #[gpu(constant_id = 10)]
        scale: f64,
        #[gpu(skip)]
        _uses: u32,
        mode: Mode,
        bias: i16,
    }
    let value =
        Constants { _label: "", clamp: true, scale: 0.5, _uses: 7, mode: Mode::Fast, bias: -2 };
    let constants = Specialization::new(&value);

    let entries = constants.entries().iter().map(|e| (e.constant_id, e.offset, e.size));
    assert_eq!(entries.collect::<Vec<_>>(), [(0, 0, 4), (10, 8, 8), (11, 16, 4), (12, 20, 2)]);
    let info = constants.info();
    assert_eq!((info.map_entry_count, info.p_map_entries), (4, constants.entries().as_ptr()));
    // SAFETY: `info` borrows that many bytes from `constants`.
    let data = unsafe { std::slice::from_raw_parts(info.p_data.cast::<u8>(), info.data_size) };
    assert_eq!(data, [1, 0.5_f64.to_bits(), 0xFFFE_0000_0009].map(u64::to_le_bytes).concat());
}

#[test]
fn a_flattened_struct_of_constants_starts_at_its_id_and_a_location_is_none() {
    #[derive(GpuLayout)]
    struct Tile(u32, u32);
    #[derive(GpuLayout)]
    struct Constants(#[gpu(location = 3)] u32, #[gpu(flatten, constant_id = 10)] Tile, u32);
    let constants = Specialization::new(&Constants(1, Tile(2, 3), 4));
    assert!(constants.entries().iter().map(|entry| entry.constant_id).eq([0, 10, 11, 12]));
}

#[test]
fn grid_limits_are_the_compute_limits() {
    let limits = vk::PhysicalDeviceLimits {
        max_compute_work_group_count: [1, 2, 3],
        max_compute_work_group_size: [4, 5, 6],
        max_compute_work_group_invocations: 7,
        ..Default::default()
    };
    let expected = GridLimits { workgroups: [1, 2, 3], size: [4, 5, 6], invocations: 7 };
    assert_eq!(GridLimits::from(&limits), expected);
}

#[test]
fn an_hlsl_table_is_accepted_once_no_choice_changes_a_byte() {
    type Ray = (Vector<f32, 3>, Vector<f32, 3>);
    macro_rules! range {
        ($language:ident, $($binding:tt)+) => {{
            #[derive(GpuBindings)]
            #[gpu(language = $language)]
            struct Table(#[gpu($($binding)+)] ());
            push_constant_ranges::<Table>()[0].size
        }};
    }
    assert_eq!(range!(hlsl, push_constants((Vector<f32, 3>, f32))), 16);
    assert_eq!(range!(hlsl, push_constants(Ray), rules = HlslCbuffer), 32);
    assert_eq!(range!(hlsl_dx_layout, push_constants(Ray)), 24);
    assert_eq!(range!(hlsl_vulkan, push_constants(Draw)), 16);
    assert_eq!(range!(slang, push_constants(Draw)), 32);
}
