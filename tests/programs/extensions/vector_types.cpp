// GNU's vectors: operators, comparisons, lanes, casts, lists, shuffles, templates and constants.
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <type_traits>
#include <typeinfo>
#include <vector>

typedef int Ints __attribute__((vector_size(16)));
typedef unsigned Words __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef double Doubles __attribute__((vector_size(32)));
typedef signed char Bytes __attribute__((vector_size(16)));
typedef short Pair __attribute__((vector_size(4)));
using Half [[gnu::vector_size(8)]] = float;

template <class T, int count> struct Row {
    typedef T type __attribute__((vector_size(count * sizeof(T))));
};

template <class V> void show(const char* label, V vector) {
    std::printf("%s:", label);
    for (unsigned i = 0; i < sizeof vector / sizeof vector[0]; ++i) std::printf(" %.10g", double(vector[i]));
    std::printf("\n");
}

template <class V> [[gnu::noinline]] void operators(V a, V b) {
    std::printf("%s\n", typeid(V).name());
    show("arithmetic", (a + b) * a - a / b + 3 - (2 * -b));
    show("comparisons", (a < b) + 2 * (a == b) + 4 * (a >= 2) + 8 * (a != b) + 16 * !a + 32 * (a && b));
    show("choice", a > b ? a : b + 1);
    show("least", a < b ? a : b);
    if constexpr (std::is_integral_v<std::remove_reference_t<decltype(a[0])>>) {
        show("bits", (a & b) | (~a ^ 5));
        show("shifts", (a << 2) + (a >> 1) + (b << (a & 3)) + a % b);
        V old = a++;
        --b;
        a <<= 1;
        show("steps", old + a + b);
    }
    a += b;
    a *= 2;
    a[1] = 9;
    show("assigned", a);
}

struct Particle {
    char tag;
    Floats position;
};

union Either {
    Floats whole;
    float parts[4];
};

struct Wrapped {
    Floats only;
};

[[gnu::noinline]] Wrapped many(Floats a, double b, Wrapped c, Either d, Half e, Floats f, Floats g, int h, Floats i,
                               Floats j, Doubles k, Pair l) {
    return {a + float(b) + c.only + d.whole + e[1] + f + g + float(h) + i + j + float(k[3]) + float(l[1])};
}

Floats total(int count, ...) {
    va_list list;
    va_start(list, count);
    Floats sum{};
    while (count--) sum += va_arg(list, Floats);
    va_end(list);
    return sum;
}

const char* kind(Ints) { return "ints"; }
const char* kind(Floats) { return "floats"; }

constexpr Ints counting = {1, 2, 3};
constexpr Ints derived = counting * 2 + counting;
static_assert(derived[0] == 3 && derived[2] == 9 && derived[3] == 0);
static_assert(std::is_trivially_copyable_v<Particle> && std::is_trivial_v<Ints> && !std::is_class_v<Ints>);
Floats table[] = {{1, 2}, {3, 4, 5, 6}};

int main(int count, char**) {
    operators(Ints{1, -7, 0, 100}, Ints{2, -7, 5, 3});
    operators(Words{1, 4000000000u, 0, 100}, Words{2, 7, 5, 3});
    operators(Floats{1.5f, -7, 0, 100}, Floats{2, -7, 5, 3});
    operators(Doubles{1.5, -7, 0, 100}, Doubles{2, -7, 5, 3});
    operators(Bytes{1, -7, 0, 100, 5, 6}, Bytes{2, -7, 5, 3} | 1);
    operators(Pair{-3, 9}, Pair{2, 9});
    operators(Half{-3, 9}, Half{2, 9});
    operators(Row<unsigned long, 2>::type{~0ul >> 40, 9}, Row<unsigned long, 2>::type{2, 9});

    Floats a = {1.5f, -2.5f, 3, 4}, b = {5, 6, 7, 8};
    Ints indices = {count + 6, 0, 9, count};
    show("shuffled", __builtin_shuffle(a, Ints{3, 2, 1, 4}));
    show("from two", __builtin_shuffle(a, b, indices));
    show("listed", __builtin_shufflevector(a, b, 7, 0));
    show("bytes", __builtin_shuffle(Bytes{1, 2, 3}, Bytes{4, 5, 6}, Bytes{16, 33, 18} + (signed char)(count - 1)));
    show("converted", __builtin_convertvector(a, Ints));
    show("widened", __builtin_convertvector(indices, Doubles));
    show("bits", (Ints)a);
    show("integer", (Pair)(count + 0x20000));
    Words mask = a < b;
    show("mask", mask);

    show("passed", many(a, 1, {b}, {a}, Half{1, 2}, a, b, 3, a, b, Doubles{1, 2, 3, 4}, Pair{1, 2}).only);
    show("variadic", total(10, a, b, a, b, a, b, a, b, a, b));
    Particle particle = {'p', 1, 2, 3, 4};
    Either either = {particle.position};
    either.parts[count] = 20;
    show("union", either.whole);
    std::vector<Floats> stored(3, a);
    stored.push_back(Floats{9, 8, 7, 6});
    show("stored", stored[2] + stored[3] + table[1] + table[0]);
    show("constant", derived);
    std::printf("%s %s %zu %zu %zu\n", kind(indices), kind(a), sizeof(Doubles), alignof(Floats), offsetof(Particle, position));
}
