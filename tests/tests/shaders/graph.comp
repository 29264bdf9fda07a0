// glslangValidator -V --target-env vulkan1.2 graph.comp -o graph.spv
// glslangValidator -V -g0 --target-env vulkan1.2 graph.comp -o stripped.spv
#version 460
#extension GL_EXT_buffer_reference : require

layout(constant_id = 3) const uint TAPS = 4;

layout(buffer_reference) buffer Leaf;
layout(buffer_reference) buffer Tree;
layout(buffer_reference, std430) buffer Items { vec4 items[]; };
layout(buffer_reference, std430) buffer Leaf { Tree parent; uint id; float weight; vec3 color; uint spare; };
layout(buffer_reference, std430) buffer Tree { Tree left; Tree right; Leaf leaf; Items items; };

layout(push_constant) uniform Push { Tree root; };
layout(binding = 0, std140) uniform View { mat4 view; float zNear; float zFar; };
layout(binding = 1, std430) buffer Filter { float taps[TAPS]; };

void main() {}
