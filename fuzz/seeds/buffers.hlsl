54
#pragma pack_matrix(row_major)
static const uint N = 2;
struct S { float3 a; column_major float3x4 m; vector<half, 2> v[N]; [[vk::offset(128)]] uint z; };
[[vk::binding(0, 0)]] cbuffer C : register(b0) { float4 x : packoffset(c1); S s : packoffset(c2); }
[[vk::binding(1)]] RWStructuredBuffer<S> all;
[[vk::push_constant]] ConstantBuffer<S> push;
[numthreads(N, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {}
