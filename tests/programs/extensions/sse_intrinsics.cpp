// Runs each SSE intrinsic on awkward operands, and prints a digest of its results.
#pragma GCC target("sse4.2")
#include <immintrin.h>

#include <cstdio>
#include <cstring>
#include <type_traits>

unsigned long state, digest;
alignas(16) unsigned char memory[32];

unsigned long draw() {
    state = state * 6364136223846793005 + 1442695040888963407;
    return state >> 24;
}

double real() {
    const double awkward[] = {0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -2.5, 8388607.5, 3e9, -1e19, __builtin_inf(), __builtin_nan("")};
    return draw() % 2 ? awkward[draw() % 12] : long(draw() % 4001 - 2000) / 16.0;
}

void fill(unsigned char* bytes, int count) {
    const unsigned char awkward[] = {0, 1, 0x7f, 0x80, 0xff};
    bool is_small = draw() % 4 == 0;
    for (int i = 0; i < count; ++i) {
        bytes[i] = is_small ? (i % 8 ? 0 : draw() % 70) : draw() % 2 ? awkward[draw() % 5] : draw();
    }
}

template <class T> T operand() {
    T value{};
    if constexpr (std::is_pointer_v<T>) {
        value = (T)memory;
    } else if constexpr (std::is_arithmetic_v<T>) {
        value = std::is_integral_v<T> ? T(draw() % 80) - T(draw() % 8) : T(real());
    } else if constexpr (std::is_same_v<decltype(+value[0]), long long>) {
        fill((unsigned char*)&value, 16);
    } else {
        for (unsigned i = 0; i < 16 / sizeof value[0]; ++i) value[i] = real();
    }
    return value;
}

template <class T> void absorb(T value) {
    // Which NaN comes out is left open.
    if constexpr (std::is_same_v<T, __m128> || std::is_same_v<T, __m128d>) value = value == value ? value : 77;
    unsigned char bytes[sizeof value];
    std::memcpy(bytes, &value, sizeof value);
    for (unsigned char byte : bytes) digest = digest * 131 + byte;
}

template <class... Operands> struct Drawn {
    template <class Call> Drawn(Call call, Operands... operands) {
        if constexpr (std::is_void_v<decltype(call(operands...))>) call(operands...);
        else absorb(call(operands...));
        absorb(*(__m128i*)memory);
    }
};

template <class... Operands, class Call> void check(const char* name, Call call) {
    state = digest = 1;
    for (int round = 0; round < 200; ++round) {
        fill(memory, sizeof memory);
        Drawn<Operands...>{call, operand<Operands>()...};
    }
    std::printf("%s %lx\n", name, digest % 0xfffffb);
}

template <class Result, class... Operands> struct Checker {
    template <class Call> static void run(const char* name, Call call) { check<Operands...>(name, call); }
};
template <class Result, class... Operands> Checker<Result, Operands...> checker(Result (&)(Operands...));

#define CHECK(name) decltype(checker(_mm_##name))::run(#name, [](auto... operands) { return _mm_##name(operands...); })
#define CHECK_ONE(T, ...) check<T>(#__VA_ARGS__, [](T a) { return __VA_ARGS__; })
#define CHECK_TWO(T, ...) check<T, T>(#__VA_ARGS__, [](T a, T b) { return __VA_ARGS__; })

void with_variable_operands() {
    CHECK(move_ss); CHECK(add_ps); CHECK(sub_ps); CHECK(mul_ps); CHECK(div_ps); CHECK(min_ps); CHECK(max_ps);
    CHECK(sqrt_ps); CHECK(add_ss); CHECK(sub_ss); CHECK(mul_ss); CHECK(div_ss); CHECK(min_ss); CHECK(max_ss);
    CHECK(sqrt_ss); CHECK(and_ps); CHECK(andnot_ps); CHECK(or_ps); CHECK(xor_ps); CHECK(movemask_ps);
    CHECK(cmpeq_ps); CHECK(cmpneq_ps); CHECK(cmplt_ps); CHECK(cmple_ps); CHECK(cmpgt_ps); CHECK(cmpge_ps);
    CHECK(cmpnlt_ps); CHECK(cmpnle_ps); CHECK(cmpngt_ps); CHECK(cmpnge_ps); CHECK(cmpord_ps); CHECK(cmpunord_ps);
    CHECK(cmpeq_ss); CHECK(cmpneq_ss); CHECK(cmplt_ss); CHECK(cmple_ss); CHECK(cmpgt_ss); CHECK(cmpge_ss);
    CHECK(cmpnlt_ss); CHECK(cmpnle_ss); CHECK(cmpngt_ss); CHECK(cmpnge_ss); CHECK(cmpord_ss); CHECK(cmpunord_ss);
    CHECK(comieq_ss); CHECK(comineq_ss); CHECK(comilt_ss); CHECK(comile_ss); CHECK(comigt_ss); CHECK(comige_ss);
    CHECK(ucomieq_ss); CHECK(ucomineq_ss); CHECK(ucomilt_ss); CHECK(ucomile_ss); CHECK(ucomigt_ss);
    CHECK(ucomige_ss); CHECK(setr_ps); CHECK(set_ps); CHECK(set1_ps); CHECK(set_ps1); CHECK(set_ss);
    CHECK(setzero_ps); CHECK(load_ps); CHECK(loadu_ps); CHECK(load_ss); CHECK(load1_ps); CHECK(load_ps1);
    CHECK(loadr_ps); CHECK(store_ps); CHECK(storeu_ps); CHECK(stream_ps); CHECK(store_ss); CHECK(store1_ps);
    CHECK(store_ps1); CHECK(storer_ps); CHECK(unpacklo_ps); CHECK(unpackhi_ps); CHECK(movelh_ps); CHECK(movehl_ps);
    CHECK(loadl_pi); CHECK(storel_pi); CHECK(loadh_pi); CHECK(storeh_pi); CHECK(xor_ps); CHECK(cvtss_f32);
    CHECK(cvttss_si64); CHECK(cvttss_si32); CHECK(cvtss_si32); CHECK(cvtsi32_ss); CHECK(cvtss_si64);
    CHECK(cvtsi64_ss); CHECK(cvt_ss2si); CHECK(cvtt_ss2si); CHECK(cvt_si2ss); CHECK(move_sd); CHECK(add_pd);
    CHECK(sub_pd); CHECK(mul_pd); CHECK(div_pd); CHECK(min_pd); CHECK(max_pd); CHECK(sqrt_pd); CHECK(add_sd);
    CHECK(sub_sd); CHECK(mul_sd); CHECK(div_sd); CHECK(min_sd); CHECK(max_sd); CHECK(sqrt_sd); CHECK(and_pd);
    CHECK(andnot_pd); CHECK(or_pd); CHECK(xor_pd); CHECK(movemask_pd); CHECK(cmpeq_pd); CHECK(cmpneq_pd);
    CHECK(cmplt_pd); CHECK(cmple_pd); CHECK(cmpgt_pd); CHECK(cmpge_pd); CHECK(cmpnlt_pd); CHECK(cmpnle_pd);
    CHECK(cmpngt_pd); CHECK(cmpnge_pd); CHECK(cmpord_pd); CHECK(cmpunord_pd); CHECK(cmpeq_sd); CHECK(cmpneq_sd);
    CHECK(cmplt_sd); CHECK(cmple_sd); CHECK(cmpgt_sd); CHECK(cmpge_sd); CHECK(cmpnlt_sd); CHECK(cmpnle_sd);
    CHECK(cmpngt_sd); CHECK(cmpnge_sd); CHECK(cmpord_sd); CHECK(cmpunord_sd); CHECK(comieq_sd); CHECK(comineq_sd);
    CHECK(comilt_sd); CHECK(comile_sd); CHECK(comigt_sd); CHECK(comige_sd); CHECK(ucomieq_sd); CHECK(ucomineq_sd);
    CHECK(ucomilt_sd); CHECK(ucomile_sd); CHECK(ucomigt_sd); CHECK(ucomige_sd); CHECK(setr_pd); CHECK(set_pd);
    CHECK(set1_pd); CHECK(set_pd1); CHECK(set_sd); CHECK(setzero_pd); CHECK(load_pd); CHECK(loadu_pd);
    CHECK(load_sd); CHECK(load1_pd); CHECK(load_pd1); CHECK(loadr_pd); CHECK(store_pd); CHECK(storeu_pd);
    CHECK(stream_pd); CHECK(store_sd); CHECK(store1_pd); CHECK(store_pd1); CHECK(storer_pd); CHECK(unpacklo_pd);
    CHECK(unpackhi_pd); CHECK(loadl_pd); CHECK(storel_pd); CHECK(loadh_pd); CHECK(storeh_pd); CHECK(xor_pd);
    CHECK(cvtsd_f64); CHECK(cvttsd_si64); CHECK(cvttsd_si32); CHECK(cvtsd_si32); CHECK(cvtsi32_sd);
    CHECK(cvtsd_si64); CHECK(cvtsi64_sd); CHECK(cvtps_pd); CHECK(cvtpd_ps); CHECK(cvtss_sd); CHECK(cvtsd_ss);
    CHECK(castpd_ps); CHECK(castps_pd); CHECK(setzero_si128); CHECK(setr_epi8); CHECK(set_epi8); CHECK(setr_epi16);
    CHECK(set_epi16); CHECK(setr_epi32); CHECK(set_epi32); CHECK(set_epi64x); CHECK(set1_epi8); CHECK(set1_epi16);
    CHECK(set1_epi32); CHECK(set1_epi64x); CHECK(load_si128); CHECK(loadu_si128); CHECK(store_si128);
    CHECK(storeu_si128); CHECK(stream_si128); CHECK(loadu_si16); CHECK(storeu_si16); CHECK(loadu_si32);
    CHECK(storeu_si32); CHECK(loadu_si64); CHECK(storeu_si64); CHECK(loadl_epi64); CHECK(storel_epi64);
    CHECK(stream_si32); CHECK(stream_si64); CHECK(add_epi8); CHECK(add_epi16); CHECK(add_epi32); CHECK(add_epi64);
    CHECK(sub_epi8); CHECK(sub_epi16); CHECK(sub_epi32); CHECK(sub_epi64); CHECK(adds_epi8); CHECK(adds_epu8);
    CHECK(adds_epi16); CHECK(adds_epu16); CHECK(subs_epi8); CHECK(subs_epu8); CHECK(subs_epi16); CHECK(subs_epu16);
    CHECK(mullo_epi16); CHECK(mulhi_epi16); CHECK(mulhi_epu16); CHECK(madd_epi16); CHECK(mul_epu32);
    CHECK(avg_epu8); CHECK(avg_epu16); CHECK(min_epu8); CHECK(max_epu8); CHECK(min_epi16); CHECK(max_epi16);
    CHECK(sad_epu8); CHECK(and_si128); CHECK(andnot_si128); CHECK(or_si128); CHECK(xor_si128); CHECK(movemask_epi8);
    CHECK(cmpeq_epi8); CHECK(cmpeq_epi16); CHECK(cmpeq_epi32); CHECK(cmplt_epi8); CHECK(cmplt_epi16);
    CHECK(cmplt_epi32); CHECK(cmpgt_epi8); CHECK(cmpgt_epi16); CHECK(cmpgt_epi32); CHECK(slli_epi16);
    CHECK(srli_epi16); CHECK(srai_epi16); CHECK(slli_epi32); CHECK(srli_epi32); CHECK(srai_epi32);
    CHECK(slli_epi64); CHECK(srli_epi64); CHECK(sll_epi16); CHECK(slli_epi16); CHECK(srl_epi16); CHECK(srli_epi16);
    CHECK(sra_epi16); CHECK(srai_epi16); CHECK(sll_epi32); CHECK(slli_epi32); CHECK(srl_epi32); CHECK(srli_epi32);
    CHECK(sra_epi32); CHECK(srai_epi32); CHECK(sll_epi64); CHECK(slli_epi64); CHECK(srl_epi64); CHECK(srli_epi64);
    CHECK(unpacklo_epi8); CHECK(unpackhi_epi8); CHECK(unpacklo_epi16); CHECK(unpackhi_epi16); CHECK(unpacklo_epi32);
    CHECK(unpackhi_epi32); CHECK(unpacklo_epi64); CHECK(unpackhi_epi64); CHECK(packs_epi16); CHECK(packs_epi32);
    CHECK(packus_epi16); CHECK(move_epi64); CHECK(castps_si128); CHECK(castpd_si128); CHECK(castsi128_ps);
    CHECK(castsi128_pd); CHECK(cvtsi32_si128); CHECK(cvtsi64_si128); CHECK(cvtsi128_si32); CHECK(cvtsi128_si64);
    CHECK(cvtepi32_ps); CHECK(cvtepi32_pd); CHECK(cvttps_epi32); CHECK(cvtps_epi32); CHECK(cvttpd_epi32);
    CHECK(cvtpd_epi32); CHECK(hadd_ps); CHECK(hadd_pd); CHECK(hsub_ps); CHECK(hsub_pd); CHECK(addsub_ps);
    CHECK(addsub_pd); CHECK(moveldup_ps); CHECK(movehdup_ps); CHECK(movedup_pd); CHECK(loaddup_pd);
    CHECK(lddqu_si128); CHECK(abs_epi8); CHECK(sign_epi8); CHECK(abs_epi16); CHECK(sign_epi16); CHECK(abs_epi32);
    CHECK(sign_epi32); CHECK(hadd_epi16); CHECK(add_epi16); CHECK(hadd_epi32); CHECK(add_epi32); CHECK(hsub_epi16);
    CHECK(sub_epi16); CHECK(hsub_epi32); CHECK(sub_epi32); CHECK(hadds_epi16); CHECK(adds_epi16);
    CHECK(hsubs_epi16); CHECK(subs_epi16); CHECK(maddubs_epi16); CHECK(mulhrs_epi16); CHECK(shuffle_epi8);
    CHECK(min_epi8); CHECK(max_epi8); CHECK(min_epu16); CHECK(max_epu16); CHECK(min_epi32); CHECK(max_epi32);
    CHECK(min_epu32); CHECK(max_epu32); CHECK(mullo_epi32); CHECK(mul_epi32); CHECK(packus_epi32);
    CHECK(cmpeq_epi64); CHECK(cmpgt_epi64); CHECK(testz_si128); CHECK(testc_si128); CHECK(testnzc_si128);
    CHECK(stream_load_si128); CHECK(popcnt_u32); CHECK(popcnt_u64);
    CHECK(crc32_u8); CHECK(crc32_u16); CHECK(crc32_u32); CHECK(crc32_u64); CHECK(cvtepi8_epi16);
    CHECK(cvtepi16_epi32); CHECK(cvtepi32_epi64); CHECK(cvtepi8_epi32); CHECK(cvtepi16_epi64); CHECK(cvtepi8_epi64);
    CHECK(cvtepu8_epi16); CHECK(cvtepu16_epi32); CHECK(cvtepu32_epi64); CHECK(cvtepu8_epi32); CHECK(cvtepu16_epi64);
    CHECK(cvtepu8_epi64); CHECK(blendv_ps); CHECK(blendv_pd); CHECK(blendv_epi8);
   
   
}

void with_constant_operands() {
    CHECK_TWO(__m128, _mm_shuffle_ps(a, b, _MM_SHUFFLE(0, 3, 1, 2)));
    CHECK_TWO(__m128, _mm_blend_ps(a, b, 6));
    CHECK_TWO(__m128, _mm_insert_ps(a, b, 0x98));
    CHECK_ONE(__m128, _mm_extract_ps(a, 2));
    CHECK_TWO(__m128, _mm_dp_ps(a, b, 0x75));
    CHECK_ONE(__m128, _mm_floor_ps(a));
    CHECK_TWO(__m128, _mm_ceil_ss(a, b));
    CHECK_ONE(__m128, _mm_round_ps(a, 0));
    CHECK_ONE(__m128, _mm_round_ps(a, 3));
    CHECK_ONE(__m128, _mm_round_ps(a, 4));
    CHECK_TWO(__m128, _mm_round_ss(a, b, 1));
    CHECK_TWO(__m128d, _mm_shuffle_pd(a, b, 1));
    CHECK_TWO(__m128d, _mm_blend_pd(a, b, 2));
    CHECK_TWO(__m128d, _mm_dp_pd(a, b, 0x31));
    CHECK_ONE(__m128d, _mm_round_pd(a, 2));
    CHECK_TWO(__m128d, _mm_round_sd(a, b, 8));
    CHECK_ONE(__m128i, _mm_shuffle_epi32(a, 0x1e));
    CHECK_ONE(__m128i, _mm_shufflelo_epi16(a, 0x4b));
    CHECK_ONE(__m128i, _mm_shufflehi_epi16(a, 0xb1));
    CHECK_ONE(__m128i, _mm_slli_si128(a, 3));
    CHECK_ONE(__m128i, _mm_slli_si128(a, 17));
    CHECK_ONE(__m128i, _mm_srli_si128(a, 5));
    CHECK_ONE(__m128i, _mm_srli_si128(a, 16));
    CHECK_TWO(__m128i, _mm_alignr_epi8(a, b, 7));
    CHECK_TWO(__m128i, _mm_alignr_epi8(a, b, 20));
    CHECK_TWO(__m128i, _mm_blend_epi16(a, b, 0x93));
    CHECK_ONE(__m128i, _mm_extract_epi8(a, 9));
    CHECK_ONE(__m128i, _mm_extract_epi16(a, 5));
    CHECK_ONE(__m128i, _mm_extract_epi32(a, 3));
    CHECK_ONE(__m128i, _mm_extract_epi64(a, 1));
    CHECK_ONE(__m128i, _mm_insert_epi8(a, -3, 9));
    CHECK_ONE(__m128i, _mm_insert_epi16(a, -3, 5));
    CHECK_ONE(__m128i, _mm_insert_epi32(a, -3, 3));
    CHECK_ONE(__m128i, _mm_insert_epi64(a, -3, 1));
}

int main() {
    with_variable_operands();
    with_constant_operands();
    check<__m128, __m128, __m128, __m128>("transpose", [](__m128 a, __m128 b, __m128 c, __m128 d) {
        _MM_TRANSPOSE4_PS(a, b, c, d);
        return a + 2 * b + 3 * c + 4 * d;
    });
    _MM_SET_ROUNDING_MODE(_MM_ROUND_DOWN);
    CHECK(cvtps_epi32);
    CHECK(cvtsd_si64);
    _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);

    float* block = (float*)_mm_malloc(100, 64);
    _mm_store_ps(block, _mm_rcp_ps(_mm_rsqrt_ps(_mm_set1_ps(16))));
    std::printf("%.2f %d\n", block[3], (unsigned long)block % 64 == 0);
    _mm_free(block);
}
