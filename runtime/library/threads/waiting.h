/* Sleeping until another thread changes something: see include/bits/waiting.h. */
#pragma once

#include <limits.h>
#include <time.h>

#include "runtime.h"

/* A reading of the steady clock, in nanoseconds. */
typedef long Deadline;
#define NEVER LONG_MAX
#define NANOSECONDS_PER_SECOND 1000000000L

static inline struct timespec as_timespec(Deadline deadline) {
    return (struct timespec){deadline / NANOSECONDS_PER_SECOND, deadline % NANOSECONDS_PER_SECOND};
}

unsigned __minicpp_begin_waiting(const void *address);
bool __minicpp_sleep_on(const void *address, unsigned ticket, Deadline deadline);
void __minicpp_wake_all(const void *address);

/* Calls `function` when this thread ends, after its thread_local objects have been destroyed. */
void __minicpp_at_thread_exit(void (*function)(void *first, void *second), void *first, void *second);
