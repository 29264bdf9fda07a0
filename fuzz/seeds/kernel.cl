30
typedef float wide __attribute__((ext_vector_type(4)));
typedef struct { float3 a; uchar b __attribute__((aligned(8))); wide c; } S;
__kernel void k(__global S *s, S t, ulong n) {}
