/* --checked: reports of faults, with the call stack. */
#include "checked.h"

#include <malloc.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

/* ---- Reports ---- */

void __minicpp_begin_report(const char *place, const char *format, ...) {
    if (place && __minicpp_innermost_frame) __minicpp_innermost_frame->place = place;
    fflush(NULL);
    if (__minicpp_observer) __minicpp_observer->faulted();
    if (!place) place = current_place();
    if (place) fprintf(stderr, "%s: ", place);
    fputs("error: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

enum { MOST_STACK_LINES = 24 };

static bool is_at_same_line(const Frame *left, const Frame *right) {
    return left->function == right->function && left->place && right->place && strcmp(left->place, right->place) == 0;
}

/* A recursion takes one line, and of a stack that is still too long, the middle is left out. */
static void print_call_stack(void) {
    size_t lines = 0;
    for (const Frame *frame = __minicpp_innermost_frame; frame; frame = frame->caller) {
        bool recurses = false;
        while (frame->caller && is_at_same_line(frame, frame->caller)) {
            frame = frame->caller;
            recurses = true;
        }
        if (++lines < MOST_STACK_LINES || !frame->caller) {
            fprintf(stderr, "  in %s at %s%s\n", frame->function, frame->place, recurses ? " (repeatedly)" : "");
        } else if (lines == MOST_STACK_LINES) {
            fputs("  ...\n", stderr);
        }
    }
}

void __minicpp_end_report(void) {
    print_call_stack();
    signal(SIGABRT, SIG_DFL);
    abort();
}

/* ---- What generated code and the library's headers call when a check fails ---- */

void __minicpp_precondition_failed(const char *what) {
    __minicpp_begin_report(NULL, "%s", what);
    __minicpp_end_report();
}

void __minicpp_index_out_of_range(const char *what, size_t index, size_t size) {
    __minicpp_begin_report(NULL, "index %td is out of range for %s: the size is %zu", (ptrdiff_t)index, what, size);
    __minicpp_end_report();
}

/* `cause` has a `%ld` for each operand that it shows. */
void __minicpp_arithmetic_fault(const char *cause, long left, long right) {
    __minicpp_begin_report(NULL, cause, left, right);
    __minicpp_end_report();
}

/* ---- Faults that arrive as signals ---- */

/* Weak, since `main` may have been compiled without checks. */
extern const char __minicpp_place_of_main[] __attribute__((weak));

static void on_bad_access(int signal, siginfo_t *info, void *context) {
    (void)signal;
    /* A frame is probed before the stack pointer moves over it, a page at a time. */
    enum { NEAR = 64 * 1024 };
    uintptr_t address = (uintptr_t)info->si_addr, stack_pointer = ((ucontext_t *)context)->uc_mcontext.gregs[REG_RSP];
    if (address - (stack_pointer - NEAR) < 2 * NEAR) {
        __minicpp_begin_report(__minicpp_innermost_frame ? NULL : __minicpp_place_of_main, "stack overflow");
    } else if (address < NULL_PAGE_SIZE && info->si_code != SI_KERNEL) {
        __minicpp_begin_report(NULL, "null pointer dereference");
    } else {
        bool is_mapped = info->si_code == SEGV_ACCERR;
        __minicpp_begin_report(NULL, is_mapped ? "write to read-only memory" : "invalid memory access");
    }
    __minicpp_end_report();
}

/* An uncaught exception, a pure virtual call or a failed assertion has said what is wrong, but not how it came about. */
static void on_abort(int signal) {
    (void)signal;
    fflush(NULL);
    if (__minicpp_observer) __minicpp_observer->faulted();
    __minicpp_end_report();
}

bool __minicpp_checks_values, __minicpp_fails_on_leak, __minicpp_has_own_new;

/* Each translation unit calls this before its other initialisers, so the leaks are listed after every destructor. */
void __minicpp_start_checks(int checks_values, int fails_on_leak, int has_own_new) {
    static bool has_started;
    static char signal_stack[SIGNAL_STACK_SIZE];
    __minicpp_checks_values |= checks_values;
    __minicpp_fails_on_leak |= fails_on_leak;
    __minicpp_has_own_new |= has_own_new;
    if (has_started) return;
    has_started = true;
    /* No page starts here, so generated code cannot take the blank one for that of a null pointer. */
    __minicpp_blank_shadow.start = UINTPTR_MAX;
    __minicpp_enlarge_stack();
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_bad_access, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    signal(SIGABRT, on_abort);
    __minicpp_start_of_heap = (char *)sbrk(0) - mallinfo2().arena;
    atexit(__minicpp_list_leaks);
}
