struct Pose {
    position: vec3f,
    in_spare_lane: f32,
    basis: mat3x3f,
    velocity: vec3f,
    rotation: vec4f,
    packed_basis: mat3x3f,
}

@group(0) @binding(0) var<storage, read_write> poses: array<Pose>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let v = &poses[id.x];
    v.position += vec3f(100, 200, 300);
    v.in_spare_lane += 400;
    v.basis += mat3x3f(500, 600, 700, 800, 900, 1000, 1100, 1200, 1300);
    v.velocity += vec3f(1400, 1500, 1600);
    v.rotation += vec4f(1700, 1800, 1900, 2000);
    v.packed_basis += mat3x3f(2100, 2200, 2300, 2400, 2500, 2600, 2700, 2800, 2900);
}
