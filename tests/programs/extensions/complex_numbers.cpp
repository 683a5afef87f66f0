// GNU's _Complex: parts, operators, conversions, literals, constants, and calls of the C library.
#include <cstdarg>
#include <cstdio>
#include <typeinfo>

template <class Complex> void show(const char* label, Complex z) {
    std::printf("%s: %.12Lg %.12Lg\n", label, (long double)__real__ z, (long double)__imag__ z);
}

template <class Complex> [[gnu::noinline]] Complex exercise(Complex a, Complex b) {
    std::printf("%s %zu %zu\n", typeid(Complex).name(), sizeof a, alignof(Complex));
    show("sum", a + b - 1);
    show("product", a * b * 2);
    show("quotient", a / b);
    show("mixed", 3 - a + 20 / b + a / 2);
    show("signs", -a + ~b);
    std::printf("%d %d %d %d\n", a == b, a != b, a == a, !a);
    a *= b;
    a += 1;
    __imag__ a -= 2;
    return a;
}

struct Signal {
    float gain;
    _Complex float value;
};

[[gnu::noinline]] Signal amplify(Signal signal) { return {0, signal.value * signal.gain}; }

__complex__ double total(int count, ...) {
    va_list list;
    va_start(list, count);
    __complex__ double sum = 0;
    while (count--) sum += va_arg(list, __complex__ double);
    va_end(list);
    return sum;
}

constexpr _Complex double unit{0, 1};
static_assert(unit * unit == -1 && __imag__ (unit + 2) == 1);
_Complex float global = 1.5f + 2.0iF;

int main(int count, char**) {
    show("float", exercise<_Complex float>(1 + 2i, {3, -4}));
    show("double", exercise<double _Complex>(1.5 + 2j, {3, -4}));
    show("long double", exercise<_Complex long double>(1 + 2.25iL, {3, -4}));
    show("int", exercise<_Complex int>(11 + 2i, {0, -4}));

    _Complex double z = global, infinite = {__builtin_inf(), __builtin_nan("")};
    double* imaginary = &__imag__ z;
    *imaginary += count;
    show("converted", count ? z : 2.0f);
    show("real", 2.5);
    std::printf("%d\n", __builtin_isinf(__real__ (infinite * z)));
    show("zero keeps its sign", __extension__ (_Complex double){1, -0.0} + 1.0);
    show("structure", amplify({2, global}).value);
    show("variadic", total(5, z, z, z, z, z));
    show("sqrt", __builtin_csqrt(z - 10));
    show("exp", __builtin_cexpf(z));
    show("pow", __builtin_cpowl(z, z));
    std::printf("%g %Lg %g\n", __builtin_cabs(z), __builtin_cargl(z), __builtin_cimag(__builtin_conj(z)));
}
