// WGSL has only columns, so each column here is a row of the host's matrix.

struct Rows {
    square: mat3x3f,
    wide: mat2x3f,
    affine: mat3x4f,
    point: vec3f,
}

@group(0) @binding(0) var<storage, read_write> v: Rows;

@compute @workgroup_size(1)
fn main() {
    v.point = vec4f(v.point, 1) * v.affine;
    v.square += mat3x3f(100, 400, 700, 200, 500, 800, 300, 600, 900);
    v.wide += mat2x3f(1000, 1200, 1400, 1100, 1300, 1500);
    v.affine += mat3x4f(1600, 1900, 2200, 2500, 1700, 2000, 2300, 2600, 1800, 2100, 2400, 2700);
}
