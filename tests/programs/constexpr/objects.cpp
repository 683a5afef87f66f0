// Literal classes: constructors, bases, unions, closures and pointers to members.
#include <cstdio>

struct Point {
    int x, y = x + 1;
    constexpr int sum() const { return x + y; }
};
static_assert(Point{2}.sum() == 5 && Point{2, 7}.y == 7);

struct Tag {
    char tag = 't';
};
struct Count {
    int count;
    constexpr explicit Count(int count) : count(count) {}
    constexpr Count &operator++() { return ++count, *this; }
    constexpr int twice() const { return 2 * count; }
};
struct Both : Tag, Count {
    int extra = 9;
    constexpr Both(int count) : Count(count) {}
    constexpr Both() : Both(4) { ++*this; }
};
constexpr Both both;
constexpr const Count *base = &both;
static_assert(both.count == 5 && both.tag == 't' && static_cast<const Both *>(base)->extra == 9);

constexpr int Both::*inherited = &Count::count;
constexpr int Count::*lent = static_cast<int Count::*>(&Both::extra);
constexpr int (Both::*method)() const = &Count::twice;
static_assert(both.*inherited == 5 && (both.*method)() == 10 && inherited != nullptr);

union Number {
    int whole;
    double real;
    constexpr Number(int whole) : whole(whole) {}
    constexpr Number(double real) : real(real) {}
};
struct Maybe {
    bool engaged;
    union {
        char nothing;
        long value;
    };
    constexpr Maybe() : engaged(false), nothing() {}
    constexpr Maybe(long value) : engaged(true), value(value) {}
};
static_assert(Number(3).whole == 3 && Number(2.5).real == 2.5 && Maybe(8).value == 8 && !Maybe().engaged);

constexpr int closures(int start) {
    int total = 0;
    auto add = [&total](int n) { total += n; };
    auto next = [start]() mutable { return start++; };
    add(next());
    add(next());
    int (*plain)(int) = [](int n) { return -n; };
    return plain(total);
}
static_assert(closures(10) == -21);

struct Ring {
    const Ring *self = this;
};
constexpr Ring ring;
Ring rings[3];
static_assert(ring.self == &ring);

template <int N> struct Squares {
    int table[N];
    constexpr Squares() : table() {
        for (int i = 0; i < N; ++i) table[i] = i * i;
    }
};
constexpr Squares<1000> squares;

constexpr Point named(int x) {
    Point point{x};
    point.y *= 2;
    return point;
}
static_assert(named(3).y == 8);

int main() { std::printf("%d %d %d %d\n", squares.table[999], rings[1].self == &rings[1], both.*inherited, base->*lent); }
