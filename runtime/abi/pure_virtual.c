/* The vtable entries of functions that have no body to call. */
#include <stdio.h>
#include <stdlib.h>

#include "runtime.h"

/* Weak, so that an abstract class alone does not link the support for exceptions. */
_Noreturn void terminate(void) __attribute__((weak));

static _Noreturn void stop(const char *message) {
    fflush(stdout);
    fputs(message, stderr);
    if (terminate) terminate();
    fputs("terminate called without an active exception\n", stderr);
    abort();
}

void __cxa_pure_virtual(void) {
    stop("pure virtual method called\n");
}

void __cxa_deleted_virtual(void) {
    stop("deleted virtual method called\n");
}
