// As <immintrin.h>, with the time-stamp counter.
#pragma once
#include <immintrin.h>

inline unsigned long long __rdtsc() noexcept { return __builtin_ia32_rdtsc(); }
inline unsigned long long _rdtsc() noexcept { return __builtin_ia32_rdtsc(); }
inline unsigned long long __rdtscp(unsigned* processor) noexcept {
    __minicpp_rdtscp();
    *processor = *__minicpp_register(2);
    return *__minicpp_register(3) << 32 | *__minicpp_register(0);
}
