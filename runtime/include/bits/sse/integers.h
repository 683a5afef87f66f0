// SSE2: integers of 8 to 64 bits, sixteen bytes at a time.
#pragma once
#include <bits/sse/doubles.h>

typedef long long __m128i __attribute__((vector_size(16)));
typedef long long __m128i_u __attribute__((vector_size(16), aligned(1)));
typedef char __v16qi __attribute__((vector_size(16)));
typedef signed char __v16qs __attribute__((vector_size(16)));
typedef unsigned char __v16qu __attribute__((vector_size(16)));
typedef short __v8hi __attribute__((vector_size(16)));
typedef unsigned short __v8hu __attribute__((vector_size(16)));
typedef unsigned __v4su __attribute__((vector_size(16)));
typedef unsigned long long __v2du __attribute__((vector_size(16)));

// Making, loading and storing. No access needs to be aligned.
inline __m128i _mm_setzero_si128() noexcept { return __m128i{}; }
inline __m128i _mm_undefined_si128() noexcept { return __m128i{}; }
inline __m128i _mm_setr_epi8(char a, char b, char c, char d, char e, char f, char g, char h, char i, char j, char k,
                             char l, char m, char n, char o, char p) noexcept {
    return __m128i(__v16qi{a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p});
}
inline __m128i _mm_set_epi8(char p, char o, char n, char m, char l, char k, char j, char i, char h, char g, char f,
                            char e, char d, char c, char b, char a) noexcept {
    return __m128i(__v16qi{a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p});
}
inline __m128i _mm_setr_epi16(short a, short b, short c, short d, short e, short f, short g, short h) noexcept {
    return __m128i(__v8hi{a, b, c, d, e, f, g, h});
}
inline __m128i _mm_set_epi16(short h, short g, short f, short e, short d, short c, short b, short a) noexcept {
    return __m128i(__v8hi{a, b, c, d, e, f, g, h});
}
inline __m128i _mm_setr_epi32(int a, int b, int c, int d) noexcept { return __m128i(__v4si{a, b, c, d}); }
inline __m128i _mm_set_epi32(int d, int c, int b, int a) noexcept { return __m128i(__v4si{a, b, c, d}); }
inline __m128i _mm_set_epi64x(long long b, long long a) noexcept { return __m128i{a, b}; }
inline __m128i _mm_set1_epi8(char a) noexcept { return __m128i(__v16qi{} | a); }
inline __m128i _mm_set1_epi16(short a) noexcept { return __m128i(__v8hi{} | a); }
inline __m128i _mm_set1_epi32(int a) noexcept { return __m128i(__v4si{} | a); }
inline __m128i _mm_set1_epi64x(long long a) noexcept { return __m128i{a, a}; }
inline __m128i _mm_load_si128(const __m128i* from) noexcept { return *from; }
inline __m128i _mm_loadu_si128(const __m128i* from) noexcept { return *from; }
inline void _mm_store_si128(__m128i* to, __m128i a) noexcept { *to = a; }
inline void _mm_storeu_si128(__m128i* to, __m128i a) noexcept { *to = a; }
inline void _mm_stream_si128(__m128i* to, __m128i a) noexcept { *to = a; }
inline __m128i _mm_loadu_si16(const void* from) noexcept { __m128i a{}; __builtin_memcpy(&a, from, 2); return a; }
inline void _mm_storeu_si16(void* to, __m128i a) noexcept { __builtin_memcpy(to, &a, 2); }
inline __m128i _mm_loadu_si32(const void* from) noexcept { __m128i a{}; __builtin_memcpy(&a, from, 4); return a; }
inline void _mm_storeu_si32(void* to, __m128i a) noexcept { __builtin_memcpy(to, &a, 4); }
inline __m128i _mm_loadu_si64(const void* from) noexcept { __m128i a{}; __builtin_memcpy(&a, from, 8); return a; }
inline void _mm_storeu_si64(void* to, __m128i a) noexcept { __builtin_memcpy(to, &a, 8); }
inline __m128i _mm_loadl_epi64(const __m128i* from) noexcept { return _mm_loadu_si64(from); }
inline void _mm_storel_epi64(__m128i* to, __m128i a) noexcept { _mm_storeu_si64(to, a); }
inline void _mm_stream_si32(int* to, int a) noexcept { *to = a; }
inline void _mm_stream_si64(long long* to, long long a) noexcept { *to = a; }
inline void _mm_maskmoveu_si128(__m128i a, __m128i mask, char* to) noexcept {
    for (int i = 0; i < 16; ++i) {
        if (__v16qs(mask)[i] < 0) to[i] = __v16qi(a)[i];
    }
}
inline void _mm_lfence() noexcept { __minicpp_fence(); }
inline void _mm_mfence() noexcept { __minicpp_fence(); }

// Arithmetic.
inline __m128i _mm_add_epi8(__m128i a, __m128i b) noexcept { return __m128i(__v16qu(a) + __v16qu(b)); }
inline __m128i _mm_add_epi16(__m128i a, __m128i b) noexcept { return __m128i(__v8hu(a) + __v8hu(b)); }
inline __m128i _mm_add_epi32(__m128i a, __m128i b) noexcept { return __m128i(__v4su(a) + __v4su(b)); }
inline __m128i _mm_add_epi64(__m128i a, __m128i b) noexcept { return __m128i(__v2du(a) + __v2du(b)); }
inline __m128i _mm_sub_epi8(__m128i a, __m128i b) noexcept { return __m128i(__v16qu(a) - __v16qu(b)); }
inline __m128i _mm_sub_epi16(__m128i a, __m128i b) noexcept { return __m128i(__v8hu(a) - __v8hu(b)); }
inline __m128i _mm_sub_epi32(__m128i a, __m128i b) noexcept { return __m128i(__v4su(a) - __v4su(b)); }
inline __m128i _mm_sub_epi64(__m128i a, __m128i b) noexcept { return __m128i(__v2du(a) - __v2du(b)); }
inline __m128i _mm_adds_epi8(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_add_saturating(__v16qs(a), __v16qs(b)));
}
inline __m128i _mm_adds_epu8(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_add_saturating(__v16qu(a), __v16qu(b)));
}
inline __m128i _mm_adds_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_add_saturating(__v8hi(a), __v8hi(b)));
}
inline __m128i _mm_adds_epu16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_add_saturating(__v8hu(a), __v8hu(b)));
}
inline __m128i _mm_subs_epi8(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_subtract_saturating(__v16qs(a), __v16qs(b)));
}
inline __m128i _mm_subs_epu8(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_subtract_saturating(__v16qu(a), __v16qu(b)));
}
inline __m128i _mm_subs_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_subtract_saturating(__v8hi(a), __v8hi(b)));
}
inline __m128i _mm_subs_epu16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_subtract_saturating(__v8hu(a), __v8hu(b)));
}
inline __m128i _mm_mullo_epi16(__m128i a, __m128i b) noexcept { return __m128i(__v8hu(a) * __v8hu(b)); }
inline __m128i _mm_mulhi_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_multiply_high(__v8hi(a), __v8hi(b)));
}
inline __m128i _mm_mulhi_epu16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_multiply_high(__v8hu(a), __v8hu(b)));
}
inline __m128i _mm_madd_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_multiply_pairs(__v8hi(a), __v8hi(b)));
}
inline __m128i _mm_mul_epu32(__m128i a, __m128i b) noexcept {
    return __m128i((__v2du(a) & 0xffffffff) * (__v2du(b) & 0xffffffff));
}
inline __m128i _mm_avg_epu8(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_average(__v16qu(a), __v16qu(b)));
}
inline __m128i _mm_avg_epu16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_average(__v8hu(a), __v8hu(b)));
}
inline __m128i _mm_min_epu8(__m128i a, __m128i b) noexcept {
    return __m128i(__v16qu(a) < __v16qu(b) ? __v16qu(a) : __v16qu(b));
}
inline __m128i _mm_max_epu8(__m128i a, __m128i b) noexcept {
    return __m128i(__v16qu(a) > __v16qu(b) ? __v16qu(a) : __v16qu(b));
}
inline __m128i _mm_min_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__v8hi(a) < __v8hi(b) ? __v8hi(a) : __v8hi(b));
}
inline __m128i _mm_max_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__v8hi(a) > __v8hi(b) ? __v8hi(a) : __v8hi(b));
}
inline __m128i _mm_sad_epu8(__m128i a, __m128i b) noexcept {
    __v8hu distances = __v8hu(_mm_sub_epi8(_mm_max_epu8(a, b), _mm_min_epu8(a, b)));
    __v2du fours = __v2du(_mm_madd_epi16(__m128i((distances & 0xff) + (distances >> 8)), _mm_set1_epi16(1)));
    return __m128i((fours & 0xffffffff) + (fours >> 32));
}

// Bits and comparisons.
inline __m128i _mm_and_si128(__m128i a, __m128i b) noexcept { return a & b; }
inline __m128i _mm_andnot_si128(__m128i a, __m128i b) noexcept { return ~a & b; }
inline __m128i _mm_or_si128(__m128i a, __m128i b) noexcept { return a | b; }
inline __m128i _mm_xor_si128(__m128i a, __m128i b) noexcept { return a ^ b; }
inline int _mm_movemask_epi8(__m128i a) noexcept { return __builtin_vector_sign_bits(__v16qs(a)); }
inline __m128i _mm_cmpeq_epi8(__m128i a, __m128i b) noexcept { return __m128i(__v16qs(a) == __v16qs(b)); }
inline __m128i _mm_cmpeq_epi16(__m128i a, __m128i b) noexcept { return __m128i(__v8hi(a) == __v8hi(b)); }
inline __m128i _mm_cmpeq_epi32(__m128i a, __m128i b) noexcept { return __m128i(__v4si(a) == __v4si(b)); }
inline __m128i _mm_cmplt_epi8(__m128i a, __m128i b) noexcept { return __m128i(__v16qs(a) < __v16qs(b)); }
inline __m128i _mm_cmplt_epi16(__m128i a, __m128i b) noexcept { return __m128i(__v8hi(a) < __v8hi(b)); }
inline __m128i _mm_cmplt_epi32(__m128i a, __m128i b) noexcept { return __m128i(__v4si(a) < __v4si(b)); }
inline __m128i _mm_cmpgt_epi8(__m128i a, __m128i b) noexcept { return __m128i(__v16qs(a) > __v16qs(b)); }
inline __m128i _mm_cmpgt_epi16(__m128i a, __m128i b) noexcept { return __m128i(__v8hi(a) > __v8hi(b)); }
inline __m128i _mm_cmpgt_epi32(__m128i a, __m128i b) noexcept { return __m128i(__v4si(a) > __v4si(b)); }

// Shifts. A count beyond the width of a lane shifts all of its bits out.
inline __m128i _mm_slli_epi16(__m128i a, int count) noexcept {
    return unsigned(count) < 16 ? __m128i(__v8hu(a) << count) : __m128i{};
}
inline __m128i _mm_srli_epi16(__m128i a, int count) noexcept {
    return unsigned(count) < 16 ? __m128i(__v8hu(a) >> count) : __m128i{};
}
inline __m128i _mm_srai_epi16(__m128i a, int count) noexcept {
    return __m128i(__v8hi(a) >> (unsigned(count) < 16 ? count : 15));
}
inline __m128i _mm_slli_epi32(__m128i a, int count) noexcept {
    return unsigned(count) < 32 ? __m128i(__v4su(a) << count) : __m128i{};
}
inline __m128i _mm_srli_epi32(__m128i a, int count) noexcept {
    return unsigned(count) < 32 ? __m128i(__v4su(a) >> count) : __m128i{};
}
inline __m128i _mm_srai_epi32(__m128i a, int count) noexcept {
    return __m128i(__v4si(a) >> (unsigned(count) < 32 ? count : 31));
}
inline __m128i _mm_slli_epi64(__m128i a, int count) noexcept {
    return unsigned(count) < 64 ? __m128i(__v2du(a) << count) : __m128i{};
}
inline __m128i _mm_srli_epi64(__m128i a, int count) noexcept {
    return unsigned(count) < 64 ? __m128i(__v2du(a) >> count) : __m128i{};
}
inline int __minicpp_shift_count(__m128i count) noexcept { return __v2du(count)[0] < 64 ? count[0] : 64; }
inline __m128i _mm_sll_epi16(__m128i a, __m128i count) noexcept {
    return _mm_slli_epi16(a, __minicpp_shift_count(count));
}
inline __m128i _mm_srl_epi16(__m128i a, __m128i count) noexcept {
    return _mm_srli_epi16(a, __minicpp_shift_count(count));
}
inline __m128i _mm_sra_epi16(__m128i a, __m128i count) noexcept {
    return _mm_srai_epi16(a, __minicpp_shift_count(count));
}
inline __m128i _mm_sll_epi32(__m128i a, __m128i count) noexcept {
    return _mm_slli_epi32(a, __minicpp_shift_count(count));
}
inline __m128i _mm_srl_epi32(__m128i a, __m128i count) noexcept {
    return _mm_srli_epi32(a, __minicpp_shift_count(count));
}
inline __m128i _mm_sra_epi32(__m128i a, __m128i count) noexcept {
    return _mm_srai_epi32(a, __minicpp_shift_count(count));
}
inline __m128i _mm_sll_epi64(__m128i a, __m128i count) noexcept {
    return _mm_slli_epi64(a, __minicpp_shift_count(count));
}
inline __m128i _mm_srl_epi64(__m128i a, __m128i count) noexcept {
    return _mm_srli_epi64(a, __minicpp_shift_count(count));
}

// Sixteen of the bytes of `low` and then `high`, from the one at `start`.
template <int start> __m128i __minicpp_window(__m128i low, __m128i high) noexcept {
    constexpr __v16qu counting{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if constexpr (start < 0 || start >= 32) return __m128i{};
    else if constexpr (start > 16) return __minicpp_window<start - 16>(high, __m128i{});
    else return __m128i(__builtin_shuffle(__v16qu(low), __v16qu(high), counting + start));
}
#define _mm_srli_si128(a, count) __minicpp_window<(count)>(a, __m128i())
#define _mm_slli_si128(a, count) __minicpp_window<16 - (count)>(__m128i(), a)
#define _mm_bsrli_si128 _mm_srli_si128
#define _mm_bslli_si128 _mm_slli_si128

// Moving lanes.
inline __m128i _mm_unpacklo_epi8(__m128i a, __m128i b) noexcept {
    constexpr __v16qs lanes{0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    return __m128i(__builtin_shuffle(__v16qs(a), __v16qs(b), lanes));
}
inline __m128i _mm_unpackhi_epi8(__m128i a, __m128i b) noexcept {
    constexpr __v16qs lanes{8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31};
    return __m128i(__builtin_shuffle(__v16qs(a), __v16qs(b), lanes));
}
inline __m128i _mm_unpacklo_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_shufflevector(__v8hi(a), __v8hi(b), 0, 8, 1, 9, 2, 10, 3, 11));
}
inline __m128i _mm_unpackhi_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_shufflevector(__v8hi(a), __v8hi(b), 4, 12, 5, 13, 6, 14, 7, 15));
}
inline __m128i _mm_unpacklo_epi32(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_shufflevector(__v4si(a), __v4si(b), 0, 4, 1, 5));
}
inline __m128i _mm_unpackhi_epi32(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_shufflevector(__v4si(a), __v4si(b), 2, 6, 3, 7));
}
inline __m128i _mm_unpacklo_epi64(__m128i a, __m128i b) noexcept { return __builtin_shufflevector(a, b, 0, 2); }
inline __m128i _mm_unpackhi_epi64(__m128i a, __m128i b) noexcept { return __builtin_shufflevector(a, b, 1, 3); }
inline __m128i _mm_packs_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_pack_signed(__v8hi(a), __v8hi(b)));
}
inline __m128i _mm_packs_epi32(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_pack_signed(__v4si(a), __v4si(b)));
}
inline __m128i _mm_packus_epi16(__m128i a, __m128i b) noexcept {
    return __m128i(__builtin_vector_pack_unsigned(__v8hi(a), __v8hi(b)));
}
inline __m128i _mm_move_epi64(__m128i a) noexcept { return __m128i{a[0]}; }
inline int _mm_extract_epi16(__m128i a, int lane) noexcept { return __v8hu(a)[lane & 7]; }
inline __m128i _mm_insert_epi16(__m128i a, int b, int lane) noexcept {
    __v8hi lanes = __v8hi(a);
    lanes[lane & 7] = b;
    return __m128i(lanes);
}
template <int lanes> __m128i __minicpp_shuffle_epi32(__m128i a) noexcept {
    return __m128i(__builtin_shuffle(__v4si(a), __v4si{lanes, lanes >> 2, lanes >> 4, lanes >> 6}));
}
template <int low, int high> __m128i __minicpp_shuffle_epi16(__m128i a) noexcept {
    constexpr __v8hi lanes{low, low >> 2, low >> 4, low >> 6, high, high >> 2, high >> 4, high >> 6};
    return __m128i(__builtin_shuffle(__v8hi(a), (lanes & 3) + __v8hi{0, 0, 0, 0, 4, 4, 4, 4}));
}
#define _mm_shuffle_epi32(a, lanes) __minicpp_shuffle_epi32<(lanes)>(a)
#define _mm_shufflelo_epi16(a, lanes) __minicpp_shuffle_epi16<(lanes), _MM_SHUFFLE(3, 2, 1, 0)>(a)
#define _mm_shufflehi_epi16(a, lanes) __minicpp_shuffle_epi16<_MM_SHUFFLE(3, 2, 1, 0), (lanes)>(a)

// Conversions. What does not fit gives the least integer.
inline __m128i _mm_castps_si128(__m128 a) noexcept { return __m128i(a); }
inline __m128i _mm_castpd_si128(__m128d a) noexcept { return __m128i(a); }
inline __m128 _mm_castsi128_ps(__m128i a) noexcept { return __m128(a); }
inline __m128d _mm_castsi128_pd(__m128i a) noexcept { return __m128d(a); }
inline __m128i _mm_cvtsi32_si128(int a) noexcept { return __m128i(__v4si{a}); }
inline __m128i _mm_cvtsi64_si128(long long a) noexcept { return __m128i{a}; }
inline int _mm_cvtsi128_si32(__m128i a) noexcept { return __v4si(a)[0]; }
inline long long _mm_cvtsi128_si64(__m128i a) noexcept { return a[0]; }
inline __m128 _mm_cvtepi32_ps(__m128i a) noexcept { return __builtin_convertvector(__v4si(a), __m128); }
inline __m128d _mm_cvtepi32_pd(__m128i a) noexcept { return _mm_setr_pd(__v4si(a)[0], __v4si(a)[1]); }
inline __m128i _mm_cvttps_epi32(__m128 a) noexcept { return __m128i(__builtin_convertvector(a, __v4si)); }
inline __m128i _mm_cvtps_epi32(__m128 a) noexcept { return _mm_cvttps_epi32(__minicpp_round(a)); }
inline __m128i _mm_cvttpd_epi32(__m128d a) noexcept {
    return __m128i(__v4si{_mm_cvttsd_si32(a), _mm_cvttsd_si32(_mm_unpackhi_pd(a, a))});
}
inline __m128i _mm_cvtpd_epi32(__m128d a) noexcept { return _mm_cvttpd_epi32(__minicpp_round(a)); }
