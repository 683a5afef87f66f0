/* The two ways into the exception machinery that operator new and generated code need. */
#include "standard_exceptions.h"

extern const ExceptionVtable bad_alloc_vtable SYMBOL("_ZTVSt9bad_alloc");

void __minicpp_throw_bad_alloc(void) {
    throw_plain(&bad_alloc_vtable);
}

void __minicpp_terminate_with(struct _Unwind_Exception *exception) {
    __cxa_begin_catch(exception);
    terminate();
}
