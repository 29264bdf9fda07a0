//! The handles, enums and small structs of CUDA, HIP and OptiX that programs put in their own.

/// The typedefs of pointers to structs that only the runtime knows.
pub(super) const HANDLES: &str = "cudaStream_t cudaEvent_t cudaArray_t cudaArray_const_t \
    cudaMipmappedArray_t cudaGraph_t cudaGraphExec_t cudaGraphNode_t cudaMemPool_t \
    cudaGraphicsResource_t CUstream CUevent CUarray CUmipmappedArray CUcontext CUmodule CUfunction \
    CUgraphicsResource hipStream_t hipEvent_t hipArray_t hipTextureObject_t hipSurfaceObject_t \
    hipDeviceptr_t OptixDeviceContext OptixModule OptixProgramGroup OptixPipeline OptixDenoiser";

/// The typedefs of `unsigned long long`.
pub(super) const NUMBERS: &str = "CUdeviceptr CUtexObject CUsurfObject cudaTextureObject_t \
    cudaSurfaceObject_t CUmemGenericAllocationHandle cudaGraphConditionalHandle \
    OptixTraversableHandle";

/// Enums of 4 bytes. Their values grow from one version to the next, so none is known.
pub(super) const ENUMS: &str = "cudaError cudaError_t cudaDataType cudaDataType_t cudaMemcpyKind \
    cudaChannelFormatKind cudaTextureAddressMode cudaTextureFilterMode cudaTextureReadMode \
    cudaSurfaceBoundaryMode cudaResourceType cudaMemoryType CUresult CUarray_format CUaddress_mode \
    CUfilter_mode CUmemorytype CUresourcetype OptixResult OptixGeometryFlags OptixHitKind \
    OptixIndicesFormat OptixVertexFormat OptixTransformFormat OptixOpacityMicromapFormat \
    OptixOpacityMicromapArrayIndexingMode OptixPrimitiveType OptixBuildInputType OptixInstanceFlags \
    OptixBuildFlags OptixMotionFlags OptixTraversableType OptixPixelFormat OptixRayFlags \
    OptixTransformType";

/// Structs that are the same in every version. They are read as if they followed the shader.
pub(super) const STRUCTS: &str = "
struct cudaExtent { size_t width, height, depth; };
struct cudaPos { size_t x, y, z; };
struct cudaPitchedPtr { void *ptr; size_t pitch, xsize, ysize; };
struct cudaChannelFormatDesc { int x, y, z, w; cudaChannelFormatKind f; };
struct OptixAabb { float minX, minY, minZ, maxX, maxY, maxZ; };
struct OptixSRTData { float sx, a, b, pvx, sy, c, pvy, sz, pvz, qx, qy, qz, qw, tx, ty, tz; };
struct OptixMotionOptions { unsigned short numKeys, flags; float timeBegin, timeEnd; };
struct OptixInstance {
    float transform[12];
    unsigned instanceId, sbtOffset, visibilityMask, flags;
    unsigned long long traversableHandle;
    unsigned pad[2];
};";

pub(super) fn has(list: &str, word: &str) -> bool {
    word.starts_with(['c', 'C', 'h', 'O']) && list.split(' ').any(|it| it == word)
}
