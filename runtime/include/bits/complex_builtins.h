// The operators of GNU's `_Complex` numbers, and the built-ins for them. Every translation unit has them.
#pragma once

template <class From, class To> constexpr To __minicpp_complex_convert(From value, To result) noexcept {
    __real__ result = __real__ value;
    __imag__ result = __imag__ value;
    return result;
}

template <class Complex, class Part> constexpr Complex __minicpp_complex(Part real, Part imaginary) noexcept {
    using Own = decltype(__real__ Complex());
    return Complex{Own(real), Own(imaginary)};
}

template <class Complex> constexpr bool __minicpp_complex_equal(Complex a, Complex b) noexcept {
    return __real__ a == __real__ b && __imag__ a == __imag__ b;
}
template <class Complex> constexpr Complex __minicpp_complex_negate(Complex a) noexcept {
    return __minicpp_complex<Complex>(-__real__ a, -__imag__ a);
}
template <class Complex> constexpr Complex __minicpp_complex_conjugate(Complex a) noexcept {
    return __minicpp_complex<Complex>(+__real__ a, -__imag__ a);
}
template <class Complex> constexpr Complex __minicpp_complex_add(Complex a, Complex b) noexcept {
    return __minicpp_complex<Complex>(__real__ a + __real__ b, __imag__ a + __imag__ b);
}
template <class Complex> constexpr Complex __minicpp_complex_subtract(Complex a, Complex b) noexcept {
    return __minicpp_complex<Complex>(__real__ a - __real__ b, __imag__ a - __imag__ b);
}

template <class Complex, class Part> constexpr Complex __minicpp_complex_add_real(Complex a, Part b) noexcept {
    return __minicpp_complex<Complex>(__real__ a + b, +__imag__ a);
}
template <class Complex, class Part> constexpr Complex __minicpp_complex_subtract_real(Complex a, Part b) noexcept {
    return __minicpp_complex<Complex>(__real__ a - b, +__imag__ a);
}
template <class Complex, class Part> constexpr Complex __minicpp_complex_multiply_real(Complex a, Part b) noexcept {
    return __minicpp_complex<Complex>(__real__ a * b, __imag__ a * b);
}
template <class Complex, class Part> constexpr Complex __minicpp_complex_divide_real(Complex a, Part b) noexcept {
    return __minicpp_complex<Complex>(__real__ a / b, __imag__ a / b);
}

// libgcc's versions keep an infinity infinite, and a quotient from overflowing on the way.
_Complex float __minicpp_product(float, float, float, float) noexcept asm("__mulsc3");
_Complex double __minicpp_product(double, double, double, double) noexcept asm("__muldc3");
_Complex long double __minicpp_product(long double, long double, long double, long double) noexcept asm("__mulxc3");
_Complex __float128 __minicpp_product(__float128, __float128, __float128, __float128) noexcept asm("__multc3");
_Complex float __minicpp_quotient(float, float, float, float) noexcept asm("__divsc3");
_Complex double __minicpp_quotient(double, double, double, double) noexcept asm("__divdc3");
_Complex long double __minicpp_quotient(long double, long double, long double, long double) noexcept asm("__divxc3");
_Complex __float128 __minicpp_quotient(__float128, __float128, __float128, __float128) noexcept asm("__divtc3");

template <class Complex> constexpr Complex __minicpp_complex_multiply(Complex left, Complex right) noexcept {
    auto a = __real__ left, b = __imag__ left, c = __real__ right, d = __imag__ right;
    auto real = a * c - b * d, imaginary = a * d + b * c;
    if constexpr (decltype(a)(1) / 2 != 0) {
        if (real != real && imaginary != imaginary) return __minicpp_product(a, b, c, d);
    }
    return __minicpp_complex<Complex>(real, imaginary);
}

template <class Complex> constexpr Complex __minicpp_complex_divide(Complex left, Complex right) noexcept {
    auto a = __real__ left, b = __imag__ left, c = __real__ right, d = __imag__ right;
    if constexpr (decltype(a)(1) / 2 != 0) {
        if (!__builtin_is_constant_evaluated()) return __minicpp_quotient(a, b, c, d);
    }
    auto norm = c * c + d * d;
    return __minicpp_complex<Complex>((a * c + b * d) / norm, (b * c - a * d) / norm);
}

// The C library's functions, under names that no program's own can clash with.
constexpr float __builtin_crealf(_Complex float z) noexcept { return __real__ z; }
constexpr float __builtin_cimagf(_Complex float z) noexcept { return __imag__ z; }
constexpr _Complex float __builtin_conjf(_Complex float z) noexcept { return ~z; }
float __builtin_cabsf(_Complex float) noexcept asm("cabsf");
float __builtin_cargf(_Complex float) noexcept asm("cargf");
_Complex float __builtin_cpowf(_Complex float, _Complex float) noexcept asm("cpowf");
_Complex float __builtin_cprojf(_Complex float) noexcept asm("cprojf");
_Complex float __builtin_csqrtf(_Complex float) noexcept asm("csqrtf");
_Complex float __builtin_cexpf(_Complex float) noexcept asm("cexpf");
_Complex float __builtin_clogf(_Complex float) noexcept asm("clogf");
_Complex float __builtin_csinf(_Complex float) noexcept asm("csinf");
_Complex float __builtin_ccosf(_Complex float) noexcept asm("ccosf");
_Complex float __builtin_ctanf(_Complex float) noexcept asm("ctanf");
_Complex float __builtin_csinhf(_Complex float) noexcept asm("csinhf");
_Complex float __builtin_ccoshf(_Complex float) noexcept asm("ccoshf");
_Complex float __builtin_ctanhf(_Complex float) noexcept asm("ctanhf");
_Complex float __builtin_casinf(_Complex float) noexcept asm("casinf");
_Complex float __builtin_cacosf(_Complex float) noexcept asm("cacosf");
_Complex float __builtin_catanf(_Complex float) noexcept asm("catanf");
_Complex float __builtin_casinhf(_Complex float) noexcept asm("casinhf");
_Complex float __builtin_cacoshf(_Complex float) noexcept asm("cacoshf");
_Complex float __builtin_catanhf(_Complex float) noexcept asm("catanhf");

constexpr double __builtin_creal(_Complex double z) noexcept { return __real__ z; }
constexpr double __builtin_cimag(_Complex double z) noexcept { return __imag__ z; }
constexpr _Complex double __builtin_conj(_Complex double z) noexcept { return ~z; }
double __builtin_cabs(_Complex double) noexcept asm("cabs");
double __builtin_carg(_Complex double) noexcept asm("carg");
_Complex double __builtin_cpow(_Complex double, _Complex double) noexcept asm("cpow");
_Complex double __builtin_cproj(_Complex double) noexcept asm("cproj");
_Complex double __builtin_csqrt(_Complex double) noexcept asm("csqrt");
_Complex double __builtin_cexp(_Complex double) noexcept asm("cexp");
_Complex double __builtin_clog(_Complex double) noexcept asm("clog");
_Complex double __builtin_csin(_Complex double) noexcept asm("csin");
_Complex double __builtin_ccos(_Complex double) noexcept asm("ccos");
_Complex double __builtin_ctan(_Complex double) noexcept asm("ctan");
_Complex double __builtin_csinh(_Complex double) noexcept asm("csinh");
_Complex double __builtin_ccosh(_Complex double) noexcept asm("ccosh");
_Complex double __builtin_ctanh(_Complex double) noexcept asm("ctanh");
_Complex double __builtin_casin(_Complex double) noexcept asm("casin");
_Complex double __builtin_cacos(_Complex double) noexcept asm("cacos");
_Complex double __builtin_catan(_Complex double) noexcept asm("catan");
_Complex double __builtin_casinh(_Complex double) noexcept asm("casinh");
_Complex double __builtin_cacosh(_Complex double) noexcept asm("cacosh");
_Complex double __builtin_catanh(_Complex double) noexcept asm("catanh");

constexpr long double __builtin_creall(_Complex long double z) noexcept { return __real__ z; }
constexpr long double __builtin_cimagl(_Complex long double z) noexcept { return __imag__ z; }
constexpr _Complex long double __builtin_conjl(_Complex long double z) noexcept { return ~z; }
long double __builtin_cabsl(_Complex long double) noexcept asm("cabsl");
long double __builtin_cargl(_Complex long double) noexcept asm("cargl");
_Complex long double __builtin_cpowl(_Complex long double, _Complex long double) noexcept asm("cpowl");
_Complex long double __builtin_cprojl(_Complex long double) noexcept asm("cprojl");
_Complex long double __builtin_csqrtl(_Complex long double) noexcept asm("csqrtl");
_Complex long double __builtin_cexpl(_Complex long double) noexcept asm("cexpl");
_Complex long double __builtin_clogl(_Complex long double) noexcept asm("clogl");
_Complex long double __builtin_csinl(_Complex long double) noexcept asm("csinl");
_Complex long double __builtin_ccosl(_Complex long double) noexcept asm("ccosl");
_Complex long double __builtin_ctanl(_Complex long double) noexcept asm("ctanl");
_Complex long double __builtin_csinhl(_Complex long double) noexcept asm("csinhl");
_Complex long double __builtin_ccoshl(_Complex long double) noexcept asm("ccoshl");
_Complex long double __builtin_ctanhl(_Complex long double) noexcept asm("ctanhl");
_Complex long double __builtin_casinl(_Complex long double) noexcept asm("casinl");
_Complex long double __builtin_cacosl(_Complex long double) noexcept asm("cacosl");
_Complex long double __builtin_catanl(_Complex long double) noexcept asm("catanl");
_Complex long double __builtin_casinhl(_Complex long double) noexcept asm("casinhl");
_Complex long double __builtin_cacoshl(_Complex long double) noexcept asm("cacoshl");
_Complex long double __builtin_catanhl(_Complex long double) noexcept asm("catanhl");

constexpr __float128 __builtin_crealf128(_Complex __float128 z) noexcept { return __real__ z; }
constexpr __float128 __builtin_cimagf128(_Complex __float128 z) noexcept { return __imag__ z; }
constexpr _Complex __float128 __builtin_conjf128(_Complex __float128 z) noexcept { return ~z; }
__float128 __builtin_cabsf128(_Complex __float128) noexcept asm("cabsf128");
__float128 __builtin_cargf128(_Complex __float128) noexcept asm("cargf128");
_Complex __float128 __builtin_cpowf128(_Complex __float128, _Complex __float128) noexcept asm("cpowf128");
_Complex __float128 __builtin_cprojf128(_Complex __float128) noexcept asm("cprojf128");
_Complex __float128 __builtin_csqrtf128(_Complex __float128) noexcept asm("csqrtf128");
_Complex __float128 __builtin_cexpf128(_Complex __float128) noexcept asm("cexpf128");
_Complex __float128 __builtin_clogf128(_Complex __float128) noexcept asm("clogf128");
_Complex __float128 __builtin_csinf128(_Complex __float128) noexcept asm("csinf128");
_Complex __float128 __builtin_ccosf128(_Complex __float128) noexcept asm("ccosf128");
_Complex __float128 __builtin_ctanf128(_Complex __float128) noexcept asm("ctanf128");
_Complex __float128 __builtin_csinhf128(_Complex __float128) noexcept asm("csinhf128");
_Complex __float128 __builtin_ccoshf128(_Complex __float128) noexcept asm("ccoshf128");
_Complex __float128 __builtin_ctanhf128(_Complex __float128) noexcept asm("ctanhf128");
_Complex __float128 __builtin_casinf128(_Complex __float128) noexcept asm("casinf128");
_Complex __float128 __builtin_cacosf128(_Complex __float128) noexcept asm("cacosf128");
_Complex __float128 __builtin_catanf128(_Complex __float128) noexcept asm("catanf128");
_Complex __float128 __builtin_casinhf128(_Complex __float128) noexcept asm("casinhf128");
_Complex __float128 __builtin_cacoshf128(_Complex __float128) noexcept asm("cacoshf128");
_Complex __float128 __builtin_catanhf128(_Complex __float128) noexcept asm("catanhf128");
