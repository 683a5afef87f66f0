// Telling a type from a value can take a full lookup, with templates instantiated on the way.
#include <cstdio>

struct Noisy {
    friend void operator*(int left, Noisy) { std::printf("multiplied %d\n", left); }
} y;

struct Sized { using size_type = unsigned long; };
struct A { struct B { B(int n) { std::printf("B(%d)\n", n); } }; };
template <class X> using Id = X;

struct Base { using Handle = short; };
template <class X> struct Logged : X {};
struct App : Logged<Base> {
    void run() { Handle * handle = nullptr; std::printf("%zu\n", sizeof *handle); }
};

template <bool, class First, class> struct conditional { using type = First; };
template <class First, class Second> struct conditional<false, First, Second> { using type = Second; };
struct Chosen : conditional<false, A, Base>::type {
    void run() { Handle(local); std::printf("%zu\n", sizeof local); }
};

template <class> struct S { using x = int; };
template <> struct S<int> { static const int x = 3; };

template <class X> struct V { using value_type = X; };
template <class X> struct W;
template <class X> struct W<X*> { using t = X; };
template <class R, class... P> struct W<R(P...)> { using t = R; };

int main() {
    Sized v;
    decltype(v)::size_type k = 1;
    Id<A>::B b(k);
    App().run();
    Chosen().run();
    S<int>::x * y;
    { S<char>::x * y = nullptr; std::printf("%zu\n", sizeof *y); }
    V<A>::value_type::B * pointer = &b;
    V<A>::value_type::B(2);
    W<long*>::t * z = nullptr;
    W<char(int, int)>::t * c = nullptr;
    std::printf("%zu %zu %d\n", sizeof *z, sizeof *c, pointer == &b);
}
