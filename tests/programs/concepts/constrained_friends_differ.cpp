// A constrained friend is another function in each instance of its class, even if its signature is the same.
#include <cstdio>

struct Any { Any(auto) {} };
template <int N> struct Slot {
    friend int number(Any) requires (N > 0) { return N; }
    template <class T> friend int scaled(T, int factor) requires (N > 0) { return N * factor; }
};

template <class T> concept Steps = requires(T pointer) { ++pointer; };
static_assert(Steps<int*> && !Steps<void*> && !Steps<void (*)()>);

int main() {
    std::printf("%d %d\n", number(Slot<1>{}), number(Slot<2>{}));
    std::printf("%d %d\n", scaled(Slot<1>{}, 10), scaled(Slot<2>{}, 10));
}
