//! A small renderer's data in glam's types, checked against a hand-written WGSL shader.
//!
//! Run it with `cargo run --example renderer --features shaders`. It needs no GPU. Change a buffer's
//! struct or `MAX_LIGHTS`, here or in `shaders/renderer.wgsl`, and `cargo check` names the difference.

use glam::{Mat4, Vec2, Vec3, Vec4};
use gpu_layout::DynamicBuffer;
use gpu_layout::prelude::*;

const MAX_LIGHTS: usize = 4;

// Buffers are plain Rust, with no `repr(C)` and no padding fields. Writers repack them.
#[derive(Debug, PartialEq, GpuLayout)]
struct Camera {
    view_proj: Mat4,
    eye: Vec3,
    exposure: f32,
}

#[derive(Debug, Default, PartialEq, GpuLayout)]
#[repr(u32)]
enum LightKind {
    #[default]
    Directional,
    Point,
}

#[derive(Debug, Default, PartialEq, GpuLayout)]
struct Light {
    position: Vec3,
    kind: LightKind,
    color: Vec3,
    range: f32,
}

#[derive(Debug, Default, PartialEq, GpuLayout)]
struct Lights {
    ambient: Vec3,
    count: u32,
    items: [Light; MAX_LIGHTS],
}

#[derive(Debug, PartialEq, GpuLayout)]
struct Material {
    roughness: f32,
    base_color: Vec3,
    /// The shader sees a `u32`.
    unlit: bool,
    #[gpu(skip)]
    name: String,
}

#[derive(GpuLayout)]
struct Draw {
    tint: Vec4,
    time: f32,
}

// This one clause checks every slot, and every type above, against the shader.
#[derive(GpuBindings)]
#[gpu(stages(vertex, fragment))]
#[gpu_assert(shader("shaders/renderer.wgsl"))]
#[expect(dead_code, reason = "with a device, the fields would hold its handles")]
struct Scene<Buffer, Texture, Sampler> {
    #[gpu(binding = 0, uniform(Camera), dynamic_offset)]
    camera: Buffer,
    #[gpu(binding = 1, uniform(Lights))]
    lights: Buffer,
    #[gpu(group = 1, binding = 0, storage([Material]), readonly)]
    materials: Buffer,
    #[gpu(group = 1, binding = 1, texture(2d, f32))]
    albedo: Texture,
    #[gpu(group = 1, binding = 2, sampler)]
    albedo_sampler: Sampler,
    #[gpu(push_constants(Draw))]
    draw: (),
}

// Vertex inputs have locations and no offsets. A buffer's rule set compares their order and types.
#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(under(WgslStorage, shader("shaders/renderer.wgsl", name = "Vertex")))]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

#[derive(GpuLayout)]
#[gpu_assert(under(WgslStorage, shader("shaders/renderer.wgsl", name = "Instance")))]
struct Instance {
    model: Mat4,
    material: u32,
}

// Vertices go as they lie in memory. Instances are packed, which drops Rust's tail padding.
const VERTEX: VertexLayout = vertex_layout::<Vertex, Host>();
const INSTANCE: VertexLayout =
    vertex_layout::<Instance, Packed>().starting_at(VERTEX.next_location());

fn main() -> Result<(), gpu_layout::Error> {
    for binding in SceneBindings::BINDINGS {
        if let Some(size) = binding.min_binding_size() {
            println!("`{}` binds at least {size} bytes", binding.name);
        }
    }
    println!("\n{}\n", layout::<Material, WgslStorage>());
    uniforms()?;
    materials()?;
    geometry();

    let draw = WgslStorage::push_constants(&Draw { tint: Vec4::ONE, time: 0.0 });
    println!("push constants: {} bytes, on the stack", draw.len());
    Ok(())
}

fn uniforms() -> Result<(), gpu_layout::Error> {
    // 256 stands for the device's `min_uniform_buffer_offset_alignment`.
    let mut cameras = DynamicBuffer::<WgslUniform>::new(256)?;
    for eye in [Vec3::NEG_X, Vec3::X] {
        let camera = Camera { view_proj: Mat4::from_translation(-eye), eye, exposure: 1.0 };
        let offset = cameras.push(&camera)?;
        assert_eq!(WgslUniform::read(&cameras.as_bytes()[offset as usize..]), Ok(camera));
        println!("camera at {eye}: dynamic offset {offset}");
    }

    let mut lights = Lights { ambient: Vec3::splat(0.1), count: 1, ..Lights::default() };
    lights.items[0] =
        Light { position: Vec3::Y, kind: LightKind::Point, color: Vec3::ONE, range: 10.0 };
    let mut bytes = WgslUniform::to_vec(&lights);

    lights.items[0].color = Vec3::X;
    let changed = field!(Lights, WgslUniform, items[0].color).update(&lights, 0, &mut bytes)?;
    assert_eq!(WgslUniform::read(&bytes), Ok(lights));
    println!("lights: {} bytes, of which a new colour changes {changed:?}", bytes.len());
    Ok(())
}

fn materials() -> Result<(), gpu_layout::Error> {
    let mut materials = vec![
        Material { roughness: 0.9, base_color: Vec3::X, unlit: false, name: "brick".into() },
        Material { roughness: 0.0, base_color: Vec3::Z, unlit: true, name: "sky".into() },
    ];
    let bytes = WgslStorage::to_vec(&materials);

    // `read_into` leaves skipped fields alone.
    materials[1].unlit = false;
    WgslStorage::read_into(&bytes, &mut materials)?;
    assert!(materials[1].unlit && materials[1].name == "sky");
    println!("materials: {} bytes", bytes.len());
    Ok(())
}

fn geometry() {
    let vertices = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|uv| Vertex {
        position: uv.extend(0.0),
        normal: Vec3::Z,
        uv,
    });
    let instances = [0, 1].map(|material| Instance { model: Mat4::IDENTITY, material });

    for (name, layout, bytes) in [
        ("vertices", VERTEX, Host::as_bytes(&vertices)),
        ("instances", INSTANCE, &Packed::to_vec(&instances)),
    ] {
        println!("{name}: {} bytes, stride {}", bytes.len(), layout.stride());
        for input in layout.attributes() {
            println!("  @location({}) {} at byte {}", input.location, input.name, input.offset);
        }
    }
}
