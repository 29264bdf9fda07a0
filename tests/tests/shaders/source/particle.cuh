#pragma once
#include <stdint.h>

struct alignas(16) Particle {
    float3 position;
    float mass;
    float age;
};
