// glslang 16.6: glslangValidator -V -D -S comp -e main matrices.hlsl -o matrices_glslang.spv
// Slang 2026.14: slangc matrices.hlsl -target spirv -entry main -stage compute -O0 -o matrices_slang.spv
struct Bone { row_major float3x4 pose; float4 tint; };

[[vk::binding(0)]] cbuffer Frame {
    column_major float3x4 by_columns;
    row_major float3x4 by_rows;
    column_major float2x3 several[2];
    float weights[2];
};
[[vk::binding(1)]] StructuredBuffer<Bone> bones;
[[vk::binding(2)]] RWStructuredBuffer<float> results;

[numthreads(8, 4, 1)]
void main() {
    results[0] = by_columns[0][0] + by_rows[0][0] + several[1][0][0] + weights[1] + bones[0].pose[0][0];
}
