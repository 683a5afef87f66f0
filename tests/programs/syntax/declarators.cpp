// Declarators and statements in their less usual shapes.
#include <cstdio>

int twice(char c) { return c * 2; }
int (*table[3])(char) = {twice};
int (*(*lookup(int))[3])(char) { return &table; }
int apply(int (*callback)(char), int (&pair)[2], int[]) { return callback(pair[1]); }

typedef struct Node { struct Node* next; } NodeValue, *NodePointer;
using Point = struct Named { int u, v; };
enum class E : unsigned char { Node, B = 2, };
enum F { K } f;

struct Base {
    Base(int n) : n(n) {}
    int get() const { return n; }
    int n;
};
struct Other {};
struct Last final : Base, virtual private Other {
    using Base::Base;
    Last() try : Base(1) {} catch (...) {}
    virtual int id() const final { return final + bits; }
    Last& operator>>=(int by) { n >>= by; return *this; }
    friend bool operator<(const Last& left, const Last& right) { return left.n < right.n; }
    int final = 4, : 3, bits : 3;
};

template <class X> struct Box {
    Box(X);
    ~Box();
    struct Inner;
    Inner* same(Inner*);
    operator X*();
    static Box (*make)();
    X value;
};
template <class X> Box<X>::Box(X x) : value(x) {}
template <class X> Box<X>::~Box() { std::puts("~Box"); }
template <class X> typename Box<X>::Inner* Box<X>::same(Inner* inner) { Inner * copy = inner; return copy; }
template <class X> Box<X>::operator X*() { return &value; }

[[nodiscard]] static long unsigned const int long wide() { return 1; }

int main() {
    int pair[2] = {1, 21};
    std::printf("%d %d\n", (*lookup(0))[0](2), apply(twice, pair, pair));

    Last last(12);
    last.bits = 1;
    last >>= 1;
    int Base::*field = &Base::n;
    int (Base::*method)() const = &Base::get;
    std::printf("%d %d %d %d\n", last.*field, (last.*method)(), last.id(), Last() < last);

    Point point{1, 2};
    auto& [u, v] = point;
    if constexpr (sizeof(wide()) != 8) {} else if (int k = u + v; k) std::printf("%d\n", k);
    switch (v) { case int(E::B): [[fallthrough]]; default: goto skip; }
    std::puts("skipped");
skip:
    do u++; while (u < 3);

    Box<int> box(u);
    std::printf("%d %d\n", *box.operator int*(), !box.same(nullptr));
}
