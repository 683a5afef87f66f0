// SSSE3.
#pragma once
#include <pmmintrin.h>

inline __m128i _mm_abs_epi8(__m128i a) noexcept { return __m128i(__v16qs(a) < 0 ? -__v16qs(a) : __v16qs(a)); }
inline __m128i _mm_sign_epi8(__m128i a, __m128i b) noexcept {
    return __m128i((__v16qs(b) < 0 ? -__v16qs(a) : __v16qs(a)) & (__v16qs(b) != 0));
}
inline __m128i _mm_abs_epi16(__m128i a) noexcept { return __m128i(__v8hi(a) < 0 ? -__v8hi(a) : __v8hi(a)); }
inline __m128i _mm_sign_epi16(__m128i a, __m128i b) noexcept {
    return __m128i((__v8hi(b) < 0 ? -__v8hi(a) : __v8hi(a)) & (__v8hi(b) != 0));
}
inline __m128i _mm_abs_epi32(__m128i a) noexcept { return __m128i(__v4si(a) < 0 ? -__v4si(a) : __v4si(a)); }
inline __m128i _mm_sign_epi32(__m128i a, __m128i b) noexcept {
    return __m128i((__v4si(b) < 0 ? -__v4si(a) : __v4si(a)) & (__v4si(b) != 0));
}

// Sums and differences of neighbours.
template <int first> __m128i __minicpp_alternate_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_shuffle(__v8hi(a), __v8hi(b), __v8hi{0, 2, 4, 6, 8, 10, 12, 14} + first));
}
template <int first> __m128i __minicpp_alternate_epi32(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_shuffle(__v4si(a), __v4si(b), __v4si{0, 2, 4, 6} + first));
}
inline __m128i _mm_hadd_epi16(__m128i a, __m128i b) noexcept {
    return _mm_add_epi16(__minicpp_alternate_epi16<0>(a, b), __minicpp_alternate_epi16<1>(a, b));
}
inline __m128i _mm_hadd_epi32(__m128i a, __m128i b) noexcept {
    return _mm_add_epi32(__minicpp_alternate_epi32<0>(a, b), __minicpp_alternate_epi32<1>(a, b));
}
inline __m128i _mm_hsub_epi16(__m128i a, __m128i b) noexcept {
    return _mm_sub_epi16(__minicpp_alternate_epi16<0>(a, b), __minicpp_alternate_epi16<1>(a, b));
}
inline __m128i _mm_hsub_epi32(__m128i a, __m128i b) noexcept {
    return _mm_sub_epi32(__minicpp_alternate_epi32<0>(a, b), __minicpp_alternate_epi32<1>(a, b));
}
inline __m128i _mm_hadds_epi16(__m128i a, __m128i b) noexcept {
    return _mm_adds_epi16(__minicpp_alternate_epi16<0>(a, b), __minicpp_alternate_epi16<1>(a, b));
}
inline __m128i _mm_hsubs_epi16(__m128i a, __m128i b) noexcept {
    return _mm_subs_epi16(__minicpp_alternate_epi16<0>(a, b), __minicpp_alternate_epi16<1>(a, b));
}

inline __m128i _mm_maddubs_epi16(__m128i a, __m128i b) noexcept {
    __v8hi even = __v8hi(__v8hu(a) & 0xff) * (__v8hi(b) << 8 >> 8), odd = __v8hi(__v8hu(a) >> 8) * (__v8hi(b) >> 8);
    return __m128i(__builtin_vector_add_saturating(even, odd));
}
inline __m128i _mm_mulhrs_epi16(__m128i a, __m128i b) noexcept {
    __v8hu high = __v8hu(_mm_mulhi_epi16(a, b)), low = __v8hu(_mm_mullo_epi16(a, b));
    return __m128i((high << 1) + (((low >> 14) + 1) >> 1));
}
inline __m128i _mm_shuffle_epi8(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_shuffle(__v16qs(a), __v16qs(b)) & (__v16qs(b) >= 0));
}
#define _mm_alignr_epi8(high, low, count) __minicpp_window<(count)>(low, high)
