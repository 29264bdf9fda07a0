#include <cuda_runtime.h>
#include <stdint.h>

struct Particle {
    float3 position;
    float mass;
    float4 color;

    __host__ __device__ bool visible() const { return color.w > 0.0f; }
};

extern "C" __global__ void fade(Particle *__restrict__ particles, uint32_t count, float rate) {
    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && particles[i].visible()) {
        particles[i].color.w -= rate / particles[i].mass;
    }
}
