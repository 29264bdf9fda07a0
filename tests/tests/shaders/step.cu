#include <cstdint>

namespace sim {

template <typename Real> struct Body {
    Real mass;
    Real speed;
};

template <typename Real> __global__ void step(Body<Real> *bodies, uint32_t count, Real drag) {
    uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) bodies[i].speed -= drag / bodies[i].mass;
}

template __global__ void step<float>(Body<float> *, uint32_t, float);

} // namespace sim
