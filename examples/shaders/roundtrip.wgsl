// Changes every scalar of a body in its own way.

struct Body {
    position: vec3f,
    velocity: vec3f,
    awake: u32,
    inertia: mat3x3f,
    phase: u32,
    contacts: array<array<vec3i, 2>, 2>,
}

@group(0) @binding(0) var<storage, read_write> bodies: array<Body>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let body = &bodies[id.x];
    body.position += vec3f(100, 200, 300);
    body.velocity += vec3f(400, 500, 600);
    body.awake = 1 - body.awake;
    body.inertia += mat3x3f(700, 800, 900, 1000, 1100, 1200, 1300, 1400, 1500);
    body.phase *= 2;
    body.contacts[0][0] += vec3i(1600, 1700, 1800);
    body.contacts[0][1] += vec3i(1900, 2000, 2100);
    body.contacts[1][0] += vec3i(2200, 2300, 2400);
    body.contacts[1][1] += vec3i(2500, 2600, 2700);
}
