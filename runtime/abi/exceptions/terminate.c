/* std::terminate, with the messages that users know from g++. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "exception.h"
#include "standard_exceptions.h"

char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

static void describe_exception(const TypeInfo *type) {
    char *name = __cxa_demangle(mangled_name(type), NULL, NULL, NULL);
    /* Nobody writes the library's inline namespace. */
    static const char inline_std[] = "std::__minicpp::";
    if (name && strncmp(name, inline_std, strlen(inline_std)) == 0) {
        memmove(name + strlen("std::"), name + strlen(inline_std), strlen(name) - strlen(inline_std) + 1);
    }
    fprintf(stderr, "terminate called after throwing an instance of '%s'\n", name ? name : mangled_name(type));
    free(name);

    void *object;
    current_exception(&object);
    if (__minicpp_convert_to_base(type, &exception_type, &object)) {
        const StandardException *exception = object;
        fprintf(stderr, "  what():  %s\n", exception->vptr->what(exception));
    }
}

static void default_handler(void) {
    static bool is_terminating;
    const TypeInfo *type = __cxa_current_exception_type();
    /* abort would drop what the program has printed to a file or pipe. */
    fflush(stdout);
    if (__atomic_test_and_set(&is_terminating, __ATOMIC_RELAXED)) {
        fputs("terminate called recursively\n", stderr);
    } else if (type) {
        describe_exception(type);
    } else {
        fputs("terminate called without an active exception\n", stderr);
    }
}

typedef void TerminateHandler(void);
static TerminateHandler *terminate_handler = default_handler;

TerminateHandler *set_terminate(TerminateHandler *handler) SYMBOL("_ZSt13set_terminatePFvvE");
TerminateHandler *set_terminate(TerminateHandler *handler) {
    return __atomic_exchange_n(&terminate_handler, handler ? handler : default_handler, __ATOMIC_ACQ_REL);
}

TerminateHandler *get_terminate(void) SYMBOL("_ZSt13get_terminatev");
TerminateHandler *get_terminate(void) {
    return __atomic_load_n(&terminate_handler, __ATOMIC_ACQUIRE);
}

static TerminateHandler *unexpected_handler = terminate;

TerminateHandler *set_unexpected(TerminateHandler *handler) SYMBOL("_ZSt14set_unexpectedPFvvE");
TerminateHandler *set_unexpected(TerminateHandler *handler) {
    return __atomic_exchange_n(&unexpected_handler, handler ? handler : terminate, __ATOMIC_ACQ_REL);
}

TerminateHandler *get_unexpected(void) SYMBOL("_ZSt14get_unexpectedv");
TerminateHandler *get_unexpected(void) {
    return __atomic_load_n(&unexpected_handler, __ATOMIC_ACQUIRE);
}

void unexpected(void) {
    get_unexpected()();
    terminate();
}

void terminate(void) {
    struct _Unwind_Exception *ignored;
    __minicpp_try(0, 0, 0, 0, get_terminate(), &ignored);
    abort();
}
