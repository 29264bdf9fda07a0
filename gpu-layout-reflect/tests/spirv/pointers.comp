// glslang 16.6: glslangValidator -V --target-env vulkan1.3 pointers.comp -o pointers.spv
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_bfloat16 : require
layout(local_size_x_id = 0, local_size_x = 32, local_size_z = 4) in;

struct Small { uint8_t a; i8vec3 b; float16_t c; i16vec2 d; uint16_t e; bfloat16_t f; bool g; };
struct Wide { uint64_t a; int64_t b; double c; uint d; };

layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar) buffer Node { Node next; Small small; Wide wide; vec3 after; };
layout(push_constant, scalar) uniform Push { Node head; } push;

void main() { push.head.next.after = vec3(1); }
