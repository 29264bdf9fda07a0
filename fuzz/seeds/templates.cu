00
namespace n {
enum class E : short { A = 1, B = A + 2 };
constexpr int N = sizeof(E) * 2;
template <typename X, int M = N> struct alignas(16) T { X v[M]; static const int K = M; };
template <> struct T<char, 1> { char c; };
}
using V = n::T<float, 3>;
struct B { int x; };
struct S : B { V v; n::E e; S *next; int w[V::K]; };
extern "C" __global__ void k(const S *__restrict__ s, V v, unsigned n) {}
