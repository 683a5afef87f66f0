/* glibc keeps these in a static library that comes only with a C compiler. Each module has copies of its own, so that
 * unloading a plug-in runs or drops the handlers that it registered. */
#include "abi.h"

#define HIDDEN __attribute__((visibility("hidden")))

int __cxa_at_quick_exit(void (*function)(void), void *module);
int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void), void *module);

HIDDEN int atexit(void (*function)(void)) {
    return __cxa_atexit((void (*)(void *))function, NULL, __dso_handle);
}

HIDDEN int at_quick_exit(void (*function)(void)) {
    return __cxa_at_quick_exit(function, __dso_handle);
}

HIDDEN int pthread_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void)) {
    return __register_atfork(prepare, parent, child, __dso_handle);
}
