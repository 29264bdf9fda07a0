// Each invocation sums one tile of values, and scales the sum.

override TILE: u32;
override DTYPE: u32;
const F32 = 0u;

struct Parameters {
    len: u32,
    scale: i32,
}

@group(0) @binding(0) var<storage, read> values: array<u32>;
@group(0) @binding(1) var<storage, read_write> sums: array<u32>;
var<immediate> parameters: Parameters;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let start = id.x * TILE;
    let end = min(start + TILE, parameters.len);
    if start >= end {
        return;
    }
    if DTYPE == F32 {
        var sum = 0f;
        for (var i = start; i < end; i++) {
            sum += bitcast<f32>(values[i]);
        }
        sums[id.x] = bitcast<u32>(sum * f32(parameters.scale));
    } else {
        var sum = 0i;
        for (var i = start; i < end; i++) {
            sum += bitcast<i32>(values[i]);
        }
        sums[id.x] = bitcast<u32>(sum * parameters.scale);
    }
}
