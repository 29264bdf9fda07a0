// glslangValidator -V --target-env vulkan1.2 draw.comp -o draw.spv
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require

layout(local_size_x = 8, local_size_y = 4) in;

layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar) buffer Node {
    Node next;
    vec3 center;
    uint16_t depth;
    uint8_t flags;
};

layout(push_constant) uniform Draw {
    layout(row_major) mat4x3 model;
    vec3 baseColor;
    bool lit;
    Node nodes;
} draw;

layout(set = 0, binding = 0, std140) uniform Blur { float weights[3]; mat3 basis; };
layout(set = 0, binding = 1, rgba8) uniform writeonly image2D target;
layout(set = 0, binding = 2) uniform sampler2D textures[4];

void main() {
    vec3 color = draw.baseColor * weights[1] * draw.nodes.next.center;
    imageStore(target, ivec2(0), vec4(color, 1.0) * texture(textures[1], vec2(0)));
}
