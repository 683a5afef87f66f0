// The built-ins that are simplest to write in C++. Every translation unit has them.
#pragma once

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
