// glslang 16.6: glslangValidator -V -gV --target-env vulkan1.2 blocks.comp -o blocks.spv
// glslang 12.0: glslangValidator -V -g0 --target-env vulkan1.0 blocks.comp -o stripped.spv
#version 460
layout(local_size_x = 64, local_size_y = 2) in;
layout(constant_id = 0) const uint COUNT = 3;

struct Particle { vec3 position; float mass; vec2 uv; };
struct Twice { float weights[2]; float last; };
struct Unused { float value; };

layout(std140, set = 0, binding = 0) uniform Camera {
    mat4x3 view;
    layout(row_major) mat4x3 bones[2];
    Twice twice;
    Particle probe;
} camera;
layout(std430, set = 0, binding = 1) readonly buffer Particles { Particle particles[]; };
layout(std430, set = 1, binding = 0) buffer Results {
    Twice twice;
    float fixed_len[COUNT];
    layout(offset = 64) float computed[COUNT * 2 + 1];
} results;
layout(push_constant) uniform Push { layout(offset = 16) uint index; int step; } push;

void main() {
    Particle local = particles[push.index];
    results.twice.last = local.mass + camera.view[0][0];
}
