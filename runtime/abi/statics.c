/* One-time initialisation of local statics, and destruction of thread_local objects. */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/single_threaded.h>

#include "runtime.h"

/* The ABI fixes only the first byte of a guard. */
enum { UNINITIALISED = 0, INITIALISED = 1, IN_PROGRESS = 0x100 };

int __cxa_guard_acquire(uint64_t *guard) {
    for (;;) {
        uint64_t state = UNINITIALISED;
        if (__atomic_compare_exchange_n(guard, &state, IN_PROGRESS, false, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE))
            return 1;
        if (state == INITIALISED) return 0;
        if (__libc_single_threaded) {
            fflush(stdout);
            fputs("error: the initialiser of a local static variable reached that variable again\n", stderr);
            abort();
        }
        sched_yield();
    }
}

void __cxa_guard_release(uint64_t *guard) {
    __atomic_store_n(guard, INITIALISED, __ATOMIC_RELEASE);
}

void __cxa_guard_abort(uint64_t *guard) {
    __atomic_store_n(guard, UNINITIALISED, __ATOMIC_RELEASE);
}

int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *module);

int __cxa_thread_atexit(void (*destructor)(void *), void *object, void *module) {
    return __cxa_thread_atexit_impl(destructor, object, module);
}
