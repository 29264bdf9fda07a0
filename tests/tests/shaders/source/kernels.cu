#include "particle.cuh"

enum Mode { MODE_OFF, MODE_ON };

struct Hit {
    union { float depth; int index; };
    uint32_t instance : 24, mask : 8;
    Mode mode;
    char tag[3];
    bool is_back;
    const Particle* particle;
};

__global__ void step(Particle* __restrict__ particles, unsigned count, float2 wind) {}
