// SSE3.
#pragma once
#include <emmintrin.h>

#define _MM_DENORMALS_ZERO_OFF 0x0000
#define _MM_DENORMALS_ZERO_ON 0x0040
#define _MM_DENORMALS_ZERO_MASK 0x0040
#define _MM_GET_DENORMALS_ZERO_MODE() (_mm_getcsr() & _MM_DENORMALS_ZERO_MASK)
#define _MM_SET_DENORMALS_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_DENORMALS_ZERO_MASK) | (bits))

inline __m128 _mm_hadd_ps(__m128 a, __m128 b) noexcept {
    return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
}
inline __m128d _mm_hadd_pd(__m128d a, __m128d b) noexcept { return _mm_unpacklo_pd(a, b) + _mm_unpackhi_pd(a, b); }
inline __m128 _mm_hsub_ps(__m128 a, __m128 b) noexcept {
    return __builtin_shufflevector(a, b, 0, 2, 4, 6) - __builtin_shufflevector(a, b, 1, 3, 5, 7);
}
inline __m128d _mm_hsub_pd(__m128d a, __m128d b) noexcept { return _mm_unpacklo_pd(a, b) - _mm_unpackhi_pd(a, b); }
inline __m128 _mm_addsub_ps(__m128 a, __m128 b) noexcept { return __builtin_shufflevector(a - b, a + b, 0, 5, 2, 7); }
inline __m128d _mm_addsub_pd(__m128d a, __m128d b) noexcept { return __builtin_shufflevector(a - b, a + b, 0, 3); }
inline __m128 _mm_moveldup_ps(__m128 a) noexcept { return __builtin_shufflevector(a, a, 0, 0, 2, 2); }
inline __m128 _mm_movehdup_ps(__m128 a) noexcept { return __builtin_shufflevector(a, a, 1, 1, 3, 3); }
inline __m128d _mm_movedup_pd(__m128d a) noexcept { return _mm_unpacklo_pd(a, a); }
inline __m128d _mm_loaddup_pd(const double* from) noexcept { return _mm_set1_pd(*from); }
inline __m128i _mm_lddqu_si128(const __m128i* from) noexcept { return *from; }
