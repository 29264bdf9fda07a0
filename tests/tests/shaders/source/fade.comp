#version 450
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0) uniform Fade { float weights[2]; } fade;
layout(set = 0, binding = 1) buffer Levels { float levels[]; };

void main() { levels[0] = fade.weights[1]; }
