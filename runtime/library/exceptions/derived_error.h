/* Throwing a class that a header derives from std::runtime_error or std::logic_error. A program that names the class
 * has a type_info of its own for it, equal by name. */
#pragma once

#include "abi/exceptions/standard_exceptions.h"

#define DECLARE_ERROR(name, mangled)                                                    \
    extern const TypeInfo name##_type SYMBOL("_ZTISt" mangled);                         \
    void name##_construct(void *self, const char *what) SYMBOL("_ZNSt" mangled "C1EPKc"); \
    void name##_destroy(void *self) SYMBOL("_ZNSt" mangled "D1Ev");                     \
    void name##_delete(void *self) SYMBOL("_ZNSt" mangled "D0Ev");                      \
    const char *name##_what(const StandardException *self) SYMBOL("_ZNKSt" mangled "4whatEv")

DECLARE_ERROR(runtime_error, "13runtime_error");
DECLARE_ERROR(logic_error, "11logic_error");

/* The vtable of a class that overrides nothing of `base`, and adds no member with a destructor. */
#define DERIVED_VTABLE(type, base) {{0, &(type).info}, {base##_destroy, base##_delete, base##_what}}

/* Yields the exception object, for the caller to fill in its own members. */
static inline void *begin_error(size_t size, const ExceptionVtable *vtable, void (*construct)(void *, const char *),
                                const char *what) {
    StandardException *error = __cxa_allocate_exception(size);
    construct(error, what);
    error->vptr = &vtable->functions;
    return error;
}

static inline _Noreturn void throw_error(void *error) {
    __cxa_throw(error, vtable_header(error)->type, ((StandardException *)error)->vptr->destroy);
}
