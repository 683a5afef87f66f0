// `T * a` declares or multiplies, depending on what `T` is at that very point.
#include <cstdio>

struct T { int x = 5; };
template <class X> struct V { struct It {}; static const int npos = 4; };
template <class X> int count(X) { return 9; }

struct Noisy {
    friend void operator*(int left, Noisy) { std::printf("multiplied %d\n", left); }
} a;

void scopes() {
    { int T = 2; T * a; }
    { { int T; } T * a = nullptr; std::printf("%d\n", !a); }
    { T T; std::printf("%d\n", T.x); }
    { for (int T = 0; T < 2; ++T) T * a; T * b = nullptr; }
    { if (int T = 3) if (T) T * a; T * b = nullptr; }
    { for (int count = 0; count < 3; count++) {} std::printf("%d\n", count<int>(1)); }
    { int V = 1, less = V < 2; std::printf("%d\n", less); }
    { V<int>::It * i = nullptr; V<int>::npos * a; }
    [T = 6] { T * a; }();
}

void parameter(int T) { T * a; }

struct Derived : V<int> {
    void run() { It * i = nullptr; npos * a; }
};
Derived::It * outside;

// A member function and a default member initialiser see members declared after them.
struct Late {
    Late() : first(1), second{2} { Later * q = nullptr; later<1>(); value * a; }
    int first, second, third = later<7>(), fourth = pick<1, 2>(), value = 8;
    struct Later {};
    template <int N> static int later() { return N; }
    template <int M, int N> static int pick() { return N; }
};

struct Dependent {
    using y = int;
    static const int w = 10;
    template <class> static void k() { std::puts("k"); }
    template <class> struct r { using o = char; };
};
template <class X> void dependent() {
    typename X::y * z = nullptr;
    X::w * a;
    X::template k<int>();
    typename X::template r<int>::o letter = 'o';
    std::printf("%c\n", letter);
}

int main() {
    scopes();
    parameter(11);
    Derived().run();
    Late late;
    std::printf("%d %d\n", late.third, late.fourth);
    dependent<Dependent>();
}
