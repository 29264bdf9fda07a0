//! What differs between the languages of the C family.

use crate::dialect::Dialect;

/// One language's row of the table.
pub(super) struct Traits {
    /// Its predefined macros, in the notation of `preprocess::predefined`.
    pub macros: &'static [&'static str],
    /// Whether it has the headers of C, C++ and a vendor's toolkit.
    pub has_headers: bool,
    /// Whether `import` and `__include` read other files.
    pub has_modules: bool,
}

impl Dialect {
    pub(super) fn traits(self) -> &'static Traits {
        const SHADING: Traits = Traits { macros: &[], has_headers: false, has_modules: false };
        const COMPUTE: Traits = Traits { has_headers: true, ..SHADING };
        match self {
            Self::Glsl => &Traits { macros: &[GLSL], ..SHADING },
            Self::Hlsl => &Traits { macros: &[HLSL], ..SHADING },
            Self::Slang => &Traits { macros: &[SLANG], has_modules: true, ..SHADING },
            Self::Metal => &Traits { macros: &[METAL, CLANG, LIMITS], ..COMPUTE },
            Self::Cuda => &Traits { macros: &[CUDA, KERNELS, LIMITS], ..COMPUTE },
            Self::Hip => &Traits { macros: &[HIP, KERNELS, CLANG, LIMITS], ..COMPUTE },
            Self::OpenCl => &Traits { macros: &[OPENCL, LIMITS], ..COMPUTE },
        }
    }
}

/// `#version` settles `__VERSION__` and the profile.
const GLSL: &str = "__VERSION__>=100 VULKAN? GL_*?";

/// DXC has these, and FXC and glslang do not.
const HLSL: &str = "__HLSL_VERSION? __hlsl_*? __DXC_*? __SHADER_*? __HLSL_ENABLE_16_BIT? \
    __spirv__? __SPIRV_*? __clang*? __llvm__? __has_*? __VERSION__? GL_*?";

const SLANG: &str = "__SLANG__=1 __SLANG_COMPILER__=1 __HLSL__=1 __HLSL_VERSION>=2018 \
    __TARGET_*? __VERSION__? GL_*?";

const METAL: &str = "__METAL__=1 __METAL_VERSION__>=100 __cplusplus>=201103L __APPLE__=1 \
    __METAL_*? __HAVE_*? __AIR*? __air*? __GNUC*? __MACH__? METAL_*? TARGET_OS_*?";

/// nvcc passes on the macros of the host's compiler, and NVRTC has none of them.
const CUDA: &str = "__CUDACC__=1 __CUDA_ARCH__>=100 __CUDACC_VER_MAJOR__>=7 __cplusplus>=199711L \
    __NVCC*? __CUDA*? __NV_*? CUDART*? CUDA_VERSION? __clang*? __llvm__? __has_*?";

const HIP: &str = "__HIP__=1 __HIPCC__=1 __HIP_DEVICE_COMPILE__=1 __AMDGCN__=1 __AMDGPU__=1 \
    __cplusplus>=201103L __HIP_PLATFORM_AMD__=1 __HIPCC_RTC__? __HIP_PLATFORM_HCC__? __HIP_ARCH_*? \
    __AMDGCN_*? __gfx*? __GFX*? HIP_VERSION*?";

/// What CUDA and HIP share. Their keywords are macros, which headers test before they define them.
const KERNELS: &str = "__host__ __device__ __global__ __shared__ __constant__ __forceinline__ \
    __align__ __launch_bounds__ __managed__? __noinline__? __grid_constant__? __builtin_align__? \
    __GNUC*? __GNUG__? _MSC_*? _MSVC_LANG? _WIN32? _WIN64? _M_X64? _M_AMD64? _M_ARM64? __linux*? \
    __unix*? __APPLE__? __x86_64*? __amd64*? __aarch64__? __powerpc*? __SSE*? __AVX*? __ARM_*? \
    _LP64? __LP64__? __SIZEOF_*? __cpp_*? __STDC*? __VERSION__? __BYTE_ORDER__? __ORDER_*? \
    __CHAR_UNSIGNED__? __FAST_MATH__? __INT*? __UINT*? __SIZE_*? __PTRDIFF_*? __LONG_*? _GLIBCXX*?";

const OPENCL: &str = "__OPENCL_VERSION__>=100 __OPENCL_C_VERSION__>=100 CL_VERSION_1_0=100 \
    CL_VERSION_1_1=110 CL_VERSION_1_2=120 CL_VERSION_*? cl_*? cles_*? __opencl_*? CLK_*? FP_FAST_*? \
    __ENDIAN_LITTLE__? __IMAGE_SUPPORT__? __FAST_RELAXED_MATH__? __EMBEDDED_PROFILE__? __SPIR*? \
    __clang*? __llvm__? __GNUC*? __has_*? __STDC*? __SIZEOF_*? __LP64__? _LP64? __VERSION__? \
    __NV_CL_C_VERSION? __AMD*? __APPLE__?";

const CLANG: &str = "__clang__=1 __llvm__=1 __clang_*? __has_*? __cpp_*? __STDC*? __SIZEOF_*? \
    __LP64__? __VERSION__? __LITTLE_ENDIAN__?";

/// What `limits.h`, `float.h` and `math.h` give, which these languages have without an include.
const LIMITS: &str = "CHAR_BIT=8 SCHAR_MAX=127 SCHAR_MIN=(-127-1) UCHAR_MAX=255 SHRT_MAX=32767 \
    SHRT_MIN=(-32767-1) USHRT_MAX=65535 INT_MAX=2147483647 INT_MIN=(-2147483647-1) \
    UINT_MAX=4294967295U CHAR_MAX? CHAR_MIN? LONG_MAX? LONG_MIN? ULONG_MAX? LLONG_*? ULLONG_MAX? \
    FLT_*? DBL_*? HALF_MAX? M_PI*? M_E? INFINITY? NAN? NULL? offsetof? assert? SIZE_MAX? \
    INTPTR_*? UINTPTR_MAX? PTRDIFF_*?";
