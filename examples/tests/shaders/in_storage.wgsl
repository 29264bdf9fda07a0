// Follows awkward.wgsl.

@group(0) @binding(0) var<storage, read_write> values: array<Awkward>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    values[id.x] = change(values[id.x]);
}
