//! The standard and vendor headers, which are known without being found. A project's own
//! file of the same name hides one.
//!
//! Their types are built into the parser. Their macros are tables in the notation of `predefined`.

use super::predefined::fits;

pub(super) struct Header {
    pub macros: &'static str,
    /// Whether every compiler has it.
    pub is_standard: bool,
}

/// A folder with one of these is a toolkit's. Known headers are not read from it, as they declare
/// the built-in types in terms that only their compiler knows.
pub(super) const MARKS_OF_TOOLKITS: [&str; 5] =
    ["cuda_fp16.h", "hip/hip_runtime.h", "metal_stdlib", "simd/vector_make.h", "opencl-c-base.h"];

const STANDARD: &str = "assert.h complex.h ctype.h errno.h fenv.h float.h iso646.h limits.h \
    locale.h math.h memory.h signal.h stdalign.h stdarg.h stdbool.h stddef.h stdio.h stdlib.h \
    string.h time.h wchar.h algorithm any array atomic bit bitset cassert cctype cerrno cfloat \
    charconv chrono climits cmath compare complex concepts condition_variable cstdarg cstdbool \
    cstddef cstdio cstdlib cstring ctime deque exception filesystem format fstream functional \
    future initializer_list iomanip ios iosfwd iostream istream iterator limits list map memory \
    mutex new numbers numeric optional ostream queue random ranges ratio regex set shared_mutex \
    span sstream stack stdexcept string string_view system_error thread tuple type_traits \
    typeinfo unordered_map unordered_set utility variant vector version";

const INTEGERS: &str = "stdint.h inttypes.h cstdint cinttypes cuda/std/cstdint";

const VENDOR: &str = "cuda.h cuda_runtime.h cuda_runtime_api.h cuda_fp16.h cuda_bf16.h cuda_fp8.h \
    cuda_fp6.h cuda_fp4.h vector_types.h vector_functions.h builtin_types.h driver_types.h \
    texture_types.h surface_types.h cuComplex.h opencl-c.h opencl-c-base.h cuda/std/* cuda/atomic \
    cuda/barrier cuda/pipeline cuda/functional cuda/ptx cuda/iterator cuda_awbarrier* \
    cuda_pipeline* cuda_device_runtime_api.h cuda_gl_interop.h cuda_profiler_api.h \
    cooperative_groups* device_launch_parameters.h device_functions.h device_atomic_functions.h \
    math_constants.h math_functions.h mma.h cublas* curand* cufft* cusparse* cusolver* cudnn* \
    nccl.h nvrtc.h nvtx3/* cub/* thrust/* hip/* hipblas* hipcub/* hiprand* rocblas* rocprim/* \
    rocwmma/* MetalPerformancePrimitives/* sys/* arm_* immintrin.h emmintrin.h xmmintrin.h \
    x86intrin.h intrin.h pthread.h strings.h omp.h dlfcn.h fcntl.h malloc.h alloca.h metal_stdlib \
    simd/simd.h";

/// In quotes, such a name may well be that of a project's own file.
const SYSTEM: &str = "simd/* metal_* Metal/* TargetConditionals.h unistd.h sys/* arm_* immintrin.h \
    x86intrin.h emmintrin.h xmmintrin.h smmintrin.h intrin.h windows.h pthread.h strings.h omp.h \
    dlfcn.h fcntl.h malloc.h alloca.h";

const OPTIX: &str = "optix.h optix_types.h optix_device.h optix_host.h optix_stubs.h \
    optix_function_table* optix_stack_size.h optix_micromap.h";

const INTEGER_MACROS: &str = "INT8_MAX=127 INT8_MIN=(-128) UINT8_MAX=255 INT16_MAX=32767 \
    INT16_MIN=(-32768) UINT16_MAX=65535 INT32_MAX=2147483647 INT32_MIN=(-2147483647-1) \
    UINT32_MAX=4294967295U INT64_MAX=9223372036854775807LL INT64_MIN=(-9223372036854775807LL-1) \
    UINT64_MAX=18446744073709551615ULL INT8_C(x)=x UINT8_C(x)=x INT16_C(x)=x UINT16_C(x)=x \
    INT32_C(x)=x UINT32_C(x)=x##U INT64_C(x)=x##LL UINT64_C(x)=x##ULL INTMAX_*? UINTMAX_*? PRI*? \
    __WORDSIZE?";

const STANDARD_MACROS: &str = "static_assert? alignas? alignof? bool? EOF? EXIT_*? RAND_MAX? \
    __GLIBC*? __WORDSIZE? _LIBCPP_*? __bool_true_false_are_defined?";

const VENDOR_MACROS: &str = "CUB_*? THRUST_*? CCCL_*? _CCCL_*? CUBLAS_VER*? CUDNN_*? NCCL_*? \
    HIPBLAS_*? ROCWMMA_*?";

const SYSTEM_MACROS: &str = "TARGET_OS_*? _POSIX_*? _SC_*? WIN32? WINAPI*? _WIN32_*? MAX_PATH? \
    PATH_MAX? PAGE_SIZE? MIN? MAX? min? max? BYTE_ORDER? LITTLE_ENDIAN? BIG_ENDIAN? SIMD_*?";

/// `OPTIX_SBT_RECORD_HEADER_SIZE` and the alignment are the same from OptiX 7 to 9.
const OPTIX_MACROS: &str = "OPTIX_VERSION>=70000 OPTIX_SBT_RECORD_HEADER_SIZE=32 \
    OPTIX_SBT_RECORD_ALIGNMENT=16ull OPTIX_*?";

pub(super) fn find(name: &str, is_quoted: bool) -> Option<Header> {
    let all = [
        (INTEGERS, INTEGER_MACROS, true),
        (STANDARD, STANDARD_MACROS, true),
        (OPTIX, OPTIX_MACROS, false),
        (VENDOR, VENDOR_MACROS, false),
        (if is_quoted { "" } else { SYSTEM }, SYSTEM_MACROS, false),
    ];
    let mut all = all.into_iter();
    let (_, macros, is_standard) =
        all.find(|(names, ..)| names.split(' ').any(|it| fits(name, it)))?;
    Some(Header { macros, is_standard })
}
