/* libm's complex functions for include/complex. They work in place, since C returns a complex number in a way that
 * no C++ class is returned. */
#include <complex.h>

#define IN_PLACE(name)                                      \
    void __minicpp_complex_##name(long double complex *z) { \
        *z = c##name##l(*z);                                \
    }

IN_PLACE(sqrt)
IN_PLACE(exp)
IN_PLACE(log)
IN_PLACE(sin)
IN_PLACE(cos)
IN_PLACE(tan)
IN_PLACE(sinh)
IN_PLACE(cosh)
IN_PLACE(tanh)
IN_PLACE(asin)
IN_PLACE(acos)
IN_PLACE(atan)
IN_PLACE(asinh)
IN_PLACE(acosh)
IN_PLACE(atanh)
IN_PLACE(proj)
