//! The words that have a meaning of their own in a declaration.

use crate::dialect::Dialect;

/// What a token is to the parser.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sym {
    Name,
    /// `const`, `static`, `__device__`, an address space and the like.
    Qualifier,
    /// A qualifier where another word follows, and a name elsewhere.
    SoftQualifier,
    /// A word of one of C's own types, such as `unsigned`.
    Primitive,
    /// `struct`, `class` or `union`.
    Record,
    /// `cbuffer` or `tbuffer`.
    Buffer,
    /// A word that takes arguments and is an attribute, such as `alignas`.
    Attribute,
    /// `__attribute__`, `__declspec` or `layout`, whose arguments are attributes.
    Attributes,
    Enum,
    Typedef,
    Typename,
    Using,
    Namespace,
    Template,
    Operator,
    Decltype,
    StaticAssert,
    Number,
    Character,
    Quoted,
    /// `::`
    Separator,
    Mark(u8),
    /// Any other operator of several characters. `>>` is two marks.
    Pair,
    /// An `#include` that was not found.
    Unread,
    End,
}

// Patterns of bytes become one decision tree, where those of strings are compared one by one.
pub(super) fn classify(word: &[u8], dialect: Dialect) -> Sym {
    let own = match dialect {
        Dialect::Slang if word == b"layout" => Sym::Attributes,
        Dialect::Glsl => return glsl(word),
        Dialect::Hlsl | Dialect::Slang => hlsl(word),
        Dialect::Metal => metal(word),
        Dialect::OpenCl => opencl(word),
        Dialect::Cuda | Dialect::Hip => cuda(word),
    };
    match (own, dialect) {
        (Sym::Name, Dialect::Hlsl | Dialect::Slang) => cpp(word),
        (Sym::Name, _) => match (c(word), dialect) {
            (Sym::Name, Dialect::Cuda | Dialect::Hip | Dialect::Metal) => cpp(word),
            (sym, _) => sym,
        },
        _ => own,
    }
}

#[rustfmt::skip]
fn c(word: &[u8]) -> Sym {
    match word {
        b"struct" | b"union" => Sym::Record,
        b"enum" => Sym::Enum,
        b"typedef" => Sym::Typedef,
        b"void" | b"bool" | b"_Bool" | b"char" | b"short" | b"int" | b"long" | b"float" | b"double"
        | b"signed" | b"__signed__" | b"unsigned" | b"__int128" | b"_Complex" => Sym::Primitive,
        b"const" | b"volatile" | b"static" | b"extern" | b"inline" | b"__inline" | b"__inline__"
        | b"__forceinline" | b"register" | b"__restrict" | b"__restrict__" | b"__extension__"
        | b"_Noreturn" | b"_Nullable" | b"_Nonnull" | b"__cdecl" | b"__stdcall" => Sym::Qualifier,
        b"alignas" | b"_Alignas" | b"asm" | b"__asm" | b"__asm__" => Sym::Attribute,
        b"__attribute__" | b"__attribute" | b"__declspec" => Sym::Attributes,
        b"__typeof__" | b"__typeof" => Sym::Decltype,
        b"static_assert" | b"_Static_assert" => Sym::StaticAssert,
        _ => Sym::Name,
    }
}

#[rustfmt::skip]
fn cpp(word: &[u8]) -> Sym {
    match word {
        b"class" => Sym::Record,
        b"wchar_t" => Sym::Primitive,
        b"typename" => Sym::Typename,
        b"using" => Sym::Using,
        b"namespace" => Sym::Namespace,
        b"template" => Sym::Template,
        b"operator" => Sym::Operator,
        b"decltype" => Sym::Decltype,
        b"constexpr" | b"consteval" | b"constinit" | b"mutable" | b"virtual" | b"explicit"
        | b"friend" | b"thread_local" => Sym::Qualifier,
        _ => Sym::Name,
    }
}

#[rustfmt::skip]
fn cuda(word: &[u8]) -> Sym {
    match word {
        b"__host__" | b"__device__" | b"__global__" | b"__shared__" | b"__constant__"
        | b"__managed__" | b"__grid_constant__" | b"__forceinline__" | b"__noinline__"
        | b"__inline_hint__" | b"CUDART_CB" | b"CUDA_CB" => Sym::Qualifier,
        b"__align__" | b"__builtin_align__" | b"__launch_bounds__" | b"__maxnreg__"
        | b"__cluster_dims__" => Sym::Attribute,
        _ => Sym::Name,
    }
}

#[rustfmt::skip]
fn metal(word: &[u8]) -> Sym {
    match word {
        b"device" | b"constant" | b"thread" | b"threadgroup" | b"threadgroup_imageblock"
        | b"ray_data" | b"object_data" | b"METAL_FUNC" => Sym::Qualifier,
        b"kernel" | b"vertex" | b"fragment" => Sym::SoftQualifier,
        _ => Sym::Name,
    }
}

#[rustfmt::skip]
fn opencl(word: &[u8]) -> Sym {
    match word {
        b"kernel" | b"__kernel" | b"global" | b"__global" | b"local" | b"__local" | b"constant"
        | b"__constant" | b"private" | b"__private" | b"__generic" | b"restrict" | b"read_only"
        | b"__read_only" | b"write_only" | b"__write_only" | b"read_write" | b"__read_write" => {
            Sym::Qualifier
        }
        b"generic" | b"pipe" => Sym::SoftQualifier,
        _ => Sym::Name,
    }
}

#[rustfmt::skip]
fn hlsl(word: &[u8]) -> Sym {
    match word {
        b"struct" | b"interface" => Sym::Record,
        b"int" | b"unsigned" => Sym::Primitive,
        b"cbuffer" | b"tbuffer" => Sym::Buffer,
        b"enum" => Sym::Enum,
        b"typedef" => Sym::Typedef,
        b"_Static_assert" | b"static_assert" => Sym::StaticAssert,
        b"const" | b"static" | b"extern" | b"inline" | b"volatile" | b"uniform" | b"groupshared"
        | b"row_major" | b"column_major" | b"snorm" | b"unorm" | b"nointerpolation"
        | b"noperspective" | b"globallycoherent" | b"reordercoherent" => Sym::Qualifier,
        b"in" | b"out" | b"inout" | b"precise" | b"linear" | b"centroid" | b"sample" | b"shared"
        | b"public" | b"private" | b"internal" | b"export" | b"no_diff" | b"override"
        | b"coherent" | b"readonly" | b"writeonly" | b"point" | b"line" | b"lineadj" | b"triangle"
        | b"triangleadj" | b"vertices" | b"indices" | b"primitives" | b"payload" => Sym::SoftQualifier,
        _ => Sym::Name,
    }
}

#[rustfmt::skip]
fn glsl(word: &[u8]) -> Sym {
    match word {
        b"struct" => Sym::Record,
        b"layout" => Sym::Attributes,
        b"const" | b"uniform" | b"buffer" | b"in" | b"out" | b"inout" | b"shared" | b"readonly"
        | b"writeonly" | b"restrict" | b"coherent" | b"volatile" | b"flat" | b"smooth"
        | b"noperspective" | b"centroid" | b"highp" | b"mediump" | b"lowp" | b"precision"
        | b"precise" | b"invariant" | b"rayPayloadEXT" | b"rayPayloadInEXT" | b"hitAttributeEXT"
        | b"callableDataEXT" | b"callableDataInEXT" | b"taskPayloadSharedEXT" | b"perprimitiveEXT"
        | b"pervertexEXT" | b"nonuniformEXT" | b"devicecoherent" | b"queuefamilycoherent"
        | b"workgroupcoherent" | b"subgroupcoherent" | b"nonprivate" | b"shadercallcoherent"
        | b"rayPayloadNV" | b"rayPayloadInNV" | b"hitAttributeNV" | b"callableDataNV"
        | b"callableDataInNV" | b"perprimitiveNV" | b"perviewNV" | b"taskNV" => Sym::Qualifier,
        b"patch" | b"sample" | b"attribute" | b"varying" => Sym::SoftQualifier,
        _ => Sym::Name,
    }
}
