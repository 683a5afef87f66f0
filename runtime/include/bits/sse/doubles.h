// SSE2: two doubles at a time.
#pragma once
#include <bits/sse/floats.h>

typedef double __m128d __attribute__((vector_size(16)));
typedef double __m128d_u __attribute__((vector_size(16), aligned(1)));
typedef double __v2df __attribute__((vector_size(16)));

// Arithmetic. A name that ends in _sd works on the first lane, and takes the others from `a`.
inline __m128d _mm_move_sd(__m128d a, __m128d b) noexcept { return __builtin_shufflevector(a, b, 2, 1); }
inline __m128d _mm_add_pd(__m128d a, __m128d b) noexcept { return a + b; }
inline __m128d _mm_sub_pd(__m128d a, __m128d b) noexcept { return a - b; }
inline __m128d _mm_mul_pd(__m128d a, __m128d b) noexcept { return a * b; }
inline __m128d _mm_div_pd(__m128d a, __m128d b) noexcept { return a / b; }
inline __m128d _mm_min_pd(__m128d a, __m128d b) noexcept { return a < b ? a : b; }
inline __m128d _mm_max_pd(__m128d a, __m128d b) noexcept { return a > b ? a : b; }
inline __m128d _mm_sqrt_pd(__m128d a) noexcept { return __builtin_vector_sqrt(a); }
inline __m128d _mm_add_sd(__m128d a, __m128d b) noexcept { a[0] += b[0]; return a; }
inline __m128d _mm_sub_sd(__m128d a, __m128d b) noexcept { a[0] -= b[0]; return a; }
inline __m128d _mm_mul_sd(__m128d a, __m128d b) noexcept { a[0] *= b[0]; return a; }
inline __m128d _mm_div_sd(__m128d a, __m128d b) noexcept { a[0] /= b[0]; return a; }
inline __m128d _mm_min_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_min_pd(a, b)); }
inline __m128d _mm_max_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_max_pd(a, b)); }
inline __m128d _mm_sqrt_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_sqrt_pd(b)); }
// Eigen calls gcc's own name for this instruction.
inline __m128d __builtin_ia32_sqrtsd(__m128d a) noexcept { return _mm_sqrt_sd(a, a); }

// Bits.
inline __m128d _mm_and_pd(__m128d a, __m128d b) noexcept { return __m128d(__v2di(a) & __v2di(b)); }
inline __m128d _mm_andnot_pd(__m128d a, __m128d b) noexcept { return __m128d(~__v2di(a) & __v2di(b)); }
inline __m128d _mm_or_pd(__m128d a, __m128d b) noexcept { return __m128d(__v2di(a) | __v2di(b)); }
inline __m128d _mm_xor_pd(__m128d a, __m128d b) noexcept { return __m128d(__v2di(a) ^ __v2di(b)); }
inline int _mm_movemask_pd(__m128d a) noexcept { return __builtin_vector_sign_bits(a); }

// Comparisons.
inline __m128d _mm_cmpeq_pd(__m128d a, __m128d b) noexcept { return __m128d(a == b); }
inline __m128d _mm_cmpneq_pd(__m128d a, __m128d b) noexcept { return __m128d(a != b); }
inline __m128d _mm_cmplt_pd(__m128d a, __m128d b) noexcept { return __m128d(a < b); }
inline __m128d _mm_cmple_pd(__m128d a, __m128d b) noexcept { return __m128d(a <= b); }
inline __m128d _mm_cmpgt_pd(__m128d a, __m128d b) noexcept { return __m128d(a > b); }
inline __m128d _mm_cmpge_pd(__m128d a, __m128d b) noexcept { return __m128d(a >= b); }
inline __m128d _mm_cmpnlt_pd(__m128d a, __m128d b) noexcept { return __m128d(~(a < b)); }
inline __m128d _mm_cmpnle_pd(__m128d a, __m128d b) noexcept { return __m128d(~(a <= b)); }
inline __m128d _mm_cmpngt_pd(__m128d a, __m128d b) noexcept { return __m128d(~(a > b)); }
inline __m128d _mm_cmpnge_pd(__m128d a, __m128d b) noexcept { return __m128d(~(a >= b)); }
inline __m128d _mm_cmpord_pd(__m128d a, __m128d b) noexcept { return __m128d((a == a) & (b == b)); }
inline __m128d _mm_cmpunord_pd(__m128d a, __m128d b) noexcept { return __m128d((a != a) | (b != b)); }
inline __m128d _mm_cmpeq_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpeq_pd(a, b)); }
inline __m128d _mm_cmpneq_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpneq_pd(a, b)); }
inline __m128d _mm_cmplt_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmplt_pd(a, b)); }
inline __m128d _mm_cmple_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmple_pd(a, b)); }
inline __m128d _mm_cmpgt_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpgt_pd(a, b)); }
inline __m128d _mm_cmpge_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpge_pd(a, b)); }
inline __m128d _mm_cmpnlt_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpnlt_pd(a, b)); }
inline __m128d _mm_cmpnle_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpnle_pd(a, b)); }
inline __m128d _mm_cmpngt_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpngt_pd(a, b)); }
inline __m128d _mm_cmpnge_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpnge_pd(a, b)); }
inline __m128d _mm_cmpord_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpord_pd(a, b)); }
inline __m128d _mm_cmpunord_sd(__m128d a, __m128d b) noexcept { return _mm_move_sd(a, _mm_cmpunord_pd(a, b)); }
// As with g++, a NaN counts as both equal and less.
inline int _mm_comieq_sd(__m128d a, __m128d b) noexcept { return !(a[0] < b[0] || a[0] > b[0]); }
inline int _mm_comineq_sd(__m128d a, __m128d b) noexcept { return a[0] < b[0] || a[0] > b[0]; }
inline int _mm_comilt_sd(__m128d a, __m128d b) noexcept { return !(a[0] >= b[0]); }
inline int _mm_comile_sd(__m128d a, __m128d b) noexcept { return !(a[0] > b[0]); }
inline int _mm_comigt_sd(__m128d a, __m128d b) noexcept { return a[0] > b[0]; }
inline int _mm_comige_sd(__m128d a, __m128d b) noexcept { return a[0] >= b[0]; }
inline int _mm_ucomieq_sd(__m128d a, __m128d b) noexcept { return _mm_comieq_sd(a, b); }
inline int _mm_ucomineq_sd(__m128d a, __m128d b) noexcept { return _mm_comineq_sd(a, b); }
inline int _mm_ucomilt_sd(__m128d a, __m128d b) noexcept { return _mm_comilt_sd(a, b); }
inline int _mm_ucomile_sd(__m128d a, __m128d b) noexcept { return _mm_comile_sd(a, b); }
inline int _mm_ucomigt_sd(__m128d a, __m128d b) noexcept { return _mm_comigt_sd(a, b); }
inline int _mm_ucomige_sd(__m128d a, __m128d b) noexcept { return _mm_comige_sd(a, b); }

// Making, loading and storing. No access needs to be aligned.
inline __m128d _mm_setr_pd(double a, double b) noexcept { return __m128d{a, b}; }
inline __m128d _mm_set_pd(double b, double a) noexcept { return __m128d{a, b}; }
inline __m128d _mm_set1_pd(double a) noexcept { return __m128d{a, a}; }
inline __m128d _mm_set_pd1(double a) noexcept { return _mm_set1_pd(a); }
inline __m128d _mm_set_sd(double a) noexcept { return __m128d{a}; }
inline __m128d _mm_setzero_pd() noexcept { return __m128d{}; }
inline __m128d _mm_undefined_pd() noexcept { return __m128d{}; }
inline __m128d _mm_load_pd(const double* from) noexcept { return *(const __m128d*)from; }
inline __m128d _mm_loadu_pd(const double* from) noexcept { return *(const __m128d*)from; }
inline __m128d _mm_load_sd(const double* from) noexcept { return _mm_set_sd(*from); }
inline __m128d _mm_load1_pd(const double* from) noexcept { return _mm_set1_pd(*from); }
inline __m128d _mm_load_pd1(const double* from) noexcept { return _mm_set1_pd(*from); }
inline __m128d _mm_loadr_pd(const double* from) noexcept { return __m128d{from[1], from[0]}; }
inline void _mm_store_pd(double* to, __m128d a) noexcept { *(__m128d*)to = a; }
inline void _mm_storeu_pd(double* to, __m128d a) noexcept { *(__m128d*)to = a; }
inline void _mm_stream_pd(double* to, __m128d a) noexcept { *(__m128d*)to = a; }
inline void _mm_store_sd(double* to, __m128d a) noexcept { *to = a[0]; }
inline void _mm_store1_pd(double* to, __m128d a) noexcept { *(__m128d*)to = _mm_set1_pd(a[0]); }
inline void _mm_store_pd1(double* to, __m128d a) noexcept { *(__m128d*)to = _mm_set1_pd(a[0]); }
inline void _mm_storer_pd(double* to, __m128d a) noexcept { *(__m128d*)to = __builtin_shufflevector(a, a, 1, 0); }

// Moving lanes.
inline __m128d _mm_unpacklo_pd(__m128d a, __m128d b) noexcept { return __builtin_shufflevector(a, b, 0, 2); }
inline __m128d _mm_unpackhi_pd(__m128d a, __m128d b) noexcept { return __builtin_shufflevector(a, b, 1, 3); }
template <int lanes> __m128d __minicpp_shuffle_pd(__m128d a, __m128d b) noexcept {
    return __builtin_shufflevector(a, b, lanes & 1, 2 + (lanes >> 1 & 1));
}
#define _mm_shuffle_pd(a, b, lanes) __minicpp_shuffle_pd<(lanes)>(a, b)
#define _MM_SHUFFLE2(second, first) ((second) << 1 | (first))

// Halves.
inline __m128d _mm_loadl_pd(__m128d a, const double* from) noexcept { a[0] = *from; return a; }
inline void _mm_storel_pd(double* to, __m128d a) noexcept { *to = a[0]; }
inline __m128d _mm_loadh_pd(__m128d a, const double* from) noexcept { a[1] = *from; return a; }
inline void _mm_storeh_pd(double* to, __m128d a) noexcept { *to = a[1]; }

// Rounds to whole numbers in the current mode. The sum with 0x1p52 has no bits left for a fraction.
inline __m128d __minicpp_round(__m128d a) noexcept {
    __m128d sign = _mm_and_pd(a, _mm_set1_pd(-0.0)), large = _mm_or_pd(sign, _mm_set1_pd(0x1p52));
    __m128d rounded = _mm_or_pd(_mm_andnot_pd(_mm_set1_pd(-0.0), a + large - large), sign);
    return _mm_xor_pd(a, sign) < 0x1p52 ? rounded : a;
}

// Conversions. What does not fit gives the least integer.
inline double _mm_cvtsd_f64(__m128d a) noexcept { return a[0]; }
inline long long _mm_cvttsd_si64(__m128d a) noexcept {
    return a[0] >= -0x1p63 && a[0] < 0x1p63 ? (long long)a[0] : 1LL << 63;
}
inline int _mm_cvttsd_si32(__m128d a) noexcept { return a[0] >= -0x1p31 && a[0] < 0x1p31 ? int(a[0]) : 1 << 31; }
inline int _mm_cvtsd_si32(__m128d a) noexcept { return _mm_cvttsd_si32(__minicpp_round(a)); }
inline __m128d _mm_cvtsi32_sd(__m128d a, int b) noexcept { a[0] = b; return a; }
inline long long _mm_cvtsd_si64(__m128d a) noexcept { return _mm_cvttsd_si64(__minicpp_round(a)); }
inline __m128d _mm_cvtsi64_sd(__m128d a, long long b) noexcept { a[0] = b; return a; }
inline __m128d _mm_cvtps_pd(__m128 a) noexcept { return __m128d{a[0], a[1]}; }
inline __m128 _mm_cvtpd_ps(__m128d a) noexcept { return __m128{float(a[0]), float(a[1])}; }
inline __m128d _mm_cvtss_sd(__m128d a, __m128 b) noexcept { a[0] = b[0]; return a; }
inline __m128 _mm_cvtsd_ss(__m128 a, __m128d b) noexcept { a[0] = b[0]; return a; }
inline __m128 _mm_castpd_ps(__m128d a) noexcept { return __m128(a); }
inline __m128d _mm_castps_pd(__m128 a) noexcept { return __m128d(a); }
