// A `<` opens template arguments or compares, and a `>>` closes two lists or shifts.
#include <cstdio>

template <class X> struct V { V(int = 0) {} using It = X; };
template <int N> struct I { static const int v = N; };
template <class F> struct Fn { static const int arity = -1; };
template <class R, class... P> struct Fn<R(P...)> { static const int arity = sizeof...(P); };
template <class X> X id(X x) { return x; }

struct T {
    int x = 1, count = -1;
    template <class U> U get() { return U(65); }
    template <int M, int N> int at(int extra) { return M + N + extra; }
    template <class U> U operator()() { return U(66); }
};

template <template <class> class C, int N = (1 > 2), class X = V<C<int>>, bool B = N < 1, typename X::It* q = nullptr>
struct W { static const bool b = B; };

template <class... A> auto sum(A... x) -> decltype((x + ...)) { return (0 + ... + id<A>(x)); }
template <class... A> bool all(A... x) { return (... && x); }

template <bool> struct If { using type = int; };
namespace limits { const int low = 1; }
template <int N, bool B = limits::low < N> int above() { return B; }
template <class X, typename If<I<sizeof(X)>::v < 9>::type = 0> int small() { return 1; }

void both(bool left, bool right) { std::printf("%d %d\n", left, right); }

int main() {
    int a = 8, b = 3, c = 0;
    V<V<V<int>>> nested = 1;
    a >>= 1;
    std::printf("%d %d %d\n", a >> 1, I<(8 >> 1)>::v, I<2 >= 1>::v);
    both(a < b > c, I<1>::v < 2);
    bool less = a < b, greater = b > c;
    both(less, greater);
    std::printf("%d %d %d %d\n", Fn<int(int)>::arity, Fn<T()>::arity, Fn<int(T())>::arity, I<int(3)>::v);

    T o, *p = &o;
    std::printf("%c %c %c\n", p->get<char>(), o.template get<char>(), o.operator()<char>());
    std::printf("%d\n", o.at<1, 2>(3));
    both(o.x < 1, a > (b));
    if (o.count < 0 || o.x > (a - 1)) std::puts("negative");
    both(above<2>(), small<int>());
    std::printf("%d %d %d\n", W<V>::b, sum(1, 2, 3), all(true, false));
}
