// SSE4.1, and SSE4.2 but for its searches in strings.
#pragma once
#include <tmmintrin.h>

// Integers.
inline __m128i _mm_min_epi8(__m128i a, __m128i b) noexcept {
    return __m128i(__v16qs(a) < __v16qs(b) ? __v16qs(a) : __v16qs(b));
}
inline __m128i _mm_max_epi8(__m128i a, __m128i b) noexcept {
    return __m128i(__v16qs(a) > __v16qs(b) ? __v16qs(a) : __v16qs(b));
}
inline __m128i _mm_min_epu16(__m128i a, __m128i b) noexcept {
    return __m128i(__v8hu(a) < __v8hu(b) ? __v8hu(a) : __v8hu(b));
}
inline __m128i _mm_max_epu16(__m128i a, __m128i b) noexcept {
    return __m128i(__v8hu(a) > __v8hu(b) ? __v8hu(a) : __v8hu(b));
}
inline __m128i _mm_min_epi32(__m128i a, __m128i b) noexcept {
    return __m128i(__v4si(a) < __v4si(b) ? __v4si(a) : __v4si(b));
}
inline __m128i _mm_max_epi32(__m128i a, __m128i b) noexcept {
    return __m128i(__v4si(a) > __v4si(b) ? __v4si(a) : __v4si(b));
}
inline __m128i _mm_min_epu32(__m128i a, __m128i b) noexcept {
    return __m128i(__v4su(a) < __v4su(b) ? __v4su(a) : __v4su(b));
}
inline __m128i _mm_max_epu32(__m128i a, __m128i b) noexcept {
    return __m128i(__v4su(a) > __v4su(b) ? __v4su(a) : __v4su(b));
}
inline __m128i _mm_mullo_epi32(__m128i a, __m128i b) noexcept { return __m128i(__v4su(a) * __v4su(b)); }
inline __m128i _mm_mul_epi32(__m128i a, __m128i b) noexcept { return (a << 32 >> 32) * (b << 32 >> 32); }
inline __m128i _mm_packus_epi32(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_pack_unsigned(__v4si(a), __v4si(b)));
}
inline __m128i _mm_cmpeq_epi64(__m128i a, __m128i b) noexcept { return __m128i(a == b); }
inline __m128i _mm_cmpgt_epi64(__m128i a, __m128i b) noexcept { return __m128i(a > b); }
inline int _mm_testz_si128(__m128i a, __m128i b) noexcept { return ((a & b)[0] | (a & b)[1]) == 0; }
inline int _mm_testc_si128(__m128i a, __m128i b) noexcept { return _mm_testz_si128(~a, b); }
inline int _mm_testnzc_si128(__m128i a, __m128i b) noexcept { return !_mm_testz_si128(a, b) && !_mm_testc_si128(a, b); }
inline int _mm_test_all_zeros(__m128i a, __m128i b) noexcept { return _mm_testz_si128(a, b); }
inline int _mm_test_all_ones(__m128i a) noexcept { return _mm_testz_si128(~a, ~a); }
inline __m128i _mm_stream_load_si128(const __m128i* from) noexcept { return *from; }
inline int _mm_popcnt_u32(unsigned a) noexcept { return __builtin_popcount(a); }
inline long long _mm_popcnt_u64(unsigned long long a) noexcept { return __builtin_popcountll(a); }
unsigned _mm_crc32_u8(unsigned sum, unsigned char a) noexcept asm("__minicpp_crc32_u8");
unsigned _mm_crc32_u16(unsigned sum, unsigned short a) noexcept asm("__minicpp_crc32_u16");
unsigned _mm_crc32_u32(unsigned sum, unsigned a) noexcept asm("__minicpp_crc32_u32");
unsigned long long _mm_crc32_u64(unsigned long long sum, unsigned long long a) noexcept asm("__minicpp_crc32_u64");

// Widening the low lanes.
inline __m128i _mm_cvtepi8_epi16(__m128i a) noexcept { return _mm_unpacklo_epi8(a, _mm_cmplt_epi8(a, __m128i{})); }
inline __m128i _mm_cvtepi16_epi32(__m128i a) noexcept { return _mm_unpacklo_epi16(a, _mm_cmplt_epi16(a, __m128i{})); }
inline __m128i _mm_cvtepi32_epi64(__m128i a) noexcept { return _mm_unpacklo_epi32(a, _mm_cmplt_epi32(a, __m128i{})); }
inline __m128i _mm_cvtepi8_epi32(__m128i a) noexcept { return _mm_cvtepi16_epi32(_mm_cvtepi8_epi16(a)); }
inline __m128i _mm_cvtepi16_epi64(__m128i a) noexcept { return _mm_cvtepi32_epi64(_mm_cvtepi16_epi32(a)); }
inline __m128i _mm_cvtepi8_epi64(__m128i a) noexcept { return _mm_cvtepi32_epi64(_mm_cvtepi8_epi32(a)); }
inline __m128i _mm_cvtepu8_epi16(__m128i a) noexcept { return _mm_unpacklo_epi8(a, __m128i{}); }
inline __m128i _mm_cvtepu16_epi32(__m128i a) noexcept { return _mm_unpacklo_epi16(a, __m128i{}); }
inline __m128i _mm_cvtepu32_epi64(__m128i a) noexcept { return _mm_unpacklo_epi32(a, __m128i{}); }
inline __m128i _mm_cvtepu8_epi32(__m128i a) noexcept { return _mm_cvtepu16_epi32(_mm_cvtepu8_epi16(a)); }
inline __m128i _mm_cvtepu16_epi64(__m128i a) noexcept { return _mm_cvtepu32_epi64(_mm_cvtepu16_epi32(a)); }
inline __m128i _mm_cvtepu8_epi64(__m128i a) noexcept { return _mm_cvtepu32_epi64(_mm_cvtepu8_epi32(a)); }

// Moving lanes.
inline int _mm_extract_epi8(__m128i a, int lane) noexcept { return __v16qu(a)[lane & 15]; }
inline __m128i _mm_insert_epi8(__m128i a, int b, int lane) noexcept {
    __v16qu lanes = __v16qu(a);
    lanes[lane & 15] = b;
    return __m128i(lanes);
}
inline int _mm_extract_epi32(__m128i a, int lane) noexcept { return __v4si(a)[lane & 3]; }
inline __m128i _mm_insert_epi32(__m128i a, int b, int lane) noexcept {
    __v4si lanes = __v4si(a);
    lanes[lane & 3] = b;
    return __m128i(lanes);
}
inline long long _mm_extract_epi64(__m128i a, int lane) noexcept { return __v2di(a)[lane & 1]; }
inline __m128i _mm_insert_epi64(__m128i a, long long b, int lane) noexcept {
    __v2di lanes = __v2di(a);
    lanes[lane & 1] = b;
    return __m128i(lanes);
}
inline int _mm_extract_ps(__m128 a, int lane) noexcept { return __v4si(a)[lane & 3]; }
inline __m128 _mm_blendv_ps(__m128 a, __m128 b, __m128 mask) noexcept { return __v4si(mask) < 0 ? b : a; }
inline __m128d _mm_blendv_pd(__m128d a, __m128d b, __m128d mask) noexcept { return __v2di(mask) < 0 ? b : a; }
inline __m128i _mm_blendv_epi8(__m128i a, __m128i b, __m128i mask) noexcept {
    return __m128i(__v16qs(mask) < 0 ? __v16qs(b) : __v16qs(a));
}
inline __m128 _mm_blend_ps(__m128 a, __m128 b, int lanes) noexcept { return __v4si{1, 2, 4, 8} & lanes ? b : a; }
inline __m128d _mm_blend_pd(__m128d a, __m128d b, int lanes) noexcept { return __v2di{1, 2} & lanes ? b : a; }
inline __m128i _mm_blend_epi16(__m128i a, __m128i b, int lanes) noexcept {
    return __m128i(__v8hi{1, 2, 4, 8, 16, 32, 64, 128} & short(lanes) ? __v8hi(b) : __v8hi(a));
}
inline __m128 _mm_insert_ps(__m128 a, __m128 b, int lanes) noexcept {
    a[lanes >> 4 & 3] = b[lanes >> 6 & 3];
    return _mm_blend_ps(a, __m128{}, lanes);
}

// Dot products.
inline __m128 _mm_dp_ps(__m128 a, __m128 b, int lanes) noexcept {
    __m128 products = _mm_blend_ps(__m128{}, a * b, lanes >> 4), pairs = _mm_hadd_ps(products, products);
    return _mm_blend_ps(__m128{}, _mm_hadd_ps(pairs, pairs), lanes);
}
inline __m128d _mm_dp_pd(__m128d a, __m128d b, int lanes) noexcept {
    __m128d products = _mm_blend_pd(__m128d{}, a * b, lanes >> 4);
    return _mm_blend_pd(__m128d{}, _mm_hadd_pd(products, products), lanes);
}

// Rounding.
#define _MM_FROUND_TO_NEAREST_INT 0
#define _MM_FROUND_TO_NEG_INF 1
#define _MM_FROUND_TO_POS_INF 2
#define _MM_FROUND_TO_ZERO 3
#define _MM_FROUND_CUR_DIRECTION 4
#define _MM_FROUND_RAISE_EXC 0
#define _MM_FROUND_NO_EXC 8
#define _MM_FROUND_NINT 0
#define _MM_FROUND_FLOOR 1
#define _MM_FROUND_CEIL 2
#define _MM_FROUND_TRUNC 3
#define _MM_FROUND_RINT 4
#define _MM_FROUND_NEARBYINT 12
template <class Vector> Vector __minicpp_round(Vector a, int mode) noexcept {
    if (mode & 4) return __minicpp_round(a);
    if ((mode & 3) == 0) return __builtin_vector_nearest(a);
    Vector below = __builtin_vector_floor(a), above = __builtin_vector_ceil(a);
    return (mode & 3) == 1 ? below : (mode & 3) == 2 ? above : a < 0 ? above : below;
}
inline __m128 _mm_round_ps(__m128 a, int mode) noexcept { return __minicpp_round(a, mode); }
inline __m128 _mm_round_ss(__m128 a, __m128 b, int mode) noexcept { return _mm_move_ss(a, _mm_round_ps(b, mode)); }
inline __m128 _mm_floor_ps(__m128 a) noexcept { return __builtin_vector_floor(a); }
inline __m128 _mm_floor_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_floor_ps(b)); }
inline __m128 _mm_ceil_ps(__m128 a) noexcept { return __builtin_vector_ceil(a); }
inline __m128 _mm_ceil_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_ceil_ps(b)); }
inline __m128d _mm_round_pd(__m128d a, int mode) noexcept { return __minicpp_round(a, mode); }
inline __m128d _mm_round_sd(__m128d a, __m128d b, int mode) noexcept { return _mm_move_sd(a, _mm_round_pd(b, mode)); }
inline __m128d _mm_floor_pd(__m128d a) noexcept { return __builtin_vector_floor(a); }
inline __m128d _mm_floor_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_floor_pd(b)); }
inline __m128d _mm_ceil_pd(__m128d a) noexcept { return __builtin_vector_ceil(a); }
inline __m128d _mm_ceil_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_ceil_pd(b)); }
