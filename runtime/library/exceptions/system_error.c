/* Throws std::system_error and std::ios_base::failure on behalf of the library. */
#include "system_error.h"

#include <stdio.h>

extern const TypeInfo runtime_error_type SYMBOL("_ZTISt13runtime_error");
void construct_runtime_error(void *self, const char *what) SYMBOL("_ZNSt13runtime_errorC1EPKc");
void destroy_runtime_error(void *self) SYMBOL("_ZNSt13runtime_errorD1Ev");
void delete_runtime_error(void *self) SYMBOL("_ZNSt13runtime_errorD0Ev");
const char *runtime_error_what(const StandardException *self) SYMBOL("_ZNKSt13runtime_error4whatEv");

static const SingleBaseTypeInfo system_error_type = DERIVED_CLASS("NSt7minicpp12system_errorE", runtime_error_type);
static const SingleBaseTypeInfo failure_type = DERIVED_CLASS("NSt7minicpp8ios_base7failureE", system_error_type);

#define VTABLE(type) {{0, &(type).info}, {destroy_runtime_error, delete_runtime_error, runtime_error_what}}
static const ExceptionVtable system_error_vtable = VTABLE(system_error_type), failure_vtable = VTABLE(failure_type);

static _Noreturn void throw_as(const ExceptionVtable *vtable, const char *what, ErrorCode code) {
    char text[256];
    snprintf(text, sizeof text, "%s%s%s", what ? what : "", what ? ": " : "", code.category->describe(code.value));
    SystemError *error = __cxa_allocate_exception(sizeof *error);
    construct_runtime_error(error, text);
    error->base.vptr = &vtable->functions;
    error->code = code;
    __cxa_throw(error, vtable->header.type, destroy_runtime_error);
}

void __minicpp_throw_system_error(int error) {
    throw_as(&system_error_vtable, NULL, (ErrorCode){error, __minicpp_generic_category()});
}

void __minicpp_throw_ios_failure(const char *what, ErrorCode code) {
    throw_as(&failure_vtable, what, code);
}

void __minicpp_throw_stream_state(void) {
    __minicpp_throw_ios_failure("basic_ios::clear", (ErrorCode){1, __minicpp_iostream_category()});
}
