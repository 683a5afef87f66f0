/* The end of a shared library: `dlclose` destroys its static objects while their code is still there. */
#include "abi.h"

void __cxa_finalize(void *module);

/* The lowest priority runs last, after the library's own destructor functions. */
__attribute__((destructor(101), visibility("hidden"))) void __minicpp_unload(void) {
    __cxa_finalize(__dso_handle);
}
