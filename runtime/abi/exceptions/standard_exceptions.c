/* std::exception, and the exceptions that the language itself throws. */
#include "standard_exceptions.h"

static void destroy(void *self) {
    (void)self;
}

static void destroy_and_delete(void *self) {
    operator_delete(self);
}

#define DEFINE(name, mangled)                                                                  \
    const char *name##_what(const StandardException *self) SYMBOL("_ZNKSt" mangled "4whatEv"); \
    const char *name##_what(const StandardException *self) {                                   \
        (void)self;                                                                            \
        return "std::" #name;                                                                  \
    }                                                                                          \
    EXCEPTION_VTABLE(name, mangled, destroy, destroy_and_delete, name##_what)

#define DERIVE(name, mangled, base)      \
    EXCEPTION_TYPE(name, mangled, base); \
    DEFINE(name, mangled)

const TypeInfo exception_type = ROOT_CLASS("St9exception");
DEFINE(exception, "9exception");
DERIVE(bad_exception, "13bad_exception", exception);
DERIVE(bad_cast, "8bad_cast", exception);
DERIVE(bad_typeid, "10bad_typeid", exception);
DERIVE(bad_alloc, "9bad_alloc", exception);
DERIVE(bad_array_new_length, "20bad_array_new_length", bad_alloc);

void __cxa_bad_cast(void) {
    throw_plain(&bad_cast_vtable);
}

void __cxa_bad_typeid(void) {
    throw_plain(&bad_typeid_vtable);
}

void __cxa_throw_bad_array_new_length(void) {
    throw_plain(&bad_array_new_length_vtable);
}
