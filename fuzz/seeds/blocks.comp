40
#version 450
const int N = 2 + 1;
struct S { vec3 a; float[2] b; mat3x2 m[N]; };
layout(buffer_reference, scalar) buffer R { S s; };
layout(std430, set = 0, binding = 0, row_major) buffer B { layout(offset = 16) R r; S s[]; } b;
layout(push_constant) uniform P { layout(align = 32) uint n; };
layout(binding = 1) uniform sampler2D t[2];
layout(local_size_x = 8) in;
void main() {}
