/* The x87 operations that Cranelift cannot emit. */
#include "abi.h"

#define ARITHMETIC(name, operator)                                                                              \
    void __minicpp_long_double_##name(long double *result, const long double *left, const long double *right) { \
        *result = *left operator *right;                                                                        \
    }

ARITHMETIC(add, +)
ARITHMETIC(subtract, -)
ARITHMETIC(multiply, *)
ARITHMETIC(divide, /)

void __minicpp_long_double_negate(long double *result, const long double *value) {
    *result = -*value;
}

int __minicpp_long_double_compare(const long double *left, const long double *right) {
    return *left < *right ? -1 : *left == *right ? 0 : *left > *right ? 1 : 2;
}

#define CONVERSIONS(name, Type)                                               \
    void __minicpp_long_double_from_##name(long double *result, Type value) { \
        *result = value;                                                      \
    }                                                                         \
    Type __minicpp_long_double_to_##name(const long double *value) {          \
        return *value;                                                        \
    }

CONVERSIONS(float, float)
CONVERSIONS(double, double)
CONVERSIONS(signed, int64_t)
CONVERSIONS(unsigned, uint64_t)
CONVERSIONS(signed128, __int128)
CONVERSIONS(unsigned128, unsigned __int128)

bool __minicpp_long_double_to_bool(const long double *value) {
    return *value != 0;
}

long double __minicpp_long_double_push(const long double *value) {
    return *value;
}

/* The C compiler believes the x87 stack empty here, and so leaves it alone. */
void __minicpp_long_double_pop(long double *result) {
    __asm__ volatile("fstpt %0" : "=m"(*result));
}
