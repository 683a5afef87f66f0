/* Dynamic exception specifications, `throw(A, B)`, as [except.unexpected] had them before C++17. */
#include <stdarg.h>

#include "exception.h"
#include "standard_exceptions.h"

extern const ExceptionVtable bad_exception_vtable SYMBOL("_ZTVSt13bad_exception");

static bool allows(const TypeInfo **allowed, int count, const TypeInfo *type, void *object) {
    for (int index = 0; index < count; index++) {
        if (__minicpp_handler_matches(allowed[index], type, &(void *){object})) return true;
    }
    return false;
}

static bool allows_current(const TypeInfo **allowed, int count) {
    void *object;
    current_exception(&object);
    bool is_allowed = !object || allows(allowed, count, __cxa_current_exception_type(), object);
    release_pointer(&object);
    return is_allowed;
}

static void end_catch(int *unused) {
    (void)unused;
    __cxa_end_catch();
}

/* Called while handling an exception that has left the function. */
_Noreturn void __minicpp_enforce_specification(int count, ...) {
    const TypeInfo *allowed[count];
    va_list arguments;
    va_start(arguments, count);
    for (int index = 0; index < count; index++) allowed[index] = va_arg(arguments, const TypeInfo *);
    va_end(arguments);
    if (allows_current(allowed, count)) __cxa_rethrow();

    /* The handler cannot return, but may throw something else instead. */
    struct _Unwind_Exception *replacement;
    __minicpp_try(0, 0, 0, 0, unexpected, &replacement);
    __cxa_begin_catch(replacement);
    __attribute__((cleanup(end_catch))) int handling = 0;
    if (allows_current(allowed, count)) __cxa_rethrow();
    if (allows(allowed, count, bad_exception_vtable.header.type, NULL)) throw_plain(&bad_exception_vtable);
    terminate();
}
