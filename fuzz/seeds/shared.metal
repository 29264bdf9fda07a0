20
#include <metal_stdlib>
using namespace metal;
struct S { packed_float3 a; half2 b; float3x3 m; device const float *p; array<uint, 3> q; };
kernel void k(constant S &s [[buffer(0)]]) {}
