64
import other;
namespace n { struct T<X, let M : int> { X v[M]; } }
typealias V = n.T<float, 3>;
struct S { V v; float2 *p; property int q { get { return 1; } } }
[[vk::binding(0, 0)]] StructuredBuffer<S> all;
[shader("compute")] [numthreads(4, 4, 1)] void k(uniform S s) {}
