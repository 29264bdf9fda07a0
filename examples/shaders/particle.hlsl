#define GROUP_SIZE 64

struct Particle
{
    float3 Position;
    float  Mass;
    float4 Color;
};

cbuffer Fade : register(b0)
{
    uint  Count;
    float Rate;
};

RWStructuredBuffer<Particle> Particles : register(u0);

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    if (id.x < Count && Particles[id.x].Color.w > 0.0)
    {
        Particles[id.x].Color.w -= Rate / Particles[id.x].Mass;
    }
}
