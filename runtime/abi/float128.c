/* The operations on __float128, which libgcc performs. */
#include "abi.h"

typedef __float128 Wide;
#define FUNCTION(name) __minicpp_float128_##name
#include "wide_float.h"

void __minicpp_float128_from_long_double(__float128 *result, const long double *value) {
    *result = *value;
}

void __minicpp_long_double_from_float128(long double *result, const __float128 *value) {
    *result = *value;
}
