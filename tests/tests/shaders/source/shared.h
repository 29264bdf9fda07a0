struct Params {
    float3 tint;
    float gain;
};
