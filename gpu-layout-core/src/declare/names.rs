//! Makes users' names and comments safe to put in shader source.

use super::built_ins::is_built_in;
use crate::declare::syntax::Syntax;
use crate::layout::Language;
use alloc::format;
use alloc::string::String;
use gpu_layout_model::names::is_filler;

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

const GLSL_QUALIFIERS: &str = "align binding buffer_reference buffer_reference_align column_major constant_id \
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

const MSL: &str = "array atomic atomic_int atomic_uint atomic_ulong matrix packed_float3 constant device fragment kernel metal object_data ray_data thread threadgroup \
    threadgroup_imageblock vertex";

const CUDA: &str = "blockDim blockIdx dim3 gridDim texture2D threadIdx warpSize";

const OPENCL: &str = "complex constant event_t generic global imaginary kernel local pipe quad read_only read_write \
    image1d_array_t image1d_buffer_t image1d_t image2d_array_t image2d_t image3d_t sampler_t vec_step write_only";

/// Type names that sizes such as `3`, `4x4` or `16_t` may follow.
const TYPE_STEMS: &str = "bfloat bool bvec char dmat double dvec dword float fvec half hvec int ivec long longlong mat min10float min12int min16float min16int min16uint \
    short uchar uint ulong ulonglong ushort uvec vec";

/// In GLSL and HLSL, the starts of type names that go on with a dimension such as `2D` or `Cube`.
const RESOURCE_STEMS: &str =
    "RWTexture Texture iimage image isampler itexture sampler texture uimage usampler utexture";

/// The starts of the macros of `math.h`, `float.h` and `limits.h`, and what follows them.
const MACRO_STEMS: &str =
    "CHAR DBL FLT HALF HUGE INT LLONG LONG M RAND SCHAR SHRT SIZE UCHAR UINT ULLONG ULONG USHRT";
const MACRO_ENDS: &str = "1_PI 2_PI 2_SQRTPI BIT DIG E EPSILON LN10 LN2 LOG10E LOG2E MAX MIN PI PI_2 PI_4 SQRT1_2 SQRT2 VAL VALF";

/// No rule here may match a name with `_` after it, since that is the escape.
fn is_reserved(name: &str, language: Language) -> bool {
    let lists: &[&str] = match language {
        Language::Wgsl => &[WGSL],
        Language::Glsl => &[GLSL],
        Language::Hlsl => &[HLSL, C_FAMILY],
        Language::Msl => &[MSL, C_FAMILY],
        Language::OpenCl => &[OPENCL, C_FAMILY],
        _ => &[CUDA, C_FAMILY],
    };
    let is_listed =
        |list: &str, word: &str| list.split_ascii_whitespace().any(|listed| listed == word);
    let is_sized = |rest: &str| {
        rest.trim_end_matches("_t")
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"xfhiu".contains(&byte))
            && rest.starts_with(|c: char| c.is_ascii_digit())
    };
    // `f32`, or the start of `f32vec3`.
    let unsized_name = ["f16", "f32", "f64", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"]
        .iter()
        .find_map(|width| name.strip_prefix(width));
    let is_type = |name: &str| {
        TYPE_STEMS
            .split_ascii_whitespace()
            .filter_map(|stem| Some((stem, name.strip_prefix(stem)?)))
            .any(|(stem, rest)| {
                is_sized(rest)
                    || rest.is_empty()
                        && !stem.ends_with("vec")
                        && !stem.ends_with("mat")
                        && (language != Language::Wgsl || stem == "bool")
            })
    };
    let is_resource = matches!(language, Language::Glsl | Language::Hlsl)
        && !name.contains('_')
        && RESOURCE_STEMS.split_ascii_whitespace().filter_map(|stem| name.strip_prefix(stem)).any(
            |rest| {
                ["1D", "2D", "3D", "Cube", "Buffer"]
                    .iter()
                    .any(|dimension| rest.starts_with(dimension))
            },
        );
    let is_macro = language.is_c()
        && name.split_once('_').is_some_and(|(stem, end)| {
            is_listed(MACRO_STEMS, stem) && is_listed(MACRO_ENDS, end.trim_end_matches("_F"))
        });
    let is_extension = language == Language::Glsl
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && ["AMD", "ARB", "ARM", "EXT", "INTEL", "KHR", "NV", "QCOM"]
            .iter()
            .any(|vendor| name.ends_with(vendor));
    is_listed(EVERYWHERE, name)
        || is_macro
        || is_extension
        || lists.iter().any(|list| is_listed(list, name))
        || is_resource
        || is_type(name)
        || unsized_name
            .is_some_and(|rest| is_type(rest) || rest.is_empty() && language == Language::Wgsl)
}

/// Returns `name` as an identifier of the language that is not `taken`.
///
/// A reserved word gets `_` after it. Other characters than ASCII become `u` and their number.
pub(crate) fn identifier(name: &str, language: Language, taken: impl Fn(&str) -> bool) -> String {
    let mut text = String::new();
    for character in name.chars() {
        match character {
            // Two in a row are reserved in GLSL and C++.
            '_' if text.ends_with('_') => {}
            '_' | 'a'..='z' | 'A'..='Z' | '0'..='9' => text.push(character),
            _ => text += &format!("u{:04X}", u32::from(character)),
        }
    }
    let after_underscore = text
        .strip_prefix('_')
        .map(|rest| rest.chars().next().is_none_or(|next| next.is_ascii_uppercase()));
    if text.is_empty()
        || after_underscore == Some(true)
        || text.starts_with("gl_")
        || text.starts_with("GL_")
        || is_filler(&text)
    {
        text.insert(0, 'x');
    } else if text.starts_with(|first: char| first.is_ascii_digit()) {
        text.insert(0, '_');
    }
    let stem = format!("{}_", text.trim_end_matches('_'));
    let candidates =
        [text, stem.clone()].into_iter().chain((2_u32..).map(|number| format!("{stem}{number}")));
    { candidates }.find(|name| !is_reserved(name, language) && !taken(name)).unwrap_or(stem)
}

/// Returns `name` as an identifier at file scope, where it must not clash with what is built in.
pub(crate) fn global(name: &str, language: Language) -> String {
    identifier(name, language, |name| is_built_in(name, language))
}

/// Returns `name` as the identifier of a type, which glslang would not take for a layout qualifier.
pub(crate) fn type_name(name: &str, language: Language) -> String {
    let is_qualifier =
        |name: &str| GLSL_QUALIFIERS.split_ascii_whitespace().any(|word| word == name);
    identifier(name, language, |name| {
        is_built_in(name, language) || language == Language::Glsl && is_qualifier(name)
    })
}

/// Turns a Rust type such as `a::Pair<f32, b::Px>` into `_f32_Px`, to tell its instances apart.
pub(crate) fn arguments(rust_type: &str) -> String {
    let inner = rust_type.find(['<', '(']).map_or("", |start| &rust_type[start..]);
    let paths =
        inner.split(|character: char| !(character.is_alphanumeric() || "_:'".contains(character)));
    let words = paths
        .filter_map(|path| path.rsplit(':').next())
        .filter(|word| !word.is_empty() && !word.starts_with('\''));
    words.map(|word| format!("_{word}")).collect()
}

/// Returns `text` as line comments that nothing in it can end or continue.
pub(crate) fn comment(text: &str, indent: &str) -> String {
    let mut out = String::new();
    let ends_line = |character| {
        matches!(character, '\n' | '\r' | '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}')
    };
    for line in text.trim().replace("\r\n", "\n").split_terminator(ends_line) {
        // Controls stop some compilers, and those that set the direction of text mislead readers.
        let is_control = |character: char| {
            character.is_control()
                || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
        };
        let line = line.replace(is_control, " ").replace("*/", "* /").replace("/*", "/ *");
        let line = line.trim_end();
        // A backslash, or its trigraph, would join the next line to this one.
        let stop = if line.ends_with('\\') || line.ends_with("??/") { "." } else { "" };
        let space = if line.is_empty() { "" } else { " " };
        out += &format!("{indent}//{space}{line}{stop}\n");
    }
    out
}
