// The built-ins that are simplest to write in C++. Every translation unit has them.
#pragma once
#include <bits/complex_builtins.h>

template <class Real> constexpr int __builtin_isnormal(Real value) noexcept {
    Real least = sizeof(Real) == 4 ? 0x1p-126L : sizeof(Real) == 8 ? 0x1p-1022L : 0x1p-16382L;
    return __builtin_isfinite(value) && (value >= least || value <= -least);
}

template <class Real>
constexpr int __builtin_fpclassify(int nan, int infinite, int normal, int subnormal, int zero, Real value) noexcept {
    if (!__builtin_isfinite(value)) return value != value ? nan : infinite;
    return value == 0 ? zero : __builtin_isnormal(value) ? normal : subnormal;
}

template <class Real> constexpr int __builtin_signbit(Real value) noexcept { return __builtin_copysign(1, value) < 0; }
template <class Real> constexpr int __builtin_isinf_sign(Real value) noexcept {
    return !__builtin_isinf(value) ? 0 : value < 0 ? -1 : 1;
}

template <class T, class U> constexpr int __builtin_isgreater(T left, U right) noexcept { return left > right; }
template <class T, class U> constexpr int __builtin_isgreaterequal(T left, U right) noexcept { return left >= right; }
template <class T, class U> constexpr int __builtin_isless(T left, U right) noexcept { return left < right; }
template <class T, class U> constexpr int __builtin_islessequal(T left, U right) noexcept { return left <= right; }
template <class T, class U> constexpr int __builtin_islessgreater(T left, U right) noexcept {
    return left < right || left > right;
}
template <class T, class U> constexpr int __builtin_isunordered(T left, U right) noexcept {
    return left != left || right != right;
}

constexpr int __builtin_isnanf(float value) noexcept { return value != value; }
constexpr int __builtin_isnanl(long double value) noexcept { return value != value; }
constexpr __float128 __builtin_copysignq(__float128 value, __float128 sign) noexcept {
    return __builtin_signbit(sign) ? -__builtin_fabsq(value) : __builtin_fabsq(value);
}

float __builtin_powif(float base, int exponent) noexcept asm("__powisf2");
double __builtin_powi(double base, int exponent) noexcept asm("__powidf2");
long double __builtin_powil(long double base, int exponent) noexcept asm("__powixf2");

constexpr unsigned __int128 __builtin_bswap128(unsigned __int128 value) noexcept {
    return (unsigned __int128)__builtin_bswap64(value) << 64 | __builtin_bswap64(value >> 64);
}

constexpr void* __builtin_assume_aligned(const void* address, unsigned long, long = 0) noexcept {
    return const_cast<void*>(address);
}

// A size that is not known is the largest for the kinds 0 and 1, and the least for 2 and 3.
constexpr unsigned long __builtin_object_size(const void*, int kind) noexcept { return kind < 2 ? -1 : 0; }
constexpr unsigned long __builtin_dynamic_object_size(const void*, int kind) noexcept { return kind < 2 ? -1 : 0; }

// Checks for overflow where an operand may not fit the type of the result. Any integer has a sign and a magnitude.
struct __minicpp_integer {
    bool is_negative;
    unsigned __int128 magnitude;
    bool is_too_large = false;

    template <class T> static constexpr __minicpp_integer of(T value) noexcept {
        return {value < 0, value < 0 ? -(unsigned __int128)value : (unsigned __int128)value};
    }
    constexpr __minicpp_integer operator-() const noexcept { return {!is_negative, magnitude}; }
    constexpr __minicpp_integer operator+(__minicpp_integer other) const noexcept {
        if (is_negative == other.is_negative) return {is_negative, magnitude + other.magnitude, other.magnitude > ~magnitude};
        if (magnitude < other.magnitude) return {other.is_negative, other.magnitude - magnitude};
        return {is_negative, magnitude - other.magnitude};
    }
    constexpr __minicpp_integer operator*(__minicpp_integer other) const noexcept {
        __minicpp_integer product{is_negative != other.is_negative, magnitude * other.magnitude};
        if ((magnitude | other.magnitude) >> 64) {
            product.is_too_large = __builtin_mul_overflow(magnitude, other.magnitude, &product.magnitude);
        }
        return product;
    }
    template <class T> constexpr bool overflows(T* result) const noexcept {
        *result = is_negative ? -magnitude : magnitude;
        __minicpp_integer kept = of(*result);
        return is_too_large || kept.magnitude != magnitude || (magnitude != 0 && kept.is_negative != is_negative);
    }
};
template <class T, class U, class Result> constexpr bool __minicpp_add_overflow(T a, U b, Result* result) noexcept {
    return (__minicpp_integer::of(a) + __minicpp_integer::of(b)).overflows(result);
}
template <class T, class U, class Result> constexpr bool __minicpp_subtract_overflow(T a, U b, Result* result) noexcept {
    return (__minicpp_integer::of(a) + -__minicpp_integer::of(b)).overflows(result);
}
template <class T, class U, class Result> constexpr bool __minicpp_multiply_overflow(T a, U b, Result* result) noexcept {
    return (__minicpp_integer::of(a) * __minicpp_integer::of(b)).overflows(result);
}
template <class T, class U, class Result> constexpr bool __builtin_add_overflow_p(T a, U b, Result result) noexcept {
    return __builtin_add_overflow(a, b, &result);
}
template <class T, class U, class Result> constexpr bool __builtin_sub_overflow_p(T a, U b, Result result) noexcept {
    return __builtin_sub_overflow(a, b, &result);
}
template <class T, class U, class Result> constexpr bool __builtin_mul_overflow_p(T a, U b, Result result) noexcept {
    return __builtin_mul_overflow(a, b, &result);
}

// The compound assignments of vectors and complex numbers.
template <class T, class U> constexpr T& __minicpp_assign_add(T& a, U b) noexcept { return a = a + b; }
template <class T, class U> constexpr T& __minicpp_assign_subtract(T& a, U b) noexcept { return a = a - b; }
template <class T, class U> constexpr T& __minicpp_assign_multiply(T& a, U b) noexcept { return a = a * b; }
template <class T, class U> constexpr T& __minicpp_assign_divide(T& a, U b) noexcept { return a = a / b; }
template <class T, class U> constexpr T& __minicpp_assign_remainder(T& a, U b) noexcept { return a = a % b; }
template <class T, class U> constexpr T& __minicpp_assign_and(T& a, U b) noexcept { return a = a & b; }
template <class T, class U> constexpr T& __minicpp_assign_or(T& a, U b) noexcept { return a = a | b; }
template <class T, class U> constexpr T& __minicpp_assign_xor(T& a, U b) noexcept { return a = a ^ b; }
template <class T, class U> constexpr T& __minicpp_assign_shift_left(T& a, U b) noexcept { return a = a << b; }
template <class T, class U> constexpr T& __minicpp_assign_shift_right(T& a, U b) noexcept { return a = a >> b; }
template <class T> constexpr T __minicpp_add_afterwards(T& a, int step) noexcept {
    T old = a;
    a = a + step;
    return old;
}

// What inline assembly is turned into.
extern "C" {
unsigned long* __minicpp_register(int index) noexcept;
void __minicpp_escape(const volatile void* object) noexcept;
void __minicpp_breakpoint() noexcept;
void __minicpp_pause() noexcept;
void __minicpp_fence() noexcept;
void __minicpp_rdtsc() noexcept;
void __minicpp_rdtscp() noexcept;
void __minicpp_cpuid() noexcept;
}

template <class T> void __minicpp_use(T&& value) noexcept { __minicpp_escape((const void*)__builtin_addressof(value)); }
template <class T, class U> void __minicpp_assign(T& output, U input) noexcept { output = (T)input; }
template <class T> void __minicpp_to_register(int index, T input) noexcept {
    *__minicpp_register(index) = (unsigned long)input;
}
template <class T> void __minicpp_from_register(int index, T& output) noexcept { output = (T)*__minicpp_register(index); }

inline void __builtin_ia32_pause() noexcept { __minicpp_pause(); }
inline unsigned long long __builtin_ia32_rdtsc() noexcept {
    __minicpp_rdtsc();
    return *__minicpp_register(3) << 32 | *__minicpp_register(0);
}
