#include <metal_stdlib>
using namespace metal;

struct Particle {
    packed_float3 position; // a float3 would take 16 bytes
    float mass;
    float4 color;
};

kernel void fade(device Particle *particles [[buffer(0)]],
                 constant float &rate [[buffer(1)]],
                 uint i [[thread_position_in_grid]]) {
    if (particles[i].color.w > 0.0f) {
        particles[i].color.w -= rate / particles[i].mass;
    }
}
