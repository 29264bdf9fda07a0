#version 460
layout(local_size_x = 64) in;

layout(std430, binding = 0) buffer Values { float values[]; };
layout(push_constant) uniform Scale { float factor; } scale;

void main() {
    values[gl_GlobalInvocationID.x] *= scale.factor;
}
