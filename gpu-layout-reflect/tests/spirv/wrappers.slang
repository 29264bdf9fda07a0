// Slang 2026.14: slangc wrappers.slang -target spirv -entry main -stage compute -O0 -o wrappers.spv
struct Light { float3 color; float power; };
struct Scene { Light lights[2]; float grid[2][3]; column_major float4x4 view; };
struct Node { Node* next; Light* lights; column_major float2x3 columns; row_major int2x3 rows; };
struct Push { Node* head; uint count; };

ConstantBuffer<Scene> scene;
RWStructuredBuffer<Light> lights;
[[vk::push_constant]] ConstantBuffer<Push> push;

[numthreads(16, 1, 1)]
void main() {
    lights[0].power = scene.lights[1].power + scene.grid[1][2] + scene.view[0][0]
        + push.head.next.lights[push.count].power;
}
