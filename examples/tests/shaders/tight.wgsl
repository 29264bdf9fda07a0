// Strides and offsets that only storage allows.

struct Pair {
    low: u32,
    high: f32,
}

struct Tight {
    lead: u32,
    pair: Pair,
    table: array<array<u32, 3>, 2>,
    turn: mat2x2f,
    flags: array<u32, 3>,
    modes: array<i32, 2>,
}

@group(0) @binding(0) var<storage, read_write> values: array<Tight>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let v = &values[id.x];
    v.lead += 100;
    v.pair.low += 200;
    v.pair.high += 300;
    for (var i = 0u; i < 6; i++) {
        v.table[i / 3][i % 3] += 400 + 100 * i;
    }
    v.turn += mat2x2f(1000, 1100, 1200, 1300);
    v.flags = array(v.flags[1], v.flags[2], v.flags[0]);
    v.modes[0] *= -3;
    v.modes[1] *= 9;
}
