// Each invocation sums one tile of values, and scales the sum.
// After a change: glslangValidator -V vulkan.comp -o vulkan.spv
#version 450

layout(local_size_x = 64) in;

layout(constant_id = 0) const uint TILE = 1;
layout(constant_id = 1) const uint DTYPE = 0;
const uint F32 = 0;

layout(set = 0, binding = 0) readonly buffer Values { uint values[]; };
layout(set = 0, binding = 1) buffer Sums { uint sums[]; };
layout(push_constant) uniform Parameters { uint len; int scale; } parameters;

void main() {
    uint tile = gl_GlobalInvocationID.x;
    uint start = tile * TILE;
    uint end = min(start + TILE, parameters.len);
    if (start >= end) {
        return;
    }
    if (DTYPE == F32) {
        float sum = 0;
        for (uint i = start; i < end; i++) {
            sum += uintBitsToFloat(values[i]);
        }
        sums[tile] = floatBitsToUint(sum * parameters.scale);
    } else {
        int sum = 0;
        for (uint i = start; i < end; i++) {
            sum += int(values[i]);
        }
        sums[tile] = uint(sum * parameters.scale);
    }
}
