const MAX_LIGHTS = 4;

struct Camera {
    view_proj: mat4x4f,
    eye: vec3f,
    exposure: f32,
}

struct Light {
    position: vec3f,
    kind: u32,
    color: vec3f,
    range: f32,
}

struct Lights {
    ambient: vec3f,
    count: u32,
    items: array<Light, MAX_LIGHTS>,
}

struct Material {
    roughness: f32,
    base_color: vec3f,
    unlit: u32,
}

struct Draw {
    tint: vec4f,
    time: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<uniform> lights: Lights;
@group(1) @binding(0) var<storage, read> materials: array<Material>;
@group(1) @binding(1) var albedo: texture_2d<f32>;
@group(1) @binding(2) var albedo_sampler: sampler;
var<immediate> draw: Draw;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

struct Instance {
    @location(3) model_0: vec4f,
    @location(4) model_1: vec4f,
    @location(5) model_2: vec4f,
    @location(6) model_3: vec4f,
    @location(7) material: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat) material: u32,
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Surface {
    let model = mat4x4f(instance.model_0, instance.model_1, instance.model_2, instance.model_3);
    let world = model * vec4f(vertex.position, 1.0);
    let normal = model * vec4f(vertex.normal, 0.0);
    return Surface(camera.view_proj * world, world.xyz, normal.xyz, vertex.uv, instance.material);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let material = materials[surface.material];
    let color = material.base_color * textureSample(albedo, albedo_sampler, surface.uv + draw.time).rgb;
    var lit = lights.ambient;
    for (var i = 0u; i < lights.count; i++) {
        let light = lights.items[i];
        let to_light = light.position - surface.world * f32(light.kind);
        let falloff = saturate(1.0 - length(to_light) / light.range);
        lit += light.color * falloff * saturate(dot(normalize(surface.normal), normalize(to_light)));
    }
    return draw.tint * vec4f(color * select(lit * camera.exposure, vec3f(1.0), material.unlit != 0), 1.0);
}
