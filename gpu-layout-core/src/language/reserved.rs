//! The names that nothing may have in each language.

const EVERYWHERE: &str = "asm break case class const continue default do else enum extern false for goto if inline \
    main namespace public return sizeof static struct switch template this true typedef union unsigned using \
    volatile while";

/// The keywords and reserved words of the WGSL specification.
const WGSL: &str = "NULL Self abstract active alias alignas alignof array as asm_fragment async atomic attribute \
    auto await become cast catch co_await co_return co_yield coherent column_major common compile \
    compile_fragment concept const_assert const_cast consteval constexpr constinit continuing crate debugger \
    decltype delete demote demote_to_helper diagnostic discard dynamic_cast enable explicit export extends \
    external fallthrough filter final finally fn friend from fxgroup get groupshared highp impl implements \
    import instanceof interface layout let loop lowp macro macro_rules match mediump meta mod module move mut \
    mutable new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of \
    operator override package packoffset partition pass patch pixelfragment precise precision premerge priv \
    protected ptr pub readonly ref regardless register reinterpret_cast require requires resource restrict self \
    set shared smooth snorm static_assert static_cast std subroutine super target thread_local throw trait try \
    type typeid typename typeof unless unorm unsafe unsized use var varying virtual wgsl where with writeonly yield";

/// The keywords and reserved words of GLSL 4.60 and its Vulkan extensions, and its one method.
const GLSL: &str = "accelerationStructureEXT active atomic_uint attribute buffer cast centroid coherent common \
    demote devicecoherent discard external filter fixed flat highp in inout input interface invariant layout \
    length long lowp mediump noinline nonprivate noperspective out output partition patch precise precision \
    queuefamilycoherent readonly resource restrict sample sampler samplerShadow shadercallcoherent shared short \
    smooth subgroupcoherent subroutine superp uniform varying void subpassInput subpassInputMS isubpassInput isubpassInputMS usubpassInput usubpassInputMS workgroupcoherent writeonly";

pub(super) const GLSL_QUALIFIERS: &str = "align binding buffer_reference buffer_reference_align column_major constant_id \
    local_size_x local_size_y local_size_z location offset push_constant row_major scalar set std140 std430";

/// The keywords and reserved words of HLSL, and those of Slang that cannot name a member.
const HLSL: &str = "AppendStructuredBuffer BlendState Buffer ByteAddressBuffer CompileShader ComputeShader \
    ConstantBuffer ConsumeStructuredBuffer DepthStencilState DepthStencilView DomainShader GeometryShader \
    HullShader InputPatch LineStream NULL OutputPatch PixelShader PointStream RWBuffer RWByteAddressBuffer \
    RWStructuredBuffer RasterizerState RayDesc RenderTargetView SamplerComparisonState SamplerState \
    StructuredBuffer TriangleStream VertexShader asm_fragment cbuffer centroid column_major compile \
    compile_fragment discard export fxgroup globallycoherent groupshared in indices inout interface line lineadj \
    linear matrix nointerpolation noperspective out packoffset pass payload pixelfragment point precise \
    primitives row_major sample sampler shared snorm stateblock stateblock_state string tbuffer technique texture \
    triangle triangleadj uniform unorm vector vertexfragment vertices \
    Technique reordercoherent sampler_state technique10 technique11 This typealias";

/// The keywords of C and C++, and the macros that their headers or compilers define.
const C_FAMILY: &str = "EOF INFINITY MAXFLOAT NAN NULL alignas alignof and and_eq assert auto bitand bitor catch co_await \
    co_return co_yield compl concept const_cast consteval constexpr constinit decltype delete dynamic_cast errno \
    explicit export friend linux mutable new noexcept not not_eq nullptr offsetof operator or or_eq private \
    protected register reinterpret_cast requires restrict ptrdiff_t signed size_t static_assert static_cast stderr stdin \
    stdout thread_local throw try typeid typename typeof unix virtual void wchar_t xor xor_eq";

pub(super) const MSL: &str = "array atomic atomic_int atomic_uint atomic_ulong matrix packed_float3 constant device fragment kernel metal object_data ray_data thread threadgroup \
    threadgroup_imageblock vertex";

pub(super) const CUDA: &str = "blockDim blockIdx dim3 gridDim texture2D threadIdx warpSize";

pub(super) const OPENCL: &str = "complex constant event_t generic global imaginary kernel local pipe quad read_only read_write \
    image1d_array_t image1d_buffer_t image1d_t image2d_array_t image2d_t image3d_t sampler_t vec_step write_only";

/// Type names that sizes such as `3`, `4x4` or `16_t` may follow.
const SCALAR_STEMS: &str = "bfloat bool char double dword float half int long longlong min10float min12int min16float \
    min16int min16uint short uchar uint ulong ulonglong ushort";

/// Those that name a type only with a size.
const VECTOR_STEMS: &str = "bvec dmat dvec fvec hvec ivec mat uvec vec";

/// WGSL's scalars, and the starts of type names such as `f32vec3`.
const WIDTHS: &str = "f16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64";

/// In GLSL and HLSL, the starts of type names that go on with a dimension such as `2D` or `Cube`.
const RESOURCE_STEMS: &str =
    "RWTexture Texture iimage image isampler itexture sampler texture uimage usampler utexture";

/// The starts of the macros of `math.h`, `float.h` and `limits.h`, and what follows them.
const MACRO_STEMS: &str =
    "CHAR DBL FLT HALF HUGE INT LLONG LONG M RAND SCHAR SHRT SIZE UCHAR UINT ULLONG ULONG USHRT";
const MACRO_ENDS: &str = "1_PI 2_PI 2_SQRTPI BIT DIG E EPSILON LN10 LN2 LOG10E LOG2E MAX MIN PI PI_2 PI_4 SQRT1_2 SQRT2 VAL VALF";

pub(super) fn in_wgsl(name: &str) -> bool {
    is_listed(&[EVERYWHERE, WGSL, WIDTHS], name) || is_type(name, "bool")
}

pub(super) fn in_glsl(name: &str) -> bool {
    let is_extension = name.starts_with(|first: char| first.is_ascii_lowercase())
        && "AMD ARB ARM EXT INTEL KHR NV QCOM".split(' ').any(|vendor| name.ends_with(vendor));
    is_keyword_or_type(&[GLSL], name) || is_resource(name) || is_extension
}

pub(super) fn in_hlsl(name: &str) -> bool {
    is_keyword_or_type(&[HLSL, C_FAMILY], name) || is_resource(name)
}

/// In a language of the C family that has its `own` keywords too.
pub(super) fn in_c(own: &str, name: &str) -> bool {
    is_keyword_or_type(&[own, C_FAMILY], name) || is_macro(name)
}

pub(super) fn is_listed(lists: &[&str], name: &str) -> bool {
    lists.iter().flat_map(|list| list.split_ascii_whitespace()).any(|word| word == name)
}

fn is_keyword_or_type(keywords: &[&str], name: &str) -> bool {
    is_listed(keywords, name) || is_listed(&[EVERYWHERE], name) || is_type(name, SCALAR_STEMS)
}

/// What follows each of the `stems` that `name` starts with.
fn after<'a>(stems: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    stems.split_ascii_whitespace().filter_map(|stem| name.strip_prefix(stem))
}

/// Whether it is one of the `scalars` or a stem with a size, perhaps after a width.
fn is_type(name: &str, scalars: &str) -> bool {
    let is_size = |rest: &str| {
        let is_part = |byte: u8| byte.is_ascii_digit() || b"xfhiu".contains(&byte);
        rest.starts_with(|first: char| first.is_ascii_digit())
            && rest.trim_end_matches("_t").bytes().all(is_part)
    };
    after(WIDTHS, name).chain([name]).any(|name| {
        is_listed(&[scalars], name)
            || after(SCALAR_STEMS, name).chain(after(VECTOR_STEMS, name)).any(is_size)
    })
}

fn is_resource(name: &str) -> bool {
    let has_dimension = |rest| after("1D 2D 3D Cube Buffer", rest).next().is_some();
    !name.contains('_') && after(RESOURCE_STEMS, name).any(has_dimension)
}

fn is_macro(name: &str) -> bool {
    name.split_once('_').is_some_and(|(stem, end)| {
        is_listed(&[MACRO_STEMS], stem) && is_listed(&[MACRO_ENDS], end.trim_end_matches("_F"))
    })
}
