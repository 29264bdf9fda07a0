// Follows awkward.wgsl. Each run adds one element to the output.

struct Output {
    count: u32,
    values: array<Awkward>,
}

@group(0) @binding(0) var<uniform> input: Awkward;
@group(0) @binding(1) var<storage, read_write> output: Output;

@compute @workgroup_size(1)
fn main() {
    output.values[output.count] = change(input);
    output.count += 1;
}
