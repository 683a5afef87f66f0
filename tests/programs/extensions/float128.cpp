// __float128 at run time and in constants, which must agree to the bit.
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <typeinfo>

void show(const char* label, __float128 value) {
    unsigned long words[2];
    std::memcpy(words, &value, sizeof value);
    std::printf("%s: %016lx %016lx\n", label, words[1], words[0]);
}

struct Boxed {
    __float128 value;
};

[[gnu::noinline]] Boxed mix(double a, __float128 b, Boxed c, long double d) { return {a * b - c.value / d}; }

__float128 total(int count, ...) {
    va_list list;
    va_start(list, count);
    __float128 sum = 0;
    while (count--) sum += va_arg(list, __float128);
    va_end(list);
    return sum;
}

constexpr __float128 third = 1 / 3.0Q;
static_assert(third > 1 / 3.0 && third != 1 / 3.0L && int(third * 30.5) == 10);
typedef float Moded __attribute__((mode(TF)));

int main(int count, char**) {
    __float128 one = count;
    show("constant", third);
    show("computed", one / 3);
    show("literal", 3.14159265358979323846264338327950288q);
    show("mixed", mix(2.5, third, {-one}, 7).value);
    show("variadic", total(10, one, third, one, third, one, third, one, third, one, third));
    show("magnitude", __builtin_fabsq(-one));
    show("large", (unsigned __int128)count << 100 | 1);
    __float128 steps = one++;
    steps *= -one;
    std::printf("%d %lu %.20Lg %g\n", int(steps), (unsigned long)(one * 1e18), (long double)(one / 3), double(steps));
    std::printf("%d %d %d %d\n", one < steps, one == 2, __builtin_isinf(one / (count - 1)), bool(steps));
    std::printf("%s %zu %zu\n", typeid(Moded).name(), sizeof one, alignof(Boxed));
}
