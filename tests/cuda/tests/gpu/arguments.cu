struct Body {
    float mass;
    float4 velocity;
};

struct alignas(16) Bounds {
    float low, high;
};

extern "C" __global__ void push(bool is_on, Body* bodies, const float* gains, short count,
                                float4 wind, char bias, Bounds bounds, double dt) {
    int i = threadIdx.x;
    if (!is_on || i >= count) return;
    bodies[i].mass = fminf(fmaxf(gains[i] + bias, bounds.low), bounds.high);
    bodies[i].velocity.x += wind.x * dt;
    bodies[i].velocity.w += wind.w * dt;
}

extern "C" __global__ void pair(float x, float y) {}
