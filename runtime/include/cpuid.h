// Asks the processor what it is and what it can do.
#pragma once

#define __cpuid(leaf, a, b, c, d) __cpuid_count(leaf, 0, a, b, c, d)
#define __cpuid_count(leaf, subleaf, a, b, c, d) \
    __asm__ volatile("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(leaf), "c"(subleaf))

// Leaf 1, in edx.
#define bit_MMX (1 << 23)
#define bit_SSE (1 << 25)
#define bit_SSE2 (1 << 26)
// Leaf 1, in ecx.
#define bit_SSE3 (1 << 0)
#define bit_PCLMUL (1 << 1)
#define bit_SSSE3 (1 << 9)
#define bit_FMA (1 << 12)
#define bit_SSE4_1 (1 << 19)
#define bit_SSE4_2 (1 << 20)
#define bit_POPCNT (1 << 23)
#define bit_AES (1 << 25)
#define bit_OSXSAVE (1 << 27)
#define bit_AVX (1 << 28)
#define bit_RDRND (1 << 30)
// Leaf 7, in ebx.
#define bit_BMI (1 << 3)
#define bit_AVX2 (1 << 5)
#define bit_BMI2 (1 << 8)
#define bit_AVX512F (1 << 16)

// The highest leaf of the basic range, 0, or of the extended one, 0x80000000.
inline unsigned __get_cpuid_max(unsigned range, unsigned* signature) {
    unsigned highest, maker, unused_c, unused_d;
    __asm__ volatile("cpuid" : "=a"(highest), "=b"(maker), "=c"(unused_c), "=d"(unused_d) : "a"(range), "c"(0));
    if (signature) *signature = maker;
    return highest;
}

inline int __get_cpuid_count(unsigned leaf, unsigned subleaf, unsigned* a, unsigned* b, unsigned* c, unsigned* d) {
    if (__get_cpuid_max(leaf & 0x80000000, nullptr) < leaf) return 0;
    __asm__ volatile("cpuid" : "=a"(*a), "=b"(*b), "=c"(*c), "=d"(*d) : "a"(leaf), "c"(subleaf));
    return 1;
}

inline int __get_cpuid(unsigned leaf, unsigned* a, unsigned* b, unsigned* c, unsigned* d) {
    return __get_cpuid_count(leaf, 0, a, b, c, d);
}
