// Valid in storage and in uniforms. The test appends an entry point.

struct Light {
    power: f32,
    direction: vec3f,
    on: u32,
}

struct Awkward {
    first: vec3f,
    second: vec3f,
    tucked: u32,
    basis: mat3x3f,
    visible: u32,
    mode: i32,
    uv: vec2f,
    grid: array<array<vec3i, 3>, 2>,
    lights: array<Light, 2>,
    wide: f32,
    // wgpu's GL back end would drop an `@size` and an `@align`.
    gap0: u32,
    gap1: u32,
    gap2: u32,
    last: u32,
}

fn change(before: Awkward) -> Awkward {
    var v = before;
    v.first += vec3f(100, 200, 300);
    v.second += vec3f(400, 500, 600);
    v.tucked += 700;
    v.basis += mat3x3f(800, 900, 1000, 1100, 1200, 1300, 1400, 1500, 1600);
    // True has a low byte of zero here, and must still read as true.
    v.visible = (1 - v.visible) << 8;
    v.mode *= -3;
    v.uv += vec2f(1700, 1800);
    v.grid[0][0] += vec3i(1900, 2000, 2100);
    v.grid[0][1] += vec3i(2200, 2300, 2400);
    v.grid[0][2] += vec3i(2500, 2600, 2700);
    v.grid[1][0] += vec3i(2800, 2900, 3000);
    v.grid[1][1] += vec3i(3100, 3200, 3300);
    v.grid[1][2] += vec3i(3400, 3500, 3600);
    v.lights[0].power += 3700;
    v.lights[0].direction += vec3f(3800, 3900, 4000);
    v.lights[0].on = 1 - v.lights[0].on;
    v.lights[1].power += 4100;
    v.lights[1].direction += vec3f(4200, 4300, 4400);
    v.lights[1].on = 1 - v.lights[1].on;
    v.wide += 4500;
    v.last += 4600;
    return v;
}
