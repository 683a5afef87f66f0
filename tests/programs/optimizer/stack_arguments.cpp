// Arguments that do not fit in registers, to plain, indirect and variadic callees.
#include <cstdarg>
#include <cstdint>
#include <cstdio>

struct Triple { int a, b, c, d, e; };
struct Odd { char text[19]; };
struct Large { long words[40]; };

__attribute__((noinline)) static void mixed(int a, Triple triple, double b, long double c, Odd odd, long d, long e, long f,
                                            long g, long h, signed char i, Large large, float j) {
    std::printf("%d %d %d %g %Lg %s %ld %d %ld %g\n", a, triple.a, triple.e, b, c, odd.text, d + e + f + g + h, i,
                large.words[39], j);
}

static double sum(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    double total = 0;
    while (count--) {
        total += va_arg(arguments, long);
        total += va_arg(arguments, double);
    }
    total += va_arg(arguments, long double);
    va_end(arguments);
    return total;
}

int main() {
    Large large{};
    large.words[39] = 39;
    mixed(1, {2, 3, 4, 5, 6}, 7.5, 8.25L, {"eighteen letters.."}, 9, 10, 11, 12, 13, -14, large, 15.5f);

    double (*volatile indirect)(int, ...) = sum;
    std::printf("%g\n", indirect(1, 1L, 0.5, 0.25L));
    std::printf("%g\n", indirect(9, 1L, .5, 2L, .5, 3L, .5, 4L, .5, 5L, .5, 6L, .5, 7L, .5, 8L, .5, 9L, .5, 100.0L));

    alignas(256) char aligned[3];
    volatile auto address = reinterpret_cast<std::uintptr_t>(aligned);
    std::printf("%d\n", int(address % 256));
}
