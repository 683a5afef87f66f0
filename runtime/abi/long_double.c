/* The x87 operations that Cranelift cannot emit. */
#include "abi.h"

typedef long double Wide;
#define FUNCTION(name) __minicpp_long_double_##name
#include "wide_float.h"

long double __minicpp_long_double_push(const long double *value) {
    return *value;
}

/* The C compiler believes the x87 stack empty here, and so leaves it alone. */
void __minicpp_long_double_pop(long double *result) {
    __asm__ volatile("fstpt %0" : "=m"(*result));
}
