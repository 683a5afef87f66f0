/* std::exception and the classes derived from it, as C sees them. */
#pragma once

#include "abi/rtti/rtti.h"

typedef struct StandardException StandardException;

typedef struct ExceptionFunctions {
    void (*destroy)(void *self);
    void (*destroy_and_delete)(void *self);
    const char *(*what)(const StandardException *self);
} ExceptionFunctions;

typedef struct ExceptionVtable {
    VtableHeader header;
    ExceptionFunctions functions;
} ExceptionVtable;

struct StandardException {
    const ExceptionFunctions *vptr;
};

extern const TypeInfo exception_type SYMBOL("_ZTISt9exception");

/* Exports `function` under another symbol too. */
#define ALIAS(name, symbol, function) extern __typeof__(function) name SYMBOL(symbol) __attribute__((alias(#function)))

/* Defines the vtable and the three destructors of the class `std::name`, whose type_info is `name##_type`. */
#define EXCEPTION_VTABLE(name, mangled, destroy, destroy_and_delete, what)         \
    ALIAS(name##_deleting_destructor, "_ZNSt" mangled "D0Ev", destroy_and_delete); \
    ALIAS(name##_complete_destructor, "_ZNSt" mangled "D1Ev", destroy);            \
    ALIAS(name##_base_destructor, "_ZNSt" mangled "D2Ev", destroy);                \
    const ExceptionVtable name##_vtable SYMBOL("_ZTVSt" mangled) = {               \
        {0, (const TypeInfo *)&name##_type}, {destroy, destroy_and_delete, what}}

#define EXCEPTION_TYPE(name, mangled, base) \
    const SingleBaseTypeInfo name##_type SYMBOL("_ZTISt" mangled) = DERIVED_CLASS("St" mangled, base##_type)

/* Throws a new object of a class that has only a vptr. */
static inline _Noreturn void throw_plain(const ExceptionVtable *vtable) {
    StandardException *exception = __cxa_allocate_exception(sizeof *exception);
    exception->vptr = &vtable->functions;
    __cxa_throw(exception, vtable->header.type, NULL);
}
