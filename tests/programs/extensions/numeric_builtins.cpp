// The built-ins that g++'s library calls, with no header, and overflow checks between any integer types.
extern "C" int printf(const char*, ...);

template <class A, class B, class Result> unsigned long overflows(unsigned long digest) {
    const __int128 values[] = {0, 1, -1, 127, -128, 255, 1LL << 31, -(1LL << 31), ~0ULL, 1ULL << 63, (__int128)1 << 126, -((__int128)3 << 100)};
    for (__int128 a : values) {
        for (__int128 b : values) {
            Result sum, difference, product;
            int flags = __builtin_add_overflow(A(a), B(b), &sum) + 2 * __builtin_sub_overflow(A(a), B(b), &difference) +
                        4 * __builtin_mul_overflow(A(a), B(b), &product) + 8 * __builtin_mul_overflow_p(A(a), B(b), Result());
            digest = digest * 31 + flags + (unsigned long)sum + 3 * (unsigned long)difference + 5 * (unsigned long)product;
        }
    }
    return digest;
}

template <class T> constexpr bool is_lock_free = __atomic_always_lock_free(sizeof(T), 0);
template <class T> bool asks(T* object) { return __atomic_is_lock_free(sizeof(T), object); }

int main(int count, char**) {
    printf("%lx\n", overflows<unsigned, int, unsigned>(0));
    printf("%lx\n", overflows<long, unsigned long, signed char>(0));
    printf("%lx\n", overflows<unsigned __int128, int, unsigned __int128>(0));
    printf("%lx\n", overflows<__int128, unsigned __int128, long>(0));

    double x = 0.5 + count;
    int exponent;
    printf("%g %g %Lg %g\n", __builtin_ldexp(x, 3), __builtin_frexpf(x, &exponent), __builtin_acoshl(x), __builtin_erf(x));
    printf("%ld %d %g %g\n", __builtin_lround(x), __builtin_ilogb(x * 8), __builtin_fma(x, x, x), __builtin_powi(x, 3));
    printf("%g %g %g\n", __builtin_nextafterf(x, 0), __builtin_remainder(7, x), __builtin_rint(x));
    printf("%d %d %d\n", __builtin_fpclassify(0, 1, 2, 3, 4, x * 1e-310), __builtin_isnormal(x), __builtin_signbit(-x) != 0);
    printf("%d %d\n", __builtin_isnanl(x), __builtin_isinf(-x / (count - 1) * 1.0L) != 0);
    printf("%lx\n", (unsigned long)(__builtin_bswap128(count) >> 64));
    printf("%d %d %g\n", is_lock_free<long>, asks(&exponent), *(double*)__builtin_assume_aligned(&x, 8));
    __builtin_ia32_pause();
}
