01
#include <cstdint>
#define JOIN(a, b) a##b
#define FIELD(type, ...) type __VA_ARGS__ __VA_OPT__(;)
#define PACK(n) _Pragma(#n)
#if defined(U) || __CUDA_ARCH__ >= 700
#define HD __host__ __device__
#else
#define HD
#endif
PACK(pack(push, 2))
struct S {
    FIELD(JOIN(uint, 8_t), a, b[1 << 2]) \
    double c; /* one */
    HD int f() const { return '}'; }
};
#pragma pack(pop)
