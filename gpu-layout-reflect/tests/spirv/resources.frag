// glslang 16.6: glslangValidator -V --target-env vulkan1.2 resources.frag -o resources.spv
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform sampler2D combined;
layout(binding = 1) uniform utexture2DArray layers[4];
layout(binding = 2) uniform textureCube open[];
layout(binding = 3) uniform itexture2DMS samples;
layout(binding = 4) uniform samplerCubeArrayShadow shadow;
layout(binding = 5) uniform sampler nearest;
layout(binding = 6, rgba8) uniform writeonly image2D target;
layout(binding = 7, r32ui) uniform readonly uimage3D volume;
layout(binding = 8) uniform writeonly image1D formatless;
layout(binding = 9) uniform accelerationStructureEXT scene;
layout(binding = 10) uniform samplerBuffer texels;
layout(binding = 11, input_attachment_index = 0) uniform subpassInput previous;
layout(binding = 12) buffer Table { readonly uint a; uint b; } tables[2];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;

void main() { color = texture(samplerCube(open[index], nearest), vec3(0)); }
