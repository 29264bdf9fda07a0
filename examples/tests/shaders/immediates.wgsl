struct Draw {
    slot: u32,
    tint: vec3f,
    lit: u32,
    basis: mat3x3f,
    mode: i32,
}

var<immediate> draw: Draw;
@group(0) @binding(0) var<storage, read_write> output: array<Draw>;

@compute @workgroup_size(1)
fn main() {
    let v = &output[draw.slot];
    v.slot = draw.slot + 10;
    v.tint = draw.tint + vec3f(100, 200, 300);
    v.lit = 1 - draw.lit;
    v.basis = draw.basis + mat3x3f(400, 500, 600, 700, 800, 900, 1000, 1100, 1200);
    v.mode = draw.mode * -3;
}
