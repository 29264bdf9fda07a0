struct Vertex {
    float weight;
    float3 normal;
    float2 uv;
};

[[vk::binding(0, 0)]] StructuredBuffer<Vertex> vertices;
[[vk::binding(1, 0)]] RWStructuredBuffer<Vertex> moved;

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { moved[id.x] = vertices[id.x]; }
