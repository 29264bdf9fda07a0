//! How each language of the C family spells things.
//!
//! `|` stands between spellings that mean the same. `$N` is a name, `$T` a type, `$V` a number,
//! `$B` a body, and `$C` and `$R` are columns and rows.

pub struct Syntax {
    /// What a file starts and ends with.
    pub header: &'static str,
    pub footer: &'static str,
    /// `f32`, `i32`, `u32`, `bool` and `Mode`.
    pub scalars: [&'static str; 5],
    /// Of `f32`, `i32` and `u32`.
    pub vectors: [&'static str; 3],
    /// Without one, a matrix is an array of its columns.
    pub matrix: Option<&'static str>,
    pub alias: &'static str,
    pub constant: &'static str,
    /// `Real` is a template's parameter, which stands for `float`.
    pub record: &'static str,
    pub scope: &'static str,
    /// What may stand between members, and takes no room.
    pub no_member: &'static str,
    /// A condition that holds in this language.
    pub condition: &'static str,
    pub pointer: &'static str,
    /// Goes before a member.
    pub aligned: &'static str,
    pub kernel: &'static str,
}

pub const PACKED: &str = "#pragma pack(push, 1)\nstruct $N_tag {\n$B};\n#pragma pack(pop)\n\
    typedef struct $N_tag $N;|typedef struct __attribute__((packed)) {\n$B} $N;";

pub const GLSL: Syntax = Syntax {
    header: "#version 460\n#extension GL_EXT_buffer_reference : require\n\
        #extension GL_EXT_scalar_block_layout : require\n\
        #extension GL_GOOGLE_include_directive : require\n\
        #extension GL_EXT_shader_explicit_arithmetic_types : require\n",
    footer: "void main() {}\n",
    scalars: ["float|highp float|float32_t", "int|int32_t", "uint|uint32_t", "bool", "uint"],
    vectors: ["vec$V|f32vec$V|mediump vec$V", "ivec$V|i32vec$V", "uvec$V|u32vec$V"],
    matrix: Some("mat$Cx$R|f32mat$Cx$R"),
    alias: "#define $N $T",
    constant: "#define $N $V|const int $N = int($V);|const uint $N = $V;",
    record: "struct $N {\n$B};",
    scope: "$B",
    no_member: "// float old;|/* int gone; */",
    condition: "#if __VERSION__ >= 450|#ifndef __cplusplus",
    pointer: "",
    aligned: "",
    kernel: "",
};

pub const HLSL: Syntax = Syntax {
    header: "",
    footer: "",
    scalars: ["float|float32_t", "int|int32_t", "uint|uint32_t", "bool", "uint"],
    vectors: ["float$V|vector<float, $V>", "int$V|vector<int, $V>", "uint$V|vector<uint, $V>"],
    matrix: Some("float$Rx$C|matrix<float, $R, $C>"),
    alias: "#define $N $T|typedef $T $N;",
    constant: "#define $N $V|static const int $N = $V;|static const uint $N = $V;",
    scope: "$B|namespace $N {\n$B}\nusing namespace $N;",
    no_member: "// float old;|float $N() { return 1.0; }|static const uint $N = 3;",
    condition: "#ifndef __cplusplus|#if !defined(__METAL_VERSION__)",
    ..GLSL
};

pub const SLANG: Syntax = Syntax {
    header: "enum Mode : uint { Off, On };\n",
    scalars: ["float|float32_t", "int|int32_t", "uint|uint32_t", "bool", "uint|Mode"],
    matrix: Some("float$Rx$C|matrix<float, $R, $C>"),
    alias: "#define $N $T|typedef $T $N;|typealias $N = $T;",
    record: "struct $N {\n$B};|struct $N {\n$B}|\
        struct $N_of<Real> {\n$B}\ntypealias $N = $N_of<float>;",
    no_member: "// float old;|int $N() { return 1; }|static const uint $N = 3;|\
        property int $N { get { return 1; } }",
    condition: "#ifdef __SLANG__|#ifndef __cplusplus",
    pointer: "$T *$N|Ptr<$T> $N",
    ..HLSL
};

pub const CUDA: Syntax = Syntax {
    header: "#include <stdint.h>\nenum class Mode : uint32_t { Off, On };\n",
    footer: "",
    scalars: ["float", "int|signed|int32_t", "unsigned|unsigned int|uint32_t", "bool", "Mode"],
    vectors: ["float$V|::float$V", "int$V", "uint$V"],
    matrix: None,
    alias: "#define $N $T|typedef $T $N;|using $N = $T;|\
        #define $N_AS(type) type\ntypedef $N_AS($T) $N;",
    constant: "#define $N $V|constexpr int $N = $V;|static const unsigned $N = $V;|\
        enum { $N = $V };",
    record: "struct $N {\n$B};|typedef struct $N_tag {\n$B} $N;|class $N {\npublic:\n$B};|\
        template <typename Real> struct $N_of {\n$B};\nusing $N = $N_of<float>;",
    scope: "$B|namespace $N {\n$B}\nusing namespace $N;",
    no_member: "// float old;|__host__ __device__ int $N() const { return 1; }|\
        static constexpr int $N = 3;|enum { $N };|typedef double $N;",
    condition: "#ifdef __CUDACC__|#if defined(__cplusplus) && !defined(__METAL_VERSION__)",
    pointer: "$T *$N|const $T *$N|$T *__restrict__ $N",
    aligned: "alignas($V)|__align__($V)|__attribute__((aligned($V)))",
    kernel: "__global__ void $N($B) {}|extern \"C\" __global__ void $N($B) { return; }|\
        __global__ void __launch_bounds__(256) $N($B) {}",
};

pub const HIP: Syntax = Syntax {
    header: "enum class Mode : unsigned { Off, On };\n",
    scalars: ["float", "int|signed", "unsigned|unsigned int", "bool", "Mode"],
    condition: "#ifdef __HIP__|#if defined(__HIP_DEVICE_COMPILE__)",
    ..CUDA
};

pub const METAL: Syntax = Syntax {
    header: "#include <metal_stdlib>\nusing namespace metal;\nenum Mode : uint { Off, On };\n",
    scalars: ["float", "int", "uint|unsigned int", "bool", "Mode"],
    vectors: ["float$V", "int$V", "uint$V"],
    matrix: Some("float$Cx$R|metal::float$Cx$R"),
    constant: "#define $N $V|constant constexpr int $N = $V;|enum { $N = $V };",
    no_member: "// float old;|int $N() const { return 1; }|enum { $N };|typedef half $N;",
    condition: "#ifdef __METAL_VERSION__|#ifndef __CUDACC__",
    pointer: "device $T *$N|const device $T *$N|constant $T *$N",
    aligned: "alignas($V)|__attribute__((aligned($V)))",
    kernel: "",
    ..CUDA
};

pub const OPENCL: Syntax = Syntax {
    header: "",
    scalars: ["float", "int|signed int", "uint|unsigned int", "uchar|unsigned char", "uint"],
    vectors: ["float$V", "int$V", "uint$V"],
    alias: "#define $N $T|typedef $T $N;",
    constant: "#define $N $V|enum { $N = $V };",
    record: "typedef struct {\n$B} $N;|struct $N_tag {\n$B};\ntypedef struct $N_tag $N;",
    scope: "$B",
    no_member: "// float old;|/* int gone; */",
    condition: "#ifdef __OPENCL_C_VERSION__|#ifndef __cplusplus",
    pointer: "__global $T *$N|global const $T *restrict $N|__constant $T *$N",
    aligned: "__attribute__((aligned($V)))",
    kernel: "__kernel void $N($B) {}|kernel void $N($B) { return; }|\
        __kernel __attribute__((reqd_work_group_size(64, 1, 1))) void $N($B) {}",
    ..CUDA
};
