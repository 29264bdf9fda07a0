#pragma once
#include <simd/simd.h>

#ifndef MAX_LAMPS
#define MAX_LAMPS 4
#endif

typedef struct {
    simd_float3 eye;
    float power[MAX_LAMPS];
} Params;
