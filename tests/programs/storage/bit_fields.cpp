// Bit-fields wrap, keep their sign and leave their neighbours alone, whether packed or not.
#include <cstdio>

enum Colour { red, green, blue };

struct Mixed {
    int a : 3;
    unsigned b : 5;
    bool flag : 1;
    Colour colour : 2;
    char between;
    long long wide : 40;
    unsigned : 0;
    unsigned long full : 64;
};

struct __attribute__((packed)) Packed {
    char first : 3;
    unsigned long straddles : 63;
    int last : 17;
};

struct Base {
    Base() {}
    int low : 4;
};
struct Derived : Base {
    char in_tail = 'x';
};

void show(const Mixed& m) {
    std::printf("%d %u %d %d %c %lld %lx\n", m.a, m.b, m.flag, m.colour, m.between, (long long)m.wide, m.full);
}

Mixed constant = {-2, 17, true, blue, 'c', -5000000000, ~0ul};
Packed packed_constant = {-1, 0x7123456789abcdef, -3};

int main() {
    show(constant);
    Mixed m = {3, 31, false, green, 'm', 1, 2};
    int assigned = (m.a = m.b - 26), old = m.b++, compound = (m.wide -= 1ll << 39);
    m.flag = 2;
    std::printf("%d %d %d\n", assigned, old, compound);
    show(m);
    (m.flag ? m.a : constant.a) = 1;
    --m.b;
    const int& copy = m.a;
    m.a <<= 2;
    std::printf("%d %d %d\n", copy, m.flag ? m.a : constant.a, m.b - 32 < 0);

    Packed p = packed_constant;
    p.straddles += 0x1000000000000001;
    p.last *= 100;
    std::printf("%zu %d %lx %d\n", sizeof p, p.first, (unsigned long)p.straddles, p.last);

    Derived derived;
    derived.low = -1;
    std::printf("%zu %d %c\n", sizeof derived, derived.low, derived.in_tail);
}
