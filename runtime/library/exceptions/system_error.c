/* Throws std::system_error and std::ios_base::failure on behalf of the library. */
#include "system_error.h"

#include <stdio.h>

const SingleBaseTypeInfo system_error_type = DERIVED_CLASS("NSt9__minicpp12system_errorE", runtime_error_type);
static const SingleBaseTypeInfo failure_type = DERIVED_CLASS("NSt9__minicpp8ios_base7failureE", system_error_type);

static const ExceptionVtable system_error_vtable = DERIVED_VTABLE(system_error_type, runtime_error);
static const ExceptionVtable failure_vtable = DERIVED_VTABLE(failure_type, runtime_error);

static _Noreturn void throw_as(const ExceptionVtable *vtable, const char *what, ErrorCode code) {
    char text[256];
    snprintf(text, sizeof text, "%s%s%s", what ? what : "", what ? ": " : "", code.category->describe(code.value));
    SystemError *error = begin_error(sizeof *error, vtable, runtime_error_construct, text);
    error->code = code;
    throw_error(error);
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
