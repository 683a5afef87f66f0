/* Throws the classes of <stdexcept> on behalf of the library: see include/bits/throw.h. */
#include <stdarg.h>
#include <stdio.h>

#include "runtime.h"

/* A vptr and a message. */
enum { ERROR_SIZE = 2 * sizeof(void *) };

#define THROWER(function, name, mangled)                                                  \
    extern const TypeInfo name##_type SYMBOL("_ZTISt" mangled);                           \
    void name##_construct(void *self, const char *what) SYMBOL("_ZNSt" mangled "C1EPKc"); \
    void name##_destroy(void *self) SYMBOL("_ZNSt" mangled "D1Ev");                       \
    _Noreturn void function(const char *what) {                                           \
        void *error = __cxa_allocate_exception(ERROR_SIZE);                               \
        name##_construct(error, what);                                                    \
        __cxa_throw(error, &name##_type, name##_destroy);                                 \
    }

THROWER(__minicpp_throw_logic_error, logic_error, "11logic_error")
THROWER(__minicpp_throw_length_error, length_error, "12length_error")
THROWER(__minicpp_throw_invalid_argument, invalid_argument, "16invalid_argument")
THROWER(__minicpp_throw_runtime_error, runtime_error, "13runtime_error")
THROWER(__minicpp_throw_overflow_error, overflow_error, "14overflow_error")

static _Noreturn void throw_out_of_range(const char *what);
THROWER(throw_out_of_range, out_of_range, "12out_of_range")

void __minicpp_throw_out_of_range(const char *format, ...) {
    char what[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    throw_out_of_range(what);
}
