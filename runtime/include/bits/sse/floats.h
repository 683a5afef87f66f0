// SSE: four floats at a time. The names are Intel's, and each function is written with GNU's vectors.
#pragma once
#include <mmintrin.h>

typedef float __m128 __attribute__((vector_size(16)));
typedef float __m128_u __attribute__((vector_size(16), aligned(1)));
typedef float __v4sf __attribute__((vector_size(16)));
typedef int __v4si __attribute__((vector_size(16)));
typedef long long __v2di __attribute__((vector_size(16)));

// Arithmetic. A name that ends in _ss works on the first lane, and takes the others from `a`.
inline __m128 _mm_move_ss(__m128 a, __m128 b) noexcept { return __builtin_shufflevector(a, b, 4, 1, 2, 3); }
inline __m128 _mm_add_ps(__m128 a, __m128 b) noexcept { return a + b; }
inline __m128 _mm_sub_ps(__m128 a, __m128 b) noexcept { return a - b; }
inline __m128 _mm_mul_ps(__m128 a, __m128 b) noexcept { return a * b; }
inline __m128 _mm_div_ps(__m128 a, __m128 b) noexcept { return a / b; }
inline __m128 _mm_min_ps(__m128 a, __m128 b) noexcept { return a < b ? a : b; }
inline __m128 _mm_max_ps(__m128 a, __m128 b) noexcept { return a > b ? a : b; }
inline __m128 _mm_sqrt_ps(__m128 a) noexcept { return __builtin_vector_sqrt(a); }
inline __m128 _mm_add_ss(__m128 a, __m128 b) noexcept { a[0] += b[0]; return a; }
inline __m128 _mm_sub_ss(__m128 a, __m128 b) noexcept { a[0] -= b[0]; return a; }
inline __m128 _mm_mul_ss(__m128 a, __m128 b) noexcept { a[0] *= b[0]; return a; }
inline __m128 _mm_div_ss(__m128 a, __m128 b) noexcept { a[0] /= b[0]; return a; }
inline __m128 _mm_min_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_min_ps(a, b)); }
inline __m128 _mm_max_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_max_ps(a, b)); }
inline __m128 _mm_sqrt_ss(__m128 a) noexcept { return _mm_move_ss(a, _mm_sqrt_ps(a)); }

// Bits.
inline __m128 _mm_and_ps(__m128 a, __m128 b) noexcept { return __m128(__v4si(a) & __v4si(b)); }
inline __m128 _mm_andnot_ps(__m128 a, __m128 b) noexcept { return __m128(~__v4si(a) & __v4si(b)); }
inline __m128 _mm_or_ps(__m128 a, __m128 b) noexcept { return __m128(__v4si(a) | __v4si(b)); }
inline __m128 _mm_xor_ps(__m128 a, __m128 b) noexcept { return __m128(__v4si(a) ^ __v4si(b)); }
inline int _mm_movemask_ps(__m128 a) noexcept { return __builtin_vector_sign_bits(a); }

// Comparisons.
inline __m128 _mm_cmpeq_ps(__m128 a, __m128 b) noexcept { return __m128(a == b); }
inline __m128 _mm_cmpneq_ps(__m128 a, __m128 b) noexcept { return __m128(a != b); }
inline __m128 _mm_cmplt_ps(__m128 a, __m128 b) noexcept { return __m128(a < b); }
inline __m128 _mm_cmple_ps(__m128 a, __m128 b) noexcept { return __m128(a <= b); }
inline __m128 _mm_cmpgt_ps(__m128 a, __m128 b) noexcept { return __m128(a > b); }
inline __m128 _mm_cmpge_ps(__m128 a, __m128 b) noexcept { return __m128(a >= b); }
inline __m128 _mm_cmpnlt_ps(__m128 a, __m128 b) noexcept { return __m128(~(a < b)); }
inline __m128 _mm_cmpnle_ps(__m128 a, __m128 b) noexcept { return __m128(~(a <= b)); }
inline __m128 _mm_cmpngt_ps(__m128 a, __m128 b) noexcept { return __m128(~(a > b)); }
inline __m128 _mm_cmpnge_ps(__m128 a, __m128 b) noexcept { return __m128(~(a >= b)); }
inline __m128 _mm_cmpord_ps(__m128 a, __m128 b) noexcept { return __m128((a == a) & (b == b)); }
inline __m128 _mm_cmpunord_ps(__m128 a, __m128 b) noexcept { return __m128((a != a) | (b != b)); }
inline __m128 _mm_cmpeq_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpeq_ps(a, b)); }
inline __m128 _mm_cmpneq_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpneq_ps(a, b)); }
inline __m128 _mm_cmplt_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmplt_ps(a, b)); }
inline __m128 _mm_cmple_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmple_ps(a, b)); }
inline __m128 _mm_cmpgt_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpgt_ps(a, b)); }
inline __m128 _mm_cmpge_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpge_ps(a, b)); }
inline __m128 _mm_cmpnlt_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpnlt_ps(a, b)); }
inline __m128 _mm_cmpnle_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpnle_ps(a, b)); }
inline __m128 _mm_cmpngt_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpngt_ps(a, b)); }
inline __m128 _mm_cmpnge_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpnge_ps(a, b)); }
inline __m128 _mm_cmpord_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpord_ps(a, b)); }
inline __m128 _mm_cmpunord_ss(__m128 a, __m128 b) noexcept { return _mm_move_ss(a, _mm_cmpunord_ps(a, b)); }
// As with g++, a NaN counts as both equal and less.
inline int _mm_comieq_ss(__m128 a, __m128 b) noexcept { return !(a[0] < b[0] || a[0] > b[0]); }
inline int _mm_comineq_ss(__m128 a, __m128 b) noexcept { return a[0] < b[0] || a[0] > b[0]; }
inline int _mm_comilt_ss(__m128 a, __m128 b) noexcept { return !(a[0] >= b[0]); }
inline int _mm_comile_ss(__m128 a, __m128 b) noexcept { return !(a[0] > b[0]); }
inline int _mm_comigt_ss(__m128 a, __m128 b) noexcept { return a[0] > b[0]; }
inline int _mm_comige_ss(__m128 a, __m128 b) noexcept { return a[0] >= b[0]; }
inline int _mm_ucomieq_ss(__m128 a, __m128 b) noexcept { return _mm_comieq_ss(a, b); }
inline int _mm_ucomineq_ss(__m128 a, __m128 b) noexcept { return _mm_comineq_ss(a, b); }
inline int _mm_ucomilt_ss(__m128 a, __m128 b) noexcept { return _mm_comilt_ss(a, b); }
inline int _mm_ucomile_ss(__m128 a, __m128 b) noexcept { return _mm_comile_ss(a, b); }
inline int _mm_ucomigt_ss(__m128 a, __m128 b) noexcept { return _mm_comigt_ss(a, b); }
inline int _mm_ucomige_ss(__m128 a, __m128 b) noexcept { return _mm_comige_ss(a, b); }

// Making, loading and storing. No access needs to be aligned.
inline __m128 _mm_setr_ps(float a, float b, float c, float d) noexcept { return __m128{a, b, c, d}; }
inline __m128 _mm_set_ps(float d, float c, float b, float a) noexcept { return __m128{a, b, c, d}; }
inline __m128 _mm_set1_ps(float a) noexcept { return __m128{a, a, a, a}; }
inline __m128 _mm_set_ps1(float a) noexcept { return _mm_set1_ps(a); }
inline __m128 _mm_set_ss(float a) noexcept { return __m128{a}; }
inline __m128 _mm_setzero_ps() noexcept { return __m128{}; }
inline __m128 _mm_undefined_ps() noexcept { return __m128{}; }
inline __m128 _mm_load_ps(const float* from) noexcept { return *(const __m128*)from; }
inline __m128 _mm_loadu_ps(const float* from) noexcept { return *(const __m128*)from; }
inline __m128 _mm_load_ss(const float* from) noexcept { return _mm_set_ss(*from); }
inline __m128 _mm_load1_ps(const float* from) noexcept { return _mm_set1_ps(*from); }
inline __m128 _mm_load_ps1(const float* from) noexcept { return _mm_set1_ps(*from); }
inline __m128 _mm_loadr_ps(const float* from) noexcept { return __m128{from[3], from[2], from[1], from[0]}; }
inline void _mm_store_ps(float* to, __m128 a) noexcept { *(__m128*)to = a; }
inline void _mm_storeu_ps(float* to, __m128 a) noexcept { *(__m128*)to = a; }
inline void _mm_stream_ps(float* to, __m128 a) noexcept { *(__m128*)to = a; }
inline void _mm_store_ss(float* to, __m128 a) noexcept { *to = a[0]; }
inline void _mm_store1_ps(float* to, __m128 a) noexcept { *(__m128*)to = _mm_set1_ps(a[0]); }
inline void _mm_store_ps1(float* to, __m128 a) noexcept { *(__m128*)to = _mm_set1_ps(a[0]); }
inline void _mm_storer_ps(float* to, __m128 a) noexcept { *(__m128*)to = __builtin_shufflevector(a, a, 3, 2, 1, 0); }

// Moving lanes.
inline __m128 _mm_unpacklo_ps(__m128 a, __m128 b) noexcept { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
inline __m128 _mm_unpackhi_ps(__m128 a, __m128 b) noexcept { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }
inline __m128 _mm_movelh_ps(__m128 a, __m128 b) noexcept { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }
inline __m128 _mm_movehl_ps(__m128 a, __m128 b) noexcept { return __builtin_shufflevector(a, b, 6, 7, 2, 3); }
template <int lanes> __m128 __minicpp_shuffle_ps(__m128 a, __m128 b) noexcept {
    return __builtin_shufflevector(a, b, lanes & 3, lanes >> 2 & 3, 4 + (lanes >> 4 & 3), 4 + (lanes >> 6 & 3));
}
#define _mm_shuffle_ps(a, b, lanes) __minicpp_shuffle_ps<(lanes)>(a, b)
#define _MM_SHUFFLE(fourth, third, second, first) ((fourth) << 6 | (third) << 4 | (second) << 2 | (first))

inline void __minicpp_transpose(__m128& a, __m128& b, __m128& c, __m128& d) noexcept {
    __m128 low_ab = _mm_unpacklo_ps(a, b), low_cd = _mm_unpacklo_ps(c, d);
    __m128 high_ab = _mm_unpackhi_ps(a, b), high_cd = _mm_unpackhi_ps(c, d);
    a = _mm_movelh_ps(low_ab, low_cd);
    b = _mm_movehl_ps(low_cd, low_ab);
    c = _mm_movelh_ps(high_ab, high_cd);
    d = _mm_movehl_ps(high_cd, high_ab);
}
#define _MM_TRANSPOSE4_PS(a, b, c, d) __minicpp_transpose(a, b, c, d)

// Halves.
inline __m128 _mm_loadl_pi(__m128 a, const __m64* from) noexcept {
    __v2di halves = __v2di(a);
    halves[0] = (long long)*from;
    return __m128(halves);
}
inline void _mm_storel_pi(__m64* to, __m128 a) noexcept { *to = __m64(__v2di(a)[0]); }
inline __m128 _mm_loadh_pi(__m128 a, const __m64* from) noexcept {
    __v2di halves = __v2di(a);
    halves[1] = (long long)*from;
    return __m128(halves);
}
inline void _mm_storeh_pi(__m64* to, __m128 a) noexcept { *to = __m64(__v2di(a)[1]); }

// Rounds to whole numbers in the current mode. The sum with 0x1p23f has no bits left for a fraction.
inline __m128 __minicpp_round(__m128 a) noexcept {
    __m128 sign = _mm_and_ps(a, _mm_set1_ps(-0.0)), large = _mm_or_ps(sign, _mm_set1_ps(0x1p23f));
    __m128 rounded = _mm_or_ps(_mm_andnot_ps(_mm_set1_ps(-0.0), a + large - large), sign);
    return _mm_xor_ps(a, sign) < 0x1p23f ? rounded : a;
}

// Conversions. What does not fit gives the least integer.
inline float _mm_cvtss_f32(__m128 a) noexcept { return a[0]; }
inline long long _mm_cvttss_si64(__m128 a) noexcept {
    return a[0] >= -0x1p63 && a[0] < 0x1p63 ? (long long)a[0] : 1LL << 63;
}
inline int _mm_cvttss_si32(__m128 a) noexcept { return a[0] >= -0x1p31 && a[0] < 0x1p31 ? int(a[0]) : 1 << 31; }
inline int _mm_cvtss_si32(__m128 a) noexcept { return _mm_cvttss_si32(__minicpp_round(a)); }
inline __m128 _mm_cvtsi32_ss(__m128 a, int b) noexcept { a[0] = b; return a; }
inline long long _mm_cvtss_si64(__m128 a) noexcept { return _mm_cvttss_si64(__minicpp_round(a)); }
inline __m128 _mm_cvtsi64_ss(__m128 a, long long b) noexcept { a[0] = b; return a; }
inline int _mm_cvt_ss2si(__m128 a) noexcept { return _mm_cvtss_si32(a); }
inline int _mm_cvtt_ss2si(__m128 a) noexcept { return _mm_cvttss_si32(a); }
inline __m128 _mm_cvt_si2ss(__m128 a, int b) noexcept { return _mm_cvtsi32_ss(a, b); }

// Estimates.
__m128 _mm_rcp_ps(__m128 a) noexcept asm("__minicpp_reciprocal");
__m128 _mm_rsqrt_ps(__m128 a) noexcept asm("__minicpp_reciprocal_root");
inline __m128 _mm_rcp_ss(__m128 a) noexcept { return _mm_move_ss(a, _mm_rcp_ps(a)); }
inline __m128 _mm_rsqrt_ss(__m128 a) noexcept { return _mm_move_ss(a, _mm_rsqrt_ps(a)); }

// Memory.
enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
inline void _mm_prefetch(const void*, int) noexcept {}
inline void _mm_sfence() noexcept { __minicpp_fence(); }
inline void _mm_pause() noexcept { __minicpp_pause(); }
inline void _mm_free(void* block) noexcept { __builtin_free(block); }
inline void* _mm_malloc(unsigned long size, unsigned long alignment) noexcept {
    return __builtin_aligned_alloc(alignment, size);
}

// The control and status register.
unsigned _mm_getcsr() noexcept asm("__minicpp_get_control");
void _mm_setcsr(unsigned bits) noexcept asm("__minicpp_set_control");
#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))
