//! The functions, types and values that each language declares, and a name at file scope would hide.

/// In every language.
pub(super) const MATH: &str = "abs acos asin atan ceil cos cosh exp exp2 floor fma frexp ldexp log log2 max min modf pow \
    round sin sinh sqrt tan tanh trunc";

/// In every language but CUDA and HIP.
pub(super) const VECTOR_MATH: &str = "all any clamp cross degrees determinant distance dot fwidth length normalize radians \
    reflect refract sign smoothstep step transpose";

/// Without the texel formats.
pub(super) const WGSL: &str = "RayDesc RayIntersection acceleration_structure acosh arrayLength asinh atan2 atanh atomicAdd \
    atomicAnd atomicCompareExchangeWeak atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore \
    atomicSub atomicXor binding_array bitcast countLeadingZeros countOneBits countTrailingZeros debugPrintf \
    dot4I8Packed dot4U8Packed dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine extractBits faceForward \
    firstLeadingBit firstTrailingBit fract function fwidthCoarse fwidthFine immediate insertBits inverseSqrt mix \
    pack2x16float pack2x16snorm pack2x16unorm pack4x8snorm pack4x8unorm pack4xI8 pack4xI8Clamp pack4xU8 \
    pack4xU8Clamp private push_constant quadBroadcast quadSwapDiagonal quadSwapX quadSwapY quantizeToF16 \
    rayQueryConfirmIntersection rayQueryGenerateIntersection rayQueryGetCandidateIntersection \
    rayQueryGetCommittedIntersection rayQueryInitialize rayQueryProceed rayQueryTerminate ray_query read \
    read_write reverseBits sampler sampler_comparison saturate select storage storageBarrier subgroupAdd \
    subgroupAll subgroupAnd subgroupAny subgroupBallot subgroupBarrier subgroupBroadcast subgroupBroadcastFirst \
    subgroupElect subgroupExclusiveAdd subgroupExclusiveMul subgroupInclusiveAdd subgroupInclusiveMul \
    subgroupMax subgroupMin subgroupMul subgroupOr subgroupShuffle subgroupShuffleDown subgroupShuffleUp \
    subgroupShuffleXor subgroupXor textureAtomicAdd textureAtomicAnd textureAtomicMax textureAtomicMin \
    textureAtomicOr textureAtomicXor textureBarrier textureDimensions textureGather textureGatherCompare \
    textureLoad textureNumLayers textureNumLevels textureNumSamples textureSample textureSampleBaseClampToEdge \
    textureSampleBias textureSampleCompare textureSampleCompareLevel textureSampleGrad textureSampleLevel \
    textureStore texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array \
    texture_depth_2d texture_depth_2d_array texture_depth_cube texture_depth_cube_array \
    texture_depth_multisampled_2d texture_external texture_multisampled_2d texture_storage_1d \
    texture_storage_1d_array texture_storage_2d texture_storage_2d_array texture_storage_3d uniform \
    unpack2x16float unpack2x16snorm unpack2x16unorm unpack4x8snorm unpack4x8unorm unpack4xI8 unpack4xU8 \
    workgroup workgroupBarrier workgroupUniformLoad write";

/// Without what has a vendor's suffix, which is reserved.
pub(super) const GLSL: &str = "EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive acosh allInvocations \
    allInvocationsEqual anyInvocation asinh atanh atomicAdd atomicAnd atomicCompSwap atomicExchange atomicLoad \
    atomicMax atomicMin atomicOr atomicStore atomicXor barrier bitCount bitfieldExtract bitfieldInsert \
    bitfieldReverse dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine doubleBitsToInt64 doubleBitsToUint64 equal \
    faceforward findLSB findMSB float16BitsToInt16 float16BitsToUint16 floatBitsToInt floatBitsToUint fract \
    fwidthCoarse fwidthFine greaterThan greaterThanEqual groupMemoryBarrier halfBitsToInt16 halfBitsToUint16 \
    imageAtomicAdd imageAtomicAnd imageAtomicCompSwap imageAtomicExchange imageAtomicLoad imageAtomicMax \
    imageAtomicMin imageAtomicOr imageAtomicStore imageAtomicXor imageLoad imageSamples imageSize imageStore \
    imulExtended int16BitsToFloat16 int16BitsToHalf int64BitsToDouble intBitsToFloat interpolateAtCentroid \
    interpolateAtOffset interpolateAtSample inverse inversesqrt isinf isnan lessThan lessThanEqual \
    matrixCompMult memoryBarrier memoryBarrierBuffer memoryBarrierImage memoryBarrierShared mix mod not notEqual \
    outerProduct pack16 pack32 pack64 packDouble2x32 packFloat2x16 packHalf2x16 packInt2x16 packInt2x32 \
    packInt4x16 packSnorm2x16 packSnorm4x8 packUint2x16 packUint2x32 packUint4x16 packUnorm2x16 packUnorm4x8 \
    roundEven subgroupAdd subgroupAll subgroupAllEqual subgroupAnd subgroupAny subgroupBallot \
    subgroupBallotBitCount subgroupBallotBitExtract subgroupBallotExclusiveBitCount subgroupBallotFindLSB \
    subgroupBallotFindMSB subgroupBallotInclusiveBitCount subgroupBarrier subgroupBroadcast \
    subgroupBroadcastFirst subgroupClusteredAdd subgroupClusteredAnd subgroupClusteredMax subgroupClusteredMin \
    subgroupClusteredMul subgroupClusteredOr subgroupClusteredRotate subgroupClusteredXor subgroupElect \
    subgroupExclusiveAdd subgroupExclusiveAnd subgroupExclusiveMax subgroupExclusiveMin subgroupExclusiveMul \
    subgroupExclusiveOr subgroupExclusiveXor subgroupInclusiveAdd subgroupInclusiveAnd subgroupInclusiveMax \
    subgroupInclusiveMin subgroupInclusiveMul subgroupInclusiveOr subgroupInclusiveXor subgroupInverseBallot \
    subgroupMax subgroupMemoryBarrier subgroupMemoryBarrierBuffer subgroupMemoryBarrierImage \
    subgroupMemoryBarrierShared subgroupMin subgroupMul subgroupOr subgroupQuadAll subgroupQuadAny \
    subgroupQuadBroadcast subgroupQuadSwapDiagonal subgroupQuadSwapHorizontal subgroupQuadSwapVertical \
    subgroupRotate subgroupShuffle subgroupShuffleDown subgroupShuffleUp subgroupShuffleXor subgroupXor \
    subpassLoad texelFetch texelFetchOffset texelGradFetch texelGradFetchOffset texelProjFetch \
    texelProjFetchOffset texelProjGradFetch texture textureGather textureGatherOffset textureGatherOffsets \
    textureGrad textureGradOffset textureLod textureLodOffset textureOffset textureProj textureProjGrad \
    textureProjGradOffset textureProjLod textureProjLodOffset textureProjOffset textureQueryLOD \
    textureQueryLevels textureQueryLod textureSamples textureSize uaddCarry uint16BitsToFloat16 uint16BitsToHalf \
    uint64BitsToDouble uintBitsToFloat umulExtended unpack16 unpack32 unpack8 unpackDouble2x32 unpackFloat2x16 \
    unpackHalf2x16 unpackInt2x16 unpackInt2x32 unpackInt4x16 unpackSnorm2x16 unpackSnorm4x8 unpackUint2x16 \
    unpackUint2x32 unpackUint4x16 unpackUnorm2x16 unpackUnorm4x8 usubBorrow";

/// Without `dst` and `lit`, from fixed-function lighting, which are far more common as names.
pub(super) const HLSL: &str = "AcceptHitAndEndSearch AddUint64 AllMemoryBarrier AllMemoryBarrierWithGroupSync \
    AllocateRayQuery Barrier BuiltInTriangleIntersectionAttributes CallShader CheckAccessFullyMapped ClusterID \
    CreateResourceFromHeap D3DCOLORtoUBYTE4 DebugBreak DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync \
    DispatchMesh DispatchRaysDimensions DispatchRaysIndex EvaluateAttributeAtSample EvaluateAttributeCentroid \
    EvaluateAttributeSnapped FeedbackTexture2D FeedbackTexture2DArray GeometryIndex GetAttributeAtVertex \
    GetGroupWaveCount GetGroupWaveIndex GetRemainingRecursionLevels GetRenderTargetSampleCount \
    GetRenderTargetSamplePosition GroupMemoryBarrier GroupMemoryBarrierWithGroupSync HitKind IgnoreHit \
    InstanceID InstanceIndex InterlockedAdd InterlockedAnd InterlockedCompareExchange \
    InterlockedCompareExchangeFloatBitwise InterlockedCompareStore InterlockedCompareStoreFloatBitwise \
    InterlockedExchange InterlockedMax InterlockedMin InterlockedOr InterlockedXor IsHelperLane \
    NonUniformResourceIndex ObjectRayDirection ObjectRayOrigin ObjectToWorld ObjectToWorld3x4 ObjectToWorld4x3 \
    PrimitiveIndex Process2DQuadTessFactorsAvg Process2DQuadTessFactorsMax Process2DQuadTessFactorsMin \
    ProcessIsolineTessFactors ProcessQuadTessFactorsAvg ProcessQuadTessFactorsMax ProcessQuadTessFactorsMin \
    ProcessTriTessFactorsAvg ProcessTriTessFactorsMax ProcessTriTessFactorsMin QuadAll QuadAny \
    QuadReadAcrossDiagonal QuadReadAcrossX QuadReadAcrossY QuadReadLaneAt RasterizerOrderedBuffer \
    RasterizerOrderedByteAddressBuffer RasterizerOrderedStructuredBuffer RasterizerOrderedTexture1D \
    RasterizerOrderedTexture1DArray RasterizerOrderedTexture2D RasterizerOrderedTexture2DArray \
    RasterizerOrderedTexture3D RayFlags RayQuery RayTCurrent RayTMin RaytracingAccelerationStructure ReportHit \
    ResourceDescriptorHeap SamplerDescriptorHeap ScalarDataLayout SetMeshOutputCounts Std140DataLayout \
    Std430DataLayout SubpassInput SubpassInputMS Texture TraceRay TriangleObjectPositions WaveActiveAllEqual \
    WaveActiveAllTrue WaveActiveAnyTrue WaveActiveBallot WaveActiveBitAnd WaveActiveBitOr WaveActiveBitXor \
    WaveActiveCountBits WaveActiveMax WaveActiveMin WaveActiveProduct WaveActiveSum WaveGetLaneCount \
    WaveGetLaneIndex WaveIsFirstLane WaveMatch WaveMultiPrefixBitAnd WaveMultiPrefixBitOr WaveMultiPrefixBitXor \
    WaveMultiPrefixCountBits WaveMultiPrefixProduct WaveMultiPrefixSum WavePrefixCountBits WavePrefixProduct \
    WavePrefixSum WaveReadLaneAt WaveReadLaneFirst WorldRayDirection WorldRayOrigin WorldToObject \
    WorldToObject3x4 WorldToObject4x3 abort asdouble asfloat asfloat16 asint asint16 asuint asuint16 atan2 clip \
    countbits ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine dot2add dot4add_i8packed dot4add_u8packed \
    f16tof32 f32tof16 faceforward firstbithigh firstbitlow fmod frac isfinite isinf isnan isnormal lerp \
    log10 mad msad4 mul pack_clamp_s8 pack_clamp_u8 pack_s8 pack_u8 pixelshader printf rcp reversebits rsqrt \
    saturate select sincos source_mark tex1D tex1Dbias tex1Dgrad tex1Dlod tex1Dproj tex2D tex2Dbias tex2Dgrad \
    tex2Dlod tex2Dproj tex3D tex3Dbias tex3Dgrad tex3Dlod tex3Dproj texCUBE texCUBEbias texCUBEgrad texCUBElod \
    texCUBEproj unpack_s8s16 unpack_s8s32 unpack_u8u16 unpack_u8u32 vertexshader vk";

/// The words that start a statement, an expression or a type in Slang.
pub(super) const SLANG: &str =
    "bwd_diff countof defer each expand functype fwd_diff no_diff spirv_asm";

/// What the headers of CUDA and HIP declare, of the names that a program is likely to choose.
pub(super) const C_LIBRARY: &str = "clock exit free gamma index malloc printf rand random remainder rsqrt std surface \
    texture time";

/// The same for Metal and OpenCL.
pub(super) const KERNEL_LIBRARY: &str = "access barrier fract mad mix printf remainder rotate rsqrt sampler saturate select \
    shuffle texture vec";

/// Whether it is spelled like `rgba8unorm`.
pub(super) fn is_texel_format(name: &str) -> bool {
    let channels = ["unorm", "snorm", "uint", "sint", "ufloat", "float"]
        .iter()
        .find_map(|kind| name.strip_suffix(kind));
    channels.is_some_and(|channels| {
        channels.ends_with(|last: char| last.is_ascii_digit())
            && channels.bytes().all(|byte| byte.is_ascii_digit() || b"rgba".contains(&byte))
    })
}
