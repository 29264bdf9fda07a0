//! Declarations of CUDA, HIP, Metal and OpenCL, with the layouts that their compilers give them.
//!
//! A layout lists `member@offset`, and then `=size/alignment`. `compilers.rs` has the compilers
//! confirm each one.

pub struct Case {
    /// The extension, with a suffix where the host must be given: `cu-linux` or `cu-windows`.
    pub language: &'static str,
    pub name: &'static str,
    pub layout: &'static str,
    pub source: &'static str,
}

const fn case(
    language: &'static str,
    name: &'static str,
    layout: &'static str,
    source: &'static str,
) -> Case {
    Case { language, name, layout, source }
}

/// A struct `S` in CUDA, which is the same on any host.
const fn cuda(layout: &'static str, source: &'static str) -> Case {
    case("cu", "S", layout, source)
}

#[rustfmt::skip]
pub const SPELLINGS: &[Case] = &[
    cuda("a@0 b@8 c@16 d@40 e@48 =56/8",
        "typedef struct tag { unsigned char a, *b, c[3][7]; long long unsigned int d; signed e; } S, *P;"),
    cuda("f@0 g@8 h@24 i@32 =40/8",
        "typedef int (*Fn)(int, float); struct S { Fn f; void (*g[2])(void); float (*h)[9]; const volatile char *__restrict__ const i; };"),
    cuda("a@0 b@4 c@8 d@16 =24/8", r#"
        template <class T, int N> __host__ __device__ constexpr T make() { return N; }
        extern "C" { class S final {
            friend struct Other; friend int peek(const S &s) { return s.a; }
        public:
            static constexpr int count = 3; static float shared;
            S() = default; __host__ __device__ explicit S(char a) noexcept : a{a}, b(2) {}
            ~S() {}
            char a = 1 < count, b_is_no_member();
            int b = make<int, 2>(), c{4};
            __device__ bool operator<(const S &o) const { return a < o.a; }
            __device__ int operator()(int) const &; operator bool() const; S &operator=(const S &) = delete;
            [[nodiscard]] auto get() const -> const int * { struct Local { double x; }; return &b; }
            static_assert(count > 0, "}");
            enum { Big = 9 }; struct Unused { double d[Big]; }; using Alias = Unused;
            mutable double d;
        }; }"#),
    cuda("tag@0 x@8 y@12 both@8 named@16 named.b@18 last@20 =24/8",
        "struct S { char tag; union { struct { float x, y; }; double both; }; struct { char a; short b; } named; bool last; };"),
    cuda("a@0 b@0 =12/4", "union S { char a[9]; int b; };"),
    cuda("a@0 b@1 c@4 d@8 e@16 =24/8",
        "enum class A : unsigned char { X }; enum B : bool { No }; typedef enum { P = -1, Q } C;
         enum D { Top = 0xffffffff }; enum struct E : long long; enum struct E : long long { Y = 1LL << 40 };
         struct S { A a; enum B b; C c; D d; E e; };"),
    cuda("n@0 rest@8 =16/8", "struct S { int n; double rest[1]; };"),
    cuda("a@0 e@1 b@2 =3/1", "struct Empty { static int x; }; struct S { char a; Empty e; char b; };"),
];

#[rustfmt::skip]
pub const NAMES: &[Case] = &[
    // A later declaration is not seen, and an inner one hides an outer one.
    case("cu", "n::S", "a@0 b@2 c@8 =16/8",
        "typedef char T; namespace n { struct Before { T t; }; typedef short T;
         struct S { Before a; T b; typedef double U; U c; }; }"),
    case("cu", "a::b::S", "x@0 y@1 z@4 =8/4",
        "using T = int; namespace a { using T = char; } namespace a::b { struct S { T x; a::T y; ::T z; }; }"),
    // What a directive brings in appears only where it and its target meet.
    case("cu", "outer::inner::S", "a@0 b@2 =4/2",
        "namespace far { using T = double; using U = short; }
         namespace outer { using T = char; namespace inner { using namespace far; struct S { T a; U b; }; } }"),
    case("cu", "n::S", "a@0 b@8 =16/8",
        "namespace far { using T = double; } using T = char; namespace n { using far::T; struct S { ::T a; T b; }; }"),
    cuda("a@0 b@2 c@4 =8/4",
        "namespace lib { inline namespace v2 { using A = char; } namespace deep { using C = int; } }
         namespace { using B = short; } namespace alias = lib::deep; struct S { lib::A a; B b; alias::C c; };"),
    cuda("a@0 b@2 =8/2",
        "using T = double; const int N = 9; struct Base { using T = short; static const int N = 3; };
         struct S : Base { using Base::Base; char a; T b[N]; };"),
    case("cu", "n::S", "a@0 b@8 =16/8", "namespace n { struct float4 { double x; }; struct S { char a; float4 b; }; }"),
    case("cu", "Outer::Inner", "a@0 b@2 =6/2", "struct Outer { enum { N = 2 }; struct Inner { char a; short b[N]; }; virtual void f(); };"),
    // A definition outside of its scope sees the names of that scope.
    cuda("a@0 b@8 c@16 d@18 e@20 =24/8",
        "using T = char; struct I { T t; }; struct O { using T = double; struct I; struct J; enum class E : short; };
         namespace n { using T = short; struct I; } struct n::I { T t; }; struct O::I { T t; };
         typedef struct O::J { char c[sizeof(T) / 2]; } J; enum class O::E : short { X };
         struct S { I a; O::I b; n::I c; O::E d; J e; };"),
    // In C a tag and a typedef are different names, and a struct is no scope.
    case("cl", "S", "a@0 b@2 c@8 N@16 =24/8",
        "struct T { short x; }; typedef char T; struct Outer { struct In { long l; } i; enum { M = 3 } e; };
         typedef struct { T a; struct T b; struct In c; short N[M]; } S;"),
];

#[rustfmt::skip]
pub const CONSTANTS: &[Case] = &[
    cuda("a@0 b@7 c@8 d@11 e@13 f@17 =20/1",
        "struct S { char a[1 + 2 * 3], b[-1 < 0u ? 5 : 1], c[(unsigned char)259], d[~0u >> 30 & 2], e[010 - 0b100], f['d' - 'a']; };"),
    cuda("a@0 b@4 c@10 d@12 e@36 =41/1",
        "constexpr unsigned char Wrapped = static_cast<unsigned char>(260); static const auto Six{Wrapped + 2};
         enum class E { A = 1, B }; struct P { double x; float y[4]; }; constexpr short table[5] = {};
         struct S { char a[Wrapped], b[Six], c[int(E::B)], d[sizeof(P) * (alignof(P) == 8)], e[sizeof(table) / sizeof(table[0])]; };"),
    cuda("a@0 b@12 c@17 =20/1",
        "__host__ __device__ constexpr int up(int n, int to) { return (n + to - 1) / to * to; }
         constexpr int log2i(unsigned n) { return n <= 1 ? 0 : 1 + log2i(n / 2); }
         struct S { char a[up(9, 4)], b[log2i(32)], c[0 && 1 / 0 ? 1 : 3]; };"),
    // An enumerator has the type of its initialiser within the list, and the enum's after it.
    case("cu-linux", "S", "a@0 b@1 c@3 d@4 =13/1",
        "enum { A = 1u, A1, B = A1 - 3 > 0 ? 1 : 2 }; enum { Z, Top = ~0u };
         struct S { char a[B], b[A - 2 > 0 ? 1 : 2], c[Z - 1 > 0 ? 1 : 2], d['\\t']; };"),
    case("cl", "S", "a@0 =2/1", "enum { A = 1u, B = A - 2 > 0 ? 1 : 2 }; typedef struct { char a[B]; } S;"),
    cuda("a@0 =7/1", "enum { A = 5, B, C, D = C }; struct S { char a[D]; };"),
];

#[rustfmt::skip]
pub const TEMPLATES: &[Case] = &[
    case("cu", "V<short, 3>", "v@0 end@6 =8/2", "template <typename T, int N = 4> struct V { T v[N]; char end; };"),
    cuda("a@0 b@16 c@64 =72/8",
        "template <class T, int N = sizeof(T)> struct V; template <class U, int M> struct V { U v[M]; };
         template <class T> using Pair = V<T, 2>; struct S { V<int> a; V<Pair<double>, (8 >> 2) + 1> b; Pair<V<char, 1>> c; };"),
    cuda("a@0 b@1 c@8 d@16 e@20 =24/8",
        "template <class T, int N> struct X { char c; }; template <int N> struct X<float, N> { char c[N]; };
         template <> struct X<float, 2> { double d; }; template <class T> struct X<T *, 1> { int i; };
         struct S { X<int, 1> a; X<float, 3> b; X<float, 1 + 1> c; X<float, 4> d; X<const float, 4> e; };"),
    cuda("a@0 b@8 c@16 =20/4",
        "template <bool C, class A, class B> struct If { using type = A; };
         template <class A, class B> struct If<false, A, B> { using type = B; };
         template <class A, class B> struct Same { static constexpr bool value = false; };
         template <class A> struct Same<A, A> { static constexpr bool value = true; };
         template <class T> struct Pick { typename If<Same<T, int>::value, char, int>::type x[5]; };
         struct S { Pick<int> a; int b[2]; If<Same<char, signed char>::value, double, int>::type c; };"),
    cuda("a@0 b@24 =27/1",
        "template <int N> struct R { using T = typename R<N - 1>::T; static const int all = N * R<N - 1>::all; };
         template <> struct R<0> { using T = char; static const int all = 1; };
         struct S { R<4>::T a[R<4>::all], (b)[sizeof(char (&)[3])]; static int (max)(); };"),
    cuda("a@0 b@6 =8/2",
        "template <int N> constexpr int Twice = 2 * N; template <class T> struct O { template <int N> struct I { T t[N]; }; };
         struct S { O<char>::I<Twice<3>> a; O<short>::template I<1> b; };"),
    cuda("a@0 b@4 =8/4",
        "template <class T> struct V { int i; }; template <> struct V<float *> { char c; }; struct S { V<float *__restrict__> a; V<float *> b; };"),
    cuda("a@0 a.next@8 =16/8", "template <class T> struct Node { T value; Node *next; }; struct S { Node<char> a; };"),
    cuda("a@0 b@32 =64/32", "template <class T, int N> struct alignas(sizeof(T) * N) V { T v[N]; }; struct S { char a; V<float, 8> b; };"),
    cuda("a@0 b@2 =4/2", "template <class T, int N = 1> struct X { char c; }; template <> struct X<int> { short s; }; struct S { X<int, 2> a; X<int, 1> b; };"),
];

#[rustfmt::skip]
pub const ALIGNMENT: &[Case] = &[
    cuda("a@0 b@16 c@32 d@40 e@48 f@56 =64/32",
        "struct __align__(32) S { char a; alignas(16) char b, c; char d __attribute__((aligned(8))); alignas(double) int e; char f alignas(8); };"),
    cuda("a@0 b@16 c@20 =32/16", "typedef float Wide __attribute__((aligned(16))); struct S { char a; Wide b; char c; };"),
    cuda("a@0 =16/16", "typedef struct { float a[4]; } __align__(16) S;"),
    cuda("a@0 b@5 =8/1", "
        #ifdef _MSC_VER
        #define API __declspec(dllexport)
        #define INLINE __forceinline
        #else
        #define API __attribute__((visibility(\"default\")))
        #define INLINE inline __attribute__((always_inline))
        #endif
        struct API S { char a[(int)5.0], b[int(3.f)]; INLINE char first() const { return a[0]; } };"),
    case("hip", "S", "a@0 =16/16", "struct S { float a; } __align__(16);"),
    cuda("a@0 b@16 =32/16", "
        #if defined(_MSC_VER)
        #define ALIGN(n) __declspec(align(n))
        #elif defined(__GNUC__)
        #define ALIGN(bytes) __attribute__((aligned(bytes)))
        #else
        #error unknown compiler
        #endif
        struct ALIGN(8) S { char a; ALIGN(16) char b; };"),
    cuda("a@0 b@1 c@5 =13/1", "struct __attribute__((packed)) S { char a; int b; double c; };"),
    cuda("a@0 b@1 c@6 =8/2", "struct S { char a; int b __attribute__((packed)); short c; };"),
    cuda("a@0 b@1 c@8 =16/8", "struct S { char a; int b; alignas(8) char c; } __attribute__((__packed__));"),
    cuda("a@0 b@5 c@16 c.y@24 =32/8", "
        #pragma pack(push, outer, 2)
        #pragma pack(push, 1)
        struct A { char x; int y; };
        #pragma pack(pop)
        struct B { char x; int y; };
        #pragma pack(push)
        #pragma pack(4)
        #pragma pack(pop, outer)
        struct C { char x; double y; };
        struct S { A a; char b[1 + sizeof(B)]; C c; };"),
    cuda("a@0 b@2 b.y@10 =32/16",
        "struct C { char x; double y; };\n_Pragma(\"pack(2)\") struct alignas(16) S { char a; C b; };\n#pragma pack()"),
    case("cu-linux", "S", "a@0 b@4 c@20 =24/4", "#pragma pack(4)\nstruct S { char a; float4 b; char c; };\n#pragma pack()"),
];

#[rustfmt::skip]
pub const BASES: &[Case] = &[
    cuda("a@0 b@4 c@8 d@10 =12/4", "struct A { int a; char b; }; struct B { char c; }; struct S : A, public B { short d; };"),
    cuda("a@0 =4/4", "struct Tag {}; struct More : Tag {}; struct S : More { int a; };"),
    cuda("a@0 b@8 c@16 =24/8", "struct A { A(); double a; char b; }; struct S : A { double c; };"),
    cuda("a@0 b@4 =8/4", "template <class D> struct Crtp { int a; D *self(); }; struct S : Crtp<S> { int b; };"),
];

#[rustfmt::skip]
pub const BIT_FIELDS: &[Case] = &[
    cuda("a@0 z@16 =20/4", "struct S { int a; unsigned b : 24, c : 8, d : 20, : 3, e : 30; char z; };"),
    cuda("a@0 z@12 =16/4", "enum K { X }; struct S { char a[4]; enum K k : 4; unsigned : 0; int s : 3; int z; };"),
    case("cu-linux", "S", "a@0 z@3 =4/4", "struct S { char a; unsigned b : 9; char z; };"),
    case("metal", "S", "z@4 =8/4", "struct S { unsigned char a : 4; unsigned b : 28; short z; };"),
];

#[rustfmt::skip]
pub const LIBRARY: &[Case] = &[
    cuda("a@0 b@4 c@16 d@32 e@34 f@36 g@40 h@44 i@48 j@60 k@64 l@72 =80/16",
        "struct S { char a; float3 b; float4 c; half d; __nv_bfloat16 e; __half2 f; __nv_fp8_e4m3 g; uchar4 h; dim3 i; std::uint16_t j; size_t k; cudaTextureObject_t l; };"),
    cuda("a@0 b@2 c@8 =16/8", "struct S { uint_least8_t a; std::int_least16_t b; intmax_t c; };"),
    cuda("a@0 b@16 c@64 d@96 =128/32", "struct S { char a; double4_16a b; double4_32a c; longlong2 d; };"),
    cuda("a@0 b@4 c@16 d@24 e@56 f@80 g@84 =104/8",
        "struct S { char a; std::array<float, 3> b; cudaStream_t c; cudaPitchedPtr d; cudaExtent e; enum cudaTextureReadMode f; cudaChannelFormatDesc g; };"),
    case("cu-linux", "S", "a@0 b@8 c@16 =32/16", "struct S { int a; long b; ulong2 c; };"),
    case("cu-windows", "S", "a@0 b@4 =8/4", "struct S { int a; unsigned long b; };"),
    case("hip", "S", "a@0 b@32 c@64 d@76 =96/32", "struct S { char a; double4 b; float3 c; __half2 d; };"),
    case("metal", "S", "a@0 b@16 c@32 d@44 e@48 f@96 g@104 =112/16",
        "using namespace metal; struct S { bool a; float3 b; packed_float3 c; half2 d; float3x3 e; device float *f; constant uint &g; };"),
    case("metal", "S", "a@0 b@8 c@16 d@24 e@32 =48/16",
        "typedef float F3 __attribute__((ext_vector_type(3)));
         struct S { uchar a; simd::float2 b; metal::array<short, 3> c; metal::vec<half, 3> d; F3 e; };"),
    case("cl", "S", "a@0 b@16 c@32 d@64 e@128 f@136 g@144 =192/64",
        "typedef struct { uchar a; float3 b; int8 c; float16 d; ulong e; __global const float *f; size_t g; } S;"),
];

pub const ALL: &[&[Case]] =
    &[SPELLINGS, NAMES, CONSTANTS, TEMPLATES, ALIGNMENT, BASES, BIT_FIELDS, LIBRARY];
