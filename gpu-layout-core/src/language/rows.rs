//! The syntax of each language, as its differences from another.

use super::built_ins::{self, C_LIBRARY, KERNEL_LIBRARY, MATH, VECTOR_MATH, is_texel_format};
use super::reserved::{self, is_listed};
use super::scalars::{CUDA_NAMES, SHORT_NAMES, SIZED_NAMES, ScalarNames, glsl_prefix};
use super::syntax::{
    CFamily, Cpp, Fillers, Matrix, OpenStructs, Pointers, Resources, Syntax, extension,
};
use alloc::format;
use alloc::string::String;
use gpu_layout_model::Scalar::{self, BF16, Bool, F16, F64, I8, I16, I32, I64, U8, U16, U32, U64};

/// What most languages have in common.
const BASE: Syntax = Syntax {
    prelude: None,
    requirement: |_| None,
    scalar_layout: None,
    scalars: SHORT_NAMES,
    vector: |_, name, lanes| format!("{name}{lanes}"),
    matrix: |_| None,
    has_row_major: false,
    atomic: |_, _| None,
    copies_atomics: true,
    suffixes: ["l", "f", ""],
    constant: |name, ty, literal| format!("constexpr {ty} {name} = {literal};\n"),
    structure: |name, members, align| match align {
        Some(align) => format!("struct alignas({align}) {name} {{\n{members}}};\n"),
        None => format!("struct {name} {{\n{members}}};\n"),
    },
    types_follow_names: false,
    open_structs: OpenStructs::Allowed,
    fillers: Fillers::Bytes,
    has_contested_tails: false,
    pointers: Pointers::None,
    function: ("static inline ", "size_t"),
    resources: None,
    c_family: None,
    is_reserved: |_| false,
    is_built_in: |_| false,
    is_qualifier: |_| false,
};

const CPP: CFamily = CFamily {
    static_assert: "static_assert",
    align_of: "alignof",
    offset_of: "__builtin_offsetof",
    offset_of_macro: None,
    synonym: |_, _| None,
    is_packable: |_| false,
    cpp: Some(Cpp { spaces: &[""], plain_integers: C_INTEGERS, has_structured_bindings: true }),
};

pub(super) static WGSL: Syntax = Syntax {
    requirement: |scalar| (scalar == F16).then(|| "enable f16;".into()),
    scalars: ["u32", "-", "-", "-", "-", "i32", "u32", "-", "-", "f16", "f32", "-", "-"],
    vector: |_, name, lanes| format!("vec{lanes}<{name}>"),
    matrix: |Matrix { name, lines, lanes, .. }| Some(format!("mat{lines}x{lanes}<{name}>")),
    atomic: |_, name| Some(format!("atomic<{name}>")),
    suffixes: ["l", "", ""],
    constant: |name, ty, literal| format!("const {name}: {ty} = {literal};\n"),
    structure: |name, members, _| format!("struct {name} {{\n{members}}}\n"),
    types_follow_names: true,
    fillers: Fillers::Rows,
    resources: Some(Resources::Attributes),
    is_reserved: reserved::in_wgsl,
    is_built_in: |name| {
        is_listed(&[MATH, VECTOR_MATH, built_ins::WGSL], name) || is_texel_format(name)
    },
    ..BASE
};

pub(super) static GLSL: Syntax = Syntax {
    requirement: |scalar| {
        let arithmetic = |kind| extension(&format!("shader_explicit_arithmetic_types_{kind}"));
        Some(match scalar {
            I8 | U8 => arithmetic("int8") + "\n" + &extension("shader_8bit_storage"),
            I16 | U16 => arithmetic("int16") + "\n" + &extension("shader_16bit_storage"),
            F16 => arithmetic("float16") + "\n" + &extension("shader_16bit_storage"),
            I64 | U64 => arithmetic("int64"),
            _ => return None,
        })
    },
    scalar_layout: Some("#extension GL_EXT_scalar_block_layout : require"),
    scalars: SIZED_NAMES,
    vector: |scalar, _, lanes| format!("{}vec{lanes}", glsl_prefix(scalar)),
    matrix: |Matrix { scalar, lines, lanes, row_major, .. }| {
        let rows = if lines == lanes { String::new() } else { format!("x{lanes}") };
        // A struct's member cannot have `layout(row_major)`.
        (!row_major).then(|| format!("{}mat{lines}{rows}", glsl_prefix(scalar)))
    },
    suffixes: ["l", "", "lf"],
    constant: |name, ty, literal| format!("const {ty} {name} = {literal};\n"),
    open_structs: OpenStructs::Macro,
    fillers: Fillers::Integers,
    pointers: Pointers::Blocks,
    function: ("", "uint"),
    resources: Some(Resources::Qualifiers),
    is_reserved: reserved::in_glsl,
    is_built_in: |name| is_listed(&[MATH, VECTOR_MATH, built_ins::GLSL], name),
    is_qualifier: |name| is_listed(&[reserved::GLSL_QUALIFIERS], name),
    ..BASE
};

pub(super) static HLSL: Syntax = Syntax {
    requirement: |scalar| {
        matches!(scalar, I16 | U16 | F16).then(|| "// DXC needs -enable-16bit-types.".into())
    },
    scalars: SIZED_NAMES,
    vector: |_, name, lanes| match name.ends_with("_t") {
        true => format!("vector<{name}, {lanes}>"),
        false => format!("{name}{lanes}"),
    },
    matrix: |Matrix { scalar, name, lines, lanes, row_major }| {
        let (order, rows, columns) =
            if row_major { ("row_major", lines, lanes) } else { ("column_major", lanes, lines) };
        Some(match scalar {
            F16 => format!("{order} matrix<{name}, {rows}, {columns}>"),
            _ => format!("{order} {name}{rows}x{columns}"),
        })
    },
    has_row_major: true,
    suffixes: ["ll", "", "L"],
    constant: |name, ty, literal| format!("static const {ty} {name} = {literal};\n"),
    open_structs: OpenStructs::Refused,
    fillers: Fillers::Integers,
    has_contested_tails: true,
    resources: Some(Resources::Registers),
    is_reserved: reserved::in_hlsl,
    is_built_in: |name| is_listed(&[MATH, VECTOR_MATH, built_ins::HLSL, built_ins::SLANG], name),
    ..BASE
};

pub(super) static MSL: Syntax = Syntax {
    prelude: Some("#include <metal_stdlib>\nusing namespace metal;"),
    matrix: |Matrix { name, lines, lanes, .. }| Some(format!("{name}{lines}x{lanes}")),
    atomic: |scalar, name| (scalar != I64).then(|| format!("atomic_{name}")),
    copies_atomics: false,
    constant: |name, ty, literal| format!("constant constexpr {ty} {name} = {literal};\n"),
    pointers: Pointers::Stars { space: "device ", tag: "" },
    c_family: Some(CFamily {
        synonym: |scalar, _| match scalar {
            I32 => Some("atomic_int"),
            U32 => Some("atomic_uint"),
            _ => None,
        },
        is_packable: |scalar| scalar.host_size() <= 4 && !matches!(scalar, Bool | BF16),
        cpp: Some(Cpp {
            spaces: &["device ", "constant "],
            plain_integers: "template <> struct plain<signed char> { typedef char type; };\n",
            has_structured_bindings: false,
        }),
        ..CPP
    }),
    is_reserved: |name| reserved::in_c(reserved::MSL, name),
    is_built_in: |name| is_listed(&[MATH, VECTOR_MATH, KERNEL_LIBRARY, C_LIBRARY], name),
    ..BASE
};

pub(super) static CUDA: Syntax = Syntax {
    requirement: |scalar| match scalar {
        F16 => Some("#include <cuda_fp16.h>".into()),
        BF16 => Some("#include <cuda_bf16.h>".into()),
        _ => None,
    },
    scalars: CUDA_NAMES,
    vector: |scalar, name, lanes| match scalar {
        I64 | U64 => format!("{}long{lanes}", SHORT_NAMES[scalar as usize]),
        F16 | BF16 => format!("{name}{lanes}"),
        _ => OPENCL.vector(scalar, lanes),
    },
    suffixes: ["ll", "f", ""],
    pointers: Pointers::Stars { space: "", tag: "" },
    function: ("__device__ inline ", "size_t"),
    c_family: Some(CFamily {
        offset_of: "gpu_layout_offsetof",
        offset_of_macro: Some(NVRTC_OFFSETOF),
        ..CPP
    }),
    is_reserved: |name| reserved::in_c(reserved::CUDA, name),
    is_built_in: |name| is_listed(&[MATH, C_LIBRARY], name),
    ..BASE
};

pub(super) static HIP: Syntax = Syntax {
    // hipRTC has these headers built in, and cannot find them.
    prelude: Some("#ifndef __HIPCC_RTC__\n#include <hip/hip_runtime.h>\n#endif"),
    requirement: |scalar| match scalar {
        F16 => Some("#ifndef __HIPCC_RTC__\n#include <hip/hip_fp16.h>\n#endif".into()),
        BF16 => Some("#ifndef __HIPCC_RTC__\n#include <hip/hip_bf16.h>\n#endif".into()),
        _ => None,
    },
    scalars: renamed(CUDA_NAMES, BF16, "__hip_bfloat16"),
    c_family: Some(CPP),
    ..CUDA
};

pub(super) static OPENCL: Syntax = Syntax {
    requirement: |scalar| match scalar {
        F16 => Some("#pragma OPENCL EXTENSION cl_khr_fp16 : enable".into()),
        F64 => Some("#pragma OPENCL EXTENSION cl_khr_fp64 : enable".into()),
        _ => None,
    },
    scalars: renamed(SHORT_NAMES, Bool, "uchar"),
    // In C, only a macro can be a case label or a length.
    constant: |name, _, literal| format!("#define {name} ({literal})\n"),
    structure: |name, members, align| {
        let aligned = align.map(|align| format!("__attribute__((aligned({align}))) "));
        format!("typedef struct {}{name} {{\n{members}}} {name};\n", aligned.unwrap_or_default())
    },
    pointers: Pointers::Stars { space: "__global ", tag: "struct " },
    c_family: Some(CFamily {
        static_assert: "_Static_assert",
        align_of: "_Alignof",
        synonym: |scalar, is_enum| match scalar {
            Bool => Some("bool"),
            I8 => Some("signed char"),
            // C chooses the sign of an enum itself.
            I32 if is_enum => Some("uint"),
            _ => None,
        },
        cpp: None,
        ..CPP
    }),
    is_reserved: |name| reserved::in_c(reserved::OPENCL, name),
    is_built_in: |name| is_listed(&[MATH, VECTOR_MATH, KERNEL_LIBRARY], name),
    ..BASE
};

/// NVRTC has no `offsetof`.
const NVRTC_OFFSETOF: &str = "\
#ifdef __CUDACC_RTC__
#define gpu_layout_offsetof(T, m) __INTADDR__(&((T *)0)->m)
#else
#define gpu_layout_offsetof(T, m) __builtin_offsetof(T, m)
#endif
";

const C_INTEGERS: &str = "\
template <> struct plain<char> { typedef pick<(char(-1) < 1), signed char, unsigned char>::type type; };
template <> struct plain<long> { typedef pick<sizeof(long) == 8, long long, int>::type type; };
template <> struct plain<unsigned long> {
    typedef pick<sizeof(long) == 8, unsigned long long, unsigned int>::type type;
};
";

const fn renamed(mut names: ScalarNames, scalar: Scalar, name: &'static str) -> ScalarNames {
    names[scalar as usize] = name;
    names
}
