/* The SSE instructions that Cranelift cannot emit: see <xmmintrin.h>. */
#include <nmmintrin.h>

/* Processors differ in these two estimates, so only the instructions give the same bits as a build by g++. */
__m128 __minicpp_reciprocal(__m128 value) {
    return _mm_rcp_ps(value);
}

__m128 __minicpp_reciprocal_root(__m128 value) {
    return _mm_rsqrt_ps(value);
}

unsigned __minicpp_get_control(void) {
    return _mm_getcsr();
}

void __minicpp_set_control(unsigned bits) {
    _mm_setcsr(bits);
}

#define CRC32(bits, Result, Operand)                                                              \
    __attribute__((target("sse4.2"))) Result __minicpp_crc32_u##bits(Result sum, Operand value) { \
        return _mm_crc32_u##bits(sum, value);                                                     \
    }

CRC32(8, unsigned, unsigned char)
CRC32(16, unsigned, unsigned short)
CRC32(32, unsigned, unsigned)
CRC32(64, unsigned long long, unsigned long long)
